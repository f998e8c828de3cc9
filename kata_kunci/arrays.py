"""Array helpers for grouping, ordering and looking up many documents' words at once."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

Array = np.ndarray[Any, Any]
Value = TypeVar("Value")


class lazy(Generic[Value]):
    """`functools.cached_property` without the lock that Python 3.11 shares between all threads and instances."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value = vars(instance)[self.compute.__name__] = self.compute(instance)
        return value


class Groups(NamedTuple):
    """Equal keys of one document. Groups come in key order, and their members in text order."""

    members: Array  # item indices, group after group
    offset: Array  # where each group starts in `members`
    size: Array
    first: Array  # each group's first item
    of_item: Array  # each item's group


def group(keys: Array, document: Array) -> Groups:
    """Group items, given in text order, by 64-bit hash and document."""
    members = _order_by_high_bits(keys, max(len(keys).bit_length(), 1))
    keys, document = keys[members], document[members]
    opens = np.ones(len(keys) + 1, bool)
    opens[1:-1] = (keys[1:] != keys[:-1]) | (document[1:] != document[:-1])
    edges = opens.nonzero()[0]
    offset = edges[:-1]
    of_item = np.empty(len(keys), np.intp)
    of_item[members] = opens[:-1].cumsum() - 1
    return Groups(members, offset, edges[1:] - offset, members[offset], of_item)


def best_first(scores: Array, document: Array) -> Array:
    """Indices by document, then by falling score. Scores must not be negative; ties keep their order."""
    falling = ~scores.astype(np.float32, copy=False).view(np.uint32)
    order = _order_by_high_bits(falling.astype(np.uint64) << 32, 32)
    return order[document[order].astype(np.uint16).argsort(kind="stable")]


def _order_by_high_bits(keys: Array, index_bits: int) -> Array:
    # Sorting values is several times faster than a stable argsort, so the index rides in the low bits.
    packed = keys >> index_bits << index_bits
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    return (packed & ((1 << index_bits) - 1)).view(np.int64)


def offsets(sizes: Array) -> Array:
    """Where each of consecutive runs starts, and where the last one ends."""
    edges = np.zeros(len(sizes) + 1, np.intp)
    sizes.cumsum(out=edges[1:])
    return edges


def places(sizes: Array) -> Array:
    """0, 1, 2, ... within each of consecutive runs."""
    edges = offsets(sizes)
    return np.arange(edges[-1]) - edges[:-1].repeat(sizes)


def columns(*values: Array | np.bool) -> Array:
    """A float32 matrix with the given columns."""
    return np.ascontiguousarray(np.array(values, np.float32).T)


def unit(vectors: Array) -> Array:
    return vectors / np.sqrt(dot(vectors, vectors) + np.float32(1e-9))[..., None]


def dot(left: Array, right: Array) -> Array:
    # Unlike BLAS, einsum rounds a row the same way whatever else is in the batch.
    return np.einsum("...d,...d->...", left, right)


def sigmoid(logits: Array) -> Array:
    return 1 / (1 + np.exp(-np.maximum(logits, -60)))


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


def run_sums(rows: Array, edges: Array) -> Array:
    """The sum of each run of rows between consecutive edges; an empty run gives zeros."""
    sums = np.zeros((len(edges) - 1, rows.shape[1]), rows.dtype)
    filled = edges[1:] > edges[:-1]
    sums[filled] = np.add.reduceat(rows, edges[:-1][filled], axis=0)
    return sums
