"""The compiled steps of a single table. Each does in one call what would take Python several."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from intrigue.engine import native
from intrigue.engine.chance import game_seed
from intrigue.engine.choices import allows
from intrigue.engine.jit.kernels import kernel
from intrigue.engine.native import Machine, core, row

REFUSED = -2
NO_OBSERVATION = np.empty(0, np.float32)
NO_MASK = np.empty(0, np.int8)


@kernel
def _deal(machine: Machine, table: int, seed: int) -> None:
    native.start(machine, table, seed)


@kernel
def _play(machine: Machine, table: int, action: int) -> int:
    if not allows(core(table).choices, action):
        return REFUSED
    native.play(machine, table, action)
    return core(table).player


@kernel
def _show(machine: Machine, table: int, seat: int, floats: np.ndarray, mask: np.ndarray) -> None:
    if len(floats) > 0:
        native.observe(machine, table, seat, row(floats, 0))
    if len(mask) > 0:
        native.write_mask(table, seat, row(mask, 0), len(mask))


@kernel
def _seed(seed: int, game: int) -> int:
    return game_seed(seed, 0, game)


class Calls(NamedTuple):
    deal: Callable[[Machine, int, int], None]
    play: Callable[[Machine, int, int], int]
    """Gives the next mover, or REFUSED."""
    show: Callable[[Machine, int, int, np.ndarray, np.ndarray], None]
    """Writes a seat's observation and its mask, unless given an empty array for one."""
    seed: Callable[[int, int], int]


@functools.cache
def calls(interpreted: bool) -> Calls:
    if interpreted:
        return Calls(_deal.function, _play.function, _show.function, _seed.function)
    machine = Machine(*[0] * len(Machine._fields))
    return Calls(
        _deal.for_types_of(machine, 0, 0),
        _play.for_types_of(machine, 0, 0),
        _show.for_types_of(machine, 0, 0, NO_OBSERVATION, NO_MASK),
        _seed.for_types_of(0, 0),
    )
