"""Candidates that no reader would accept as a keyword, whatever they score."""

import re
from collections.abc import Callable

import numpy as np

from kata_kunci.core.arrays import Array, offsets
from kata_kunci.core.registry import Registry
from kata_kunci.features.analysis import Analysis, shared
from kata_kunci.features.counts import phrase_counts, word_counts
from kata_kunci.features.form import is_name, is_name_in_body, is_nominal, swallowed
from kata_kunci.preprocessing import tagging
from kata_kunci.preprocessing.tokenizing import NUMBER, suffix_code
from kata_kunci.preprocessing.wordlists import ENDING, GENERAL, JOINER, STOPWORD

ELIGIBILITY_RULES = Registry[Callable[[Analysis], Array]]("eligibility rule")

_POINT_ZERO = suffix_code(".0")
_ATTESTED_DOCUMENTS, _ATTESTED_SHARE, _COMMON_DOCUMENTS = 2, 0.06, 30
_LONGEST_TIGHT_PHRASE = 5
_DOCUMENTS_AN_ENDING, _ENDING_SMOOTHING = 40, 20


def eligible(analysis: Analysis, *, is_judged: bool = True) -> Array:
    """Which candidates could be keywords under default options. `is_judged` says that a probability will follow."""
    rules = analysis.knowledge.design.rules
    return ELIGIBILITY_RULES[rules.eligibility if is_judged else rules.plain_eligibility or rules.eligibility](analysis)


@ELIGIBILITY_RULES.named("telling or attested")
def _telling(analysis: Analysis) -> Array:
    """Rules out only what is made of stopwords, general words and numbers. The network judges all the rest.

    Several such words may still be a term ("bagi hasil") or a name, if authors choose them or they recur.
    """
    words, candidates, seen = analysis.words, analysis.candidates, phrase_counts(analysis)
    tokens = words.tokens
    is_specific = words.lists & (GENERAL | STOPWORD) == 0
    # "baginya" is no more telling than "bagi".
    clitic = words.has_clitic.nonzero()[0]
    is_specific[clitic] &= analysis.knowledge.word_lists.flags.get(words.key[clitic]) & (GENERAL | STOPWORD) == 0
    is_telling = is_specific & (tokens.shape != NUMBER) & (tokens.letters > 1)
    if "@" in tokens.text:
        is_telling &= ~np.isin(tokens.start, [sign.end() for sign in re.finditer("@", tokens.text)])
    is_attested = seen.keywords >= np.maximum(_ATTESTED_SHARE * seen.documents, _ATTESTED_DOCUMENTS)
    recurs = candidates.occurrences.size > 1
    is_vouched_for = np.where(candidates.length > 1, is_attested | recurs, is_attested & is_specific[candidates.start])
    return is_vouched_for | _holds(is_telling, candidates.start, candidates.start + candidates.length)


@ELIGIBILITY_RULES.named("sound, with no loose stopword")
def _sound_and_tight(analysis: Analysis) -> Array:
    words, start, length = analysis.words, analysis.candidates.start, analysis.candidates.length
    is_loose = words.is_stopword & (words.lists & JOINER == 0)
    is_tight = ~_holds(is_loose, start, start + length) & (length <= _LONGEST_TIGHT_PHRASE)
    return is_tight & _telling(analysis) & _telling_and_sound(analysis)


@ELIGIBILITY_RULES.named("telling, and sound or attested")
def _telling_and_sound(analysis: Analysis) -> Array:
    """Rules out general words and, unless authors do choose them, lone verbs, counts and cut-off pieces."""
    words, candidates, seen = analysis.words, analysis.candidates, phrase_counts(analysis)
    is_number = words.tokens.shape == NUMBER
    is_specific = words.lists & (GENERAL | STOPWORD) == 0
    is_telling = is_specific & ~is_number & (words.tokens.letters > 1)

    # A number belongs to a name ("Vario 125") or is a version ("industri 4.0"); otherwise it is a count.
    is_count = is_number & (words.tokens.suffix >> 8 != _POINT_ZERO)
    is_count[1:] &= ~(is_name(analysis) & is_specific)[:-1]
    is_count |= (words.lists & ENDING).astype(bool)

    # A common word that recurs only inside one phrase is cut off without it: "sandi" in "kata sandi".
    is_cut_off = (swallowed(analysis) >= 1) & (candidates.occurrences.size > 1)
    is_cut_off &= (seen.documents >= _COMMON_DOCUMENTS) & (seen.keywords <= 1)

    is_sound = _has_sound_occurrence(analysis, is_count) & ~is_cut_off
    is_attested = seen.keywords >= np.maximum(_ATTESTED_SHARE * seen.documents, _ATTESTED_DOCUMENTS)
    return (is_sound | is_attested) & _holds(is_telling, candidates.start, candidates.start + candidates.length)


def _has_sound_occurrence(analysis: Analysis, is_count: Array) -> Array:
    """One that holds no count and is no lone verb, nor a lone adjective or a bit of a clause that occurs only once."""
    words, (start, length), occurrences = analysis.words, analysis.candidates.runs, analysis.candidates.occurrences
    is_common = ~is_name_in_body(analysis)
    is_action, is_quality = is_common & ~is_nominal(analysis), is_common & (words.tag == tagging.ADJ)
    may_end_term = ends_terms(analysis)[analysis.terms.of_item]
    is_clausal = is_action & (words.tag == tagging.VERB) & ~may_end_term | words.has_clitic

    end, is_lone, is_once = start + length, length == 1, (occurrences.size == 1)[occurrences.of_item]
    is_doubtful = _holds(is_count, start, end)
    is_doubtful |= is_action[start] & (is_lone | is_once)
    is_doubtful |= is_once & np.where(is_lone, is_quality[start], _holds(is_clausal, start, end))
    is_sound = np.zeros(len(occurrences.size), bool)
    is_sound[occurrences.of_item[~is_doubtful]] = True
    return is_sound


@shared
def ends_terms(analysis: Analysis) -> Array:
    """For each term, whether it closes authors' keywords, as some verbs do: "musim tanam", "keterampilan menulis"."""
    seen = word_counts(analysis)
    return seen["ends a keyword"] * _DOCUMENTS_AN_ENDING > seen.documents + _ENDING_SMOOTHING


def _holds(is_such: Array, start: Array, end: Array) -> Array:
    """Which stretches of words hold such a word."""
    if not np.count_nonzero(is_such):
        return np.zeros(len(start), bool)
    so_far = offsets(is_such)
    return so_far[end] > so_far[start]
