"""`intrigue match`"""

from pathlib import Path
from typing import Annotated

import typer

from intrigue_agents.cli import _arena
from intrigue_agents.cli._shared import (
    AGENT_HELP,
    GameArgument,
    Json,
    Ray,
    Seed,
    Workers,
    working_on,
)


def command(
    game: GameArgument,
    a: Annotated[str, typer.Argument(metavar="A", help=f"The agent to measure: {AGENT_HELP}.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The agent in the other seats.")],
    games: Annotated[int, typer.Option(help="A's games, rounded up to whole deals.")] = 2000,
    partner: Annotated[
        str | None, typer.Option(metavar="P", help="An agent for the other seats of A's side.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every game's result here.")
    ] = None,
    resume: _arena.Resume = False,
    replays: _arena.Replays = False,
    dataset: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every decision to a .parquet file.")
    ] = None,
    on_illegal: _arena.OnIllegal = "raise",
    timeout: _arena.Timeout = None,
    workers: Workers = 1,
    ray: Ray = None,
    chunk: _arena.ChunkSize = None,
    max_decisions: _arena.MaxDecisions = None,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Measure how much better A is than B."""
    from intrigue_agents.arena.matches import match

    with working_on(workers, ray) as executor:
        result = match(
            game,
            a,
            b,
            games,
            seed,
            partner=partner,
            out=out,
            resume=resume,
            replays=replays,
            dataset=dataset,
            on_illegal=on_illegal,
            timeout=timeout,
            workers=executor,
            chunk=chunk,
            max_decisions=max_decisions,
        )
    _arena.print_result(result, as_json, out, "games.csv")
