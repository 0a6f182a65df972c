"""All randomness of the rules: from the table's own generator or, for solvers, from a tape."""

from typing import Any

from intrigue.engine.jit.primitives import at, mix, require
from intrigue.engine.jit.rule import rule, seldom
from intrigue.engine.records import Array
from intrigue.engine.table import MAX_DRAWS, Dice, Notes

MAX_SEED = 2**63 - 1
_LOW_32 = 2**32 - 1
_LOW_53 = 2**53 - 1


@rule
def seed_dice(dice: Dice, seed: int) -> None:
    dice.seed = mix(seed, -2)
    dice.rolls = 0


@rule
def roll(dice: Dice, sides: int) -> int:
    """A number below `sides`, for agents and solvers. Rules use `draw`."""
    dice.rolls += 1
    return (mix(dice.seed, dice.rolls) & _LOW_32) * sides >> 32


@rule
def uniform(dice: Dice) -> float:
    """A number in [0, 1), for agents and solvers."""
    dice.rolls += 1
    return (mix(dice.seed, dice.rolls) & _LOW_53) / (_LOW_53 + 1)


@rule
def game_seed(seed: int, table: int, game: int) -> int:
    """The seed of game number `game` at one table of a batch."""
    return mix(mix(mix(seed, 0), table), game) & MAX_SEED


@rule
def _is_enumerating(table: Any) -> bool:
    return bool(table.core.notes != 0 and at(Notes, table.core.notes).enumerating)


@seldom
def _read_tape(notes: Notes, outcomes: int) -> int:
    if outcomes == 1:
        return 0
    notes.drawn += 1
    if notes.drawn > MAX_DRAWS:
        return 0
    notes.outcomes[notes.drawn - 1] = outcomes
    return int(notes.tape[notes.drawn - 1])


@rule
def draw(table: Any, outcomes: int) -> int:
    """One of `outcomes` equally likely numbers, from 0."""
    require(outcomes > 0)
    if _is_enumerating(table):
        notes = at(Notes, table.core.notes)
        notes.probability /= outcomes
        return _read_tape(notes, outcomes)
    return roll(table.core.dice, outcomes)


@rule
def total(counts: Array) -> int:
    """The sum of an array."""
    result = 0
    for index in range(len(counts)):
        result += counts[index]
    return result


@seldom
def _weighted_from_tape(notes: Notes, counts: Array) -> int:
    possible = 0
    for index in range(len(counts)):
        possible += counts[index] > 0
    skip = _read_tape(notes, possible)
    index = -1
    while skip >= 0:
        index += 1
        skip -= counts[index] > 0
    notes.probability *= counts[index] / total(counts)
    return index


@rule
def draw_weighted(table: Any, counts: Array) -> int:
    """An index of `counts`, each as likely as its count. One must be above 0."""
    require(total(counts) > 0)
    if _is_enumerating(table):
        return _weighted_from_tape(at(Notes, table.core.notes), counts)
    skip = roll(table.core.dice, total(counts))
    index = 0
    while skip >= counts[index]:
        skip -= counts[index]
        index += 1
    return index


@rule
def draw_card(table: Any, deck: Array) -> int:
    """Take a random card out of a deck, which is a count for each kind of card."""
    card = draw_weighted(table, deck)
    deck[card] -= 1
    return card


@rule
def begin_outcomes(notes: Notes) -> None:
    """Set the tape to a step's first outcome."""
    notes.enumerating = True
    notes.drawn = 0
    notes.probability = 1.0
    for index in range(MAX_DRAWS):
        notes.tape[index] = 0


@rule
def next_outcome(notes: Notes) -> bool:
    """After a step, turn the tape to that step's next outcome. False if it was the last.

    If `notes.drawn` is above MAX_DRAWS after a step, its outcomes are too many to enumerate.
    """
    last = min(notes.drawn, MAX_DRAWS) - 1
    while last >= 0 and notes.tape[last] + 1 == notes.outcomes[last]:
        notes.tape[last] = 0
        last -= 1
    if last >= 0:
        notes.tape[last] += 1
    notes.drawn = 0
    notes.probability = 1.0
    return last >= 0
