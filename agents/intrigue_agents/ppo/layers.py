"""A network's first and last layers. On a CPU they skip zero inputs and illegal actions."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from intrigue_agents.ppo.kernels.sparse import Sparse

_ROWS = 64


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().contiguous().numpy()


def indices(array: np.ndarray, device: torch.device) -> Tensor:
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


def sparse_linear(inputs: Sparse, weight: Tensor, bias: Tensor) -> Tensor:
    """`inputs @ weight + bias`, on a CPU."""
    return _SparseInput.apply(inputs, weight, bias)  # type: ignore[no-untyped-call]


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


class _SparseLogSoftmax(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, legal: Sparse, logits: Tensor) -> Tensor:
        result = torch.from_numpy(legal.holding(_array(logits)).log_softmax())
        ctx.starts = legal.starts
        ctx.save_for_backward(result)
        return result

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[None, Tensor]:
        totals = np.add.reduceat(_array(gradient), ctx.starts[:-1]).repeat(np.diff(ctx.starts))
        return None, gradient - ctx.saved_tensors[0].exp() * torch.from_numpy(totals)


def spare_rows(rows: int) -> int:
    """In bfloat16 a CPU compiles a product for each new shape, so rows are padded to a few."""
    return -rows % _ROWS if torch.is_autocast_enabled("cpu") else 0


class PaddedLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        spare = spare_rows(len(input))
        if not spare:
            return super().forward(input)
        return super().forward(nn.functional.pad(input, (0, 0, 0, spare)))[:-spare]


class ObservationLayer(nn.Module):
    """A linear layer over sparse observations. Its weight has a row for each input."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(size, width) * (2 / size) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(width))

    def forward(self, observation: Sparse) -> Tensor:
        if self.weight.is_cpu:
            return sparse_linear(observation, self.weight, self.bias)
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

    def forward(self, features: Tensor, legal: Sparse, added: Tensor | None = None) -> Tensor:
        """`added` has a further logit for each legal action."""
        if not self.weight.is_cpu:
            return self.densely(features, legal, added)
        logits = _SparseOutput.apply(legal, features, self.weight)  # type: ignore[no-untyped-call]
        logits = logits + self.bias.index_select(0, indices(legal.columns, features.device))
        return _SparseLogSoftmax.apply(legal, logits if added is None else logits + added)  # type: ignore[no-untyped-call]

    def densely(self, features: Tensor, legal: Sparse, added: Tensor | None = None) -> Tensor:
        where = indices(legal.rows(), features.device), indices(legal.columns, features.device)
        every = torch.addmm(self.bias, features, self.weight.T)
        logits = every[where] if added is None else every[where] + added
        return torch.full_like(every, -torch.inf).index_put(where, logits).log_softmax(1)[where]


def dense(rows: Sparse, width: int, device: torch.device) -> Tensor:
    """Spread out on the device, so that only the entries travel there."""
    result = torch.zeros(len(rows), width, device=device)
    where = indices(rows.rows(), device), indices(rows.columns, device)
    result[where] = torch.as_tensor(rows.values, device=device)
    return result
