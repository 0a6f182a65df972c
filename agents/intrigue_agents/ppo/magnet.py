"""Regularization toward a magnet, as in magnetic mirror descent (Sokota et al., 2023).

Self-play tends to circle an equilibrium. A pull toward a trailing copy of the policy damps that,
and unlike an entropy bonus, whose magnet is the uniform policy, it doesn't move the point of rest.
"""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor

from intrigue_agents.ppo.addition import Addition
from intrigue_agents.ppo.averaging import trailing_rate
from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.network import Network, Output, frozen_copy, set_weights, weights_of
from intrigue_agents.ppo.settings import PPOSettings, fade


class Magnet(Addition):
    def __init__(self, settings: PPOSettings, network: Network) -> None:
        self._settings, self._network = settings, network
        self._magnet = frozen_copy(network)
        self._weight = settings.magnet

    def starting(self, spent: float) -> None:
        self._weight = fade(self._settings.magnet, self._settings.final_magnet, spent)

    def losses(self, minibatch: Decisions, output: Output) -> dict[str, tuple[float, Tensor]]:
        ours, its = output.log_probabilities, self._magnet(minibatch).log_probabilities
        divergence = (ours.exp() * (ours - its)).sum() / len(minibatch)
        return {"magnet_kl": (self._weight, divergence)}

    @torch.no_grad()
    def updated(self, iterations: int) -> None:
        rate = trailing_rate(self._settings.magnet_lag, iterations)
        for name, trailing in self._magnet.named_parameters():
            trailing.lerp_(self._network.get_parameter(name), rate)

    def arrays(self) -> dict[str, np.ndarray]:
        return weights_of(self._magnet)

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        set_weights(self._magnet, arrays)
