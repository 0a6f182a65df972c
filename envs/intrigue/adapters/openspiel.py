"""A game whose outcomes can be listed, behind OpenSpiel's interface for games in Python."""

import functools
import re
from typing import Any, NamedTuple

import numpy as np

from intrigue.engine.game import Game
from intrigue.engine.game import load as load_game
from intrigue.engine.state import State
from intrigue.errors import IntrigueError

try:
    import pyspiel
except ImportError:
    raise IntrigueError("This needs OpenSpiel: pip install open_spiel") from None

MAX_HISTORIES = 1_000_000
Outcomes = list[tuple[float, State]]
_registered: dict[str, Game] = {}


class _Bounds(NamedTuple):
    outcomes: int
    length: int
    returns: np.ndarray


@functools.cache
def _bounds(game: Game) -> _Bounds:
    """OpenSpiel wants these in advance, so the whole tree is walked once."""
    waiting, histories, widest, longest = [(game.initial_states(), 0)], 0, 0, 0
    returns = set()
    while waiting:
        outcomes, length = waiting.pop()
        histories += len(outcomes)
        widest, longest = max(widest, len(outcomes)), max(longest, length)
        if histories > MAX_HISTORIES:
            raise IntrigueError(
                f"{game.spec} has over {MAX_HISTORIES:,} histories: too many for OpenSpiel."
            )
        for _, state in outcomes:
            if state.is_over:
                returns.add(tuple(state.returns()))
            waiting += ((state.outcomes(action), length + 1) for action in state.legal_actions())
    return _Bounds(widest, longest, np.array(list(returns)))


class _Node(NamedTuple):
    """A position, or else the outcomes that chance is to choose from. It never changes."""

    position: State
    outcomes: Outcomes

    @classmethod
    def of(cls, outcomes: Outcomes) -> "_Node":
        return cls(outcomes[0][1], outcomes if len(outcomes) > 1 else [])

    def __deepcopy__(self, memo: Any) -> "_Node":
        return self


class _State(pyspiel.State):
    def __init__(self, game: Any, node: _Node) -> None:
        super().__init__(game)
        self._node = node

    @property
    def position(self) -> State:
        """Our `State`, where a player is to move or the game is over. Don't change it."""
        return self._node.position

    def current_player(self) -> int:
        if self._node.outcomes:
            return pyspiel.PlayerId.CHANCE
        player = self.position.player
        return pyspiel.PlayerId.TERMINAL if player is None else player

    def is_terminal(self) -> bool:
        return not self._node.outcomes and self.position.is_over

    def returns(self) -> list[float]:
        position = self.position
        return [0.0] * position.game.num_players if self._node.outcomes else position.returns()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(index, chance) for index, (chance, _) in enumerate(self._node.outcomes)]

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_actions()

    def _apply_action(self, action: int) -> None:
        listed = self._node.outcomes
        self._node = _Node.of([listed[action]] if listed else self.position.outcomes(action))

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == pyspiel.PlayerId.CHANCE
        return f"outcome:{action}" if is_chance else self.position.game.action_names[action]

    def __str__(self) -> str:
        return self.history_str()


class _Observer:
    """A seat's observation and information key. While chance is to move, both are empty."""

    def __init__(self, game: Game) -> None:
        self.tensor = np.zeros(game.observation_size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = 0 if state.is_chance_node() else state.position.view(player).observation

    def string_from(self, state: _State, player: int) -> str:
        if state.is_chance_node():
            return ""
        return f"{player}:{state.position.view(player).information_key:016x}"


def _game_type(name: str, spec: str, players: int, is_zero_sum: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=name,
        long_name=f"Intrigue {spec}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM if is_zero_sum else kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players,
        min_num_players=players,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
    )


class _Game(pyspiel.Game):
    name: str

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        game = _registered[self.name]
        bounds = _bounds(game)
        is_zero_sum = bool(abs(bounds.returns.sum(axis=1)).max() < 1e-9)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(game.action_names),
            max_chance_outcomes=bounds.outcomes,
            num_players=game.num_players,
            min_utility=bounds.returns.min(),
            max_utility=bounds.returns.max(),
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=bounds.length,
        )
        kind = _game_type(self.name, game.spec, game.num_players, is_zero_sum)
        super().__init__(kind, info, params or {})

    def new_initial_state(self) -> _State:
        return _State(self, _first_node(_registered[self.name]))

    def max_chance_nodes_in_history(self) -> int:
        return self.max_game_length() + 1

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        return _Observer(_registered[self.name])


@functools.cache
def _first_node(game: Game) -> _Node:
    """OpenSpiel makes a first state for every copy of any state."""
    return _Node.of(game.initial_states())


def register(game: str | Game) -> str:
    """Make a small game known to `pyspiel.load_game`, and give its name there."""
    game = load_game(game)
    name = "intrigue_" + re.sub(r"[^a-z0-9]+", "_", game.spec.lower())
    if name not in _registered or _registered[name].data_hashes != game.data_hashes:
        _registered[name] = game
        kind = _game_type(name, game.spec, game.num_players, game.num_players == 2)
        pyspiel.register_game(kind, type(name, (_Game,), {"name": name}))
    return name


def load(game: str | Game) -> Any:
    """A small game as OpenSpiel's. Each of its states has ours as `position`."""
    return pyspiel.load_game(register(game))
