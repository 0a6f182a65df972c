"""A head that predicts the secrets from the policy's features, and so teaches them to deduce."""

import torch
from torch import Tensor, nn

from intrigue_agents.ppo.addition import Addition
from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.network import Network, Output
from intrigue_agents.ppo.secrets import ABSENT, Secrets

_ROWS = 256
"""Of each minibatch, about this many train the head, which is as costly as a hidden layer."""


class Belief(Addition):
    def __init__(self, weight: float, network: Network, secrets: Secrets) -> None:
        self._weight, self._secrets = weight, secrets
        self._sizes = [s.classes * n for s, n in zip(secrets.layout, secrets.places, strict=True)]
        self._head = network.belief = nn.Linear(network.width, sum(self._sizes))

    def losses(self, minibatch: Decisions, output: Output) -> dict[str, tuple[float, Tensor]]:
        """Each secret counts the same, however many places it has."""
        secrets, rows = self._secrets, slice(None, None, max(len(minibatch) // _ROWS, 1))
        logits = self._head(output.features[rows])
        truth = torch.as_tensor(minibatch.notes["secrets"][rows], device=logits.device).long()
        terms = {}
        for secret, guesses, classes in zip(
            secrets.layout,
            torch.split(logits, self._sizes, dim=1),
            torch.split(truth, secrets.places, dim=1),
            strict=True,
        ):
            guesses = guesses.reshape(len(classes), secret.classes, -1)
            loss = nn.functional.cross_entropy(
                guesses, classes, ignore_index=ABSENT, reduction="sum"
            )
            loss = loss / (classes != ABSENT).sum().clamp(min=1)
            terms[f"belief_loss/{secret.name}"] = (self._weight / len(secrets.layout), loss)
        return terms
