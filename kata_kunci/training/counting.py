"""Find the genres and topics of a corpus, and count its words, stems, phrases and keywords."""

from collections.abc import Sequence

import numpy as np

from kata_kunci.arrays import Array, unit
from kata_kunci.features import precedents
from kata_kunci.features.frequency import CorpusCounts, worth_storing
from kata_kunci.model.knowledge import GENRES, Counts, Knowledge, Precedents
from kata_kunci.model.table import PackedTable, stored_part
from kata_kunci.training.examples import Example, analyse, slices, tally
from kata_kunci.training.progress import progress

_TOPICS, _CLUSTERED_DOCUMENTS, _BATCH = 48, 12_000, 64


def uncounted(lexicon: PackedTable, glove: Array) -> Knowledge:
    """Knowledge of words, and of no document yet."""
    keys = np.zeros(0, np.uint64)
    shapes = ((6, np.uint32), (1, np.uint32), (8, np.uint16))
    counts = Counts(*(PackedTable.of(keys, np.zeros((0, width), dtype)) for width, dtype in shapes))
    vectors, terms = np.zeros((0, precedents.VECTOR_WIDTH), np.int8), np.zeros((0, precedents.SKETCH_TERMS), np.uint16)
    return Knowledge(
        lexicon, glove, np.zeros((GENRES + 1, glove.shape[1]), np.float32), counts, Precedents(keys, vectors, terms)
    )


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
    """The knowledge with these documents counted in, and the examples with their genres and numbers."""
    stored = [table.items() for table in knowledge.counts]
    keys, rows = [[keys] for keys, _ in stored], [[rows] for _, rows in stored]
    sorted_out: list[Example] = []
    for batch in progress(list(slices(len(examples), _BATCH)), "Counting phrases"):
        analysis, is_gold = analyse(examples[batch], knowledge)
        genres = (analysis.genre_and_topic[0] > 0).astype(np.intp)
        sorted_out += (
            example._replace(genre=int(genre)) for example, genre in zip(examples[batch], genres, strict=True)
        )
        for index, shares in enumerate(tally(analysis, is_gold, genres)):
            keys[index].append(stored_part(analysis.counted[index].hash))
            rows[index].append(shares)
    totals = [_sum_by_key(np.concatenate(key), np.concatenate(row)) for key, row in zip(keys, rows, strict=True)]
    keep = worth_storing(CorpusCounts(*(sums for _, sums in totals)))
    counts = Counts(*(PackedTable.of(key[kept], sums[kept]) for (key, sums), kept in zip(totals, keep, strict=True)))
    return _add_precedents(sorted_out, knowledge._replace(counts=counts))


def _add_precedents(examples: list[Example], knowledge: Knowledge) -> tuple[Knowledge, list[Example]]:
    old = knowledge.precedents
    # Only a keyword's latest precedents are compared, so the corpora are mixed.
    numbers = knowledge.documents + np.random.default_rng(0).permutation(len(examples))
    vectors, terms = (np.pad(rows, ((0, len(examples)), (0, 0))) for rows in (old.vectors, old.terms))
    knowledge = knowledge._replace(precedents=Precedents(old.postings, vectors, terms))
    found = [old.postings]
    for batch in progress(list(slices(len(examples), _BATCH)), "Noting precedents"):
        analysis, is_gold = analyse(examples[batch], knowledge)
        own, candidates = numbers[batch], analysis.candidates
        vectors[own], terms[own] = precedents.sketch(analysis.profiles)
        as_spelled = [example.gold[: len(example.keywords)] for example in examples[batch]]
        found.append(precedents.postings(np.concatenate(as_spelled), own.repeat(list(map(len, as_spelled)))))
        found.append(precedents.postings(candidates.hash[is_gold], own[candidates.document[is_gold]]))
    postings = np.unique(np.concatenate(found))
    # A keyword without a word has the hash 0, which stands for an empty slot.
    knowledge = knowledge._replace(
        precedents=Precedents(postings[postings >> precedents.NUMBER_BITS > 0], vectors, terms)
    )
    return knowledge, [example._replace(number=int(number)) for example, number in zip(examples, numbers, strict=True)]


def _sum_by_key(keys: Array, rows: Array) -> tuple[Array, Array]:
    distinct, inverse = np.unique(keys, return_inverse=True)
    sums = np.empty((len(distinct), rows.shape[1]), rows.dtype)
    for column, values in enumerate(rows.T):
        sums[:, column] = np.minimum(np.bincount(inverse, values, len(distinct)), np.iinfo(rows.dtype).max)
    return distinct, sums
