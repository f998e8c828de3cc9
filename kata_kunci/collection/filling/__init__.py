"""`fill`: keywords for the records of a catalogue that have none."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from kata_kunci.collection.filling.casing import Casing
from kata_kunci.collection.filling.finding import find_keywords
from kata_kunci.collection.filling.results import Filling, Outcome
from kata_kunci.collection.filling.review import write_review
from kata_kunci.collection.filling.teaching import taught
from kata_kunci.collection.filling.titles import Titles
from kata_kunci.core.errors import InputError, OptionError
from kata_kunci.core.progress import Progress
from kata_kunci.extractor import Extractor, Folder
from kata_kunci.options import Renamings, count
from kata_kunci.reading.corpus import USUAL_COLUMNS, Columns, Failure, OnChoice, Record
from kata_kunci.runs.inputs import files_read, stamp_of
from kata_kunci.selection.renaming import Renamer
from kata_kunci.writing.atomic import check_output, replacing
from kata_kunci.writing.catalogues import Transfer, output_suffix
from kata_kunci.writing.catalogues.change import Change

__all__ = ["Filling", "fill", "output_suffix"]

File = str | os.PathLike[str]


def fill(
    catalogue: File,
    output: File,
    *,
    terms: Renamings | None = None,
    review: File | None = None,
    model: Folder = None,
    jobs: int = 1,
    columns: Columns = USUAL_COLUMNS,
    on_choice: OnChoice | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    progress: bool = False,
) -> Filling:
    """Write `catalogue` to `output` with keywords for the records that have none, learning from those that have.

    Under the catalogue's own suffix the output has its format and is otherwise unchanged; under another it is a table.
    `terms` renames the new keywords and the old. `review` names a workbook of what was added, least certain first.
    `on_progress` is told how many of the records without keywords are done, and how many there are.
    `progress` draws bars on standard error.
    """
    source, target, workbook = Path(catalogue), Path(output), None if review is None else Path(review)
    extractor, renamer, jobs = Extractor(model), Renamer.of(terms), count("jobs", jobs) or 1
    transfer, bars = Transfer(source, target, columns), Progress(progress)
    inputs = [*files_read([source]), *(extractor.model.glob("*") if extractor.model else ())]
    _check_outputs(target, workbook, [*inputs, Path(terms)] if isinstance(terms, str | os.PathLike) else inputs)
    stamp = stamp_of(source)

    entries = dict(bars(transfer.entries(on_choice), "reading"))
    failures = [entry.error for entry in entries.values() if isinstance(entry, Failure)]
    records = {key: entry for key, entry in entries.items() if isinstance(entry, Record)}
    if not records:
        raise failures[0]
    outcomes = {key: Outcome(r, Change(names=names)) for key, r in records.items() if (names := _names(r, renamer))}
    if not all(record.keywords for record in records.values()):
        outcomes |= _found(records, extractor, renamer, jobs, bars, on_progress)

    changes = {key: change for key, (_, change, _) in outcomes.items() if change.added or change.names}
    # Neither file appears unless both can be written.
    with ExitStack() as stack:
        transfer.write(changes, stack.enter_context(replacing(target)))
        if stamp_of(source) != stamp:
            raise InputError(f"{source} changed while it was being filled; run again", "changed")
        failures += [InputError(change.fault, "damaged") for change in changes.values() if change.fault]
        if workbook:
            write_review(list(outcomes.values()), failures, stack.enter_context(replacing(workbook)))
    return Filling.of(len(entries), outcomes.values(), failures, transfer.notices)


def _found(
    records: dict[int, Record],
    extractor: Extractor,
    renamer: Renamer,
    jobs: int,
    bars: Progress,
    on_progress: Callable[[int, int], None],
) -> Iterator[tuple[int, Outcome]]:
    """The outcome for each record that has no keywords."""
    empty = {key: record for key, record in records.items() if not record.keywords}
    examples = [replace(r, keywords=renamer.names(r.keywords)) for r in records.values() if r.keywords]
    on_progress(0, len(empty))
    findings = []
    with taught(extractor, examples, bars.is_shown) as learned:
        coming = find_keywords(list(empty.values()), Titles(records.values()), extractor, learned, jobs)
        for _, finding in zip(bars(empty, "filling"), coming, strict=True):
            findings.append(finding)
            on_progress(len(findings), len(empty))
    casing = Casing((keyword for record in examples for keyword in record.keywords), findings)
    for (key, record), finding in zip(empty.items(), findings, strict=True):
        keywords = renamer.keywords(replace(keyword, text=casing(keyword.text)) for keyword in finding.keywords)
        yield key, Outcome(record, Change([keyword.text for keyword in keywords]), finding._replace(keywords=keywords))


def _check_outputs(target: Path, workbook: Path | None, inputs: list[Path]) -> None:
    check_output(target, inputs)
    if workbook:
        if workbook.suffix.lower() != ".xlsx":
            raise OptionError(f"cannot write {workbook}: the review is a workbook, so end its name with .xlsx")
        if os.path.normcase(workbook.resolve()) == os.path.normcase(target.resolve()):
            raise OptionError(f"{workbook} cannot be both the catalogue and its review")
        check_output(workbook, inputs)


def _names(record: Record, renamer: Renamer) -> dict[str, str]:
    return {keyword: name for keyword in record.keywords if (name := renamer.name(keyword)) != keyword}
