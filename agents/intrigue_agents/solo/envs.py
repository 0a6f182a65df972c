"""What `gymnasium.make` and `gymnasium.make_vec` give for the ids `intrigue/NAME-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces, vector
from gymnasium.vector.utils import batch_space

import intrigue
from intrigue import Game, IllegalAction, IntrigueError
from intrigue.adapters.rendering import RENDER_MODES, Renderer
from intrigue.engine.actions import action_number
from intrigue_agents.solo.seats import Seats


def _spaces(game: Game) -> tuple[Any, Any]:
    observations = spaces.Box(0, 1, (game.observation_size,), np.float32)
    return observations, spaces.Discrete(len(game.action_names))


class SoloEnv(gymnasium.Env[np.ndarray, Any]):
    """One seat of one table. docs/other-tools.md explains the arguments."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": Renderer.FRAMES_A_SECOND}

    def __init__(
        self,
        game: str | Game,
        *,
        opponents: Any = "random",
        partner: Any = None,
        seat: int | None = None,
        shaping: float = 0.0,
        on_illegal: str = "forfeit",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.game = intrigue.load(game, **options)
        self._seats = Seats(self.game, 1, opponents, partner, seat, shaping, on_illegal)
        self._renderer, self.render_mode = Renderer(render_mode), render_mode
        self.observation_space, self.action_space = _spaces(self.game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self._seats.draw_from(self.np_random)
        self._seats.deal(np.arange(1))
        return self._shown(forfeited=False)

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if self._seats.over[0]:
            raise IllegalAction("No game is running. Call reset().")
        results = self._seats.step(np.array([action_number(self.game, action)]))
        reward, terminated, truncated, forfeited = (each.item() for each in results)
        observation, info = self._shown(forfeited)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> np.ndarray:
        """Which actions are legal now, as booleans."""
        return self._seats.masks()[0].astype(np.bool_)

    def render(self) -> Any:
        return self._renderer.render(self._seats.tables.state(0).view(int(self._seats.seat[0])))

    def close(self) -> None:
        self._renderer.close()

    def _shown(self, forfeited: bool) -> tuple[np.ndarray, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        seats = self._seats
        info = {"action_mask": seats.masks()[0], "seat": int(seats.seat[0]), "forfeited": forfeited}
        return seats.observation[0].copy(), info


class SoloVectorEnv(vector.VectorEnv[Any, Any, Any]):
    """Many such seats, on one batch. The step after a game's end deals the next game."""

    def __init__(
        self,
        game: str | Game,
        num_envs: int = 1,
        *,
        opponents: Any = "random",
        partner: Any = None,
        seat: int | None = None,
        shaping: float = 0.0,
        on_illegal: str = "forfeit",
        **options: Any,
    ) -> None:
        self.game = intrigue.load(game, **options)
        self._seats = Seats(self.game, num_envs, opponents, partner, seat, shaping, on_illegal)
        self._is_reset = False
        self.num_envs = num_envs
        modes = getattr(vector, "AutoresetMode", None)  # Gymnasium 1.0 has only this one
        self.metadata = {"autoreset_mode": modes.NEXT_STEP} if modes else {}
        self.single_observation_space, self.single_action_space = _spaces(self.game)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self._seats.draw_from(self.np_random)
        self._seats.deal(np.arange(self.num_envs))
        self._is_reset = True
        return self._shown(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if not self._is_reset:
            raise IntrigueError("Call reset() first.")
        finished = np.flatnonzero(self._seats.over)
        rewards, terminated, truncated, forfeited = self._seats.step(np.asarray(actions))
        self._seats.deal(finished)
        observations, infos = self._shown(forfeited)
        return observations, rewards, terminated, truncated, infos

    def action_masks(self) -> np.ndarray:
        """Which actions are legal now, as (num_envs, actions) booleans."""
        return self._seats.masks().astype(np.bool_)

    def _shown(self, forfeited: np.ndarray) -> tuple[np.ndarray, dict[str, Any]]:
        seats = self._seats
        infos = {"action_mask": seats.masks(), "seat": seats.seat.copy(), "forfeited": forfeited}
        present = {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}
        return seats.observation.copy(), infos | present
