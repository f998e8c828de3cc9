"""`kata-kunci fill`."""

import argparse
import sys
from functools import partial
from pathlib import Path

from kata_kunci.cli.arguments import add_column_arguments, columns_from, positive_integer
from kata_kunci.cli.notices import Notices
from kata_kunci.cli.steering import add_terms_argument
from kata_kunci.core.progress import LINE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("catalogue", type=Path, metavar="CATALOGUE", help="an export: RIS, BibTeX, XML, MARC, CSV, XLSX or JSON")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="with the same suffix, the same format")
    add_terms_argument(parser)
    add("--review", type=Path, metavar="FILE.xlsx", help="also write what was added, least certain first")
    add("--model", type=Path, metavar="DIR", help="the model folder to start from")
    add("-j", "--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    add_column_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from kata_kunci.collection import fill

    notices = Notices(progress=False)
    with LINE.clock("filling the catalogue"):
        filling = fill(
            arguments.catalogue,
            arguments.output,
            terms=arguments.terms,
            review=arguments.review,
            model=arguments.model,
            jobs=arguments.jobs,
            columns=columns_from(arguments),
            on_choice=partial(notices.chosen, arguments.catalogue),
            progress=sys.stderr.isatty(),
        )
    for message in (*map(str, filling.failures), *filling.notices, f"{arguments.output}: {filling}"):
        notices.say(message)
    return 1 if filling.failures else 0
