"""`intrigue match`"""

from typing import Annotated

import typer

from intrigue_agents.cli._shared import AGENT_HELP, GameArgument, Json, Seed, print_json


def command(
    game: GameArgument,
    a: Annotated[str, typer.Argument(metavar="A", help=f"The agent to measure: {AGENT_HELP}.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The agent in the other seats.")],
    games: Annotated[int, typer.Option(help="A's games, rounded up to whole deals.")] = 2000,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Measure how much better A is than B."""
    from intrigue_agents.arena.matches import match

    result = match(game, a, b, games=games, seed=seed)
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)
