"""How strong the second networks are, how they behave, and what an exploiter gains."""

from pathlib import Path
from typing import Any

import numpy as np

import intrigue
import intrigue_agents
from intrigue.measures.intervals import ratio
from scripts._update_docs import table
from scripts.figures import guile
from scripts.figures.roles import Figure, loss_when_deaf
from scripts.figures.shared import FIRST_NETWORK, HELD_OUT, SCRIPTED, edge, exploited, match
from scripts.figures.watching import watched

_NETWORK, _NEW_SCRIPTED = "pretrained:version=2", "scripted:version=2"
VERSIONS = {
    "redacted": ("redacted_v1", "redacted_v0"),
    "spion": ("spion_v0",),
    "illuminati": ("illuminati_v1", "illuminati_v0"),
}
"""Each game's, the newest first."""
_GAMES = {"redacted": (6000, 1200), "spion": (20_000, 6000), "illuminati": (6000, 1000)}
"""Of the default variant, and of any other."""
_EXPLOITER = {"decisions": 30_000_000, "games": 8000}
_STUDIED = {
    "spion_v0": {"gives_away": ".3f", "feints_naming": ".0%"},
    "illuminati_v1:honest=0.8": {
        "gangs_up": "+.0%",
        "helps": ".0%",
        "interferes_against_leader": ".0%",
        "stops_wins": ".0%",
    },
}


def strength(game: str) -> str:
    rows = []
    for name in VERSIONS[game]:
        for spec in intrigue.variants(name):
            cells = []
            for other in (FIRST_NETWORK, _NEW_SCRIPTED):
                result = match(spec, _NETWORK, other, _GAMES[game][spec != name])
                cells += [f"{result.win_rate:.1%} ({result.baseline_win_rate:.0%})", edge(result)]
            rows.append([f"`{spec}`", *cells])
    heading = [f"wins against `{FIRST_NETWORK}`", "edge", f"against `{_NEW_SCRIPTED}`", "edge"]
    return table(["variant", *heading], rows)


def _arrests_again(agent: str, games: int) -> Figure:
    """Of Interpol's arrests, the share that are of a spy whom it has arrested before."""
    game = intrigue.load("redacted_v0", mission="interpol")
    arrest = game.action_names.index("arrest")
    arrests = np.zeros((games, game.num_players))
    for look in watched(game, agent, games):
        rows = look.action == arrest
        arrests[look.game[rows]] += game.pieces(look.batch.observation)["facing"][
            rows, : game.num_players
        ]
    return Figure(*ratio((arrests - 1).clip(0).sum(axis=1), arrests.sum(axis=1), (0, 1)))


def partners() -> str:
    game, columns = intrigue.load("redacted_v0"), []
    for agent in (FIRST_NETWORK, _NETWORK):
        column = {}
        for other in (SCRIPTED, _NEW_SCRIPTED):
            result = match(game.spec, agent, other, 4000, partner=other)
            column[f"edge beside a `{other}` partner, against two more"] = edge(result)
        for name, others in (("its own copies", agent), (f"`{SCRIPTED}` players", SCRIPTED)):
            named = guile.names_partner(game, others, agent, 2000)
            column[f"names its partner, among {name}"] = named.shown(".1%")
        again = _arrests_again(agent, 1000)
        columns.append(column | {"arrests that are of a spy it has cleared": again.shown(".1%")})
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return table(["in `redacted_v0`", "version 1", "version 2"], rows)


def conduct() -> str:
    """Some measures of behaviour, from a tournament between the two versions."""
    rows, agents = [], {"first": FIRST_NETWORK, "second": _NETWORK}
    for spec, forms in _STUDIED.items():
        found = intrigue_agents.tournament(spec, agents, 600, HELD_OUT, behaviour=600).behaviour
        for name, form in forms.items():
            each = (found[name]["by_agent"][agent] for agent in agents)
            cells = (Figure(f["value"], f["interval"]).shown(form) if f else "never" for f in each)
            rows.append([f"`{spec}`", f"`{name}`", *cells])
    game = intrigue.load("illuminati_v1", honest=0.8)
    loss = loss_when_deaf(game, _NETWORK, 12_000).shown("+.3f")
    rows.append([f"`{game.spec}`", "loss of a deaf seat", "it hears nothing", loss])
    return table(["game", "measure", "version 1", "version 2"], rows)


def exploiters(out: Path) -> str:
    """Version 1 is exploited in the game that it learned, and version 2 in the newest."""

    def row(spec: str, agent: str, folder: str, **more: Any) -> list[str]:
        found = exploited(spec, agent, out / "exploiters" / folder, **_EXPLOITER, **more)
        return [f"`{spec}`", f"`{agent}`", Figure(*found).shown("+.3f")]

    rows = [
        row(spec, agent, f"{spec}-{agent[-1]}")
        for versions in VERSIONS.values()
        for spec, agent in ((versions[0], _NETWORK), (versions[-1], FIRST_NETWORK))
    ]
    rows.insert(1, row("redacted_v1", f"deaf:{_NETWORK}", "deaf", settings={"init": _NETWORK}))
    return table(["game", "network", "the exploiter's gain"], rows)
