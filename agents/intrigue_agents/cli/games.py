"""`intrigue games`"""

from typing import Annotated

import typer

import intrigue
from intrigue_agents.cli._shared import Json, print_json, print_table


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="List only this game's variants.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the standard variants with their sizes."""
    rows = [
        {
            "spec": game.spec,
            "players": game.num_players,
            "observation_size": game.observation_size,
            "actions": len(game.action_names),
        }
        for game in map(intrigue.load, intrigue.variants(name))
    ]
    if as_json:
        print_json(rows)
    else:
        print_table(["spec", "players", "observation", "actions"], [[*r.values()] for r in rows])
