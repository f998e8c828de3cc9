"""`kata-kunci learn`."""

import argparse
import sys
from pathlib import Path

from kata_kunci.cli.arguments import add_column_arguments, columns_from
from kata_kunci.cli.notices import Notices
from kata_kunci.core.errors import InputError
from kata_kunci.core.progress import LINE
from kata_kunci.core.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpora", nargs="+", type=Path, metavar="CORPUS", help="a table, catalogue, JSON file or folder, with keywords"
    )
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the model folder to write")
    add(
        "--model",
        type=Path,
        metavar="DIR",
        help="a learned model to add the documents to, or a trained one to stand on (default: the shipped model)",
    )
    add_column_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from kata_kunci.archive import learn

    notices = Notices(progress=False)

    def name_failure(error: InputError) -> None:
        notices.failed += 1
        notices.say(str(error))

    with LINE.clock("learning"):
        learning = learn(
            arguments.corpora,
            arguments.output,
            model=arguments.model,
            columns=columns_from(arguments),
            on_error=name_failure,
            on_choice=notices.chosen,
            progress=sys.stderr.isatty(),
        )
    print(printable(str(learning)))
    return 1 if notices.failed else 0
