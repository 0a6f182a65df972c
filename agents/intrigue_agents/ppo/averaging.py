"""The average of the weights. Self-play circles an equilibrium, and its average lies nearer."""

from collections.abc import Mapping

import numpy as np

from intrigue_agents.ppo.addition import Addition
from intrigue_agents.ppo.network import Network, weights_of


def trailing_rate(share: float, iterations: int) -> float:
    """The step that keeps an average over about the last `share` of the iterations so far."""
    return 1 / (1 + share * iterations)


class Average(Addition):
    def __init__(self, share: float, network: Network) -> None:
        self._share, self._network = share, network
        self.weights = {name: array.copy() for name, array in weights_of(network).items()}

    def updated(self, iterations: int) -> None:
        rate = trailing_rate(self._share, iterations)
        for name, array in weights_of(self._network).items():
            if array.dtype.kind == "f":
                self.weights[name] += rate * (array - self.weights[name])

    def arrays(self) -> dict[str, np.ndarray]:
        return self.weights

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        for name, array in self.weights.items():
            array[...] = arrays[name]
