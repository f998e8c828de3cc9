"""What kind of words a phrase has, and whether it stands as a whole: what bounds it, and what swallows it."""

import numpy as np

from kata_kunci.core.arrays import Array, offsets
from kata_kunci.features.analysis import Analysis, candidate_at, shared
from kata_kunci.features.registry import PHRASE, TERM, WORD
from kata_kunci.preprocessing import folding, tagging
from kata_kunci.preprocessing.tokenizing import CAPITALISED, CAPITALS, CODE, MIXED, NUMBER, SHAPES
from kata_kunci.preprocessing.wordlists import GENERAL

_LONG_WORD = 12
# By shape: the weakest break before a word that explains its capitals or digits. No break is as strong as GAPS.
_EXPLAINING_GAP = np.zeros(SHAPES, np.uint8)
_EXPLAINING_GAP[CAPITALISED] = folding.SENTENCE
_EXPLAINING_GAP[[CAPITALS, MIXED, CODE]] = folding.GAPS


@shared
def is_name(analysis: Analysis) -> Array:
    """Which words have capitals or digits that the start of a sentence does not explain."""
    tokens = analysis.words.tokens
    return tokens.gap[:-1] < _EXPLAINING_GAP.take(tokens.shape)


@shared
def is_name_in_body(analysis: Analysis) -> Array:
    """A title capitalises other words too."""
    return is_name(analysis) & ~analysis.words.in_title


@WORD.named("stopword")
def _is_stopword(analysis: Analysis) -> Array:
    return analysis.words.is_stopword


@WORD.named("general")
def _is_general(analysis: Analysis) -> Array:
    """0, or the flag's value."""
    return analysis.words.lists & GENERAL


@WORD.named("nominal")
@shared
def is_nominal(analysis: Analysis) -> Array:
    return tagging.is_nominal(analysis.words.tag)


@WORD.named("name")
def _is_name(analysis: Analysis) -> Array:
    return is_name_in_body(analysis)


@WORD.named("clitic")
def _has_clitic(analysis: Analysis) -> Array:
    """What takes -nya is mostly a noun, whatever its tag."""
    return analysis.words.has_clitic


@WORD.named("number")
def _is_number(analysis: Analysis) -> Array:
    return analysis.words.tokens.shape == NUMBER


@TERM.named("usual case")
def _usual_case(analysis: Analysis) -> Array:
    """Tells a name where the text's own capitals do not: in a title, or in a post without any."""
    return analysis.words.usual_case[analysis.terms.first]


@TERM.named("letters")
def _letters(analysis: Analysis) -> Array:
    return np.minimum(analysis.words.tokens.letters[analysis.terms.first], _LONG_WORD)


@PHRASE.named("stopwords")
def _stopwords(analysis: Analysis) -> Array:
    so_far, candidates = offsets(analysis.words.is_stopword), analysis.candidates
    return so_far[candidates.start + candidates.length] - so_far[candidates.start]


@PHRASE.named("words")
def _length(analysis: Analysis) -> Array:
    return np.minimum(analysis.candidates.length, analysis.constants.longest_phrase)


@PHRASE.named("one word")
def _is_one_word(analysis: Analysis) -> Array:
    return analysis.candidates.length == 1


@PHRASE.named("bounded left")
def bounded_left(analysis: Analysis) -> Array:
    """The share of a phrase's occurrences that follow a break or a stopword."""
    is_bound = analysis.words.tokens.gap > folding.INITIAL
    is_bound[1:] |= analysis.words.is_stopword
    return _share_of_occurrences(analysis, is_bound[analysis.candidates.runs.start])


@PHRASE.named("bounded right")
def bounded_right(analysis: Analysis) -> Array:
    """The share of a phrase's occurrences that a break or a stopword follows."""
    is_bound, runs = analysis.words.tokens.gap > folding.INITIAL, analysis.candidates.runs
    is_bound[:-1] |= analysis.words.is_stopword
    return _share_of_occurrences(analysis, is_bound[runs.start + runs.length])


@PHRASE.named("capitals")
def _capitals(analysis: Analysis) -> Array:
    return _share_of_occurrences(analysis, is_name_in_body(analysis)[analysis.candidates.runs.start])


def _share_of_occurrences(analysis: Analysis, holds: Array) -> Array:
    occurrences = analysis.candidates.occurrences
    return np.bincount(occurrences.of_item, holds) / occurrences.size


@PHRASE.named("swallowed")
@shared
def swallowed(analysis: Analysis) -> Array:
    """The share of a phrase's occurrences that lie inside the commoner of its first two one-word extensions."""
    candidates, grid = analysis.candidates, candidate_at(analysis)
    # Cells of the flattened grid, which is quicker to index than rows and columns.
    one_longer = (np.minimum(candidates.length, analysis.constants.longest_phrase) + 1) * grid.shape[1]
    cell = one_longer + candidates.start
    extended_right, extended_left = grid.take(cell), grid.take(cell - 1)
    # The grid's -1 picks the zero at the end.
    sizes = np.concatenate([candidates.occurrences.size, [0]])
    return np.maximum(sizes.take(extended_left), sizes.take(extended_right)) / candidates.occurrences.size
