"""`Sparse`: rows that are mostly zeros, as observations and masks are, and products with them.

Skipping the zeros makes a network's first and last layers several times cheaper on a CPU.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba.extending import register_jitable

from intrigue.engine.jit.kernels import kernel


@dataclass(frozen=True)
class Sparse:
    """Row i has the entries from `starts[i]` up to `starts[i + 1]`."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, dense: np.ndarray, which: np.ndarray | None = None) -> "Sparse":
        """The rows `which` of an array, or all of them."""
        which = np.arange(len(dense)) if which is None else which
        return cls(*_compress(np.ascontiguousarray(dense), which))

    @classmethod
    def joined(cls, parts: Sequence["Sparse"]) -> "Sparse":
        lengths = np.concatenate([[0], *(np.diff(part.starts) for part in parts)])
        columns = np.concatenate([part.columns for part in parts])
        return cls(np.cumsum(lengths), columns, np.concatenate([part.values for part in parts]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, which: np.ndarray) -> "Sparse":
        return Sparse(*_take(self.starts, self.columns, self.values, which))

    def rows(self) -> np.ndarray:
        """The row of each entry."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def dense(self, width: int) -> np.ndarray:
        result = np.zeros((len(self), width), np.float32)
        result[self.rows(), self.columns] = self.values
        return result

    def times(self, matrix: np.ndarray, bias: np.ndarray) -> np.ndarray:
        """`self @ matrix + bias`"""
        return _times(self.starts, self.columns, self.values, matrix, bias)

    def transposed_times(self, matrix: np.ndarray, width: int) -> np.ndarray:
        """`self.T @ matrix`, where `self` has `width` columns."""
        return _transposed_times(self.starts, self.columns, self.values, matrix, width)

    def entries_of(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """`left @ right.T`, but only where this has entries."""
        return _entries_of(self.starts, self.columns, left, right)

    def holding(self, values: np.ndarray) -> "Sparse":
        return Sparse(self.starts, self.columns, values)

    def draw(self, lots: np.ndarray) -> np.ndarray:
        """An entry of each row, with its value as its probability. `lots` are uniform in [0, 1)."""
        return _draw(self.starts, self.values, lots)


Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]


@kernel
def _compress(dense: np.ndarray, which: np.ndarray) -> Arrays:
    starts = np.zeros(len(which) + 1, np.int64)
    for i in range(len(which)):
        row, count = dense[which[i]], np.int32(0)
        for column in range(len(row)):
            count = np.int32(count + (row[column] != 0))
        starts[i + 1] = starts[i] + count
    columns = np.empty(starts[-1] + 1, np.uint16)
    values = np.empty(starts[-1], np.float32)
    for i in range(len(which)):
        row, entry = dense[which[i]], np.uint64(starts[i])
        for column in range(len(row)):  # without a branch, which would be mispredicted
            columns[entry] = column
            entry += np.uint64(row[column] != 0)
        for entry in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            values[entry] = row[columns[entry]]
    return starts, columns[:-1], values


@kernel
def _take(starts: np.ndarray, columns: np.ndarray, values: np.ndarray, which: np.ndarray) -> Arrays:
    taken = np.zeros(len(which) + 1, np.int64)
    for i in range(len(which)):
        taken[i + 1] = taken[i] + starts[which[i] + 1] - starts[which[i]]
    new_columns, new_values = np.empty(taken[-1], np.uint16), np.empty(taken[-1], np.float32)
    for i in range(len(which)):
        for offset in range(taken[i + 1] - taken[i]):
            source, target = np.uint64(starts[which[i]] + offset), np.uint64(taken[i] + offset)
            new_columns[target], new_values[target] = columns[source], values[source]
    return taken, new_columns, new_values


@kernel
def _times(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    matrix: np.ndarray,
    bias: np.ndarray,
) -> np.ndarray:
    width = len(bias)
    result = np.empty((len(starts) - 1, width), np.float32)
    for i in range(len(result)):
        for j in range(width):
            result[i, j] = bias[j]
        rest = starts[i + 1] - (starts[i + 1] - starts[i]) % 4
        for k in range(starts[i], rest, 4):  # four at a time, for a quarter of the stores
            a, b, c, d = columns[k], columns[k + 1], columns[k + 2], columns[k + 3]
            p, q, r, s = values[k], values[k + 1], values[k + 2], values[k + 3]
            for j in range(width):
                first = p * matrix[a, j] + q * matrix[b, j]
                result[i, j] += first + (r * matrix[c, j] + s * matrix[d, j])
        for k in range(rest, starts[i + 1]):
            a, p = columns[k], values[k]
            for j in range(width):
                result[i, j] += p * matrix[a, j]
    return result


@kernel
def _transposed_times(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, matrix: np.ndarray, width: int
) -> np.ndarray:
    result = np.zeros((width, matrix.shape[1]), np.float32)
    for i in range(len(matrix)):
        for k in range(starts[i], starts[i + 1]):
            column, value = columns[k], values[k]
            for j in range(matrix.shape[1]):
                result[column, j] += value * matrix[i, j]
    return result


@register_jitable(fastmath={"reassoc", "contract"})  # so that the sum can use SIMD
def _dot(left: np.ndarray, i: int, right: np.ndarray, k: int) -> np.float32:
    total = np.float32(0)
    for j in range(left.shape[1]):
        total += left[i, j] * right[k, j]
    return total


@kernel
def _entries_of(
    starts: np.ndarray, columns: np.ndarray, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    result = np.empty(len(columns), np.float32)
    for i in range(len(left)):
        for k in range(starts[i], starts[i + 1]):
            result[k] = _dot(left, i, right, columns[k])
    return result


@kernel
def _draw(starts: np.ndarray, weights: np.ndarray, lots: np.ndarray) -> np.ndarray:
    entries = np.empty(len(lots), np.int64)
    for i in range(len(lots)):
        left, entries[i] = lots[i], starts[i]
        for k in range(starts[i], starts[i + 1]):
            if weights[k] > 0 and left >= 0:
                entries[i] = k
                left -= weights[k]
    return entries
