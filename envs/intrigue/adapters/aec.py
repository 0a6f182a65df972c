"""Every game as a PettingZoo AEC environment."""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from intrigue.adapters.rendering import RENDER_MODES, Renderer
from intrigue.engine.game import Game, checked_seed
from intrigue.engine.state import State
from intrigue.errors import IllegalAction, IntrigueError, unknown

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)


class _NotResetError(IntrigueError, AttributeError):
    """It is an AttributeError too, so that `hasattr` works before the first reset."""


class _SetByReset:
    """Stands in for an attribute until `reset` sets it."""

    def __get__(self, env: Any, owner: Any = None) -> Any:
        if env is None:
            return self
        raise _NotResetError("Call reset() first.")


class AECGame(AECEnv):
    """One table. Rewards come at the end, when all seats finish together.

    `game` is the loaded game and `game_state` the referee's `State`, which agents must not see.
    """

    game_state: State = _SetByReset()  # type: ignore[assignment]
    agents: Any = _SetByReset()
    agent_selection: Any = _SetByReset()
    _is_over: Any = _SetByReset()

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        self.game = game
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode)
        self.metadata: dict[str, Any] = {
            "name": game.name,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
            "render_fps": Renderer.FRAMES_A_SECOND,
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
        self._sizes = size, actions
        self._series: tuple[int, int] | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal `game.new_state(seed)`, or with no seed the next game after the last seed given."""
        if seed is not None or self._series is None:
            root, number = checked_seed(seed), 0
            state = self.game._dealt(root)
        else:
            root, number = self._series[0], self._series[1] + 1
            state = self.game._dealt(self.game._calls.seed(root, number))
        self._series = root, number
        self.game_state = state
        self.agents = agents = self.possible_agents.copy()
        self.rewards = rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = rewards.copy()
        self.terminations = endings = dict.fromkeys(agents, False)
        self.truncations = endings.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self._is_over = False
        self._select(state._table.core.player)
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        if not self._is_over:
            self._select(self.game_state._play(action))
            if self.render_mode == "human":
                self.render()
        elif action is not None or not self.agents:
            raise IllegalAction("The game is over: step(None) once for each agent, then reset().")
        else:
            self._remove(self.agent_selection)

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        seat = self._seats.get(agent)
        if seat is None:
            raise IntrigueError(unknown("agent", agent, self._seats))
        game, (size, actions) = self.game, self._sizes
        observation, mask = np.empty(size, _FLOAT32), np.empty(actions, _INT8)
        table = ctypes.addressof(self.game_state._table)
        game._calls.show(game._machine, table, seat, observation, mask)
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def state(self) -> np.ndarray:
        """All seats' observations, joined, for a centralised critic."""
        return np.concatenate([self.observe(a)["observation"] for a in self.possible_agents])

    def render(self) -> str | np.ndarray | None:
        """The view of the seat that is selected."""
        return self._renderer.render(self.game_state.view(self._seats[self.agent_selection]))

    def close(self) -> None:
        self._renderer.close()

    def _select(self, player: int) -> None:
        if player >= 0:
            self.agent_selection = self.possible_agents[player]
            return
        agents, core = self.agents, self.game_state._table.core
        self._is_over = True
        self.agent_selection = agents[0]
        self.rewards = dict(zip(agents, core.returns[:], strict=False))
        self._cumulative_rewards = self.rewards.copy()
        if core.truncated:
            self.truncations = dict.fromkeys(agents, True)
        else:
            self.terminations = dict.fromkeys(agents, True)

    def _remove(self, agent: str) -> None:
        """As PettingZoo's `_was_dead_step`, where all agents end together."""
        agents = self.agents
        agents.remove(agent)
        del self._cumulative_rewards[agent], self.infos[agent]
        del self.terminations[agent], self.truncations[agent]
        self.rewards = dict.fromkeys(agents, 0.0)
        if agents:
            self.agent_selection = agents[0]
