"""A game's past: the steps taken, from which its events are worked out when someone asks.

A history is a chain that clones share, so playing and cloning cost the same however long it is.
"""

import ctypes
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from intrigue.engine.entries import DEAL
from intrigue.engine.table import MAX_EVENTS, Notes

if TYPE_CHECKING:
    from intrigue.engine.game import Game


class RawEvent(NamedTuple):
    kind: int
    actor: int
    target: int
    public: tuple[int, ...]
    secret: tuple[int, ...]
    audience: int

    def as_seen_by(self, seat: int) -> "RawEvent":
        if self.audience >> seat & 1:
            return self._replace(audience=1 << seat)
        return self._replace(secret=(0, 0, 0), audience=0)


class Origin(NamedTuple):
    """A position that a history starts from, and a way to get the events before it."""

    table: bytes
    events: Callable[[], Sequence[RawEvent]] = tuple


class Step:
    """An action, or the deal. `before` is the step before, an `Origin`, or the deal's seed."""

    __slots__ = ("action", "before", "events", "table", "tape")

    def __init__(
        self, before: "History | int", action: int, tape: tuple[int, ...] | None = None
    ) -> None:
        self.before = before
        self.action = action
        self.tape = tape
        self.events: list[RawEvent] | None = None
        self.table: bytes | None = None


History = Step | Origin


def steps_of(history: History) -> tuple[Origin | int, list[Step]]:
    """Where a history starts, and its steps in order."""
    steps = []
    link: History | int = history
    while isinstance(link, Step):
        steps.append(link)
        link = link.before
    return link, steps[::-1]


def _play_logged(game: "Game", table: Any, step: Step, notes: Notes) -> list[RawEvent]:
    notes.enumerating = step.tape is not None
    notes.drawn = 0
    notes.tape[: len(step.tape or ())] = step.tape or ()
    events: list[RawEvent] = []
    action = step.action
    while True:
        notes.events = 0
        game._advance(table, action, skip_forced=False, notes=ctypes.addressof(notes))
        if notes.events > MAX_EVENTS:
            raise RuntimeError(f"One decision made more than {MAX_EVENTS} events.")
        events += (
            RawEvent(e.kind, e.actor, e.target, tuple(e.public[:]), tuple(e.secret[:]), e.audience)
            for e in notes.log[: notes.events]
        )
        if not game._edition.setup.skip_forced or table.core.choices.count != 1:
            return events
        action = table.core.choices.last


def events_of(game: "Game", history: History) -> list[RawEvent]:
    """Every event so far. Steps are played again from the last one that was asked about."""
    start, steps = steps_of(history)
    if steps and steps[-1].events is None:
        known = max((i for i, step in enumerate(steps) if step.table is not None), default=-1)
        table: Any = game._rules.table()
        if known >= 0 or isinstance(start, Origin):
            saved = steps[known].table if known >= 0 else start.table  # type: ignore[union-attr]
            table = game._rules.table.from_buffer_copy(saved or b"")
        elif steps[0].action == DEAL:
            table.core.dice.seed = start
        notes = Notes()
        notes.logging = True
        for step in steps[known + 1 :]:
            step.events = _play_logged(game, table, step, notes)
        steps[-1].table = bytes(table)
    earlier = start.events() if isinstance(start, Origin) else ()
    return [*earlier, *(event for step in steps for event in step.events or ())]
