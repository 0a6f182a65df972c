"""The compiled loops of a batch. They serve every game."""

from typing import NamedTuple

import numpy as np

from intrigue.engine import native
from intrigue.engine.chance import game_seed
from intrigue.engine.choices import allows, random_choice
from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.primitives import at, zero_bytes
from intrigue.engine.jit.rule import inlined
from intrigue.engine.native import Machine, core, row
from intrigue.engine.table import NOBODY, Dice

_MOST_EMPTY_GAMES = 10_000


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
    actions: np.ndarray,
    turn: Turn,
    schedule: Schedule,
    deal: bool,
    restart: bool,
    first: int,
    stop: int,
) -> None:
    """Step tables `first` to `stop` or, with `deal`, start the games in `schedule.seeds`."""
    for k in range(first, stop):
        table = row(tables, k)
        playing = deal or core(table).player != NOBODY
        if deal:
            native.start(machine, table, schedule.seeds[k])
        elif playing:
            native.play(machine, table, actions[k])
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
        choices = core(row(tables, k)).choices
        actions[k] = random_choice(choices, at(Dice, row(dice, 0))) if choices.count else 0
