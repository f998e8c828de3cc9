"""Which words the hybrid network reads for the occurrences of shortlisted phrases, and where it finds each."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from kata_kunci.core.arrays import Array
from kata_kunci.core.registry import Registry
from kata_kunci.features.design import Constants
from kata_kunci.features.relatedness import slot_vectors
from kata_kunci.features.shortlist import Slots
from kata_kunci.preprocessing.candidates import Runs
from kata_kunci.preprocessing.words import Words


class Reading(NamedTuple):
    word: Array  # of the batch
    inputs: dict[str, Array]  # those that only this reading gives the network, such as places in `word`


READINGS = Registry[Callable[[Slots, Runs], Reading]]("reading")
WINDOWS = "windows"
# The words of a phrase that the LSTM reads, one after another. A shorter phrase repeats its last.
PHRASE_STEPS = np.array([0, 1, 2, -1])
# An occurrence's context: its first word with the two before it, and its last with the two after it.
_CONTEXT_STEPS = np.array([-2, -1, 0, 0, 1, 2])
_FOLLOWS_PHRASE = np.array([0, 0, 0, 1, 1, 1])
CONTEXT_WORDS = len(_CONTEXT_STEPS)


@READINGS.named("phrases and their neighbours")
def _phrases(slots: Slots, sampled: Runs) -> Reading:
    """Each phrase, and the context of each occurrence. No word is read twice."""
    words, phrases = slots.analysis.words, slots.members.word[PHRASE_STEPS]
    start = sampled.start[:, None]
    contexts = _inside_document(words, start + _CONTEXT_STEPS + (sampled.length[:, None] - 1) * _FOLLOWS_PHRASE, start)
    is_read = np.zeros(len(words.key), bool)
    is_read[contexts] = is_read[phrases] = True
    word = is_read.nonzero()[0]
    place = np.empty(len(is_read), np.int64)
    place[word] = np.arange(len(word))
    return Reading(_never_alone(word), {"contexts": place.take(contexts), "phrases": place[phrases]})


@READINGS.named(WINDOWS)
def _windows(slots: Slots, sampled: Runs) -> Reading:
    """Windows of one fixed size, those that hold an occurrence. Words come step by step, one for each window."""
    analysis, constants = slots.analysis, slots.analysis.constants
    step = analysis.positions.place[sampled.start] % constants.window_stride
    own_opening = sampled.start - step
    is_opening = np.zeros(len(analysis.words.key), bool)
    is_opening[own_opening] = True
    openings = _never_alone(is_opening.nonzero()[0])
    # The LSTM's states are laid out like the words: all windows' first steps, then all their second steps.
    first_state = (step + constants.window_margin) * len(openings) + openings.searchsorted(own_opening)
    last_state = first_state + (np.minimum(sampled.length, constants.longest_phrase) - 1) * len(openings)
    inputs = {"first_state": first_state, "last_state": last_state, "vectors": slot_vectors(slots)}
    word = _inside_document(analysis.words, window_steps(constants)[:, None] + openings, openings)
    return Reading(word.ravel(), inputs)


@cache
def window_steps(constants: Constants) -> Array:
    """Where a window's words lie from its opening. The longest phrase that starts in its stride also ends in it."""
    return np.arange(-constants.window_margin, constants.window_stride + constants.longest_phrase - 1)


def _inside_document(words: Words, word: Array, beside: Array) -> Array:
    """A word that would lie outside the document of the word `beside` it becomes that document's first or last."""
    document = words.document[beside]
    return np.minimum(np.maximum(word, words.bounds[document]), words.bounds[1:][document] - 1)


def _never_alone(rows: Array) -> Array:
    """A lone row would take another matrix kernel, which rounds differently."""
    return rows.repeat(2) if len(rows) == 1 else rows
