"""What a game hands to the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from intrigue.engine.files import DataFile
from intrigue.engine.names import Events, Pieces, Verbs
from intrigue.engine.options import Option
from intrigue.engine.records import Record


@dataclass
class Edition:
    """A game with its options settled. The game's `configure` completes it."""

    options: dict[str, Any]
    """Every option's value. `configure` settles those that are still None."""
    files: dict[str, DataFile]
    """The text of each file option, built in or the user's."""
    scenario: dict[str, Any] | None
    """The scenario file's own tables, if there is one."""
    setup: Any
    """The game's set-up record, to fill in. The engine fills the fields of `BaseSetup`."""
    axes: dict[str, Sequence[str]] = field(default_factory=dict)
    """The lists of names that verbs, pieces and events refer to."""
    data: Any = None
    """Whatever else the game's Python functions need, such as the parsed board."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules:
    """A game: its records, its declarations and a handful of functions."""

    name: str
    summary: str
    table: type[Record]
    setup: type[Record]
    verbs: type[Verbs]
    pieces: type[Pieces]
    events: type[Events]
    options: Sequence[Option]
    """The game's own, with `players` and `max_rounds`. The engine adds the other common ones."""
    variants: Sequence[str]
    """The options of each standard variant, as in a spec. An empty string is the default game."""
    scenarios: Path | None = None
    """The folder of the built-in scenarios, each `NAME.toml`."""

    # Rules that get the whole table.
    deal: Callable[..., None]
    """`(table, setup)`: start a game on a zeroed table, and `ask` somebody."""
    apply: Callable[..., None]
    """`(table, setup, verb, which)`: play a legal action, then `ask` somebody or `finish`."""
    payoff: Callable[..., float]
    """`(table, setup, seat)`, once the game is over or truncated."""
    side: Callable[..., int]
    """`(table, setup, seat)`: a number from 0 that is fixed by the deal and shared by partners."""

    # Rules that get one seat's view.
    legal: Callable[..., None]
    """`(public, seat, setup, choices)`: `offer` the mover at least one action."""
    observe: Callable[..., None]
    """`(public, seat, setup, observation)`"""
    progress: Callable[..., float]
    """`(public, seat, setup)`: how near a win the seat looks, from 0 to 1."""
    resample: Callable[..., None]
    """`(table, setup, me)`: fill in `hidden` and the other seats, which are zeroed, with `draw`."""

    # Plain Python.
    configure: Callable[[Edition], None]
    """Check the options and fill in the edition."""
    describe: Callable[[Any, Any, Edition], str]
    """`(public, seat, edition)`: the position in words. The engine adds the latest events."""
    rules_text: Callable[[Edition], str]
    secrets: Callable[[np.ndarray, Edition], Mapping[str, np.ndarray]]
    """Ground truth from a structured array of tables. Each result has a row for each table."""
    check: Callable[[Any, Edition], None]
    """`(table, edition)`: assert what holds in every position, resampled ones too."""
    label: Callable[[Any, Any, Edition, int, int], str | None] | None = None
    """`(public, seat, edition, verb, which)`: an action in words, where its verb's are too few."""
    implied: Callable[[Mapping[str, Any]], Mapping[str, Any]] | None = None
    """From settled options, what `configure` would choose for those whose default is None."""
