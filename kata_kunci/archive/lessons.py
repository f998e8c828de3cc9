"""What the ranker learns from: documents scored with only the older part of the archive, as new ones will be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kata_kunci.archive.documents import Labelled
from kata_kunci.core.arrays import Array
from kata_kunci.core.document import Document
from kata_kunci.core.progress import Progress
from kata_kunci.core.ragged import Rows, from_texts
from kata_kunci.extractor import Setup, scored
from kata_kunci.model.archive import Archive
from kata_kunci.parallel.batches import batched
from kata_kunci.preprocessing.passages import split
from kata_kunci.scorers.archive.counting import tally_of
from kata_kunci.scorers.archive.features import FEATURES, feature_matrix
from kata_kunci.scorers.archive.pool import gather

MOST_LESSONS = 4500
# The oldest documents have too little before them.
FIRST_SHARE = 0.12
# A document is scored with a tally that lags behind it by at most this many lessons, and this share of the archive.
_MOST_LAG, _LAG_SHARE = 500, 0.2


class Lessons(NamedTuple):
    """A row for each document, the oldest first. They are stored, since a later `learn` no longer has these texts."""

    names: Rows  # of the features
    fingerprints: Array
    likeness: Array  # of its nearest neighbour
    features: Rows  # a row of them for each phrase
    is_chosen: Rows

    @property
    def size(self) -> int:
        return len(self.fingerprints)

    @classmethod
    def joined(cls, several: Sequence["Lessons"]) -> "Lessons":
        _, fingerprints, likeness, features, is_chosen = zip(*several, strict=True)
        flat = np.concatenate(fingerprints), np.concatenate(likeness)
        return cls(several[0].names, *flat, Rows.joined(features), Rows.joined(is_chosen))

    def take(self, rows: Array) -> "Lessons":
        flat = self.fingerprints[rows], self.likeness[rows]
        return Lessons(self.names, *flat, self.features.take(rows), self.is_chosen.take(rows))


def older_than(archive: Archive, number: int) -> Archive:
    is_older = np.arange(archive.documents.size) < number
    return archive._replace(tally=tally_of(archive.tags, archive.documents, is_older))


def lessons_from(fresh: dict[int, Labelled], archive: Archive, setup: Setup, progress: Progress) -> Iterator[Lessons]:
    for numbers in progress(_blocks(list(fresh)), "comparing"):
        older = older_than(archive, numbers[0])
        for batch in batched(numbers, lambda number: len(fresh[number].document.text)):
            if lessons := _lessons(np.array(batch), [fresh[number].document for number in batch], older, setup):
                yield lessons


def _blocks(numbers: list[int]) -> list[list[int]]:
    blocks: list[list[int]] = []
    for number in numbers:
        if not blocks or len(blocks[-1]) >= _MOST_LAG or number > blocks[-1][0] * (1 + _LAG_SHARE):
            blocks.append([])
        blocks[-1].append(number)
    return blocks


def _lessons(numbers: Array, documents: list[Document], older: Archive, setup: Setup) -> Lessons | None:
    request, scores = scored([split(document) for document in documents], setup)
    if not len(scores):
        return None
    candidates, tags = request.analysis.candidates, older.tags
    pool = gather(older, request.analysis.words, candidates, scores * request.eligible)
    owner = pool.filled.nonzero()[0]
    # The pool knows a phrase as a tag only if an older document has it.
    tag = np.where(
        pool.candidate < 0, pool.tag, tags.numbers.get(candidates.hash[pool.candidate].ravel()).reshape(pool.tag.shape)
    )
    given = older.documents.given.take(numbers)
    is_chosen = np.isin(owner << 32 | tag[pool.filled], given.owner.astype(np.intp) << 32 | given.values)
    features = feature_matrix(pool, list(FEATURES)).transpose(0, 2, 1)[pool.filled].astype(np.float16)
    return Lessons(
        names=from_texts(FEATURES),
        fingerprints=older.documents.fingerprints[numbers],
        likeness=pool.neighbours.likeness[:, 0],
        features=Rows.of(owner, features, len(numbers)),
        is_chosen=Rows.of(owner, is_chosen, len(numbers)),
    )
