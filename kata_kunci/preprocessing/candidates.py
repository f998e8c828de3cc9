"""The phrases that could be keywords: runs of words that fit the model's rule, and any that the user asks for."""

from collections.abc import Callable, Collection
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kata_kunci.core.arrays import Array, Groups, group, offsets, ranges
from kata_kunci.core.registry import Registry
from kata_kunci.preprocessing import folding, tagging
from kata_kunci.preprocessing.tokenizing import CAPITALISED, NOISE, NUMBER
from kata_kunci.preprocessing.wordlists import CONNECTOR, ENDING, JOINER, STOPWORD
from kata_kunci.preprocessing.words import Language, Words

_LONGEST_NUMBER = 4
# A document's budget of runs. Prose has about 0.4 a character.
_RUNS_A_CHARACTER, _LEAST_BUDGET, _GREATEST_BUDGET = 0.6, 500_000, 3_000_000
_STOPWORDS_A_RUN, _LONGEST_LOOSE_PHRASE = 2, 3


class Runs(NamedTuple):
    """Stretches of a batch's words."""

    start: Array
    length: Array


class Candidates(NamedTuple):
    """Each phrase of each document once, with its occurrences."""

    runs: Runs  # every occurrence, in text order
    occurrences: Groups  # of the runs
    hash: Array
    document: Array
    start: Array  # first word of the first occurrence
    length: Array

    def occurrences_of(self, candidate: Array, counts: Array) -> Array:
        """The first `counts` occurrences of each candidate, one candidate after another."""
        return self.occurrences.members[ranges(self.occurrences.offset[candidate], counts)]


class Pattern(NamedTuple):
    reach: Array  # for each word, how many words a run that starts with it may have; 0 where none may
    fits: Callable[[Array, Array], Array]  # which of those runs are candidates, by their first and last words


CANDIDATE_RULES = Registry[Callable[[Words], Pattern]]("candidate rule")


def find_candidates(words: Words, language: Language, asked: Collection[Runs] = ()) -> Candidates:
    """The runs that fit the model's rule or are asked for, with the variants of one phrase merged."""
    runs = _runs_of(words, CANDIDATE_RULES[language.candidate_rule](words), language.longest_phrase)
    if asked:
        runs = _union([runs, *asked])
    hashes, document = words.phrase_hashes(*runs), words.document[runs.start]
    occurrences = group(hashes, document)
    first = occurrences.first
    return Candidates(runs, occurrences, hashes[first], document[first], runs.start[first], runs.length[first])


def _runs_of(words: Words, pattern: Pattern, longest: int) -> Runs:
    index, reach = np.arange(len(words.key)), np.minimum(pattern.reach, longest)
    if len(reach) * longest > _LEAST_BUDGET:
        reach = _within_budget(words, reach)
    start, last = index.repeat(reach), ranges(index, reach)
    fits = pattern.fits(start, last).nonzero()[0]
    start = start[fits]
    return Runs(start, last[fits] - start + 1)


def _within_budget(words: Words, reach: Array) -> Array:
    """A long document with far more runs than prose has, such as one without punctuation or stopwords, loses its
    longest phrases. Memory follows the number of runs, and every phrase that stays keeps all its occurrences."""
    longest = np.ones(words.documents, reach.dtype)
    for document, (first, end) in enumerate(pairwise(words.bounds.tolist())):
        characters = words.tokens.end[end - 1] - words.tokens.start[first] if end > first else 0
        budget = min(max(_RUNS_A_CHARACTER * characters, _LEAST_BUDGET), _GREATEST_BUDGET)
        own = reach[first:end]
        lengths = range(own.max(initial=0), 1, -1)
        longest[document] = next((length for length in lengths if np.minimum(own, length).sum() <= budget), 1)
    return np.minimum(reach, longest[words.document])


def _union(several: list[Runs]) -> Runs:
    start, length = map(np.concatenate, zip(*several, strict=True))
    # As one number each, runs sort into text order.
    base = length.max(initial=0) + 1
    return Runs(*np.divmod(np.unique(start * base + length), base))


@CANDIDATE_RULES.named("any run between joiners")
def _loose_pattern(words: Words) -> Pattern:
    """A run crosses no punctuation, holds a word of an open class, and has no joiner ("dan", "yang") at either end.

    Any other stopword may stand anywhere in a short phrase ("bagi hasil", "tidak bisa masuk") or in a name ("Agak
    Laen"). A longer phrase has them only inside it.
    """
    tokens, index = words.tokens, np.arange(len(words.key))
    is_number = tokens.shape == NUMBER
    is_noise = (tokens.shape == NOISE) | is_number & (tokens.letters > _LONGEST_NUMBER)
    is_capitalised, before_capital = tokens.shape == CAPITALISED, np.zeros(len(index), bool)
    before_capital[:-1] = is_capitalised[1:]
    is_joined = tokens.gap <= folding.INITIAL
    opens_name = is_capitalised & is_joined[1:] & before_capital
    is_in_name = is_capitalised & (opens_name | (tokens.gap[:-1] < folding.SENTENCE))
    is_loose = words.is_stopword & ~is_in_name
    is_joiner = (words.lists & JOINER).astype(bool)
    can_bound = ~(is_noise | is_joiner)
    # A number opens only a name, as in "17 Agustus". A lone letter ends "vitamin C", but not "E. coli dan S".
    can_open = can_bound & (~is_number | before_capital)
    can_close = can_bound & (tokens.gap[1:] != folding.INITIAL)
    can_close[1:] &= (tokens.letters[1:] > 1) | ~is_joiner[:-1]

    # A run may spend 2: a stopword costs 1, a joiner 2, and a break more than there is.
    stops = ~is_joined[:-1] | is_noise
    spent = np.add.accumulate(stops * (_STOPWORDS_A_RUN + 1) + is_loose * (1 + is_joiner))
    reach = spent.searchsorted(spent - is_loose + _STOPWORDS_A_RUN + 1) - index
    reach[is_loose] = np.minimum(reach[is_loose], _LONGEST_LOOSE_PHRASE)
    open_words = offsets(~words.is_stopword | is_in_name & opens_name)

    def fits(first: Array, last: Array) -> Array:
        is_phrase = can_close[last] & (open_words[last + 1] > open_words[first])
        is_phrase &= (last - first < _LONGEST_LOOSE_PHRASE) | ~is_loose[last]
        return np.where(first == last, ~words.is_stopword[first], is_phrase)

    return Pattern(reach * can_open, fits)


@CANDIDATE_RULES.named("open-class start, one connector")
def _broad_pattern(words: Words) -> Pattern:
    """A run crosses no punctuation. It starts with an open-class word that is no stopword or number, and ends with any
    word that is no stopword. Inside it may stand one connector ("dan", "di"). The textbook noun phrase would miss four
    in ten of authors' keywords, so that is a feature and not the pattern."""
    tokens, index = words.tokens, np.arange(len(words.key))
    is_number = tokens.shape == NUMBER
    is_connector = (words.lists & CONNECTOR).astype(bool)
    is_barred = words.lists & (STOPWORD | ENDING) == STOPWORD
    is_content = ~(is_barred | (tokens.shape == NOISE) | is_number & (tokens.letters > _LONGEST_NUMBER))
    can_open = is_content & tagging.is_open_class(words.tag) & ~(is_number | words.is_stopword)
    # A lone letter ends "vitamin C", but in "E. coli dan S. aureus" it begins the next name.
    can_close = is_content & (tokens.gap[1:] != folding.INITIAL)
    can_close[1:] &= (tokens.letters[1:] > 1) | ~is_connector[:-1]

    # A run may spend 1: a connector costs that, and a break or any other stopword costs 2.
    stops = (tokens.gap[:-1] > folding.INITIAL) | ~(is_content | is_connector)
    spent = np.add.accumulate(stops * 2 + is_connector)
    reach = (spent.searchsorted(spent + 2) - index) * can_open
    return Pattern(reach, lambda first, last: can_close[last] | (first == last))
