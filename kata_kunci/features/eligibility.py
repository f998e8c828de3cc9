"""Candidates that no reader would accept as a keyword, whatever they score."""

import numpy as np

from kata_kunci.arrays import Array, offsets
from kata_kunci.features.analysis import Analysis
from kata_kunci.preprocessing import tagging
from kata_kunci.preprocessing.tokenizing import NUMBER
from kata_kunci.preprocessing.wordlists import GENERAL, STOPWORD
from kata_kunci.preprocessing.words import TITLE

_POINT_ZERO = (ord("0") << 8) + ord(".")
_ATTESTED_DOCUMENTS, _ATTESTED_SHARE = 2, 0.02


def eligible(analysis: Analysis) -> Array:
    """Rules out general words and lone letters, and, unless authors do choose them, lone verbs and plain numbers."""
    words, candidates = analysis.words, analysis.candidates
    start, end = candidates.start, candidates.start + candidates.length
    shape, letters = words.tokens.shape, words.tokens.letters
    is_number = shape == NUMBER
    telling = offsets((words.lists & (GENERAL | STOPWORD) == 0) & ~is_number & (letters > 1))

    # A number belongs to a name ("Vario 125") or is a version ("industri 4.0"); otherwise it is a count.
    is_count = is_number & (words.tokens.suffix >> 8 != _POINT_ZERO)
    is_count[1:] &= ~analysis.is_name[:-1]
    counts = offsets(is_count)
    is_action = ~tagging.is_nominal(words.tag) & ~(analysis.is_name & (words.part != TITLE))
    first = candidates.occurrence_start
    is_doubtful = (counts[first + candidates.occurrence_length] > counts[first]) | (
        is_action[first] & (candidates.occurrence_length == 1)
    )
    is_sound = np.zeros(len(start), bool)
    is_sound[candidates.occurrences.of_item[~is_doubtful]] = True

    doubtful = (~is_sound).nonzero()[0]
    seen = analysis.corpus.phrases[doubtful].T.astype(np.int32)
    is_sound[doubtful] = seen[2] + seen[3] >= np.maximum(_ATTESTED_DOCUMENTS, _ATTESTED_SHARE * (seen[0] + seen[1]))
    return is_sound & (telling[end] > telling[start])
