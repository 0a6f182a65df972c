"""Every game as a turn-based PettingZoo Parallel environment, for trainers that know no AEC."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from intrigue.adapters.aec import AECGame
from intrigue.errors import IllegalAction


class ParallelGame(ParallelEnv):
    """Only the mover's action counts. The others have all-zero masks, and theirs are ignored.

    `infos[agent]["active"]` is 1 for the mover and 0 for the others.
    """

    def __init__(self, table: AECGame) -> None:
        self._table = table
        self.game, self.render_mode, self.metadata = table.game, table.render_mode, table.metadata
        self.possible_agents, self.state_space = table.possible_agents, table.state_space
        self.observation_spaces, self.action_spaces = table.observation_spaces, table.action_spaces
        self.agents: list[str] = []

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        self._table.reset(seed)
        while self._table.game_state.is_over:  # nobody had a choice
            self._table.reset()
        self.agents = self.possible_agents.copy()
        return self._shown()

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        table = self._table
        if not self.agents:
            raise IllegalAction("No game is running. Call reset().")
        if table.agent_selection not in actions:
            raise IllegalAction(f"It is the turn of {table.agent_selection}, who has no action.")
        table.step(actions[table.agent_selection])
        if table.game_state.is_over:
            self.agents = []
        observations, infos = self._shown()
        endings = dict(table.terminations), dict(table.truncations)
        return observations, dict(table.rewards), *endings, infos

    def state(self) -> np.ndarray:
        return self._table.state()

    def render(self) -> str | np.ndarray | None:
        return self._table.render()

    def close(self) -> None:
        self._table.close()

    def _shown(self) -> tuple[dict[str, Any], dict[str, Any]]:
        mover, agents = self._table.game_state.player, self.possible_agents
        return (
            {agent: self._table.observe(agent) for agent in agents},
            {agent: {"active": int(seat == mover)} for seat, agent in enumerate(agents)},
        )
