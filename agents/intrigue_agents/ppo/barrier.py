"""A logarithmic barrier, which keeps every legal action in play.

The gradient of an action, and that of its entropy, shrink with its probability. So one that looked
bad early is never tried again, and nobody learns to answer it. This pull doesn't shrink.
"""

from torch import Tensor

from intrigue_agents.ppo.addition import Addition
from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.network import Output
from intrigue_agents.ppo.settings import PPOSettings, fade


class Barrier(Addition):
    def __init__(self, settings: PPOSettings) -> None:
        self._settings, self._weight = settings, settings.barrier

    def starting(self, spent: float) -> None:
        self._weight = fade(self._settings.barrier, self._settings.final_barrier, spent)

    def losses(self, minibatch: Decisions, output: Output) -> dict[str, tuple[float, Tensor]]:
        return {"barrier": (self._weight, -output.log_probabilities.mean())}
