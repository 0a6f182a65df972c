"""Following one seat's own decisions through a rollout.

`following[i]` is the row of the same seat's next decision in the same game, which is a later row.
"""

import numpy as np

from intrigue.engine.jit.kernels import kernel

ENDED = -1
"""The game ended before the seat moved again."""
OPEN = -2
"""The rollout ended first. The decision lends its value to those before it, and waits."""


@kernel
def advantages(
    following: np.ndarray, rewards: np.ndarray, values: np.ndarray, discount: float, trace: float
) -> np.ndarray:
    """Generalized advantage estimates (Schulman et al., 2016). `trace` is their lambda."""
    result = np.zeros(len(values), np.float32)
    for i in range(len(values) - 1, -1, -1):
        later = following[i]
        if later == ENDED:
            result[i] = rewards[i] - values[i]
        elif later != OPEN:
            ahead = values[later] + trace * result[later]
            result[i] = rewards[i] + discount * ahead - values[i]
    return result
