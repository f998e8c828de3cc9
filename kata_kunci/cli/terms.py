"""`kata-kunci terms`."""

import argparse
import sys
from pathlib import Path

from kata_kunci.cli.arguments import add_column_arguments, columns_from, positive_integer
from kata_kunci.cli.notices import Notices
from kata_kunci.core.errors import InputError
from kata_kunci.core.progress import LINE
from kata_kunci.runs.inputs import files_read
from kata_kunci.writing.atomic import check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", type=Path, metavar="CORPUS", help="a catalogue, table or folder")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the table to write: .xlsx or .csv")
    add("-k", "--top-k", type=positive_integer, metavar="N", help="keywords to find a document, as for `extract`")
    add("--model", type=Path, metavar="DIR", help="a model folder from `kata-kunci learn` or `train`")
    add("-j", "--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    add_column_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from kata_kunci.collection.spellings import propose_terms
    from kata_kunci.collection.spellings.table import check_suffix, write_terms

    output, notices = arguments.output, Notices(progress=sys.stderr.isatty())
    check_output(output, files_read(arguments.corpora))
    check_suffix(output)
    try:
        with LINE.clock("finding terms"):
            variants = propose_terms(
                arguments.corpora,
                model=arguments.model,
                top_k=arguments.top_k,
                columns=columns_from(arguments),
                jobs=arguments.jobs,
                watcher=notices,
            )
            earlier = write_terms(variants, output)
    except InputError as error:
        return notices.status_after(error, arguments)
    if earlier:
        notices.say(f"the earlier {output} is kept as {earlier}")
    renamed = [variant.preferred for variant in variants if variant.synonym != variant.preferred]
    notices.say(
        f"{output}: documents: {notices.done:,}, terms: {len(set(renamed)):,}, other spellings: {len(renamed):,}"
    )
    return 1 if notices.failed else 0
