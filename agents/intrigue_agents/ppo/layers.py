"""A network's first and last layers. On a CPU they skip zero inputs and illegal actions."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from intrigue_agents.ppo.kernels.sparse import Sparse


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().contiguous().numpy()


def _indices(array: np.ndarray, device: torch.device) -> Tensor:
    return torch.as_tensor(array.astype(np.int64, copy=False), device=device)


class _SparseInput(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Sparse, weight: Tensor, bias: Tensor) -> Tensor:
        ctx.inputs, ctx.size = inputs, len(weight)
        return torch.from_numpy(inputs.times(_array(weight), _array(bias)))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor, Tensor]:
        of_weight = ctx.inputs.transposed_times(_array(gradient), ctx.size)
        return None, torch.from_numpy(of_weight), gradient.sum(0)


class _SparseOutput(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, legal: Sparse, features: Tensor, weight: Tensor) -> Tensor:
        ctx.legal = legal
        ctx.save_for_backward(features, weight)
        return torch.from_numpy(legal.entries_of(_array(features), _array(weight)))

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor, Tensor]:
        features, weight = map(_array, ctx.saved_tensors)
        spread = ctx.legal.holding(_array(gradient))
        of_features = spread.times(weight, np.zeros(weight.shape[1], np.float32))
        of_weight = spread.transposed_times(features, len(weight))
        return None, torch.from_numpy(of_features), torch.from_numpy(of_weight)


class ObservationLayer(nn.Module):
    """A linear layer over sparse observations. Its weight has a row for each input."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(size, width) * (2 / size) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(self, observation: Sparse) -> Tensor:
        if self.weight.is_cpu:
            return _SparseInput.apply(observation, self.weight, self.bias)  # type: ignore[no-untyped-call]
        return self.densely(observation)

    def densely(self, observation: Sparse) -> Tensor:
        inputs = dense(observation, len(self.weight), self.weight.device)
        return torch.addmm(self.bias, inputs, self.weight)


class PolicyLayer(nn.Module):
    """The log probability of each legal action: one flat list, in the order of `legal`."""

    def __init__(self, width: int, actions: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(actions, width) * 0.01 / width**0.5)
        self.bias = nn.Parameter(torch.zeros(actions))

    def forward(self, features: Tensor, legal: Sparse) -> Tensor:
        rows = _indices(legal.rows(), features.device)
        actions = _indices(legal.columns, features.device)
        if self.weight.is_cpu:
            logits = _SparseOutput.apply(legal, features, self.weight)  # type: ignore[no-untyped-call]
        else:
            logits = (features @ self.weight.T)[rows, actions]
        logits = logits + self.bias.index_select(0, actions)
        zeros = logits.new_zeros(len(legal))
        highest = zeros.scatter_reduce(0, rows, logits.detach(), "amax", include_self=False)
        logits = logits - highest.index_select(0, rows)
        return logits - zeros.index_add(0, rows, logits.exp()).log().index_select(0, rows)


def dense(rows: Sparse, width: int, device: torch.device) -> Tensor:
    """Spread out on the device, so that only the entries travel there."""
    result = torch.zeros(len(rows), width, device=device)
    where = _indices(rows.rows(), device), _indices(rows.columns, device)
    result[where] = torch.as_tensor(rows.values, device=device)
    return result
