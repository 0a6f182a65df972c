"""A second thread that plays the next iteration's moves while the network learns from the last.

Those moves are one update old, which the probability ratio allows for. The threads share nothing
that changes, so a run is as repeatable as with one, and they meet once an iteration, so it slows
no more than it must when another program takes a core.
"""

import contextlib
import copy
from collections.abc import Callable, Iterator, Mapping
from concurrent import futures

import numpy as np

from intrigue_agents.ppo.addition import Addition
from intrigue_agents.ppo.hardware import Hardware
from intrigue_agents.ppo.network import Network
from intrigue_agents.ppo.rollout import Rollout


class Overlap(Addition):
    def __init__(self, network: Network, hardware: Hardware) -> None:
        self._learning, self._hardware = network, hardware
        self.network = copy.deepcopy(network)
        """The copy that plays."""
        self._ahead: Rollout | None = None
        self._thread = futures.ThreadPoolExecutor(1)

    @contextlib.contextmanager
    def playing_on(self, play: Callable[[], Rollout]) -> Iterator[Rollout]:
        """Give the rollout that was played last time, and play another meanwhile."""
        self.network.load_state_dict(self._learning.state_dict())
        rollout = self._ahead or play()
        playing = self._thread.submit(self._hardware.in_use()(play))
        try:
            yield rollout
        finally:
            self._ahead = playing.result()

    def arrays(self) -> dict[str, np.ndarray]:
        return self._ahead.arrays() if self._ahead else {}

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._ahead = Rollout.of_arrays(arrays) if arrays else None
