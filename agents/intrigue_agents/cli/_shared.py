"""Arguments and output that several commands have in common."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

AGENT_HELP = "random, scripted, pretrained, ismcts, a run's folder, a checkpoint or my_module:name"

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="A game, or a spec such as kuhn_v0:players=3.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def print_json(content: Any) -> None:
    print(json.dumps(content, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Plain columns that are never cut short: the first to the left, the others to the right."""
    lines = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *rest in lines:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
        print("  ".join([first.ljust(widths[0]), *cells]).rstrip())
