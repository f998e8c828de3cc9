"""What a model has learnt of words and phrases, apart from its networks."""

from typing import NamedTuple

from kata_kunci.arrays import Array, Table

GENRES = 2
INT8_RANGE = 127


class Counts(NamedTuple):
    """Numbers of training documents, with a column for each genre where one is named twice.

    words: containing it (twice), with it in a keyword (twice), with a keyword that starts with it, that ends with it.
    stems: containing it.
    phrases: containing it (twice), with it as a keyword (twice).
    """

    words: Table
    stems: Table
    phrases: Table


class Knowledge(NamedTuple):
    lexicon: Table
    glove: Array  # unit vectors as int8, the most frequent word first; row 0 is for words that have none
    centroids: Array  # of the genres, then of the topics
    counts: Counts
    documents: int
