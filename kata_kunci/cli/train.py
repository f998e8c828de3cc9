"""`kata-kunci train`."""

import argparse

from kata_kunci.cli import learning
from kata_kunci.training import train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    learning.add_source_arguments(parser)
    learning.add_hyperparameter_arguments(parser, "The defaults suit adapting, or training from scratch.", None)


def run(arguments: argparse.Namespace) -> int:
    learning.show_notes()
    changes = learning.hyperparameters_from(arguments)
    print(train(arguments.corpora, arguments.output, hyperparameters=changes, **learning.sources_from(arguments)))
    return 0
