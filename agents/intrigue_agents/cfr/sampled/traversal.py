"""The compiled loop of Monte Carlo CFR, for any game.

Chance and the other seats are sampled as they play, so their reach needs no weights. The seat
that learns tries all of its actions (external sampling) or one (outcome sampling).
"""

import ctypes
from typing import NamedTuple

import numpy as np

from intrigue.engine import native
from intrigue.engine.chance import seed_dice, uniform
from intrigue.engine.choices import nth_choice
from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.primitives import at, local, mix
from intrigue.engine.jit.rule import rule
from intrigue.engine.native import Machine, core, row
from intrigue.engine.records import Record, float64, int64, nested, record
from intrigue.engine.table import NOBODY, Dice
from intrigue_agents.cfr.sampled.table import ABSENT, Table, entry_of, match_regrets

MAX_TRAVERSAL = 2_000_000
"""Decisions in one traversal."""
_MOST_BRANCHINGS = 1000
_MOST_FRAMES = 100_000
_LARGEST_WEIGHT = 1e100  # in a game of hundreds of decisions, importance weights would overflow


class Method(NamedTuple):
    external: bool
    exploration: float
    linear: bool
    seed: int


@record
class _Frame(Record):
    """A decision of the seat that learns."""

    entry: int = int64()
    actions: int = int64()
    start: int = int64()  # of its policy and its values in `Stack`
    trying: int = int64()
    odds: float = float64()  # how likely that action was to be tried
    weight: float = float64()


@record
class _Run(Record):
    dice: Dice = nested(Dice)
    weight: float = float64()  # of this iteration
    decisions: int = int64()


class Stack(NamedTuple):
    tables: np.ndarray
    frames: np.ndarray
    policy: np.ndarray
    values: np.ndarray


def make_stack(machine: Machine) -> Stack:
    return Stack(
        tables=np.zeros((1 + _MOST_BRANCHINGS, machine.table_size), np.uint8),
        frames=np.zeros((_MOST_FRAMES, ctypes.sizeof(_Frame)), np.uint8),
        policy=np.zeros(10 * _MOST_FRAMES),
        values=np.zeros(10 * _MOST_FRAMES),
    )


@rule
def _sample(
    policy: np.ndarray, start: int, actions: int, exploration: float, dice: Dice
) -> tuple[int, float]:
    """An action's index, from a policy mixed with some uniform play, and how likely it was."""
    lot, chosen, odds = uniform(dice), 0, 1.0
    for index in range(actions):
        share = (1 - exploration) * policy[start + index] + exploration / actions
        if share > 0:
            chosen, odds = index, share
        lot -= share
        if lot < 0:
            break
    return chosen, odds


@rule
def _deal(machine: Machine, position: int, run: _Run) -> None:
    run.dice.rolls += 1
    native.start(machine, position, mix(run.dice.seed, run.dice.rolls))


@rule
def _play(machine: Machine, position: int, index: int, run: _Run) -> None:
    native.play(machine, position, nth_choice(core(position).choices, index))
    run.decisions += 1


@rule
def _look_up(table: Table, position: int, policy: np.ndarray, start: int) -> tuple[int, int]:
    """Write the mover's current policy, and give its entry and its number of actions."""
    actions = core(position).choices.count
    entry = entry_of(table, core(position).key, actions)
    match_regrets(table, entry, actions, policy, start)
    return entry, actions


@rule
def _add_to_average(
    table: Table, entry: int, actions: int, policy: np.ndarray, start: int, weight: float
) -> None:
    if entry != ABSENT:
        for index in range(actions):
            table.numbers[entry + actions + index] += weight * policy[start + index]


@rule
def _add_regrets(table: Table, stack: Stack, frame: _Frame) -> float:
    """Close a frame whose values are in, and give its own."""
    expected = 0.0
    for place in range(frame.start, frame.start + frame.actions):
        expected += stack.policy[place] * stack.values[place]
    if frame.entry != ABSENT:
        for index in range(frame.actions):
            regret = stack.values[frame.start + index] - expected
            table.numbers[frame.entry + index] += frame.weight * regret
    return min(max(expected, -_LARGEST_WEIGHT), _LARGEST_WEIGHT)


@rule
def _traverse(
    machine: Machine, table: Table, stack: Stack, method: Method, seat: int, run: _Run
) -> bool:
    """Update one seat's regrets on one deal. False if that takes too much."""
    position, depth, top, weight = row(stack.tables, 0), 0, 0, run.weight
    most_depth = _MOST_BRANCHINGS if method.external else _MOST_FRAMES
    last_decision = run.decisions + MAX_TRAVERSAL
    _deal(machine, position, run)
    while run.decisions < last_decision and depth < most_depth:
        player = core(position).player
        if player == NOBODY:
            value = core(position).returns[seat]
            while depth > 0:
                frame = at(_Frame, row(stack.frames, depth - 1))
                stack.values[frame.start + frame.trying] = value / frame.odds
                if method.external and frame.trying + 1 < frame.actions:
                    frame.trying += 1
                    native.copy_table(machine, position, row(stack.tables, depth))
                    _play(machine, position, frame.trying, run)
                    break
                value, depth, top = _add_regrets(table, stack, frame), depth - 1, frame.start
            if depth == 0:
                return True
            continue
        if top + core(position).choices.count > len(stack.policy):
            break
        entry, actions = _look_up(table, position, stack.policy, top)
        if player != seat:
            if method.external and machine.players == 2:
                _add_to_average(table, entry, actions, stack.policy, top, run.weight)
            _play(machine, position, _sample(stack.policy, top, actions, 0.0, run.dice)[0], run)
            continue
        frame = at(_Frame, row(stack.frames, depth))
        frame.entry, frame.actions, frame.start, frame.weight = entry, actions, top, weight
        if method.external:
            frame.trying, frame.odds = 0, 1.0
            native.copy_table(machine, row(stack.tables, depth + 1), position)
        else:
            trying, odds = _sample(stack.policy, top, actions, method.exploration, run.dice)
            frame.trying, frame.odds = trying, odds
            weight = min(weight / odds, _LARGEST_WEIGHT)
        for place in range(top, top + actions):
            stack.values[place] = 0.0
        depth, top = depth + 1, top + actions
        _play(machine, position, frame.trying, run)
    return False


@rule
def _average(
    machine: Machine, table: Table, stack: Stack, method: Method, seat: int, run: _Run
) -> None:
    """Add to one seat's average along a game of its own.

    An average must follow that seat's reach alone. So the others explore, and their odds are
    divided out. Averaging inside the traversal would count a third seat's changing reach too.
    """
    position, weight = row(stack.tables, 0), run.weight
    _deal(machine, position, run)
    while core(position).player != NOBODY:
        entry, actions = _look_up(table, position, stack.policy, 0)
        if core(position).player == seat:
            _add_to_average(table, entry, actions, stack.policy, 0, weight)
            index, _ = _sample(stack.policy, 0, actions, 0.0, run.dice)
        else:
            index, odds = _sample(stack.policy, 0, actions, method.exploration, run.dice)
            weight = min(weight / odds, _LARGEST_WEIGHT)
        _play(machine, position, index, run)


@kernel
def iterate(
    machine: Machine, table: Table, stack: Stack, method: Method, done: int, count: int, work: int
) -> tuple[int, int]:
    """Run up to `count` iterations after `done`, stopping early after `work` decisions.

    Give the iterations and the decisions made, or -1 iterations if a traversal was too large.
    """
    run = local(_Run)
    for iteration in range(done + 1, done + count + 1):
        seed_dice(run.dice, mix(method.seed, iteration))
        run.weight = float(iteration) if method.linear else 1.0
        for seat in range(machine.players):
            if not _traverse(machine, table, stack, method, seat, run):
                return -1, run.decisions
            if not (method.external and machine.players == 2):
                _average(machine, table, stack, method, seat, run)
        if run.decisions >= work:
            return iteration - done, run.decisions
    return count, run.decisions
