"""`kata-kunci evaluate`."""

import argparse
import json
import sys
from pathlib import Path

from kata_kunci.cli.arguments import add_column_arguments, columns_from, positive_integer
from kata_kunci.cli.notices import Notices
from kata_kunci.core.errors import OptionError
from kata_kunci.core.progress import LINE
from kata_kunci.options import METHODS
from kata_kunci.reading.corpus.folder import files_of
from kata_kunci.writing.atomic import check_output, replacing

_IDS_NAMED = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpus", type=Path, metavar="CORPUS", help="a table, a JSON Lines file or a folder, with authors' keywords")
    add("--method", action="append", choices=METHODS, help="repeat it to compare methods (default: hybrid)")
    add("--model", type=Path, metavar="DIR", help="a model folder (default: the shipped model)")
    add(
        "--predictions",
        action="append",
        default=[],
        metavar="[NAME=]FILE",
        help='another tool\'s keywords, as lines of {"id": ..., "keywords": [...]}; may be repeated',
    )
    add("--stemmed", action="store_true", help="match keywords by their stems")
    add("--present-only", action="store_true", help="count only the gold keywords that occur in the text")
    add("--jobs", type=positive_integer, default=1, metavar="N", help="processes to extract with (default: 1)")
    add("--format", choices=("table", "json"), default="table")
    add("--report", type=Path, metavar="FILE.html", help="also write a page with charts and the worst documents")
    add_column_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from kata_kunci.evaluation import evaluate

    predictions = _named(arguments.predictions)
    if arguments.report:
        if arguments.report.suffix.lower() not in (".html", ".htm"):
            raise OptionError(f"the report is a web page: end its name with .html, not {arguments.report}")
        check_output(arguments.report, [*predictions.values(), *files_of(arguments.corpus)])
    notices = Notices(progress=False)
    with LINE.clock("evaluating"):
        evaluation = evaluate(
            arguments.corpus,
            method=arguments.method,
            model=arguments.model,
            predictions=predictions,
            stemmed=arguments.stemmed,
            present_only=arguments.present_only,
            jobs=arguments.jobs,
            columns=columns_from(arguments),
            on_error=lambda error: notices.say(str(error)),
            progress=sys.stderr.isatty(),
        )
    if evaluation.scope.columns:
        notices.say(f"{arguments.corpus}: {evaluation.scope.columns}")
    if skipped := evaluation.without_gold:
        named = ", ".join(skipped[:_IDS_NAMED]) + ", ..." * (len(skipped) > _IDS_NAMED)
        notices.say(f"{len(skipped)} of the documents had no gold keywords and were not scored: {named}")
    if arguments.report:
        with replacing(arguments.report) as path:
            path.write_text(evaluation.report(), encoding="utf-8")
    print(json.dumps(evaluation.summary(), indent=2) if arguments.format == "json" else evaluation)
    return 1 if evaluation.failures else 0


def _named(files: list[str]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for given in files:
        name, _, file = given.partition("=")
        if not name or not file or Path(given).exists():
            name, file = Path(given.removesuffix(".gz")).stem, given
        if name in named:
            raise OptionError(f"two predictions files are called {name!r}: tell them apart with NAME=FILE")
        named[name] = Path(file)
    return named
