"""The compiled loops of a batch. They serve every game."""

from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core import config
from numba.extending import intrinsic

from intrigue.engine import native
from intrigue.engine.chance import game_seed
from intrigue.engine.choices import allows, random_choice
from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.primitives import at, prefetch, zero_bytes
from intrigue.engine.jit.rule import inlined
from intrigue.engine.native import Machine, core, row
from intrigue.engine.table import NOBODY, Core, Dice

_MOST_EMPTY_GAMES = 10_000
_CLAIM = 16
"""How many tables a thread takes at a time."""
_CACHE_LINE = 64
_MOST_FETCHED = 4096
_CHOICES = Core.choices.offset  # type: ignore[attr-defined]


class Turn(NamedTuple):
    """A batch after a step. The arrays are the batch's own, and the next step overwrites them."""

    player: np.ndarray
    """(n,) int64: the seat that moves next. It and the next four describe that seat."""
    observation: np.ndarray
    """(n, observation_size) float32"""
    action_mask: np.ndarray
    """(n, actions) int8"""
    information_key: np.ndarray
    """(n,) uint64"""
    progress: np.ndarray
    """(n,) float32"""
    rewards: np.ndarray
    """(n, players) float32: the returns of a game that the step just made has ended, else 0."""
    terminated: np.ndarray
    """(n,) bool"""
    truncated: np.ndarray
    """(n,) bool"""


class Schedule(NamedTuple):
    """Which game each table plays: number `games[k]` of the series `(roots[k], places[k])`."""

    roots: np.ndarray
    places: np.ndarray
    games: np.ndarray
    seeds: np.ndarray


@intrinsic
def _claim_atomically(typing: Any, counter: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(counter)(context, builder, args[0])
        return builder.atomic_rmw("add", array.data, args[1], "monotonic")

    return types.int64(counter, types.int64), generate


def _claim_plainly(counter: np.ndarray, count: int) -> int:
    counter[0] += count
    return int(counter[0] - count)


_claim = _claim_plainly if config.DISABLE_JIT else _claim_atomically
"""Add to a counter that threads share, and give what it was."""


@inlined
def _fetch(address: int, size: int) -> None:
    """Have memory on its way while the rules run: a batch is larger than a core's own cache."""
    for offset in range(0, min(size, _MOST_FETCHED), _CACHE_LINE):
        prefetch(address + offset)


@inlined
def _show(machine: Machine, table: int, k: int, turn: Turn) -> None:
    summary = core(table)
    turn.player[k] = summary.player
    zero_bytes(row(turn.action_mask, k), turn.action_mask.shape[1])
    if summary.player == NOBODY:
        zero_bytes(row(turn.observation, k), turn.observation.strides[0])
        turn.information_key[k] = 0
        turn.progress[k] = 0
        return
    turn.information_key[k] = np.uint64(np.int64(summary.key))
    native.observe(machine, table, summary.player, row(turn.observation, k), row(turn.progress, k))
    native.mark_legal(table, row(turn.action_mask, k))


@inlined
def _start_next(machine: Machine, table: int, k: int, schedule: Schedule) -> None:
    """Deal the table's next game, passing over any that ends before somebody has a choice."""
    for _ in range(_MOST_EMPTY_GAMES):
        schedule.games[k] += 1
        schedule.seeds[k] = game_seed(schedule.roots[k], schedule.places[k], schedule.games[k])
        native.start(machine, table, schedule.seeds[k])
        if core(table).player != NOBODY:
            return
    raise RuntimeError("No seat ever has a choice in this game.")


@inlined
def _report(machine: Machine, table: int, k: int, turn: Turn, ended: bool) -> None:
    summary = core(table)
    turn.terminated[k] = ended and not summary.truncated
    turn.truncated[k] = ended and summary.truncated
    for seat in range(machine.players):
        turn.rewards[k, seat] = summary.returns[seat] if ended else 0.0


@kernel
def first_illegal(tables: np.ndarray, actions: np.ndarray) -> int:
    """The first table whose action is illegal, or -1."""
    for k in range(len(tables)):
        summary = core(row(tables, k))
        if summary.player != NOBODY and not allows(summary.choices, actions[k]):
            return k
    return -1


@kernel
def step_tables(
    machine: Machine,
    tables: np.ndarray,
    which: np.ndarray,
    actions: np.ndarray,
    turn: Turn,
    schedule: Schedule,
    deal: bool,
    restart: bool,
    claimed: np.ndarray,
) -> None:
    """Step the tables `which` or, with `deal`, start the games in `schedule.seeds`.

    Threads share the work as they go, through the counter `claimed`, so none waits for a late one.
    """
    while True:
        first = _claim(claimed, _CLAIM)
        if first >= len(which):
            return
        for index in range(first, min(first + _CLAIM, len(which))):
            k = max(which[index], 0)  # which spares each array a check for negative indices
            table = row(tables, k)
            playing = deal or core(table).player != NOBODY
            if deal:
                native.start(machine, table, schedule.seeds[k])
            elif playing:
                _fetch(row(turn.observation, k), turn.observation.strides[0])
                native.play(machine, table, actions[k])
                _fetch(row(tables, k + 1), machine.table_size)
            ended = playing and core(table).player == NOBODY
            _report(machine, table, k, turn, ended and not (deal and restart))
            if ended and restart:
                _start_next(machine, table, k, schedule)
            if playing:
                _show(machine, table, k, turn)


@kernel
def plan_next_games(schedule: Schedule) -> None:
    for k in range(len(schedule.games)):
        schedule.games[k] += 1
        schedule.seeds[k] = game_seed(schedule.roots[k], schedule.places[k], schedule.games[k])


@kernel
def copy_views(machine: Machine, tables: np.ndarray, which: np.ndarray, views: np.ndarray) -> None:
    """Copy some tables with all wiped that their movers may not know."""
    for index in range(len(which)):
        view = row(views, index)
        native.copy_table(machine, view, row(tables, which[index]))
        native.keep_view(machine, view, max(core(view).player, 0))


@kernel
def pick_at_random(tables: np.ndarray, dice: np.ndarray, actions: np.ndarray) -> None:
    for k in range(len(tables)):
        prefetch(row(tables, k + 8) + _CHOICES)
        choices = core(row(tables, k)).choices
        actions[k] = random_choice(choices, at(Dice, row(dice, 0))) if choices.count else 0
