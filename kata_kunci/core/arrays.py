"""Array helpers for grouping, ordering and looking up many documents' words at once."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

Array = np.ndarray[Any, Any]
Value = TypeVar("Value")

_FIRST = np.ones(1, bool)
# By number of bits. numpy takes an array of no dimensions twice as fast as it takes a Python number.
_LOW_BITS = [np.array((1 << bits) - 1, np.uint64) for bits in range(64)]
_HIGH_BITS = [np.array(~mask) for mask in _LOW_BITS]
_HALF_WIDTH, _ONE, _LEAST_LOGIT = np.array(32, np.uint64), np.array(1, np.float32), np.array(-60, np.float32)

# glibc gives freed memory back at once, unless it has seen a larger block go. Every batch would then fault its pages
# in again, at a tenth of its time. This block is never touched, so it costs nothing.
np.empty(16 << 20, np.uint8)


class lazy(Generic[Value]):
    """`functools.cached_property` without the lock that Python 3.11 shares between all threads and instances."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = vars(instance)[self.compute.__name__] = self.compute(instance)
        return value


class Groups(NamedTuple):
    """Equal keys of one document. Groups come by document, and their members in text order."""

    members: Array  # item indices, group after group
    offset: Array  # where each group starts in `members`
    size: Array
    first: Array  # each group's first item
    of_item: Array  # each item's group


def group(keys: Array, document: Array) -> Groups:
    """Group items, given in text order, by 64-bit hash and document."""
    keys = _under_document(keys, document)
    members = _order_by_high_bits(keys)
    keys = keys[members]
    edges = np.concatenate([_FIRST, keys[1:] != keys[:-1], _FIRST[: len(keys)]]).nonzero()[0]
    offset = edges[:-1]
    size = edges[1:] - offset
    of_item = np.empty(len(keys), np.intp)
    of_item[members] = np.arange(len(size)).repeat(size)
    return Groups(members, offset, size, members[offset], of_item)


def best_first(scores: Array, document: Array) -> Array:
    """Indices by document, then by falling score. Scores must not be negative; ties keep their order."""
    # The bits of a float that is not negative sort as the float does, and their inverse the other way.
    falling = ~scores.astype(np.float32, copy=False).view(np.uint32)
    return _order_by_high_bits(_under_document(falling.astype(np.uint64) << _HALF_WIDTH, document))


def _under_document(keys: Array, document: Array) -> Array:
    """The keys with their document in the top bits. Documents must be in rising order."""
    bits = document.item(-1).bit_length() if len(document) else 0
    return keys >> bits | document.view(np.uint64) << 64 - bits if bits else keys


def _order_by_high_bits(keys: Array) -> Array:
    # Sorting values is several times faster than a stable argsort, so the index rides in the low bits.
    bits = len(keys).bit_length()
    packed = keys & _HIGH_BITS[bits]
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    packed &= _LOW_BITS[bits]
    return packed.view(np.int64)


def offsets(sizes: Array) -> Array:
    """Where each of consecutive runs starts, and where the last one ends."""
    edges = np.zeros(len(sizes) + 1, np.intp)
    np.add.accumulate(sizes, dtype=np.intp, out=edges[1:])
    return edges


def document_bounds(document: Array, documents: int) -> Array:
    """Where each document's items start, and where the last one's end. Documents must be in rising order."""
    return document.searchsorted(np.arange(documents + 1))


def places(sizes: Array) -> Array:
    """0, 1, 2, ... within each of consecutive runs."""
    return ranges(np.zeros_like(sizes), sizes)


def ranges(starts: Array, sizes: Array) -> Array:
    """The indices of each of several runs, one run after another."""
    # Each run is a stretch of 0, 1, 2, ..., shifted by how far its end lies from where it ends in the result.
    shifts = (starts + sizes - np.add.accumulate(sizes)).repeat(sizes)
    return np.arange(len(shifts)) + shifts


def unit(vectors: Array) -> Array:
    return vectors / np.sqrt(dot(vectors, vectors) + 1e-9)[..., None]


def dot(left: Array, right: Array) -> Array:
    # Unlike a matrix product, this rounds a row the same way whatever else is in the batch.
    return np.vecdot(left, right)


def sigmoid(logits: Array) -> Array:
    return _ONE / (_ONE + np.exp(-np.maximum(logits, _LEAST_LOGIT)))


class Table(NamedTuple):
    """Rows of values under sorted 64-bit hashes. Row 0 is the zero row, for hashes that are absent."""

    keys: Array
    values: Array

    @classmethod
    def of(cls, keys: Array, values: Array) -> "Table":
        keys, rows = np.unique(keys, return_index=True)
        zero = np.zeros((1, *values.shape[1:]), values.dtype)
        return cls(np.concatenate([np.zeros(1, np.uint64), keys]), np.concatenate([zero, values[rows]]))

    def get(self, keys: Array) -> Array:
        rows = self.keys.searchsorted(keys)
        rows *= self.keys.take(rows, mode="clip") == keys
        return self.values.take(rows, axis=0)
