"""Candidates that no reader would accept as a keyword, whatever they score."""

import numpy as np

from kata_kunci.arrays import Array, offsets
from kata_kunci.features.analysis import Analysis
from kata_kunci.preprocessing import tagging
from kata_kunci.preprocessing.tokenizing import NUMBER, prefix_code, suffix_code
from kata_kunci.preprocessing.wordlists import GENERAL, STOPWORD
from kata_kunci.preprocessing.words import TITLE

_POINT_ZERO, _AN, _ME, _DI = suffix_code(".0"), suffix_code("an"), prefix_code("me"), prefix_code("di")
_ATTESTED_DOCUMENTS, _ATTESTED_SHARE = 2, 0.02


def eligible(analysis: Analysis) -> Array:
    """Rules out general words and, unless authors do choose them, lone verbs, bits of clauses and counts."""
    words, candidates, groups = analysis.words, analysis.candidates, analysis.candidates.occurrences
    tokens = words.tokens
    is_number = tokens.shape == NUMBER
    is_telling = (words.lists & (GENERAL | STOPWORD) == 0) & ~is_number & (tokens.letters > 1)
    # A number belongs to a name ("Vario 125") or is a version ("industri 4.0"); otherwise it is a count.
    is_count = is_number & (tokens.suffix >> 8 != _POINT_ZERO)
    is_count[1:] &= ~analysis.is_name[:-1]
    # Titles capitalise their verbs too.
    is_action = ~tagging.is_nominal(words.tag) & ~(analysis.is_name & (words.part != TITLE))
    prefix = tokens.prefix >> 8
    is_predicate = is_action & (words.tag == tagging.VERB) & ((prefix == _ME) | (prefix == _DI))
    # After an abstract noun, an active verb names an activity: "keterampilan menulis".
    is_predicate[1:] &= (tokens.suffix[:-1] >> 8 != _AN) | (prefix[1:] == _DI)

    first, length = candidates.occurrence_start, candidates.occurrence_length
    totals = offsets(is_telling + (is_count << 20) + (is_predicate << 40))
    held = totals[first + length] - totals[first]
    is_clause = (held >> 40 > 0) | is_action[first]
    is_doubtful = (held >> 20 & 0xFFFFF > 0) | is_clause & ((length == 1) | (groups.size[groups.of_item] == 1))
    is_sound = np.zeros(len(groups.size), bool)
    is_sound[groups.of_item[~is_doubtful]] = True

    doubtful = (~is_sound).nonzero()[0]
    seen = analysis.corpus.phrases[doubtful].T.astype(np.int32)
    is_sound[doubtful] = seen[2] + seen[3] >= np.maximum(_ATTESTED_DOCUMENTS, _ATTESTED_SHARE * (seen[0] + seen[1]))
    return is_sound & (held[groups.first] & 0xFFFFF > 0)
