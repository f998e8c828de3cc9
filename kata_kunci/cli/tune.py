"""`kata-kunci tune`."""

import argparse
from dataclasses import asdict

from kata_kunci.cli import learning
from kata_kunci.cli.arguments import positive_integer
from kata_kunci.training import tune
from kata_kunci.training.results import TRIALS
from kata_kunci.training.settings import SEARCHES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    learning.add_source_arguments(parser)
    parser.add_argument("--search", choices=SEARCHES, default="bayesian", help="default: bayesian")
    parser.add_argument("--trials", type=positive_integer, metavar="N", help="stop at N trials in all (default: 20)")
    parser.add_argument("--minutes", type=float, metavar="N", help="start no trial after N minutes")
    learning.add_hyperparameter_arguments(parser, "The values to try, in place of the usual ones.", "+")


def run(arguments: argparse.Namespace) -> int:
    learning.show_notes()
    result = tune(
        arguments.corpora,
        arguments.output,
        search=arguments.search,
        trials=arguments.trials,
        minutes=arguments.minutes,
        space=learning.hyperparameters_from(arguments),
        **learning.sources_from(arguments),
    )
    best = ", ".join(f"{name} {value}" for name, value in asdict(result.hyperparameters).items())
    print(f"Best: {best}. All trials are in {result.folder / TRIALS}\n{result}")
    return 0
