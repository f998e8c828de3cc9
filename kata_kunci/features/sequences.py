"""The network's input: windows of words for the LSTM, and where the shortlisted candidates occur in them.

Each document is cut into windows of one fixed size, so nothing is padded to fit its batch. Only windows that hold a
sampled occurrence are read, which bounds the cost of a long document.
"""

import numpy as np

from kata_kunci.arrays import Array, offsets, places
from kata_kunci.features.analysis import Analysis
from kata_kunci.features.shortlist import SHORTLIST, Description, Shortlist
from kata_kunci.options import MAX_WORDS
from kata_kunci.preprocessing.folding import GAPS
from kata_kunci.preprocessing.tagging import TAGS
from kata_kunci.preprocessing.tokenizing import SHAPES

_STRIDE, _LEFT_MARGIN, _RIGHT_MARGIN = 40, 2, 4
OCCURRENCES, _TAIL_OCCURRENCES = 6, 2
_AFFIX_BUCKETS = 2039
_KIND_BOUNDS = offsets(np.array([1, GAPS * GAPS, SHAPES * len(TAGS), _AFFIX_BUCKETS, _AFFIX_BUCKETS]))
KINDS = int(_KIND_BOUNDS[-1])
RELATIONS, _ACRONYM = 9, 8
_STEPS = np.arange(-_LEFT_MARGIN, _STRIDE + _RIGHT_MARGIN)[:, None]


def network_inputs(analysis: Analysis, shortlist: Shortlist, description: Description) -> dict[str, Array]:
    """Word arrays are [steps, windows, ...]; `word_rows` still has to be looked up in the embeddings."""
    words, candidates, chosen = analysis.words, analysis.candidates, shortlist.candidate.ravel()
    groups = candidates.occurrences
    in_head = analysis.head_count[chosen]
    used = np.where(in_head, np.minimum(in_head, OCCURRENCES), np.minimum(groups.size[chosen], _TAIL_OCCURRENCES))
    used[~shortlist.filled.ravel()] = 1
    start = candidates.occurrence_start[groups.members[groups.offset[chosen].repeat(used) + places(used)]]

    step = analysis.positions.place[start] % _STRIDE
    is_read = np.zeros(len(words.key), bool)
    is_read[start - step] = True
    opening = is_read.nonzero()[0]
    # A lone window would take another matrix kernel, which rounds differently.
    opening = opening.repeat(2) if len(opening) == 1 else opening
    first_state = (step + _LEFT_MARGIN) * len(opening) + opening.searchsorted(start - step)
    extra_words = np.minimum(candidates.length[chosen], MAX_WORDS).repeat(used) - 1

    index = opening + _STEPS
    document = words.document[opening]
    inside = (index >= words.bounds[document]) & (index < words.bounds[document + 1])
    index *= inside
    sample = np.arange(OCCURRENCES)
    return {
        "word_rows": words.vector_row[index] * inside,
        "word_kinds": _kinds(analysis, index) * inside,
        "word_features": analysis.word_features.take(index, axis=0) * inside[..., None],
        "first_state": first_state,
        "last_state": first_state + extra_words * len(opening),
        "occurrences": offsets(used)[:-1, None] + np.minimum(sample, used[:, None] - 1),
        "unused": (sample >= used[:, None]).astype(np.float32),
        "features": description.features,
        "vectors": description.vectors,
        "document": analysis.meanings.document,
        "relations": _relations(analysis, shortlist),
    }


def _kinds(analysis: Analysis, index: Array) -> Array:
    """Rows of one embedding table for a word's punctuation, its shape and tag, its prefix and its suffix."""
    tokens = analysis.words.tokens
    kinds = [
        tokens.gap[index] * GAPS + tokens.gap[index + 1],
        tokens.shape[index] * len(TAGS) + analysis.words.tag[index],
        tokens.prefix[index] % _AFFIX_BUCKETS,
        tokens.suffix[index] % _AFFIX_BUCKETS,
    ]
    return np.array(kinds, np.int64) + _KIND_BOUNDS[1:-1, None, None]


def _relations(analysis: Analysis, shortlist: Shortlist) -> Array:
    """How each slot stands to each rival: inside it, around it, sharing a word, or its acronym."""
    chosen = shortlist.candidate
    keys = analysis.words.key[analysis.members(chosen.ravel())[0]]
    one = np.uint64(1)
    # Three bits a word make a Bloom filter of the phrase.
    bits = np.bitwise_or.reduce(one << (keys >> 58) | one << (keys >> 52 & 63) | one << (keys >> 46 & 63))
    own = bits.reshape(*chosen.shape, 1)
    rival = own[:, None, :SHORTLIST, 0]
    shared = own & rival
    relation = (shared == own) + (shared == rival) * np.uint8(2) + (np.bitwise_count(shared) >= 3) * np.uint8(4)
    relation[analysis.partner[chosen][..., None] == chosen[:, None, :SHORTLIST]] = _ACRONYM
    # The code after the last relation marks an empty slot.
    return np.where(shortlist.filled[:, None, :SHORTLIST], relation, np.int64(RELATIONS))
