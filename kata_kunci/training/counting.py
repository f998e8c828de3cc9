"""Find the genres and topics of a corpus, and count its words, stems, phrases and keywords."""

from collections.abc import Sequence

import numpy as np

from kata_kunci.arrays import Array, Table, unit
from kata_kunci.features.frequency import CorpusCounts, worth_storing
from kata_kunci.model.knowledge import GENRES, Counts, Knowledge
from kata_kunci.training.examples import Example, analyse, slices, tally
from kata_kunci.training.progress import progress

_TOPICS, _CLUSTERED_DOCUMENTS, _BATCH = 48, 12_000, 64


def no_counts() -> Counts:
    keys = np.zeros(0, np.uint64)
    shapes = ((6, np.uint32), (1, np.uint32), (4, np.uint16))
    return Counts(*(Table.of(keys, np.zeros((0, width), dtype)) for width, dtype in shapes))


def find_centroids(examples: Sequence[Example], knowledge: Knowledge, seed: int) -> Array:
    """Two clusters of document vectors are the genres (in the shipped model, abstracts and news); more are topics."""
    from sklearn.cluster import KMeans

    sample = examples[:: len(examples) // _CLUSTERED_DOCUMENTS + 1]
    vectors = np.concatenate(
        [analyse(sample[batch], knowledge)[0].meanings.document for batch in slices(len(sample), _BATCH)]
    )
    distinct = len(np.unique(vectors.round(3), axis=0))
    centroids = [
        np.resize(
            KMeans(min(count, distinct), n_init=3, random_state=seed).fit(vectors).cluster_centers_,
            (count, vectors.shape[1]),
        )
        for count in (GENRES, _TOPICS)
    ]
    return unit(np.concatenate(centroids).astype(np.float32))


def add_counts(examples: Sequence[Example], knowledge: Knowledge) -> tuple[Knowledge, list[Example]]:
    """The knowledge with these documents counted in, and the examples with their genres."""
    keys: list[list[Array]] = [[table.keys[1:]] for table in knowledge.counts]
    rows: list[list[Array]] = [[table.values[1:]] for table in knowledge.counts]
    genres = []
    for batch in progress(list(slices(len(examples), _BATCH)), "Counting phrases"):
        analysis, is_gold = analyse(examples[batch], knowledge)
        genre = (analysis.genre_and_topic[0] > 0).astype(np.intp)
        genres += genre.tolist()
        hashes = (analysis.terms.hash, analysis.stems.hash, analysis.candidates.hash)
        for index, shares in enumerate(tally(analysis, is_gold, genre)):
            keys[index].append(hashes[index])
            rows[index].append(shares)
    totals = [_sum_by_key(np.concatenate(key), np.concatenate(row)) for key, row in zip(keys, rows, strict=True)]
    keep = worth_storing(CorpusCounts(*(table.values for table in totals)))
    counts = Counts(*(Table.of(table.keys[kept], table.values[kept]) for table, kept in zip(totals, keep, strict=True)))
    examples = [example._replace(genre=genre) for example, genre in zip(examples, genres, strict=True)]
    return knowledge._replace(counts=counts, documents=knowledge.documents + len(examples)), examples


def _sum_by_key(keys: Array, rows: Array) -> Table:
    distinct, inverse = np.unique(keys, return_inverse=True)
    sums = np.empty((len(distinct), rows.shape[1]), rows.dtype)
    for column, values in enumerate(rows.T):
        sums[:, column] = np.minimum(np.bincount(inverse, values, len(distinct)), np.iinfo(rows.dtype).max)
    return Table(distinct, sums)
