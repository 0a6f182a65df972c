"""`Network`: one policy and critic for all seats."""

import contextlib
import copy
import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from intrigue import Game
from intrigue_agents.ppo.custom import CustomTorso
from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.kernels.sparse import Sparse
from intrigue_agents.ppo.layers import ObservationLayer, PolicyLayer, spare_rows
from intrigue_agents.ppo.pointer import Pointer
from intrigue_agents.ppo.recurrent import Recurrence
from intrigue_agents.ppo.settings import PPOSettings


class Output(NamedTuple):
    log_probabilities: Tensor
    """Of every row's legal actions, in one flat list."""
    values: Tensor
    features: Tensor
    memory: Tensor | None

    def of(self, decisions: Decisions, note: str) -> Tensor:
        """The log probability of one action a row, given by its place among the legal ones."""
        entries = decisions.legal.starts[:-1] + decisions.notes[note]
        device = self.values.device
        return self.log_probabilities.index_select(0, torch.as_tensor(entries, device=device))


class Torso(nn.Module):
    def __init__(self, size: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.width = widths[-1]
        later = [nn.Linear(*pair) for pair in itertools.pairwise(widths)]
        for layer in later:
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
            nn.init.zeros_(layer.bias)
        self.layers = nn.ModuleList([ObservationLayer(size, widths[0]), *later])

    def forward(self, observation: Sparse) -> Tensor:
        starts = np.pad(observation.starts, (0, spare_rows(len(observation))), "edge")
        signal = Sparse(starts, observation.columns, observation.values)
        for layer in self.layers:
            signal = layer(signal).relu_()
        assert isinstance(signal, Tensor)
        return signal[: len(observation)]


class Network(nn.Module):
    def __init__(self, game: Game, settings: PPOSettings, bfloat16: bool = False) -> None:
        super().__init__()
        self._in_bfloat16 = bfloat16
        self.torso: Torso | CustomTorso = (
            CustomTorso(settings.network, game)
            if settings.network
            else Torso(game.observation_size, settings.hidden)
        )
        self.recurrence = Recurrence(self.torso.width, settings.memory) if settings.memory else None
        self.width = self.torso.width + settings.memory
        self.policy = PolicyLayer(self.width, len(game.action_names))
        self.pointer = Pointer(game, self.width, settings.pointer) if settings.pointer else None
        self.critic: nn.Module | None = Critic(self.width)
        self.belief: nn.Linear | None = None

    def forward(self, decisions: Decisions) -> Output:
        device, memory = self.policy.weight.device, None
        quickly = torch.autocast(device.type, torch.bfloat16) if self._in_bfloat16 else _AS_IT_IS
        with quickly:
            features = self.torso(decisions.observation).float()
        if self.recurrence:
            memory = self.recurrence(features, decisions)
            features = torch.cat([features, memory], dim=1)
        with quickly:
            pointed = self.pointer(features, decisions) if self.pointer else None
        values = self.critic(features, decisions) if self.critic else features.new_zeros(0)
        return Output(self.policy(features, decisions.legal, pointed), values, features, memory)


class Critic(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(width))
        self.bias = nn.Parameter(torch.zeros(1))

    def forward(self, features: Tensor, decisions: Decisions) -> Tensor:
        return features @ self.weight + self.bias


_AS_IT_IS = contextlib.nullcontext()


def frozen_copy(network: Network) -> Network:
    """The policy as it is now. Its critic is left out, since that may need secrets."""
    frozen = copy.deepcopy(network).requires_grad_(False)
    frozen.critic = frozen.belief = None
    return frozen


def weights_of(module: nn.Module) -> dict[str, np.ndarray]:
    return {name: tensor.cpu().numpy() for name, tensor in module.state_dict().items()}


def cooled(weights: Mapping[str, np.ndarray], temperature: float) -> dict[str, np.ndarray]:
    """The weights that have to change for all logits to be divided by `temperature`."""
    changed = {}
    for part in ("weight", "bias"):
        changed[f"policy.{part}"] = weights[f"policy.{part}"] / temperature
        if (name := f"pointer.context.{part}") in weights:
            shift, query = np.split(weights[name], 2)
            changed[name] = np.concatenate([shift, query / temperature])
    return changed


def set_weights(module: nn.Module, arrays: Mapping[str, np.ndarray]) -> None:
    try:
        module.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    except RuntimeError as error:
        raise ValueError("The weights don't fit the network.") from error
