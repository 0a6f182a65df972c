"""A critic that sees the secrets, so that the luck of the deal stays out of the advantages."""

import numpy as np
import torch
from torch import Tensor, nn

from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.kernels.sparse import Sparse
from intrigue_agents.ppo.layers import ObservationLayer
from intrigue_agents.ppo.network import Critic
from intrigue_agents.ppo.secrets import Secrets

_WIDTH = 64


class SecretCritic(nn.Module):
    def __init__(self, width: int, secrets: Secrets) -> None:
        super().__init__()
        classes = np.repeat([secret.classes for secret in secrets.layout], secrets.places)
        self._first_inputs = np.cumsum(classes) - classes
        self.from_secrets = ObservationLayer(int(classes.sum()), _WIDTH)
        self.from_view = nn.Linear(width, _WIDTH)
        self.value = Critic(width + _WIDTH)

    def forward(self, features: Tensor, decisions: Decisions) -> Tensor:
        found = Sparse.of(decisions.notes["secrets"].clip(0))  # the first class needs no input
        inputs = (self._first_inputs[found.columns] + found.values).astype(np.uint16)
        one_hot = Sparse(found.starts, inputs, np.ones_like(found.values))
        informed = torch.relu(self.from_secrets(one_hot) + self.from_view(features))
        return self.value(torch.cat([features, informed], dim=1), decisions)
