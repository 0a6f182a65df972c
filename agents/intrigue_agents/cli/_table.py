"""The options that `play` and `replay` have in common."""

from typing import Annotated

import typer

Host = Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 lets others join.")]
Port = Annotated[int | None, typer.Option(help="By default 8765, or any free port.")]
AllowHost = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Another name that links may use.")
]
Browser = Annotated[bool, typer.Option(help="Open the page in your browser.")]
