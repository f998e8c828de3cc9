"""The phrases that could be keywords: runs of one to five words that fit a broad POS pattern.

A run crosses no punctuation. It starts with an open-class word that is no stopword or number, and ends with any word
that is no stopword. Inside it may stand one connector ("dan", "di"). The textbook noun phrase would miss four in ten
of authors' keywords, so that is a feature and not the pattern.
"""

from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, Groups, group
from kata_kunci.options import MAX_WORDS
from kata_kunci.preprocessing import folding, tagging
from kata_kunci.preprocessing.tokenizing import NOISE, NUMBER
from kata_kunci.preprocessing.wordlists import CONNECTOR, STOPWORD
from kata_kunci.preprocessing.words import Words

_LONGEST_NUMBER = 4


class Candidates(NamedTuple):
    """Each phrase of each document once, with its occurrences."""

    occurrence_start: Array  # first word of each occurrence, in text order
    occurrence_length: Array
    occurrences: Groups
    hash: Array
    document: Array
    start: Array  # first word of the first occurrence
    length: Array

    def starts_of(self, candidate: int) -> Array:
        offset = self.occurrences.offset[candidate]
        return self.occurrence_start[self.occurrences.members[offset : offset + self.occurrences.size[candidate]]]


def pattern_runs(words: Words) -> tuple[Array, Array]:
    """The start and length of every run that fits the pattern, in text order."""
    tokens, count = words.tokens, len(words.key)
    is_number = tokens.shape == NUMBER
    is_connector = words.lists & CONNECTOR > 0
    can_end = (
        (words.lists & STOPWORD == 0) & (tokens.shape != NOISE) & ~(is_number & (tokens.letters > _LONGEST_NUMBER))
    )
    continues = (tokens.gap[:-1] <= folding.INITIAL) & (can_end | is_connector)
    fits = np.zeros((MAX_WORDS, count), bool)
    fits[0] = alive = can_end & tagging.is_open_class(words.tag) & ~is_number
    # A lone letter ends "vitamin C", but in "E. coli dan S. aureus" it begins the next name.
    can_close = can_end & (tokens.gap[1:] != folding.INITIAL)
    can_close[1:] &= (tokens.letters[1:] > 1) | ~is_connector[:-1]
    connectors = np.zeros(count, np.uint8)
    for extra in range(1, min(MAX_WORDS, count)):
        connectors = connectors[:-1] + is_connector[extra:]
        alive = alive[:-1] & continues[extra:] & (connectors <= 1)
        fits[extra, :-extra] = alive & can_close[extra:]
    start, extra_words = np.divmod(fits.T.ravel().nonzero()[0], MAX_WORDS)
    return start, extra_words + 1


def gather(words: Words, start: Array, length: Array) -> Candidates:
    """Merge the runs that are variants of one phrase."""
    hashes, document = words.phrase_hashes(start, length), words.document[start]
    occurrences = group(hashes, document)
    first = occurrences.first
    return Candidates(start, length, occurrences, hashes[first], document[first], start[first], length[first])
