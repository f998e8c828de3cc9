"""What `train` and `tune` share."""

import argparse
import logging
import sys
from functools import partial

from kata_kunci.cli.arguments import add_column_arguments, columns_from
from kata_kunci.training.settings import ACTIVATIONS, DEVICES, OPTIMIZERS, Hyperparameters, Sources

_MEANINGS = {
    "lstm_layers": "layers of the LSTM",
    "units": "units of the LSTM",
    "dense_layers": "dense layers, each after a comparison of the candidates",
    "activation": ", ".join(ACTIVATIONS),
    "optimizer": ", ".join(OPTIMIZERS),
    "learning_rate": "the peak learning rate",
    "batch_size": "documents in a step",
    "epochs": "the most passes over the corpus",
}


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPUS", help="a table, a JSON Lines file or a folder, with keywords")
    add("-o", "--output", required=True, metavar="DIR", help="the model folder to write")
    add_several = partial(add, nargs="+", action="extend", default=[])
    add_several("--dev", metavar="CORPUS", help="held-out documents (default: 15%% of the corpus)")
    add("--model", metavar="DIR", help="the model to adapt (default: the shipped one)")
    add("--from-scratch", action="store_true", help="train everything, the word vectors too")
    add_several("--text", metavar="FILE", help="from scratch: unlabelled text, one document a line")
    add_several("--treebank", metavar="FILE", help="from scratch: CoNLL-U files for the tagger")
    add("--vectors", metavar="FILE", help="your GloVe, word2vec or fastText vectors")
    add("--teachers", type=int, default=0, metavar="N", help="first train N networks, and distil them (default: 0)")
    add("--seed", type=int, default=0, metavar="N", help="default: 0")
    add("--device", choices=DEVICES, default="cpu", help="auto takes a GPU where there is one (default: cpu)")
    add_column_arguments(parser)


def add_hyperparameter_arguments(parser: argparse.ArgumentParser, description: str, nargs: str | None) -> None:
    group = parser.add_argument_group("hyperparameters", description)
    for name, kind in Hyperparameters.__annotations__.items():
        metavar = "NAME" if kind is str else "N"
        group.add_argument(f"--{name.replace('_', '-')}", type=kind, nargs=nargs, metavar=metavar, help=_MEANINGS[name])


def hyperparameters_from(arguments: argparse.Namespace) -> dict[str, list[object]]:
    return {name: value for name in _MEANINGS if (value := getattr(arguments, name)) is not None}


def sources_from(arguments: argparse.Namespace) -> Sources:
    return Sources(
        dev=arguments.dev,
        model=arguments.model,
        from_scratch=arguments.from_scratch,
        text=arguments.text,
        treebanks=arguments.treebank,
        vectors=arguments.vectors,
        columns=columns_from(arguments),
        teachers=arguments.teachers,
        seed=arguments.seed,
        device=arguments.device,
    )


def show_notes() -> None:
    log = logging.getLogger("kata_kunci.training")
    log.handlers, log.propagate = [logging.StreamHandler(sys.stderr)], False
    log.setLevel(logging.INFO)
