"""The hybrid network's input: the words that it reads, and the shortlist with its features and rivals."""

from functools import cache

import numpy as np

from kata_kunci.core.arrays import Array, offsets
from kata_kunci.features.acronyms import partners
from kata_kunci.features.analysis import Analysis
from kata_kunci.features.design import Constants
from kata_kunci.features.matrices import slot_features, word_features
from kata_kunci.features.readings import READINGS, windows_around
from kata_kunci.features.relatedness import meanings
from kata_kunci.features.shortlist import Slots
from kata_kunci.preprocessing.candidates import Runs
from kata_kunci.preprocessing.folding import GAPS
from kata_kunci.preprocessing.tagging import TAGS
from kata_kunci.preprocessing.tokenizing import SHAPES

# How a phrase stands to a rival, as bits. The codes for an acronym and for no rival follow all their sums.
INSIDE, AROUND, OVERLAPS = np.array([1, 2, 4], np.uint8)
_ACRONYM, NO_RIVAL = 8, 9
# A word sets three of 64 bits, picked by the top of its key. Those of a phrase's words make a Bloom filter of it.
_BITS_A_WORD, _PICKING_BITS = 3, 12
_PICKS = np.arange(1 << _PICKING_BITS, dtype=np.uint64)
_BLOOM = (1 << _PICKS % 21) | (1 << 21 + _PICKS % 23) | (1 << 44 + _PICKS % 20)


@cache
def kind_bounds(constants: Constants) -> Array:
    """Where each of the four parts of the table of `_kinds` starts, and where the last one ends."""
    return offsets(np.array([GAPS * GAPS, SHAPES * len(TAGS), constants.affix_buckets, constants.affix_buckets]))


def network_inputs(slots: Slots) -> dict[str, Array]:
    """`word_rows` still has to be looked up in the embeddings."""
    analysis, constants = slots.analysis, slots.analysis.constants
    runs, used = analysis.candidates.runs, _occurrences_to_read(slots)
    sampled = analysis.candidates.occurrences_of(slots.candidate, used)
    windows = windows_around(analysis, Runs(runs.start[sampled], runs.length[sampled]))
    word = windows.word

    filler, is_unused = _padding(constants.occurrences)
    lists = len(slots.candidate) // constants.shortlist
    lists_a_document = lists // analysis.words.documents
    return {
        "word_rows": analysis.words.vector_row[word],
        "word_kinds": _kinds(analysis, word),
        "word_features": word_features(analysis).take(word, axis=0),
        **READINGS[analysis.knowledge.design.rules.reading](slots, windows),
        "occurrences": offsets(used)[:-1, None] + filler.take(used, axis=0),
        "unused": is_unused.take(used, axis=0),
        "features": slot_features(slots),
        "document": meanings(analysis).document.repeat(lists_a_document, axis=0),
        "rivals": np.arange(0, lists, lists_a_document).repeat(lists_a_document),
        "relations": _relations(slots).reshape(lists, constants.shortlist, constants.shortlist),
    }


def _occurrences_to_read(slots: Slots) -> Array:
    """The first few in the head or, for a phrase that is not there, fewer in the tail."""
    analysis, constants = slots.analysis, slots.analysis.constants
    in_head = np.minimum(analysis.head_count[slots.candidate], constants.occurrences)
    if not analysis.positions.has_tail:
        return in_head
    in_tail = np.minimum(analysis.candidates.occurrences.size[slots.candidate], constants.tail_occurrences)
    return np.where(in_head, in_head, in_tail)


@cache
def _padding(occurrences: int) -> tuple[Array, Array]:
    """By [number of sampled occurrences, place]: which one fills the place, and whether it is only filling."""
    used, place = np.ogrid[: occurrences + 1, :occurrences]
    return np.minimum(place, used - 1), np.greater_equal(place, used).astype(np.float32)


def _kinds(analysis: Analysis, word: Array) -> Array:
    """Rows of one embedding table for a word's punctuation, its shape and tag, its prefix and its suffix."""
    tokens, buckets = analysis.words.tokens, analysis.constants.affix_buckets
    kinds = [
        tokens.gap[word] * GAPS + tokens.gap[1:][word],
        tokens.shape[word] * len(TAGS) + analysis.words.tag[word],
        tokens.prefix[word] % buckets,
        tokens.suffix[word] % buckets,
    ]
    return np.array(kinds, np.int64) + kind_bounds(analysis.constants)[:-1, None]


def _relations(slots: Slots) -> Array:
    """By [document, slot, rival]: whether the slot is inside the rival, around it, shares a word, or is its acronym."""
    candidate, rivals = slots.shortlist.candidate, slots.rivals
    picks = (slots.analysis.words.key[slots.members.word] >> 64 - _PICKING_BITS).view(np.int64)
    filters = np.bitwise_or.reduce(_BLOOM.take(picks)).reshape(candidate.shape)
    own, rival = filters[:, :, None], filters[:, None, : rivals.filled.shape[1]]
    common = own & rival
    is_inside, is_around, overlaps = common == own, common == rival, np.bitwise_count(common) >= _BITS_A_WORD
    relation = is_inside.view(np.uint8) | is_around.view(np.uint8) * AROUND | overlaps.view(np.uint8) * OVERLAPS
    partner = partners(slots.analysis)[candidate]
    if np.count_nonzero(partner >= 0):
        relation[partner[:, :, None] == rivals.candidate[:, None]] = _ACRONYM
    return np.where(rivals.filled[:, None], relation, np.int64(NO_RIVAL))
