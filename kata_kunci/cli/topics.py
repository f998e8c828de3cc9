"""`kata-kunci topics`."""

import argparse
import sys
from pathlib import Path

from kata_kunci.cli.arguments import add_column_arguments, columns_from, positive_integer
from kata_kunci.cli.notices import Notices
from kata_kunci.cli.steering import add_terms_argument
from kata_kunci.core.errors import InputError, OptionError
from kata_kunci.core.progress import LINE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", type=Path, metavar="CORPUS", help="a catalogue, a table, a JSON Lines file or a folder")
    add("--by", metavar="COLUMN", help='count by this column, such as fakultas; "" for none (default: the year)')
    add("--themes", type=positive_integer, metavar="N", help="how many themes (default: chosen)")
    add_terms_argument(parser)
    add("--format", choices=("table", "json"), help="what to print (default: a table, unless -o is given)")
    add("-o", "--output", type=Path, metavar="FILE", help="write the report (.html), a workbook (.xlsx) or .json")
    add("--vosviewer", type=Path, metavar="FILE.json", help="also write the network of terms for VOSviewer")
    add("--name", metavar="TEXT", help="the collection's name in the report (default: the file's)")
    add("--model", type=Path, metavar="DIR", help="a model folder (default: the shipped model)")
    add("-j", "--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    add_column_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from kata_kunci.collection.overview import topics
    from kata_kunci.collection.overview.result import as_json

    _check_outputs(arguments)
    notices = Notices(progress=sys.stderr.isatty())
    try:
        with LINE.clock("finding topics"):
            overview = topics(
                arguments.corpora,
                by=arguments.by,
                themes=arguments.themes,
                terms=arguments.terms,
                model=arguments.model,
                name=arguments.name,
                columns=columns_from(arguments),
                jobs=arguments.jobs,
                watcher=notices,
            )
    except InputError as error:
        return notices.status_after(error, arguments)
    if arguments.themes and len(overview.themes) < arguments.themes:
        notices.say(
            f"the documents are too few or too alike for {arguments.themes} themes: {len(overview.themes)} found"
        )
    if arguments.output:
        with LINE.clock("writing"):
            overview.save(arguments.output)
    if arguments.format == "json":
        print(as_json(overview.summary()), end="")
    elif arguments.format or not arguments.output:
        print(overview)
    if arguments.vosviewer:
        overview.save_vosviewer(arguments.vosviewer)
    return 1 if notices.failed else 0


def _check_outputs(arguments: argparse.Namespace) -> None:
    from kata_kunci.collection.overview.result import output_suffix
    from kata_kunci.runs.inputs import files_read
    from kata_kunci.writing.atomic import check_output

    output, network = arguments.output, arguments.vosviewer
    if output:
        output_suffix(output)
    if network and network.suffix.lower() != ".json":
        raise OptionError(f"VOSviewer's file is JSON: end its name with .json, not {network}")
    if output and network and output.resolve() == network.resolve():
        raise OptionError(f"-o and --vosviewer both name {output}; give each its own file")
    for path in filter(None, (output, network)):
        model_files = arguments.model.rglob("*") if arguments.model else ()
        check_output(path, [*files_read(arguments.corpora), *filter(None, [arguments.terms]), *model_files])
