"""The windows of words that the LSTM reads, and what the network takes from them for each occurrence of a phrase.

Each document is cut into windows of one fixed size, so nothing is padded to fit its batch. Only windows that hold a
sampled occurrence are read, which bounds the cost of a long document.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from kata_kunci.core.arrays import Array
from kata_kunci.core.registry import Registry
from kata_kunci.features.analysis import Analysis
from kata_kunci.features.design import Constants
from kata_kunci.features.relatedness import slot_vectors
from kata_kunci.features.shortlist import Slots
from kata_kunci.preprocessing.candidates import Runs


class Windows(NamedTuple):
    word: Array  # all windows' first steps, then all their second steps; the LSTM's states are laid out likewise
    number: int
    # For each occurrence, the places in `word` of its ends
    first: Array
    last: Array


# Each gives the inputs that only it has.
READINGS = Registry[Callable[[Slots, Windows], dict[str, Array]]]("reading")
BOTH_WAYS = "both ways"
CONTEXT_WORDS = 4


@READINGS.named("forward, with neighbours")
def _forward(_: Slots, windows: Windows) -> dict[str, Array]:
    """The state after an occurrence, and its first and last word with the word beside each."""
    word, step, first, last = windows
    # The longest phrase may end its window.
    after = np.where(last < len(word) - step, last + step, last)
    return {"last_state": last, "contexts": np.array([first - step, first, last, after]).T.copy()}


@READINGS.named(BOTH_WAYS)
def _both_ways(slots: Slots, windows: Windows) -> dict[str, Array]:
    """Both directions' states at an occurrence's ends, and each phrase's GloVe vector."""
    return {"first_state": windows.first, "last_state": windows.last, "vectors": slot_vectors(slots)}


@cache
def window_steps(constants: Constants) -> Array:
    """Where a window's words lie from its opening. The longest phrase that starts in its stride also ends in it."""
    return np.arange(-constants.window_margin, constants.window_stride + constants.longest_phrase - 1)


def windows_around(analysis: Analysis, occurrences: Runs) -> Windows:
    constants = analysis.constants
    step = analysis.positions.place[occurrences.start] % constants.window_stride
    own_opening = occurrences.start - step
    openings = _distinct_openings(own_opening, len(analysis.words.key))
    first = (step + constants.window_margin) * len(openings) + openings.searchsorted(own_opening)
    last = first + (np.minimum(occurrences.length, constants.longest_phrase) - 1) * len(openings)
    return Windows(_words_of_windows(analysis, openings), len(openings), first, last)


def _distinct_openings(openings: Array, words: int) -> Array:
    is_opening = np.zeros(words, bool)
    is_opening[openings] = True
    distinct = is_opening.nonzero()[0]
    # A lone window would take another matrix kernel, which rounds differently.
    return distinct.repeat(2) if len(distinct) == 1 else distinct


def _words_of_windows(analysis: Analysis, openings: Array) -> Array:
    """A window that overhangs its document repeats the first or the last word."""
    bounds, document = analysis.words.bounds, analysis.words.document[openings]
    word = window_steps(analysis.constants)[:, None] + openings
    return np.minimum(np.maximum(word, bounds[document]), bounds[1:][document] - 1).ravel()
