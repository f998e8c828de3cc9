"""How often words, stems and phrases occur here and in the training documents, and how often they are keywords."""

from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, group
from kata_kunci.features.position import Positions
from kata_kunci.preprocessing.words import TITLE, Words

DOCUMENTS, KEYWORDS, HABITS = slice(0, 2), slice(2, 4), slice(4, None)
_MIN_WORD_DOCUMENTS, _MIN_PHRASE_DOCUMENTS = 2, 4


class Terms(NamedTuple):
    """The distinct words, or stems, of each document."""

    hash: Array
    first: Array
    of_word: Array
    document: Array
    frequency: Array
    in_title: Array


class CorpusCounts(NamedTuple):
    """The rows of the model's `Counts` for a batch's distinct words, distinct stems and candidates."""

    words: Array
    stems: Array
    phrases: Array


def distinct(hashes: Array, words: Words, positions: Positions) -> Terms:
    groups = group(hashes, words.document)
    first = groups.first
    document = words.document[first]
    _, count = positions.weighted_counts(groups, slice(None), document)
    return Terms(hashes[first], first, groups.of_item, document, count, words.part[first] == TITLE)


def worth_storing(counts: CorpusCounts) -> tuple[Array, Array, Array]:
    """Which rows a model keeps. The rest read as zeros."""
    return (
        counts.words[:, DOCUMENTS].sum(1) >= _MIN_WORD_DOCUMENTS,
        counts.stems[:, 0] >= _MIN_WORD_DOCUMENTS,
        (counts.phrases[:, DOCUMENTS].sum(1) >= _MIN_PHRASE_DOCUMENTS) | counts.phrases[:, KEYWORDS].any(1),
    )


def idf(containing: Array, documents: int) -> Array:
    """From 0, for a word of every document, to 1."""
    return 1 - np.log1p(containing, dtype=np.float32) / np.float32(np.log1p(documents + 1))


def keyphraseness(as_keyword: Array, containing: Array) -> Array:
    """The smoothed log share of the documents containing it that have it as a keyword, scaled to about -2 to 1."""
    return np.log((as_keyword + np.float32(0.1)) / (containing + np.float32(3))) * np.float32(0.3) + 1


def magnitude(counts: Array) -> Array:
    return np.log1p(counts, dtype=np.float32) * np.float32(0.2)
