"""What each seat was dealt that bears on its chances, in a word."""

import numpy as np

from intrigue import VectorEnv


def roles_at(tables: VectorEnv) -> np.ndarray:
    """(n, players) names, which are empty in a game where seats differ only by their place."""
    return np.full((tables.num_envs, tables.game.num_players), "")
