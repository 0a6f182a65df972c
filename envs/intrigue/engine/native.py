"""Playing any game from compiled code: what the batch, solvers and search are built on.

Here a table is the address of `machine.table_size` bytes, such as a row of `Game._new_tables`.
Nothing is checked: play only legal actions, and keep the `Game` and the arrays alive.
"""

from typing import NamedTuple

import numpy as np

from intrigue.engine.entries import DEAL, SETTLE
from intrigue.engine.jit.primitives import address_of, at, call, clear, copy_bytes, zero_bytes
from intrigue.engine.jit.rule import rule
from intrigue.engine.table import Core, Dice

FAULT = "A game's rules failed. Run with NUMBA_DISABLE_JIT=1 to see where."


class Machine(NamedTuple):
    """A loaded game, as integers: `Game._machine`."""

    advance: int
    observe: int
    setup: int
    players: int
    skip_forced: int
    table_size: int
    public_start: int
    seats_start: int
    seat_size: int


@rule
def row(array: np.ndarray, index: int) -> int:
    """The address of `array[index]`."""
    return int(np.int64(array.ctypes.data) + index * array.strides[0])


@rule
def core(table: int) -> Core:
    """The mover, its key and legal actions, and at the end the returns."""
    return at(Core, table)


@rule
def copy_table(machine: Machine, target: int, source: int) -> None:
    copy_bytes(target, source, machine.table_size)


@rule
def _succeeded(status: int) -> int:
    if status == 0:
        raise RuntimeError(FAULT)
    return status


@rule
def play(machine: Machine, table: int, action: int, notes: int = 0) -> None:
    """Play a legal action. `notes` is the address of `Notes`, to enumerate its outcomes."""
    core(table).notes = notes
    _succeeded(call(machine.advance, table, machine.setup, action, machine.skip_forced))
    core(table).notes = 0


@rule
def start(machine: Machine, table: int, seed: int, notes: int = 0) -> None:
    """Deal a new game."""
    core(table).dice.seed = seed
    play(machine, table, DEAL, notes)


@rule
def observe(machine: Machine, table: int, seat: int, observation: int, progress: int = 0) -> None:
    """Write a seat's observation and its progress, as float32, to addresses that are not 0."""
    _succeeded(call(machine.observe, table, machine.setup, seat, observation, progress))


@rule
def keep_view(machine: Machine, table: int, seat: int) -> None:
    """Wipe all that `seat` may not know. If it is to move, its key and legal actions stay."""
    summary = core(table)
    clear(summary.dice)
    clear(summary.sides)
    clear(summary.returns)
    if summary.player != seat:
        summary.key = 0
        clear(summary.choices)
    own = machine.seats_start + seat * machine.seat_size
    zero_bytes(table + machine.seats_start, own - machine.seats_start)
    zero_bytes(table + own + machine.seat_size, machine.table_size - own - machine.seat_size)


@rule
def resample(machine: Machine, resampler: int, table: int, seat: int, seed: int) -> None:
    """Make up all that `seat` can't know. `resampler` is `Game._resampler`."""
    keep_view(machine, table, seat)
    _succeeded(call(resampler, table, machine.setup, seat, seed))
    _succeeded(call(machine.advance, table, machine.setup, SETTLE, 0))


@rule
def choose(machine: Machine, policy: int, table: int, dice: Dice) -> int:
    """The mover's action, by a player from `compiled_policy`."""
    return _succeeded(call(policy, table, machine.setup, address_of(dice))) - 1
