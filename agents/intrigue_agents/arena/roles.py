"""What each seat was dealt that bears on its chances, in a word."""

import numpy as np

from intrigue import VectorEnv


def roles_at(tables: VectorEnv) -> np.ndarray:
    """(n, players) names, which are empty in a game where seats differ only by their place."""
    game, sides = tables.game, tables.sides()
    if game.name == "redacted_v0" and game.options["mission"] == "pact":
        return np.where((sides[:, :, None] == sides[:, None]).sum(axis=2) > 1, "ally", "loner")
    if game.name == "redacted_v0":
        teams = [name.removeprefix("wanted-") for name in game._edition.axes["loyalties"]]
        return np.array([*teams, ""])[tables.secrets()["role"]]  # -1 is no loyalty
    if game.name == "illuminati_v0":
        records = np.frombuffer(tables._tables, game._table_dtype)
        cards = records["public"]["camps"]["illuminati"][:, : game.num_players]
        return np.array(game._edition.axes["titles"])[cards]
    return np.full(sides.shape, "")
