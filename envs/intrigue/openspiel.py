"""Small games and scenarios as OpenSpiel games. Importing this registers the built-in ones."""

from intrigue.adapters.openspiel import load, register

__all__ = ["load", "register"]

for _spec in (
    "kuhn_v0",
    "kuhn_v0:players=3",
    "leduc_v0",
    "redacted_v0:scenario=duel",
    "redacted_v0:scenario=mole",
    "spion_v0:scenario=duel",
    "illuminati_v0:scenario=duel",
):
    register(_spec)
