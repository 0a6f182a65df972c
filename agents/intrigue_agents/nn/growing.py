"""A trained network in more or wider hidden layers, where it computes just what it did."""

import itertools
from collections.abc import Mapping

import numpy as np

_READERS = ("policy.weight", "pointer.context.weight", "critic.weight", "belief.weight")
"""The heads' weights whose last axis is the last layer's units."""


def grown(
    trained: Mapping[str, np.ndarray], fresh: Mapping[str, np.ndarray]
) -> dict[str, np.ndarray]:
    """`trained` in the hidden layers of `fresh`, or as it is if they have no room for it.

    A new unit keeps its random inputs, and no old one reads it yet. A new layer comes last, and
    hands the old features on (Chen et al., 2016).
    """
    weights, old, new = dict(trained), _widths(trained), _widths(fresh)
    kept = old + old[-1:] * (len(new) - len(old))
    if (
        len(kept) != len(new)
        or np.greater(kept, new).any()
        or "recurrence.cell.weight_hh" in trained
    ):
        return weights
    for depth, width in enumerate(kept):
        of_weight, of_bias = (f"torso.layers.{depth}.{part}" for part in ("weight", "bias"))
        weight, bias = fresh[of_weight].copy(), fresh[of_bias].copy()
        before = trained.get(of_weight, np.eye(width, dtype=np.float32))
        if depth:
            weight[:width] = _padded(before, new[depth - 1])
        else:  # which has a row for each input
            weight[:, :width] = before
        bias[:width] = trained.get(of_bias, 0)
        weights |= {of_weight: weight, of_bias: bias}
    return weights | {name: _padded(trained[name], new[-1]) for name in _READERS if name in trained}


def _widths(weights: Mapping[str, np.ndarray]) -> list[int]:
    names = (f"torso.layers.{depth}.bias" for depth in itertools.count())
    return [len(weights[name]) for name in itertools.takewhile(weights.__contains__, names)]


def _padded(array: np.ndarray, width: int) -> np.ndarray:
    return np.pad(array, [*[(0, 0)] * (array.ndim - 1), (0, width - array.shape[-1])])
