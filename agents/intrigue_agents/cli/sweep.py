"""`intrigue sweep`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from intrigue_agents.cli._shared import Json, Ray, Workers, print_json, print_table, working_on


def command(
    config: Annotated[Path, typer.Argument(help="A TOML config file with a table [sweep].")],
    out: Annotated[
        Path | None, typer.Option(help="The sweep's folder; a new one in runs/ by default.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the runs in --out.")] = False,
    workers: Workers = 1,
    ray: Ray = None,
    as_json: Json = False,
) -> None:
    """Train a run for every combination of seeds and settings."""
    from intrigue_agents.training.curve import in_words
    from intrigue_agents.training.sweeps import sweep

    with working_on(workers, ray) as executor:
        rows = sweep(config, out, resume=resume, workers=executor)
    if as_json:
        print_json(rows)
    else:
        told = [(row["folder"], row.get("error") or in_words(row)) for row in rows]
        print_table(["run", "result"], told)
    if failed := sum("error" in row for row in rows):
        print(f"{failed} of {len(rows)} runs failed; --resume tries them again.", file=sys.stderr)
        raise typer.Exit(1)
