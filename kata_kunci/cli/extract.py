"""`kata-kunci extract`."""

import argparse
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kata_kunci import __version__
from kata_kunci.cli.arguments import add_column_arguments, columns_from, names_wrong_columns, positive_integer
from kata_kunci.cli.extract_call import (
    check_inputs,
    choose_output,
    input_files,
    keeps_table,
    protect_inputs,
    read_standard_input,
)
from kata_kunci.cli.notices import Notices
from kata_kunci.cli.steering import add_steering_arguments, options_from
from kata_kunci.core.errors import InputError
from kata_kunci.core.progress import LINE
from kata_kunci.reading.corpus import open_table
from kata_kunci.runs.inputs import STANDARD_INPUT, Item, items_of
from kata_kunci.runs.results import extract_results
from kata_kunci.writing.atomic import is_device
from kata_kunci.writing.output import FORMATS, Output
from kata_kunci.writing.result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from kata_kunci.runs.journal import Journal
    from kata_kunci.runs.snapshot import Snapshot

_NAMED_LINES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", type=Path, metavar="INPUT", help="a document, folder or corpus; - is standard input")
    add("--title", metavar="TEXT", help="the title of a single document, if it is missing or found wrongly")

    group = parser.add_argument_group("output")
    group.add_argument("--format", choices=FORMATS, help="default: what the suffix of -o means, or table")
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here; a table keeps its columns")
    view = group.add_mutually_exclusive_group().add_argument
    view("--explain", action="store_true", help="show the evidence behind each keyword")
    view("--highlight", action="store_true", help="show the text with its keywords marked; HTML with -o FILE.html")
    view("--summary", action="store_true", help="show the whole collection's keywords, with their document counts")

    add_steering_arguments(parser)
    add_column_arguments(parser)

    add = parser.add_argument_group("large runs").add_argument
    add("-j", "--jobs", type=positive_integer, default=1, metavar="N", help="processes to use (default: 1)")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://127.0.0.1:8786")
    add("--resume", action="store_true", help="continue an interrupted run with the same -o FILE")


def run(arguments: argparse.Namespace) -> int:
    from kata_kunci.extractor import Extractor

    if arguments.output == Path("-"):
        arguments.output = None
    check_inputs(arguments)
    protect_inputs(arguments)
    output = choose_output(arguments)
    options = options_from(arguments)
    extractor = Extractor(**options)
    output = replace(output, suggests=extractor.suggests)
    typed = read_standard_input(arguments)
    is_printed = sys.stdout.isatty() and (not arguments.output or is_device(arguments.output))
    # Results that are printed as they come are their own progress.
    notices = Notices(progress=sys.stderr.isatty() and (arguments.summary or not is_printed))
    with ExitStack() as stack, ExitStack() as clock:
        clock.enter_context(LINE.clock("extracting"))
        snapshot = None
        if keeps_table(arguments, output):
            from kata_kunci.runs.snapshot import snapshot_of

            snapshot = stack.enter_context(snapshot_of(arguments.inputs[0]))
        if snapshot and output.format == "xlsx":
            from kata_kunci.writing.xlsx.kept_workbook import check_room

            check_room(snapshot.copy, columns_from(arguments))
        items = items_of(
            arguments.inputs, columns_from(arguments), standard_input=typed, snapshot=snapshot, on_choice=notices.chosen
        )
        extract = partial(
            extract_results,
            extractor,
            title=arguments.title,
            explain=output.explain,
            keep_text=output.highlight,
            review=output.shows_remarks,
            jobs=arguments.jobs,
            executor=_cluster(arguments.scheduler, extractor.model, stack),
        )
        results: Iterable[Result]
        if arguments.output and not is_device(arguments.output):
            results = journal = stack.enter_context(_journal(arguments, options, output, snapshot, notices))
            _complete(journal, extract, items, notices)
        else:
            results = _once_one_succeeds(notices.watching(extract(items)))
        if is_printed:
            clock.close()
        # When everything failed there is nothing to write, and an earlier output stays.
        if notices.done or (FORMATS[output.format].is_positional and not arguments.output):
            _write(results, output, arguments, snapshot, notices)
    if not notices.failed:
        return 0
    return 2 if not notices.done and names_wrong_columns(arguments, notices.error_kinds) else 1


def _cluster(address: str | None, model: Path | None, stack: ExitStack) -> "Executor | None":
    if address is None:
        return None
    import logging

    from kata_kunci.cluster import connect

    # Dask logs tracebacks for faults that it mends itself, or that `connect` names in one line.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return stack.enter_context(connect(address, model=model))


def _once_one_succeeds(results: Iterator[Result]) -> Iterator[Result]:
    """The same results, but the call returns only when it is known whether there is anything to write."""
    opening = []
    for result in results:
        opening.append(result)
        if not result.error:
            break
    return chain(opening, results)


@contextmanager
def _journal(
    arguments: argparse.Namespace,
    options: dict[str, Any],
    output: Output,
    snapshot: "Snapshot | None",
    notices: Notices,
) -> Iterator["Journal"]:
    from kata_kunci.runs.journal import identify_run, open_journal

    shown = (output.explain, output.highlight, output.shows_remarks)
    settings = (__version__, options, columns_from(arguments), arguments.title, *shown)
    run = identify_run((*settings, snapshot and snapshot.digest()), input_files(arguments))
    with open_journal(arguments.output, run, resume=arguments.resume) as journal:
        try:
            yield journal
        except BaseException as error:
            if journal.count and STANDARD_INPUT not in arguments.inputs and not isinstance(error, InputError):
                notices.say("the results so far are saved; add --resume to the same command to go on")
            raise


def _complete(
    journal: "Journal", extract: Callable[[Iterator[Item]], Iterator[Result]], items: Iterator[Item], notices: Notices
) -> None:
    if journal.count:
        notices.say(f"resuming after {journal.count:,} documents")
    remaining = islice(items, journal.count, None)
    for _ in notices.watching(chain(journal, journal.recording(extract(remaining)))):
        pass


def _write(
    results: Iterable[Result],
    output: Output,
    arguments: argparse.Namespace,
    snapshot: "Snapshot | None",
    notices: Notices,
) -> None:
    if snapshot:
        output = replace(output, table=open_table(snapshot.copy, columns_from(arguments)))
    if output.format == "line":
        results = _naming_suggestions(results, notices)
    if arguments.output:
        protect_inputs(arguments)  # Again, since files may have come or moved during the run.
        output.write(results, arguments.output)
    else:
        if FORMATS[output.format].is_sheet and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # CSV brings its own line ends, which Windows would double.
        sys.stdout.writelines(output.pieces(results))
    if snapshot and snapshot.is_outdated:
        notices.say(f"{snapshot.original} changed during the run; the output has its rows as they were at the start")
    if snapshot and output.table and output.format == "xlsx":
        from kata_kunci.writing.xlsx import left_out

        if loss := left_out(output.table, arguments.output):
            notices.say(loss)


def _naming_suggestions(results: Iterable[Result], notices: Notices) -> Iterator[Result]:
    """A line is pasted as it is, so it can carry no mark."""
    count = 0
    for number, result in enumerate(results, 1):
        yield result
        count += bool(result.suggestions)
        if result.suggestions and count <= _NAMED_LINES:
            notices.say(f"line {number}: suggested, and not in the text: {'; '.join(result.suggestions)}")
    if count > _NAMED_LINES:
        notices.say(f"{count:,} lines in all have suggestions; any other format marks each of them")
