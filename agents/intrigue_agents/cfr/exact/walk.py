"""One compiled walk over every history of any game, and the replay of single histories.

A *sequence* is an information state with one of its actions. With perfect recall a seat's last
sequence stands for all that it has done, so an ending is one sequence for each seat and a payoff.
Sequence 0 is the empty one. A decision with one legal action makes no sequence.
"""

import ctypes
from typing import NamedTuple

import numpy as np

from intrigue.engine import native
from intrigue.engine.chance import begin_outcomes, next_outcome
from intrigue.engine.choices import NO_ACTION, next_choice
from intrigue.engine.entries import DEAL
from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.primitives import address_of, at, local, mix, zero_bytes
from intrigue.engine.jit.rule import rule
from intrigue.engine.native import Machine, core, row
from intrigue.engine.records import Array, Record, float64, int16, int32, int64, nested, record
from intrigue.engine.table import MAX_DRAWS, MAX_PLAYERS, NOBODY, Notes

START = -1
"""What comes before the deal."""
_UNTRIED = -1
_MOST_PENDING = 2_000_000
_LEAST_CHANCE = 1e-12


@record
class Move(Record):
    """An action with one outcome of its draws."""

    before: int = int32()  # the move before, or START
    action: int = int16()
    drawn: int = int16()  # the length of its tape
    tape: int = int32()  # where that starts in `tapes`


@record
class Found(Record):
    """An information state."""

    move: int = int32()  # the last move of one of its histories
    parent: int = int32()  # the mover's last sequence
    first: int = int32()  # its own first sequence
    actions: int = int16()
    player: int = int16()


@record
class _Pending(Record):
    move: Move = nested(Move)
    depth: int = int32()
    chance: float = float64()
    sequences: Array = int32(MAX_PLAYERS)


@record
class _Counts(Record):
    histories: int = int64()
    pending: int = int64()
    moves: int = int64()
    tapes: int = int64()
    states: int = int64()
    sequences: int = int64()
    endings: int = int64()


@record
class _Word(Record):
    value: int = int64()


class Index(NamedTuple):
    """A hash table from keys to their places in `keys`."""

    slots: np.ndarray
    keys: np.ndarray


class Room(NamedTuple):
    """The arrays that a walk fills."""

    tables: np.ndarray
    pending: np.ndarray
    outcome_index: Index
    moves: np.ndarray
    tapes: np.ndarray
    states: np.ndarray
    state_index: Index
    ending_index: Index
    sequences: np.ndarray
    chance: np.ndarray
    payoffs: np.ndarray


def make_room(machine: Machine, histories: int, states: int) -> Room:
    """Room for a tree of a given size. The system lends memory only as it is used."""

    def rows(count: int, size: int) -> np.ndarray:
        return np.empty((count, size), np.uint8)

    def index(count: int) -> Index:
        return Index(np.zeros(1 << (count * 5 // 4).bit_length(), np.int32), np.empty(count, "i8"))

    pending = min(histories, _MOST_PENDING)
    return Room(
        tables=rows(100 + histories // 1000, machine.table_size),
        pending=rows(pending, ctypes.sizeof(_Pending)),
        outcome_index=index(pending),
        moves=rows(histories, ctypes.sizeof(Move)),
        tapes=np.empty(4 * histories, np.int32),
        states=rows(states, ctypes.sizeof(Found)),
        state_index=index(states),
        ending_index=index(histories),
        sequences=np.empty((histories, machine.players), np.int32),
        chance=np.empty(histories),
        payoffs=np.empty((histories, machine.players)),
    )


@rule
def _place(index: Index, size: int, key: int, count: int) -> int:
    """The place of a key among the `count` so far. A new one gets the place `count`."""
    slot = key & size - 1
    while index.slots[slot] != 0:
        if index.keys[index.slots[slot] - 1] == key:
            return int(np.int64(index.slots[slot]) - 1)
        slot = slot + 1 & size - 1
    index.slots[slot], index.keys[count] = count + 1, key
    return count


@rule
def _play(machine: Machine, table: int, move: Move, tapes: np.ndarray, notes: Notes) -> None:
    begin_outcomes(notes)
    for index in range(move.drawn):
        notes.tape[index] = tapes[move.tape + index]
    native.play(machine, table, move.action, address_of(notes))


@rule
def _fingerprint(machine: Machine, table: int) -> int:
    result = 0
    for offset in range(0, machine.table_size, 8):
        result ^= mix(at(_Word, table + offset).value, offset)
    return result


@rule
def _merge_outcomes(room: Room, counts: _Counts, first: int) -> None:
    """Join those pending from `first` on whose positions, keys included, are the same."""
    index, count, size, kept = room.outcome_index, counts.pending - first, 2, 0
    while size < min(2 * count, len(index.slots)):
        size *= 2
    zero_bytes(row(index.slots, 0), size * index.slots.strides[0])
    for each in range(count):
        outcome = at(_Pending, row(room.pending, first + each))
        place = _place(index, size, index.keys[each], kept)
        merged = at(_Pending, row(room.pending, first + place))
        if place == kept:
            merged.move, merged.chance = outcome.move, outcome.chance
            kept += 1
        else:
            merged.chance += outcome.chance
    counts.pending = first + kept


@rule
def _push(room: Room, counts: _Counts, node: _Pending) -> _Pending:
    pushed = at(_Pending, row(room.pending, counts.pending))
    pushed.move, pushed.depth = node.move, node.depth
    pushed.chance, pushed.sequences = node.chance, node.sequences
    counts.pending += 1
    return pushed


@rule
def _push_outcomes(
    machine: Machine, room: Room, counts: _Counts, node: _Pending, notes: Notes
) -> bool:
    """Queue each outcome of a move whose first outcome has just been played."""
    source, table = row(room.tables, node.depth), row(room.tables, node.depth + 1)
    first = counts.pending
    if notes.probability < _LEAST_CHANCE:
        return False
    while notes.drawn <= MAX_DRAWS and counts.pending < len(room.pending):
        if counts.tapes + notes.drawn > len(room.tapes):
            break
        room.outcome_index.keys[counts.pending - first] = _fingerprint(machine, table)
        outcome = _push(room, counts, node)
        outcome.chance *= notes.probability
        outcome.move.drawn, outcome.move.tape = notes.drawn, counts.tapes
        for index in range(notes.drawn):
            room.tapes[counts.tapes + index] = notes.tape[index]
        counts.tapes += notes.drawn
        if not next_outcome(notes):
            _merge_outcomes(room, counts, first)
            return True
        native.copy_table(machine, table, source)
        native.play(machine, table, node.move.action, address_of(notes))
    return False


@rule
def _add_ending(machine: Machine, room: Room, counts: _Counts, node: _Pending, table: int) -> None:
    key = 0
    for seat in range(machine.players):
        key = mix(key, node.sequences[seat])
    ending = _place(room.ending_index, len(room.ending_index.slots), key, counts.endings)
    if ending == counts.endings:
        counts.endings += 1
        room.chance[ending] = 0.0
        for seat in range(machine.players):
            room.sequences[ending, seat], room.payoffs[ending, seat] = node.sequences[seat], 0.0
    room.chance[ending] += node.chance
    for seat in range(machine.players):
        room.payoffs[ending, seat] += node.chance * core(table).returns[seat]


@rule
def _first_sequence(room: Room, counts: _Counts, node: _Pending, table: int) -> int:
    summary = core(table)
    place = _place(room.state_index, len(room.state_index.slots), summary.key, counts.states)
    state, parent = at(Found, row(room.states, place)), node.sequences[summary.player]
    if place == counts.states:
        state.move, state.parent, state.first = counts.moves, parent, counts.sequences
        state.actions, state.player = summary.choices.count, summary.player
        counts.states += 1
        counts.sequences += state.actions
    elif state.parent != parent or state.actions != summary.choices.count:
        raise RuntimeError("Two positions with one information key differ in past or in choices.")
    return state.first


@rule
def _push_actions(room: Room, counts: _Counts, node: _Pending, table: int) -> bool:
    player, choices = core(table).player, core(table).choices
    if counts.pending + choices.count > len(room.pending) or counts.states == len(room.states):
        return False
    first = _first_sequence(room, counts, node, table) if choices.count > 1 else 0
    made = at(Move, row(room.moves, counts.moves))
    made.before, made.action = node.move.before, node.move.action
    made.drawn, made.tape = max(node.move.drawn, 0), node.move.tape
    action = NO_ACTION
    for index in range(choices.count):
        action = next_choice(choices, action)
        child = _push(room, counts, node)
        child.depth += 1
        child.move.before, child.move.action, child.move.drawn = counts.moves, action, _UNTRIED
        if choices.count > 1:
            child.sequences[player] = first + index
    counts.moves += 1
    return True


@kernel
def walk(machine: Machine, room: Room) -> tuple[bool, int, int, int, int, int]:
    """Fill the room. Give whether it sufficed; the histories, moves, draws, states and endings."""
    counts, node, notes = local(_Counts), local(_Pending), local(Notes)
    zero_bytes(row(room.tables, 0), machine.table_size)
    counts.sequences, node.chance = 1, 1.0
    node.move.before, node.move.action, node.move.drawn = START, DEAL, _UNTRIED
    _push(room, counts, node)
    fits = True
    while fits and counts.pending > 0:
        counts.pending -= 1
        top = at(_Pending, row(room.pending, counts.pending))
        node.move, node.depth = top.move, top.depth
        node.chance, node.sequences = top.chance, top.sequences
        if counts.histories == len(room.moves) or node.depth + 1 == len(room.tables):
            return False, 0, 0, 0, 0, 0
        table = row(room.tables, node.depth + 1)
        native.copy_table(machine, table, row(room.tables, node.depth))
        _play(machine, table, node.move, room.tapes, notes)
        if node.move.drawn == _UNTRIED and notes.drawn > 0:
            fits = _push_outcomes(machine, room, counts, node, notes)
            continue
        counts.histories += 1
        if core(table).player == NOBODY:
            _add_ending(machine, room, counts, node, table)
        else:
            fits = _push_actions(room, counts, node, table)
    return fits, counts.histories, counts.moves, counts.tapes, counts.states, counts.endings


@kernel
def replay(
    machine: Machine,
    moves: np.ndarray,
    tapes: np.ndarray,
    last_moves: np.ndarray,
    views: np.ndarray,
    observations: np.ndarray,
) -> None:
    """Write the mover's view and observation after each of `last_moves`."""
    notes = local(Notes)
    for index in range(len(last_moves)):
        path, view = [int(np.int64(last_moves[index]))], row(views, index)
        while at(Move, row(moves, path[-1])).before != START:
            path.append(at(Move, row(moves, path[-1])).before)
        while path:
            _play(machine, view, at(Move, row(moves, path.pop())), tapes, notes)
        native.keep_view(machine, view, core(view).player)
        native.observe(machine, view, core(view).player, row(observations, index))
