"""A pull toward an even choice among some actions, such as weapons that beat each other in a ring.

Self-play chases round such a ring and is predictable at every point of it. An entropy bonus that is
strong enough to stop this would blur all other decisions too.
"""

from typing import Any

import numpy as np
import torch

from intrigue_agents.core.rollout import Rollout
from intrigue_agents.learners.plugins import Losses, Plugin, named_actions
from intrigue_agents.nn.layers import indices
from intrigue_agents.nn.network import Output


class Mixing(Plugin):
    """The KL divergence from an even choice among those of them that are legal. It leaves alone how
    likely they are together, and it doesn't shrink as one of them dies out."""

    weighs_rows = True

    def __init__(self, learner: Any) -> None:
        super().__init__(learner)
        self._is_mixed = named_actions(learner.game, learner.settings.mixed)

    def losses(self, minibatch: Rollout, output: Output) -> Losses:
        assert minibatch.weight is not None
        entries, device = (
            np.flatnonzero(self._is_mixed[minibatch.legal.columns]),
            output.logits.device,
        )
        owners = np.searchsorted(minibatch.legal.starts, entries, side="right") - 1
        rows, places, counts = np.unique(owners, return_inverse=True, return_counts=True)
        logs, groups = output.logits[indices(entries, device)], indices(places, device).long()
        empty = logs.new_zeros(len(rows))
        logs = (
            logs
            - empty.scatter_reduce(0, groups, logs.detach(), "amax", include_self=False)[groups]
        )
        sizes = self.learner.tensor(counts.astype(np.float32))
        means, sums = (
            empty.index_add(0, groups, logs) / sizes,
            empty.index_add(0, groups, logs.exp()),
        )
        divergence = torch.log(sums / sizes) - means
        weight = self.learner.tensor(minibatch.weight[rows])
        return {"mixing": (self.learner.settings.mixing, divergence @ weight)}
