"""`Addition`: the places where something can join in with plain PPO."""

from collections.abc import Mapping

import numpy as np
from torch import Tensor

from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.network import Output


class Addition:
    def starting(self, spent: float) -> None:
        """Called before each iteration, with the share of the run that is over."""

    def note(self, decisions: Decisions, which: np.ndarray) -> None:
        """Add columns to the decisions that are about to be made at the tables `which`."""

    def losses(self, minibatch: Decisions, output: Output) -> dict[str, tuple[float, Tensor]]:
        """More terms of the loss by name, each with its weight."""
        return {}

    def updated(self, iterations: int) -> None:
        """Called when an iteration has changed the network."""

    def arrays(self) -> dict[str, np.ndarray]:
        """What a resumed run needs."""
        return {}

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        pass
