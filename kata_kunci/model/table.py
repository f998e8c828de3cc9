"""A large, read-only table of rows under 64-bit hashes, made to be small on disk and quick without warming up."""

import numpy as np

from kata_kunci.arrays import Array, Table

_DROPPED_BITS, _FEWEST_BUCKET_BITS = 16, 16
_KEYS_A_BUCKET = 4


def stored_part(keys: Array) -> Array:
    """A table tells keys apart by their top 48 bits."""
    return keys >> _DROPPED_BITS << _DROPPED_BITS


class PackedTable:
    """A key's top bits pick a bucket, whose few marks are compared at once; a binary search would miss the cache at
    every step. Most rows of counts are alike, so each distinct row is stored once."""

    PARTS = ("buckets", "marks", "choices", "rows")

    def __init__(self, buckets: Array, marks: Array, choices: Array, rows: Array) -> None:
        """`buckets` has where each starts in `marks`, then their end. `marks` is padded by the widest bucket's width.
        `choices` has each mark's row, and row 0 is all zeros."""
        self.buckets, self.marks, self.choices, self.rows = buckets, marks, choices, rows
        self._shift = 65 - (len(buckets) - 1).bit_length()
        self._windows = np.lib.stride_tricks.sliding_window_view(marks, len(marks) - int(buckets[-1]))

    @classmethod
    def of(cls, keys: Array, values: Array) -> "PackedTable":
        """Of equal keys, the first one counts."""
        keys, values = Table.of(stored_part(keys), values)
        as_bytes = np.ascontiguousarray(values).view(f"V{values.itemsize * values.shape[1]}")[:, 0]
        _, first, choices = np.unique(as_bytes, return_index=True, return_inverse=True)
        bits = max((len(keys) // _KEYS_A_BUCKET).bit_length(), _FEWEST_BUCKET_BITS)
        buckets = (keys[1:] >> (64 - bits)).searchsorted(np.arange((1 << bits) + 1, dtype=np.uint64))
        padding = (0, max(np.diff(buckets).max(), 1))
        marks, rows = (np.pad(part[1:].astype(np.uint32), padding) for part in (keys >> _DROPPED_BITS, choices))
        return cls(buckets.astype(np.uint32), marks, rows.astype(np.min_scalar_type(len(first))), values[first])

    def get(self, keys: Array) -> Array:
        """The row of each key, or zeros."""
        marks = (keys >> _DROPPED_BITS).astype(np.uint32)
        start = self.buckets.take((keys >> self._shift).view(np.int64)).astype(np.intp)
        place = start + (self._windows[start] == marks[:, None]).argmax(1)
        return self.rows.take(self.choices.take(place) * (self.marks.take(place) == marks), axis=0)

    def items(self) -> tuple[Array, Array]:
        """The stored part of every key, and its row."""
        sizes, count = np.diff(self.buckets), self.buckets[-1]
        high = np.arange(len(sizes), dtype=np.uint64).repeat(sizes) << self._shift
        return high | self.marks[:count].astype(np.uint64) << _DROPPED_BITS, self.rows[self.choices[:count]]
