"""From labelled records to a model folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from kata_kunci.archive.customs import customs_of
from kata_kunci.archive.documents import Given, Labelled, Merged, count_lost, given_in, merge
from kata_kunci.archive.lessons import FIRST_SHARE, MOST_LESSONS, Lessons, lessons_from
from kata_kunci.archive.results import Learning
from kata_kunci.archive.trial import trial_of
from kata_kunci.core.errors import InputError, ModelError, OptionError, WrongTypeError
from kata_kunci.core.progress import Progress
from kata_kunci.core.ragged import text_at, to_texts
from kata_kunci.extractor import Extractor, Folder, Setup
from kata_kunci.model import folder
from kata_kunci.model.archive import Archive, Tally
from kata_kunci.model.model import Model
from kata_kunci.model.nested import flattened, rebuilt
from kata_kunci.model.publishing import check_destination, publish
from kata_kunci.options import Options
from kata_kunci.reading.corpus import USUAL_COLUMNS, Choice, Columns, Record, read_corpus
from kata_kunci.scorers.archive.counting import tally_of
from kata_kunci.scorers.archive.features import FEATURES
from kata_kunci.scorers.archive.terms import places_in
from kata_kunci.writing.atomic import naming_full_disk

PathLike = str | os.PathLike[str]
_SELDOM_HELD = 0.25


def learn(
    corpora: PathLike | Iterable[PathLike | Record],
    output: PathLike,
    *,
    model: Folder = None,
    columns: Columns = USUAL_COLUMNS,
    on_error: Callable[[InputError], None] | None = None,
    on_choice: Callable[[Path, Choice], None] | None = None,
    progress: bool = False,
) -> Learning:
    """Learn the keywords of tagged documents, and write a model folder.

    `corpora` is a path, or several paths or `Record`s. `model` is the one to stand on; if it has an archive, the
    documents are added to that. A document that cannot be read goes to `on_error`, or raises without it.
    An archive at `output` is replaced only by one that has all its documents.
    """
    given = [corpora] if isinstance(corpora, str | os.PathLike) or not isinstance(corpora, Iterable) else corpora

    def records() -> Iterator[Record]:
        has_any = False
        for source in given:
            if isinstance(source, str | os.PathLike):
                tell = partial(on_choice, Path(source)) if on_choice else None
                found: Iterable[Record] = read_corpus(source, columns=columns, on_error=on_error, on_choice=tell)
            elif isinstance(source, Record):
                found = [source]
            else:
                raise WrongTypeError(f"corpora must be paths or Records, not {type(source).__name__}")
            for record in found:
                has_any |= bool(record.keywords and (record.document.text or record.document.title))
                yield record
        if not has_any:
            raise InputError(
                "no document has both a text and keywords to learn: they come from a keywords column "
                "(name it with --keywords-column), "
                'a name.key beside name.txt, or a paper\'s "Kata kunci:" line',
                "empty",
            )

    return learn_records(records(), output, model=model, progress=progress)


def learn_records(
    records: Iterable[Record], output: PathLike, *, model: Folder = None, progress: bool = False
) -> Learning:
    """As `learn`, but an archive without any keywords is no error."""
    if not isinstance(output, str | os.PathLike):
        raise WrongTypeError(f"output must be the path of a folder, not {type(output).__name__}")
    output, source, bars = Path(output), Extractor(model).model, Progress(progress)
    check_destination(output)
    old = folder.load(source)
    base = replace(old, archive=None)
    corpus = given_in(bars(records, "reading"))
    _check_nothing_is_lost(output, corpus, old)
    merged = merge(corpus, old.archive, base.knowledge.language, bars)
    tags, documents = merged.tags, merged.documents
    tally = tally_of(tags, documents, np.ones(documents.size, bool))
    archive = Archive(tags, documents, customs_of(tags, documents, tally), tally, None)
    remembered = _remembered(merged, tally, base)
    fresh = _teachers(merged, remembered)
    stored = rebuilt(Lessons, folder.LESSONS, folder.stored_lessons(source))

    # The products are small, and one thread gives the same model on any number of cores.
    with threadpool_limits(1):
        lessons = _with_stored(list(lessons_from(fresh, archive, Setup.of(base, Options()), bars)), stored, merged)
        trial = trial_of(lessons, fresh, archive, base, bars)
    # A few new documents do not overrule all that came before.
    if not (old.archive and old.archive.ranker):
        trial = trial.unless_worse()

    learned = replace(base, archive=archive._replace(ranker=trial.ranker) if documents.size else None)
    with naming_full_disk(f"the model {output}"):
        publish(output, lambda staged: folder.write(learned, staged, flattened(lessons, folder.LESSONS)))
    return Learning(
        output=output,
        documents=documents.size,
        keywords=len(tags.hashes) - 1,
        **merged.changes._asdict(),
        trained_on=len(remembered),
        catch_alls=tuple(text_at(tags.spellings, tag) for tag in archive.customs.is_catch_all.nonzero()[0].tolist()),
        helps=trial.ranker is not None,
        held_out=trial.held_out,
        held_out_newest=bool(documents.size and documents.days[0] != documents.days[-1]),
        before=trial.before,
        after=trial.after,
    )


def _check_nothing_is_lost(output: Path, corpus: Given, old: Model) -> None:
    try:
        earlier = folder.load(output.absolute()).archive
    except ModelError:  # There is no model, or a damaged one, to which nothing can be added.
        return
    if earlier and (lost := count_lost(earlier.documents, corpus, old.archive, old.knowledge.language)):
        raise OptionError(
            f"{output} holds an archive, and the corpus lacks {lost:,} of its {earlier.documents.size:,} documents: "
            f"add to it with --model {output}, or delete the folder to start anew"
        )


def _remembered(merged: Merged, tally: Tally, base: Model) -> set[int]:
    """The new documents that the model was trained on, and so is too sure of.

    Training teaches only the phrases of a text, so it gives nothing away where the archive's tags are seldom there.
    """
    if tally.tags.given_and_held.sum() < _SELDOM_HELD * tally.tags.given.sum():
        return set()
    marks = merged.documents.fingerprints[list(merged.fresh)]
    return set(compress(merged.fresh, np.isin(marks, base.knowledge.precedents.fingerprints)))


def _teachers(merged: Merged, remembered: set[int]) -> dict[int, Labelled]:
    """The new documents that lessons are made of."""
    first = max(FIRST_SHARE * merged.documents.size, 1)
    numbers = [number for number in merged.fresh if number >= first and number not in remembered]
    return {number: merged.fresh[number] for number in numbers[-MOST_LESSONS:]}


def _with_stored(new: list[Lessons], stored: Lessons | None, merged: Merged) -> Lessons | None:
    """The newest lessons. Those of documents that have been corrected are left out."""
    marks = merged.documents.fingerprints
    if stored and to_texts(stored.names) == list(FEATURES):
        unchanged = np.delete(marks, list(merged.fresh))
        new = [stored.take(np.isin(stored.fingerprints, unchanged).nonzero()[0]), *new]
    if not new:
        return None
    lessons, order = Lessons.joined(new), marks.argsort()
    numbers = order[places_in(marks[order], lessons.fingerprints, 0)]
    return lessons.take(numbers.argsort()[-MOST_LESSONS:])
