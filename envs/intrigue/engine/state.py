"""`State`: a position as the referee knows it."""

import ctypes
import functools
from typing import TYPE_CHECKING, Any

import numpy as np

from intrigue.engine.actions import action_number, refusal
from intrigue.engine.entries import SETTLE
from intrigue.engine.history import History, Origin, Step, events_of, steps_of
from intrigue.engine.narration import Event, as_dict, sentences
from intrigue.engine.options import whole_number
from intrigue.engine.replay import Replay, record_replay
from intrigue.engine.single import REFUSED
from intrigue.engine.view import View, picture_of

if TYPE_CHECKING:
    from intrigue.engine.game import Game


class State:
    """One game in progress. It knows every secret, so give agents a `view` instead."""

    __slots__ = ("_history", "_table", "game")

    def __init__(self, game: "Game", table: Any, history: History) -> None:
        self.game = game
        self._table = table
        self._history = history

    @property
    def player(self) -> int | None:
        """The seat that decides next, or None once the game is over."""
        player: int = self._table.core.player
        return player if player >= 0 else None

    @property
    def is_over(self) -> bool:
        return bool(self._table.core.player < 0)

    @property
    def truncated(self) -> bool:
        """Whether the game ended by reaching `max_rounds`."""
        return bool(self._table.core.truncated)

    def legal_actions(self) -> list[int]:
        """The mover's actions in rising order; none once the game is over."""
        actions: list[int] = self.game._mask(self._table, self.player or 0).nonzero()[0].tolist()
        return actions

    def apply(self, action: int | str) -> None:
        """Play an action, by number or name. An illegal one raises and changes nothing."""
        self._play(action)

    def outcomes(self, action: int | str) -> list[tuple[float, "State"]]:
        """Every way that chance can answer an action, with its probability. This state stays."""
        return list(self.game._outcomes(self._table, self._history, self._legal(action)))

    def returns(self) -> list[float]:
        """Each seat's payoff: zeros until the game is over."""
        return list(self._table.core.returns[: self.game.num_players])

    def sides(self) -> list[int]:
        """A number for each seat, fixed by the deal. Seats with the same one win together."""
        return list(self._table.core.sides[: self.game.num_players])

    def secrets(self) -> dict[str, np.ndarray]:
        """The ground truth, for probes and reports."""
        return {name: rows[0] for name, rows in self.game._secrets(self._table).items()}

    def view(self, seat: int) -> View:
        """All that `seat` may know now. It does not change as the game goes on."""
        seat = whole_number("seat", seat, 0, self.game.num_players - 1)
        events = functools.partial(events_of, self.game, self._history)
        return View(self.game, self._table.copy(), seat, events)

    def events(self) -> list[Event]:
        """Every event so far, each secret with its `audience`."""
        return [as_dict(self.game, raw, None) for raw in events_of(self.game, self._history)]

    def transcript(self) -> str:
        """The game so far in sentences, secrets included."""
        return "\n".join(sentences(self.game, self.events()))

    def clone(self) -> "State":
        table = self._table
        return State(self.game, table.__class__.from_buffer_copy(table), self._history)

    def to_replay(self) -> Replay:
        """The game so far, ready to save."""
        return record_replay(self)

    def __copy__(self) -> "State":
        return self.clone()

    def __deepcopy__(self, memo: Any) -> "State":
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        start, steps = steps_of(self._history)
        if isinstance(start, Origin):
            start = Origin(start.table, functools.partial(tuple, start.events()))
        moves = [(step.action, step.tape) for step in steps]
        return _restored, (self.game, bytes(self._table), start, moves)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"player {self.player} to move"
        return f"<State of {self.game.spec}: {stage}>"

    def _repr_svg_(self) -> str:
        return picture_of(self)

    def _play(self, action: Any) -> int:
        """Apply an action, and give the next mover."""
        game = self.game
        number = action_number(game, action)
        player = game._calls.play(game._machine, ctypes.addressof(self._table), number)
        if player == REFUSED:
            raise refusal(game, self._table, action)
        self._history = Step(self._history, number)
        return player

    def _legal(self, action: Any) -> int:
        number = action_number(self.game, action)
        if number < 0 or not self._table.core.choices.bits[number >> 5] >> (number & 31) & 1:
            raise refusal(self.game, self._table, action)
        return number

    def _settle(self) -> None:
        """Take up edits made straight in `_table`, as tests make them to arrange a position."""
        earlier = events_of(self.game, self._history)
        self.game._advance(self._table, SETTLE, skip_forced=False)
        self._history = Origin(bytes(self._table), functools.partial(tuple, earlier))


def _restored(game: "Game", table: bytes, history: Any, moves: list[Any]) -> State:
    for action, tape in moves:
        history = Step(history, action, tape)
    return State(game, game._rules.table.from_buffer_copy(table), history)
