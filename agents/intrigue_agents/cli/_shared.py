"""Arguments and output that several commands have in common."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

from intrigue_agents.arena.summary import columns

AGENT_HELP = "random, scripted, pretrained, ismcts, a run's folder, a checkpoint or my_module:name"

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A game, or a spec such as kuhn_v0:players=3.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def print_json(content: Any) -> None:
    print(json.dumps(content, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(columns(header, rows))
