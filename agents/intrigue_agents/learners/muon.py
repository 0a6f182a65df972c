"""Muon (Jordan et al., 2024): a matrix takes a step of the same length in every direction.

An observation's inputs go together, so that a few directions take up most of Adam's step, and the
rest are hardly learned. Torch's own Muon is in too few of its versions, and needs bfloat16.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

_LIKE_ADAM = 0.2
"""The root mean square of Adam's step at the rate 1, so that one rate suits both."""
_QUINTIC, _ROUNDS = (3.4445, -4.775, 2.0315), 5


def orthogonal(matrix: Tensor) -> Tensor:
    """The same singular vectors, with singular values near 1, by Newton-Schulz iteration."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    (a, b, c), matrix = _QUINTIC, matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        square = matrix @ matrix.T
        polynomial = torch.addmm(square, square, square, beta=b, alpha=c)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=a)
    return matrix


class Muon(torch.optim.Adam):
    """Parameters that are not matrices are left to Adam."""

    def __init__(self, parameters: Sequence[Tensor], bfloat16: bool, **adam: Any) -> None:
        super().__init__(parameters, **adam)
        self._dtype = torch.bfloat16 if bfloat16 else torch.float32

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        momentum = group["betas"][0]
        for weight in group["params"]:
            if weight.ndim != 2 or weight.grad is None:
                continue
            if not (state := self.state[weight]):  # Adam loads no state without a step
                state.update(step=torch.zeros(()), exp_avg=torch.zeros_like(weight))
            ahead = weight.grad.lerp(state["exp_avg"].lerp_(weight.grad, 1 - momentum), momentum)
            length = group["lr"] * _LIKE_ADAM * max(weight.shape) ** 0.5
            weight.sub_(orthogonal(ahead.to(self._dtype)), alpha=length)
            weight.grad = None
        super().step()
