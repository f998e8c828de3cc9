"""Precedents: the training documents that have a phrase as a keyword, and how like the present document they are.

"Was a keyword in a paper on the same subject" says much more than "was a keyword once".
"""

from typing import NamedTuple

import numpy as np

from kata_kunci.arrays import Array, best_first, dot, group, places, unit
from kata_kunci.features.frequency import Terms
from kata_kunci.model.knowledge import INT8_RANGE, Precedents

FEATURES = (
    *("precedents", "has precedent", "nearest precedent", "mean precedent", "near precedents"),
    *("closest wording", "mean wording", "close wordings", "best shared keywords", "shared keywords"),
)
VECTOR_WIDTH, SKETCH_TERMS = 32, 16
NUMBER_BITS = 24
_NUMBERS = (1 << NUMBER_BITS) - 1
_MOST_COMPARED = 20
_CODES = 1 << 15
_RANK_WEIGHTS = unit((np.arange(SKETCH_TERMS, dtype=np.float32) + 3) ** -0.5)


class Profiles(NamedTuple):
    """The documents of a batch, in the form in which they are compared with precedents."""

    vectors: Array
    # For each distinct word
    code: Array
    weight: Array
    document: Array


def profile(vectors: Array, terms: Terms, idf: Array) -> Profiles:
    """Word weights are TF-IDF, of unit length for each document."""
    weight = idf * idf * (np.log1p(terms.frequency) + terms.in_title * np.float32(0.7))
    weight /= np.sqrt(np.bincount(terms.document, weight * weight) + 1e-9)[terms.document]
    code = (terms.hash >> 32).view(np.int64) % (_CODES - 1) + 1
    return Profiles(unit(vectors[:, :VECTOR_WIDTH]), code, weight, terms.document)


def sketch(profiles: Profiles) -> tuple[Array, Array]:
    """What a model keeps of each training document: its vector, and the codes of its weightiest words."""
    order = best_first(profiles.weight, profiles.document)
    rank = places(np.bincount(profiles.document))
    order, rank = order[rank < SKETCH_TERMS], rank[rank < SKETCH_TERMS]
    codes = np.zeros((len(profiles.vectors), SKETCH_TERMS), np.uint16)
    codes[profiles.document[order], rank] = profiles.code[order]
    return (profiles.vectors * INT8_RANGE).round().astype(np.int8), codes


def postings(hashes: Array, numbers: Array) -> Array:
    return hashes >> NUMBER_BITS << NUMBER_BITS | numbers.astype(np.uint64)


def precedent_features(
    precedents: Precedents, profiles: Profiles, hashes: Array, chances: Array, rivals: int, own_numbers: Array | None
) -> list[Array]:
    """`hashes` is [documents, slots]. `chances` is a slot's screening score if its phrase is among the first `rivals`.

    `own_numbers` gives each document's number if it is itself a precedent, and so must not count.
    """
    slots, size = hashes.shape[1], hashes.size
    keys = hashes.ravel() | _NUMBERS
    first, end = precedents.postings.searchsorted(np.stack([keys - _NUMBERS, keys], axis=1)).T
    total = end - first
    # The latest count, so that a user's own documents go before the shipped ones.
    compared = np.minimum(total, _MOST_COMPARED)
    slot = np.arange(size).repeat(compared)
    number = (precedents.postings[(end - 1)[slot] - places(compared)] & _NUMBERS).view(np.int64)
    document = slot // slots
    if own_numbers is not None:
        is_other = number != own_numbers[document]
        total -= np.bincount(slot[~is_other], minlength=size)
        slot, number, document = slot[is_other], number[is_other], document[is_other]
        compared = np.bincount(slot, minlength=size)

    vectors = precedents.vectors.take(number, axis=0).astype(np.float32)
    cosine = dot(vectors, profiles.vectors.take(document, axis=0)) / INT8_RANGE
    weights = np.zeros(len(hashes) * _CODES, np.uint8)
    weights[profiles.document * _CODES + profiles.code] = profiles.weight * 255
    held = weights.take(precedents.terms.take(number, axis=0) + (document * _CODES)[:, None])
    wording = dot(held.astype(np.float32), _RANK_WEIGHTS) / 255

    # A precedent counts for more when it also has this document's other likely keywords.
    strength = (chances.ravel() / np.sqrt(total + 1))[slot]
    sharing = group(number.view(np.uint64) << 40, document).of_item
    shared = np.maximum(np.bincount(sharing, strength * (slot % slots < rivals))[sharing] - strength, 0)

    def greatest(values: Array) -> Array:
        result = np.zeros(size, values.dtype)
        np.maximum.at(result, slot, values)
        return result

    def summed(values: Array) -> Array:
        return np.bincount(slot, values, size)

    compared = np.maximum(compared, 1)
    return [
        np.log1p(total) / 2,
        total > 0,
        greatest(cosine),
        summed(cosine) / compared,
        np.log1p(summed(np.exp((cosine - 0.85) * 15))) / 2,
        greatest(wording) * 2,
        summed(wording) * 2 / compared,
        np.log1p(30 * summed(wording**3)),
        np.sqrt(greatest(shared)) * 2,
        np.log1p(3 * summed(shared)),
    ]
