"""A hash table of fixed size, from information keys to regrets and average policies.

An entry is a run of 64-bit words: the key, the number of actions n, n regrets, n average weights.
"""

from typing import NamedTuple

import numpy as np

from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.rule import rule

ABSENT = 0
_HEADING = 2
_WORDS_PER_SLOT = 4  # the smallest entry has 6 words, so a third of the slots stay free
_LOW_32 = 2**32 - 1


class Table(NamedTuple):
    slots: np.ndarray
    """Where each entry's regrets start, or ABSENT."""
    words: np.ndarray
    """The entries, as integers."""
    numbers: np.ndarray
    """The same memory, as floats."""
    used: np.ndarray
    """How many words and how many entries are in use."""


def make_table(size: int) -> Table:
    """An empty table of `size` bytes. The system lends memory only as it is used."""
    slots = size // (8 * _WORDS_PER_SLOT + 4)
    words = np.zeros(slots * _WORDS_PER_SLOT, np.int64)
    return Table(np.zeros(slots, np.int32), words, words.view(np.float64), np.zeros(2, np.int64))


@rule
def entry_of(table: Table, key: int, actions: int) -> int:
    """Where a state's regrets start. A new state is added, or is ABSENT if there is no room."""
    slot = (key & _LOW_32) * len(table.slots) >> 32
    while table.slots[slot] != ABSENT:
        entry = int(np.int64(table.slots[slot]))
        if table.words[entry - 2] == key and table.words[entry - 1] == actions:
            return entry
        slot = slot + 1 if slot + 1 < len(table.slots) else 0
    entry = table.used[0] + _HEADING
    if entry + 2 * actions > len(table.words):
        return ABSENT
    table.slots[slot], table.words[entry - 2], table.words[entry - 1] = entry, key, actions
    table.used[0] = entry + 2 * actions
    table.used[1] += 1
    return entry


@rule
def match_regrets(table: Table, entry: int, actions: int, policy: np.ndarray, start: int) -> None:
    """Write the current policy from `policy[start]` on: in proportion to the regrets above 0."""
    total = 0.0
    if entry != ABSENT:
        for index in range(actions):
            total += max(table.numbers[entry + index], 0.0)
    for index in range(actions):
        share = max(table.numbers[entry + index], 0.0) / total if total > 0 else 1 / actions
        policy[start + index] = share


@kernel
def index_entries(table: Table, words: int) -> bool:
    """Index the entries that were copied into an empty table. False if they are malformed."""
    while table.used[0] + _HEADING < words:
        start = table.used[0]
        key, actions = table.words[start], table.words[start + 1]
        if not 1 < actions < words or entry_of(table, key, actions) != start + _HEADING:
            return False
    return bool(table.used[0] == words)


@kernel
def write_average(table: Table, keys: np.ndarray, counts: np.ndarray, policy: np.ndarray) -> None:
    """Write the average policy. A state that has none yet gets its current one."""
    entry, start = _HEADING, 0
    for state in range(len(keys)):
        actions = table.words[entry - 1]
        keys[state], counts[state] = table.words[entry - 2], actions
        total = 0.0
        for index in range(actions):
            total += table.numbers[entry + actions + index]
        if total > 0:
            for index in range(actions):
                policy[start + index] = table.numbers[entry + actions + index] / total
        else:
            match_regrets(table, entry, actions, policy, start)
        entry, start = entry + 2 * actions + _HEADING, start + actions


def average_policy(table: Table) -> dict[str, np.ndarray]:
    """The average policy, as `TabularAgent` takes it."""
    words, states = table.used.tolist()
    keys, counts = np.empty(states, np.int64), np.empty(states, np.int16)
    policy = np.empty((words - _HEADING * states) // 2, np.float32)
    write_average(table, keys, counts, policy)
    return {"keys": keys, "counts": counts, "policy": policy}
