"""Every game as a PettingZoo AEC environment."""

from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from intrigue.engine.chance import game_seed
from intrigue.engine.game import Game, checked_seed
from intrigue.engine.state import State
from intrigue.errors import IllegalAction, IntrigueError, unknown

RENDER_MODES = ["ansi"]
_SET_BY_RESET = {"agents", "agent_selection", "rewards", "terminations", "truncations", "infos"}


class AECGame(AECEnv):
    """One table. Rewards come at the end, when all seats finish together.

    `game` is the loaded game and `game_state` the referee's `State`, which agents must not see.
    """

    game_state: State

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise IntrigueError(unknown("render_mode", render_mode, RENDER_MODES))
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": game.name,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
            "render_fps": 2,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.num_players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        actions, size = len(game.action_names), game.observation_size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (game.num_players * size,), np.float32)
        self._series: tuple[int, int] | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `game.new_state(seed)`, or with no seed the next game after the last seed given."""
        if seed is not None or self._series is None:
            seed = checked_seed(seed)
            self._series = seed, 0
        else:
            self._series = self._series[0], self._series[1] + 1
            seed = game_seed(self._series[0], 0, self._series[1])
        self.game_state = self.game.new_state(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._select()

    def step(self, action: Any) -> None:
        state = self.game_state
        if state._table.core.player >= 0:
            state.apply(action)
            self._select()
        elif action is not None or not self.agents:
            raise IllegalAction("The game is over: step(None) once for each agent, then reset().")
        else:
            self._was_dead_step(None)

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        if agent not in self._seats:
            raise IntrigueError(unknown("agent", agent, self._seats))
        game, table, seat = self.game, self.game_state._table, self._seats[agent]
        return {
            "observation": game._observation(table, seat),
            "action_mask": game._mask(table, seat),
        }

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def state(self) -> np.ndarray:
        """All seats' observations, joined, for a centralised critic."""
        return np.concatenate([self.observe(a)["observation"] for a in self.possible_agents])

    def render(self) -> str | None:
        """The view of the seat that is selected."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode, such as 'ansi'.")
            return None
        return self.game_state.view(self._seats[self.agent_selection]).describe()

    def close(self) -> None:
        """There is nothing to release."""

    def __getattr__(self, name: str) -> Any:
        early = name == "game_state" or name in _SET_BY_RESET
        hint = " until reset() is called" if early else ""
        raise AttributeError(f"The environment has no {name!r}{hint}.")

    def _select(self) -> None:
        state = self.game_state
        player = state._table.core.player
        self.agent_selection = self.possible_agents[max(player, 0)]
        if player < 0:
            self.rewards = dict(zip(self.agents, state.returns(), strict=True))
            self._cumulative_rewards = dict(self.rewards)
            self.terminations = dict.fromkeys(self.agents, not state.truncated)
            self.truncations = dict.fromkeys(self.agents, state.truncated)
