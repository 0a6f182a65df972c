"""`Sparse`: rows that are mostly zeros, as observations and masks are, and products with them.

Skipping the zeros makes a network's first and last layers several times cheaper on a CPU.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba.extending import register_jitable

from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.primitives import copy_bytes, count_bits, lowest_bit
from intrigue.engine.native import row
from intrigue_agents.ppo.kernels.lanes import WORD, nonzero_bits, row_adder

_WIDE, _NARROW = 64, 16
_add_wide, _add_narrow, _add_one = row_adder(_WIDE), row_adder(_NARROW), row_adder(1)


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
        return _times(self.starts, self.columns, self.values, np.ascontiguousarray(matrix), bias)

    def transposed_times(self, matrix: np.ndarray, width: int) -> np.ndarray:
        """`self.T @ matrix`, where `self` has `width` columns."""
        transposed = _transposed(self.starts, self.columns, self.values, width)
        return Sparse(*transposed).times(matrix, np.zeros(matrix.shape[1], np.float32))

    def entries_of(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """`left @ right.T`, but only where this has entries."""
        return _entries_of(self.starts, self.columns, left, right)

    def looked_up(
        self, legal: "Sparse", table: np.ndarray, size: int
    ) -> tuple["Sparse", np.ndarray]:
        """For each entry of `legal`, its row's values in the columns `table[action]`.

        That list of columns ends at its first -1. An entry whose values are all 0 is left out, so
        the second result says which are not. `size` is this one's width.
        """
        rows = self.starts, self.columns, self.values
        *found, entries = _look_up(rows, legal.starts, legal.columns, table, size)
        return Sparse(*found), entries

    def log_softmax(self) -> np.ndarray:
        """Of each row's entries."""
        return _log_softmax(self.starts, self.values)

    def holding(self, values: np.ndarray) -> "Sparse":
        return Sparse(self.starts, self.columns, values)

    def draw(self, lots: np.ndarray) -> np.ndarray:
        """An entry of each row, with its value as its probability. `lots` are uniform in [0, 1)."""
        return _draw(self.starts, self.values, lots)


Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]


@kernel
def _compress(dense: np.ndarray, which: np.ndarray) -> Arrays:
    width = dense.shape[1]
    words = np.zeros((len(which), width // WORD + 1), np.int64)
    starts = np.zeros(len(which) + 1, np.int64)
    for i in range(len(which)):
        for word in range(width // WORD):
            words[i, word] = nonzero_bits(dense, which[i] * width + word * WORD)
        for bit in range(width % WORD):
            words[i, -1] |= np.int64(dense[which[i], width - width % WORD + bit] != 0) << bit
        count = 0
        for word in range(words.shape[1]):
            count += count_bits(words[i, word])
        starts[i + 1] = starts[i] + count
    columns, values = np.empty(starts[-1], np.uint16), np.empty(starts[-1], np.float32)
    entry = np.uint64(0)
    for i in range(len(which)):
        source = dense[which[i]]
        for word in range(words.shape[1]):
            bits = words[i, word]
            while bits:
                column = np.uint64(word * WORD + lowest_bit(bits))
                columns[entry], values[entry] = column, source[column]
                entry += np.uint64(1)
                bits &= bits - 1
    return starts, columns, values


@kernel
def _take(starts: np.ndarray, columns: np.ndarray, values: np.ndarray, which: np.ndarray) -> Arrays:
    taken = np.zeros(len(which) + 1, np.int64)
    for i in range(len(which)):
        taken[i + 1] = taken[i] + starts[which[i] + 1] - starts[which[i]]
    new_columns, new_values = np.empty(taken[-1], np.uint16), np.empty(taken[-1], np.float32)
    for i in range(len(which)):
        source, count = starts[which[i]], taken[i + 1] - taken[i]
        copy_bytes(row(new_columns, taken[i]), row(columns, source), count * columns.itemsize)
        copy_bytes(row(new_values, taken[i]), row(values, source), count * values.itemsize)
    return taken, new_columns, new_values


@kernel
def _times(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    matrix: np.ndarray,
    bias: np.ndarray,
) -> np.ndarray:
    width, j = len(bias), 0
    result = np.empty((len(starts) - 1, width), np.float32)
    for i in range(len(result)):
        copy_bytes(row(result, i), row(bias, 0), bias.nbytes)
    while j < width:
        lanes = _WIDE if width - j >= _WIDE else _NARROW if width - j >= _NARROW else 1
        for i in range(len(result)):
            if lanes == _WIDE:
                _add_wide(result, i, j, matrix, columns, values, starts[i], starts[i + 1])
            elif lanes == _NARROW:
                _add_narrow(result, i, j, matrix, columns, values, starts[i], starts[i + 1])
            else:
                _add_one(result, i, j, matrix, columns, values, starts[i], starts[i + 1])
        j += lanes
    return result


@kernel
def _transposed(starts: np.ndarray, columns: np.ndarray, values: np.ndarray, width: int) -> Arrays:
    counts = np.zeros(width + 1, np.int64)
    for k in range(len(columns)):
        counts[1:][columns[k]] += 1
    new_starts = np.cumsum(counts)
    free = new_starts.astype(np.uint64)
    rows, new_values = np.empty(len(columns), np.uint32), np.empty(len(columns), np.float32)
    for i in range(len(starts) - 1):
        for k in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            place = free[columns[k]]
            rows[place], new_values[place] = i, values[k]
            free[columns[k]] = place + np.uint64(1)
    return new_starts, rows, new_values


@kernel
def _look_up(
    rows: Arrays, legal_starts: np.ndarray, actions: np.ndarray, table: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    starts, columns, values = rows
    room = len(actions) * table.shape[1]
    found_columns, found_values = np.empty(room, np.uint16), np.empty(room, np.float32)
    found_starts, entries = np.zeros(len(actions) + 1, np.int64), np.empty(len(actions), np.int64)
    dense, kept, count = np.zeros(size, np.float32), 0, 0
    for i in range(len(starts) - 1):
        for k in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            dense[columns[k]] = values[k]
        for entry in range(legal_starts[i], legal_starts[i + 1]):
            for trait in range(table.shape[1]):
                column = table[actions[entry], trait]
                if column < 0:
                    break
                found_columns[count], found_values[count] = trait, dense[column]
                count += dense[column] != 0
            if count > found_starts[kept]:
                entries[kept], found_starts[kept + 1] = entry, count
                kept += 1
        for k in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            dense[columns[k]] = 0
    return found_starts[: kept + 1], found_columns[:count], found_values[:count], entries[:kept]


@kernel
def _log_softmax(starts: np.ndarray, logits: np.ndarray) -> np.ndarray:
    result = np.empty_like(logits)
    for i in range(len(starts) - 1):
        highest, total = np.float32(-np.inf), np.float32(0)
        for k in range(starts[i], starts[i + 1]):
            highest = max(highest, logits[k])
        for k in range(starts[i], starts[i + 1]):
            total += np.exp(logits[k] - highest)
        shift = np.log(total)
        for k in range(starts[i], starts[i + 1]):
            result[k] = logits[k] - highest - shift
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
