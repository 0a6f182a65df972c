"""Measure what knowing the teams, listening and lying are worth in redacted_v1.

`scripted` and `pretrained` play those agents, the second also beside a stranger that it trains.
`self-play` trains a network for each mission, and `boards` one on each candidate. Each rewrites its
table in docs/hidden-roles.md. Runs that are already in --out go on, or are only measured if they
have finished.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import intrigue
import intrigue_agents
from intrigue import Game
from intrigue_agents import deaf
from scripts._update_docs import record, table
from scripts.figures import guile
from scripts.figures.roles import (
    SelfPlay,
    edge,
    first_side,
    length,
    loss_when_deaf,
    mean,
    self_play,
    told_side,
    wins,
)

CONFIGS = Path(__file__).parent.parent / "configs"
MISSIONS = ("classic", "two-man-rule")
BOARDS = {
    "embassy": {"board": "embassy"},
    "residence": {"board": "residence"},
    **{path.stem: {"board": path} for path in sorted((CONFIGS / "boards").glob("*.toml"))},
}
SETTINGS = {"overlap": False, "side_shaping": 1.0}
WITH_TALK = {"discount": 0.93}
TRUSTING, LIAR = "scripted:trust=1,lie=0", "scripted:trust=1,lie=1"


def scripted(mission: str, games: int) -> Iterator[tuple[str, str]]:
    old, new = (intrigue.load(f"redacted_v{version}", mission=mission) for version in (0, 1))
    for name, agent in (("it", "scripted"), ("deaf, it", deaf("scripted"))):
        figure = wins(old, agent, "scripted:version=1", games)
        yield f"{name} wins against version 1, in `redacted_v0`", figure.shown(".1%")
    played = self_play(intrigue.load(new, told=0.5), "scripted", 2 * games)
    yield "return of a told side against an untold one", told_side(played).shown("+.2f")
    figure = edge(new, TRUSTING, deaf(TRUSTING), games)
    yield "a trusting side against a deaf one, all honest", figure.shown("+.2f")
    figure = edge(new, LIAR, TRUSTING, games, partner=TRUSTING)
    yield "a side with one liar against a trusting, honest one", figure.shown("+.2f")
    yield "decisions in a game, talk aside", length(new, "scripted", games // 16).shown(".0f")


def trained(game: Game, folder: Path, decisions: int, **settings: Any) -> Path:
    intrigue_agents.train(
        game, decisions=decisions, out=folder, resume=True, settings=SETTINGS | settings
    )
    return folder


def course(game: Game, run: Path, played: SelfPlay) -> Iterator[tuple[str, str]]:
    yield "games that finish", mean(played.finished, (0, 1)).shown(".1%")
    yield "the first player's side wins", first_side(played).shown(".1%")
    yield "decisions in a game, talk aside", length(game, run, len(played.told) // 8).shown(".0f")


def at_told(game: Game, run: Path, games: int) -> Iterator[tuple[str, str]]:
    played = self_play(game, run, 2 * games)
    yield "return of a told side", told_side(played).shown("+.2f")
    yield from course(game, run, played)


def on_board(given: argparse.Namespace, name: str, **options: Any) -> dict[str, str]:
    game = intrigue.load("redacted_v1", told=0.5, talk=False, **options)
    run = trained(game, Path(given.out, name), given.decisions or 6_000_000)
    return dict(at_told(game, run, given.games))


def learned(given: argparse.Namespace, mission: str) -> Iterator[tuple[str, str]]:
    """One network, with half of its tables at each option."""
    told = intrigue.load("redacted_v1", mission=mission, told=0.5)
    honest = intrigue.load("redacted_v1", mission=mission, honest=0.8)
    folder, other = Path(given.out, mission), f"mission={mission},told=0,honest=0.8"
    run = trained(told, folder, given.decisions or 30_000_000, variants=[other], **WITH_TALK)
    for name, figure in at_told(told, run, given.games):
        yield f"`told=0.5`: {name}", figure
    yield (
        "`honest=0.8`: loss of a deaf side",
        loss_when_deaf(honest, run, given.games).shown("+.2f"),
    )
    for name, figure in course(honest, run, self_play(honest, run, given.games)):
        yield f"`honest=0.8`: {name}", figure


def stranger(given: argparse.Namespace) -> Path:
    """The first two stages of `pretrained`, cut short, with another seed.

    So short a run with no warm start attacks its partner every time, whatever either says.
    """
    start: dict[str, Path] = {}
    for stage, decisions in (("01-warm-start", 5_000_000), ("02-self-play", 10_000_000)):
        config = CONFIGS / "pretrained" / "redacted" / f"{stage}.toml"
        folder, budget = Path(given.out, "stranger", stage), given.decisions or decisions
        intrigue_agents.train(
            config, decisions=budget, seed=1, out=folder, resume=True, settings=start
        )
        start = {"init": folder}
    return folder


def by_mission(columns: list[dict[str, str]]) -> str:
    rows = [[name, *(column.get(name, "never arose") for column in columns)] for name in columns[0]]
    return table(["measure", *(f"`{mission}`" for mission in MISSIONS)], rows)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/hidden-roles", description=__doc__)
    parser.add_argument("part", choices=("scripted", "self-play", "boards", "pretrained"))
    parser.add_argument("--agent", default="pretrained", help="for the part `pretrained`")
    parser.add_argument("--stranger", help="a network to sit beside it; by default one is trained")
    parser.add_argument("--games", type=int, default=8000, help="for one figure")
    parser.add_argument("--decisions", type=int, help="for one network, if not as in the docs")
    parser.add_argument("--out", default="runs/hidden-roles", help="the networks' folder")
    parser.add_argument("--print", action="store_true", help="leave the docs as they are")
    given = parser.parse_args()
    if given.games < 100:
        parser.error("--games must be at least 100")
    try:
        if given.part == "scripted":
            text = by_mission([dict(scripted(mission, given.games)) for mission in MISSIONS])
        elif given.part == "self-play":
            text = by_mission([dict(learned(given, mission)) for mission in MISSIONS])
        elif given.part == "pretrained":
            agents = given.agent, given.stranger or stranger(given)
            text = by_mission([dict(guile.of(m, *agents, given.games)) for m in MISSIONS])
        else:
            rows = {name: on_board(given, name, **options) for name, options in BOARDS.items()}
            cells = [[f"`{name}`", *row.values()] for name, row in rows.items()]
            text = table(["board", *rows["embassy"]], cells)
    except intrigue.IntrigueError as error:
        parser.exit(2, f"Error: {error}\n")
    print(text) if given.print else record("hidden-roles.md", given.part, text)


if __name__ == "__main__":
    main()
