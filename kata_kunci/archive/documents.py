"""Records as the archive keeps them, merged with those that it already has."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from kata_kunci.archive.dates import NO_DATE, date_of, days_of
from kata_kunci.core.arrays import Array, offsets
from kata_kunci.core.document import Document
from kata_kunci.core.packed_table import PackedTable
from kata_kunci.core.progress import Progress
from kata_kunci.core.ragged import Rows, from_texts, to_texts
from kata_kunci.model.archive import TAG_WORDS, WEIGHTED_TERM, Archive, Documents, Tags
from kata_kunci.parallel.batches import batched
from kata_kunci.preprocessing.candidates import find_candidates
from kata_kunci.preprocessing.fingerprints import fingerprints_of
from kata_kunci.preprocessing.passages import split
from kata_kunci.preprocessing.words import Language, annotate, annotate_phrases
from kata_kunci.reading.corpus import Record
from kata_kunci.scorers.archive.terms import as_terms, terms_of, weightiest
from kata_kunci.selection.vocabulary import LONGEST_TERM

_PHRASES_AT_ONCE = 10_000
# Tables count their rows from 1 again, so an equal id is the same document only if this share of its words is equal.
_EDITED_SHARE = 0.6


class Labelled(NamedTuple):
    id: str
    document: Document
    keywords: str  # one a line
    day: int


class Given(NamedTuple):
    documents: dict[int, Labelled]  # by fingerprint
    repeated: int
    left_out: int


class Changes(NamedTuple):
    added: int
    corrected: int
    repeated: int  # given twice, or already there as they are
    left_out: int  # for want of keywords or text


class Merged(NamedTuple):
    tags: Tags
    documents: Documents
    fresh: dict[int, Labelled]  # the new and the corrected documents by number, the oldest first
    changes: Changes


def merge(corpus: Given, old: Archive | None, language: Language, progress: Progress) -> Merged:
    before = old.documents if old else _NO_DOCUMENTS
    given, repeated, left_out = corpus
    known = dict(zip(before.fingerprints.tolist(), to_texts(before.keywords), strict=True))
    fresh = {mark: own for mark, own in given.items() if known.get(mark) != own.keywords}
    repeated += len(given) - len(fresh)

    marks, new = np.array(list(fresh), np.uint64), list(fresh.values())
    lists = [*known.values(), *(own.keywords for own in new)]
    hashes, terms = _hashed(lists, language)
    found_terms, found_hashes = _read(new, np.array(list(hashes.values()), np.uint64), language, progress)

    replaced = _replaced(before, marks, new, found_terms)
    days, order = _in_order(before, marks, np.array([own.day for own in new], np.int32), replaced)
    lists = [lists[number] for number in order.tolist()]
    tags, given_tags = _tags_of(lists, hashes, terms)
    held_before = before.held._replace(values=old.tags.hashes[before.held.values]) if old else _NO_HASHES
    documents = Documents(
        fingerprints=np.concatenate([before.fingerprints, marks])[order],
        days=days[order],
        ids=Rows.joined([before.ids, from_texts(own.id for own in new)]).take(order),
        keywords=from_texts(lists),
        terms=Rows.joined([before.terms, found_terms]).take(order),
        given=given_tags,
        held=_in_use(Rows.joined([held_before, found_hashes]).take(order), tags, given_tags),
    )
    by_number = {number: new[at - before.size] for number, at in enumerate(order.tolist()) if at >= before.size}
    corrected = int(np.count_nonzero(replaced >= 0))
    return Merged(tags, documents, by_number, Changes(len(new) - corrected, corrected, repeated, left_out))


def count_lost(earlier: Documents, corpus: Given, old: Archive | None, language: Language) -> int:
    """How many of the earlier documents would not be in the merger of `corpus` and `old`, even as edited."""
    kept = [*corpus.documents, *(old.documents.fingerprints.tolist() if old else ())]
    is_lost = ~np.isin(earlier.fingerprints, np.array(kept, np.uint64))
    ids, known = set(compress(to_texts(earlier.ids), is_lost)), set(earlier.fingerprints.tolist())
    namesakes = {mark: own for mark, own in corpus.documents.items() if own.id in ids and mark not in known}
    marks, new = np.array(list(namesakes), np.uint64), list(namesakes.values())
    terms, _ = _read(new, np.zeros(0, np.uint64), language, Progress(False))
    replaced = _replaced(earlier, marks, new, terms)
    is_lost[replaced[replaced >= 0]] = False
    return int(is_lost.sum())


def _no_rows(kind: Any) -> Rows:
    return Rows(np.zeros(1, np.intp), np.zeros(0, kind))


_NO_HASHES = _no_rows(np.uint64)
_NO_DOCUMENTS = Documents(
    np.zeros(0, np.uint64),
    np.zeros(0, np.int32),
    *map(_no_rows, (np.uint8, np.uint8, WEIGHTED_TERM, np.uint32, np.uint32)),
)


def given_in(records: Iterable[Record]) -> Given:
    """Of two copies, the later is the corrected one."""
    kept, years, dates, left_out = [], [], [], 0
    for record in records:
        document = record.document
        keywords = "\n".join(filter(None, (" ".join(keyword.split()) for keyword in record.keywords)))
        if keywords and (document.text.strip() or document.title.strip()):
            kept.append(Labelled(str(record.id), document, keywords, NO_DATE))
            years.append(record.year)
            dates.append(date_of(record))
        else:
            left_out += 1
    dated = (own._replace(day=day) for own, day in zip(kept, days_of(years, dates), strict=True))
    given = dict(zip(fingerprints_of(own.document for own in kept).tolist(), dated, strict=True))
    return Given(given, len(kept) - len(given), left_out)


def _hashed(lists: Sequence[str], language: Language) -> tuple[dict[str, int], dict[int, Array]]:
    """The hash of each spelling that can be a keyword, and the terms of each hash."""
    spellings = list(dict.fromkeys(spelling for keywords in lists for spelling in keywords.split("\n")))
    hashes: dict[str, int] = {}
    terms: dict[int, Array] = {}
    for start in range(0, len(spellings), _PHRASES_AT_ONCE):
        some = spellings[start : start + _PHRASES_AT_ONCE]
        words, own = annotate_phrases(some, language)
        lengths, step = np.diff(words.bounds), np.arange(TAG_WORDS)
        is_phrase = (lengths > 0) & (lengths <= LONGEST_TERM)
        keys = words.key.take(words.bounds[:-1][is_phrase, None] + step, mode="clip")
        hashes |= zip(compress(some, is_phrase), own[is_phrase].tolist(), strict=True)
        terms |= zip(own[is_phrase].tolist(), as_terms(keys) * (step < lengths[is_phrase, None]), strict=True)
    return hashes, terms


def _read(new: Sequence[Labelled], hashes: Array, language: Language, progress: Progress) -> tuple[Rows, Rows]:
    """Each document's weightiest terms, and those of the hashes that its text holds."""
    is_tag = PackedTable.of(hashes, np.ones((len(hashes), 1), np.uint8))
    terms, held = [_no_rows(WEIGHTED_TERM)], [_NO_HASHES]
    for batch in batched(progress([own.document for own in new], "counting")):
        words = annotate([split(document).passages for document in batch], language)
        candidates = find_candidates(words, language)
        found = is_tag.get(candidates.hash)[:, 0] > 0
        terms.append(weightiest(terms_of(words), len(batch)))
        held.append(Rows.of(candidates.document[found], candidates.hash[found], len(batch)))
    return Rows.joined(terms), Rows.joined(held)


def _replaced(before: Documents, marks: Array, new: Sequence[Labelled], terms: Rows) -> Array:
    """For each new document, the old one with the same text, or with the same id and an edited text; else -1."""
    by_text = {mark: number for number, mark in enumerate(before.fingerprints.tolist())}
    by_id = {name: number for number, name in enumerate(to_texts(before.ids))}

    def replaced(at: int, mark: int) -> int:
        if mark in by_text or new[at].id not in by_id:
            return by_text.get(mark, -1)
        number = by_id[new[at].id]
        own, other = set(terms.row(at)["term"].tolist()), set(before.terms.row(number)["term"].tolist())
        return number if len(own & other) > _EDITED_SHARE * len(own | other) else -1

    return np.array([replaced(at, mark) for at, mark in enumerate(marks.tolist())], np.intp)


def _in_order(before: Documents, marks: Array, days: Array, replaced: Array) -> tuple[Array, Array]:
    """The days of the old and the new documents together, and those that stay, the oldest first.

    Within a day the order is by chance, since a file's own may be by subject. A correction keeps its place, and an
    addition without a date is newer than all that was there.
    """
    usual_day = np.append(before.days, before.days.max(initial=NO_DATE))[replaced]
    days = np.concatenate([before.days, np.where(days == NO_DATE, usual_day, days)]).astype(np.int32)
    place = np.concatenate([np.arange(before.size), np.where(replaced < 0, before.size, replaced)])
    order = np.lexsort([np.concatenate([before.fingerprints, marks]), place, days])
    return days, order[~np.isin(order, replaced)]


def _tags_of(lists: Sequence[str], hashes: dict[str, int], terms: dict[int, Array]) -> tuple[Tags, Rows]:
    """The tags, each in its commonest spelling or, of equals, its newest; and those of each document."""
    uses = Counter(spelling for keywords in reversed(lists) for spelling in keywords.split("\n") if spelling in hashes)
    usual = {hashes[spelling]: spelling for spelling, _ in reversed(uses.most_common())}
    ordered = sorted(usual)
    keys, number = np.array([0, *ordered], np.uint64), {key: at for at, key in enumerate(ordered, 1)}
    tags = Tags(
        numbers=PackedTable.of(keys[1:], np.arange(1, len(keys), dtype=np.uint32)[:, None]),
        hashes=keys,
        spellings=from_texts(["", *map(usual.__getitem__, ordered)]),
        terms=np.array([[0] * TAG_WORDS, *map(terms.__getitem__, ordered)], np.uint32),
    )
    given = [sorted({number[hashes[text]] for text in keywords.split("\n") if text in hashes}) for keywords in lists]
    sizes = np.array(list(map(len, given)), np.intp)
    return tags, Rows(offsets(sizes), np.array([tag for own in given for tag in own], np.uint32))


def _in_use(held: Rows, tags: Tags, given: Rows) -> Rows:
    """A tag is counted in texts only from its first use on. Older texts may be gone by the time that it is learnt."""
    first_use = np.full(len(tags.hashes), len(given.bounds), np.int32)
    np.minimum.at(first_use, given.values, given.owner)
    held = held._replace(values=tags.numbers.get(held.values)[:, 0])
    return held.where(first_use[held.values] <= held.owner)
