"""Going through a played game decision by decision, as the referee saw it."""

import functools
from collections.abc import Iterator
from typing import Any

import intrigue
from intrigue import Game
from intrigue.engine.narration import Event


@functools.lru_cache(maxsize=2)
def _asking_every_time(game: Game) -> Game:
    return intrigue.load(game, skip_forced=False)


def moments(game: Game, seed: int, actions: list[int]) -> Iterator[tuple[Any, Event]]:
    """Each event, with the whole table as it was just before the decision that led to it.

    The table is the same object throughout, and moves on with the iterator.
    """
    played = game.new_state(seed)
    for action in actions:
        played.apply(action)
    state, waiting = _asking_every_time(game).new_state(seed), None
    for event in played.events():
        if event["kind"] == "decided":
            if waiting is not None:
                state.apply(waiting)
            waiting = event["action"]
        yield state._table, event
