"""GloVe vectors of documents, titles and phrases, and the genre and topic that a document is nearest to."""

from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, dot, run_sums, unit
from kata_kunci.features.frequency import Terms
from kata_kunci.model.knowledge import GENRES, INT8_RANGE
from kata_kunci.preprocessing.wordlists import STOPWORD
from kata_kunci.preprocessing.words import Words


class Meanings(NamedTuple):
    document: Array  # unit vectors
    title: Array
    term_cosine: Array  # of each distinct word to its document


def salience(words: Words, indices: Array) -> Array:
    """Rarer words say more. Vectors are stored by falling frequency, so the row number tells."""
    return np.log1p(words.vector_row[indices] * np.float32(0.05), dtype=np.float32) * (
        words.lists[indices] & STOPWORD == 0
    )


def find_meanings(words: Words, terms: Terms, glove: Array) -> Meanings:
    # In text order, each document's terms lie together and those of its title come first.
    order = terms.first.argsort()
    first = terms.first[order]
    vectors = glove.take(words.vector_row[first], axis=0).astype(np.float32)
    weights = salience(words, first) * np.log1p(terms.frequency[order])
    halves = (terms.document * 2 + ~terms.in_title)[order]
    sums = run_sums(vectors * weights[:, None], halves.searchsorted(np.arange(2 * words.documents + 1)))
    document = unit(sums[::2] + sums[1::2])
    cosine = np.empty(len(order), np.float32)
    cosine[order] = dot(vectors, document.take(halves >> 1, axis=0)) / INT8_RANGE
    return Meanings(document, unit(sums[::2]), cosine)


def phrase_vectors(words: Words, members: Array, present: Array, glove: Array) -> Array:
    """Unit vectors of phrases, given the indices of their words with a mask of those that are real."""
    vectors = glove.take(words.vector_row[members], axis=0).astype(np.float32)
    return unit(np.einsum("wp,wpd->pd", salience(words, members) * present, vectors))


def genre_and_topic(documents: Array, centroids: Array) -> tuple[Array, Array]:
    """How much nearer each document is to the second genre than to the first, and its nearest topic's vector."""
    cosines = dot(documents[:, None], centroids)
    return cosines[:, 1] - cosines[:, 0], centroids[GENRES + cosines[:, GENRES:].argmax(1)]
