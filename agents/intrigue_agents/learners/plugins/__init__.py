"""`Plugin`: what adds a loss or a note to any learner of the network."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from torch import Tensor

from intrigue import Game, IntrigueError
from intrigue.errors import unknown
from intrigue_agents.core.rollout import Rollout
from intrigue_agents.core.sitting import Moment
from intrigue_agents.nn.network import Output

Losses = Mapping[str, Tensor | tuple[float, Tensor]]
"""Terms of the loss by name, each alone or after its weight. Each is logged."""


def named_actions(game: Game, names: Sequence[str]) -> np.ndarray:
    """For each of the game's actions, whether a setting names it."""
    for name in names:
        if name not in game.action_names:
            raise IntrigueError(unknown("action", name, game.action_names))
    return np.isin(game.action_names, names)


class Plugin:
    """Write any of these methods. It is made as `Class(learner)`.

    Its attributes that are torch modules learn with the network. They, and its arrays, numbers and
    generators, are saved with the run.
    """

    takes_notes = True
    """Games run faster while no plugin does. One that doesn't write `note` takes none."""

    weighs_rows = False
    """Whether its losses weigh rows by `minibatch.weight`. If not, PPO learns from every row."""

    def __init__(self, learner: Any) -> None:
        self.learner = learner

    def starting(self, spent: float) -> None:
        """Called before each iteration, with the share of the run that is over."""

    def note(self, moment: Moment) -> Mapping[str, np.ndarray]:
        """Columns for `rollout.notes`, about decisions that are just to be made.

        `moment` has `batch`, `seat`, `sides` and `secrets()`. Play then returns to Python at every
        step, which is slower. With `overlap`, this runs on a second thread while the other methods
        run on the first.
        """
        return {}

    def collected(self, rollout: Rollout) -> None:
        """Called before the learner sees a rollout. It may add notes, or add to the rewards."""

    def losses(self, minibatch: Rollout, output: Output) -> Losses:
        """Terms for one gradient step, by name, each alone or after its weight. Each is logged.

        PPO learns from a sample of the decisions only if each plug-in with a loss sets
        `weighs_rows = True`, and weighs its rows by `minibatch.weight`.
        """
        return {}

    def updated(self) -> None:
        """Called when an iteration has changed the network."""
