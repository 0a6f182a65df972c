"""Results with one row for each game and seat, as an array and as CSV."""

import csv
from pathlib import Path

import numpy as np

from intrigue.engine.files import replacing
from intrigue_agents.arena.played import Ending, Played
from intrigue_agents.arena.schedule import Schedule

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def rows_of(schedule: Schedule, played: Played) -> np.ndarray:
    """A structured array. A pending game's returns are NaN."""
    fixtures, players = schedule.fixtures, schedule.game.num_players
    pending = played.endings[:, None] == Ending.PENDING
    columns = {
        "game": np.repeat(played.games, players),
        "deal": np.repeat([each.deal.number for each in fixtures], players),
        "seed": np.repeat([each.deal.seed for each in fixtures], players),
        "seat": np.tile(np.arange(players), len(fixtures)),
        "side": np.array([each.deal.sides for each in fixtures]),
        "role": np.array([each.deal.roles for each in fixtures], str),
        "agent": np.array([[player.name for player in each.seating] for each in fixtures], str),
        "return": np.where(pending, np.nan, played.returns),
        "ending": np.repeat(np.array([e.name.lower() for e in Ending])[played.endings], players),
        "decisions": played.decisions,
        "illegal": played.illegal,
        "forfeited": played.forfeited,
    }
    rows = np.empty(played.returns.size, [(name, each.dtype) for name, each in columns.items()])
    for name, column in columns.items():
        rows[name] = column.ravel()
    return rows


def write_csv(rows: np.ndarray, path: Path) -> None:
    with (
        replacing(path) as temporary,
        temporary.open("w", newline="", encoding="utf-8", errors="replace") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(rows.dtype.names or ())
        writer.writerows([_cell(value) for value in row] for row in rows.tolist())


def _cell(value: object) -> object:
    """A value as a spreadsheet should see it: names stay text, even if they look like formulas."""
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    if isinstance(value, float) and np.isnan(value):
        return ""
    return int(value) if isinstance(value, bool) else value
