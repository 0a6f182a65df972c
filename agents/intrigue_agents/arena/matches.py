"""`play` and `match`."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

import intrigue
from intrigue import Game, IntrigueError
from intrigue.engine.game import checked_seed
from intrigue.engine.options import whole_number
from intrigue_agents.arena.intervals import mean_by_deal
from intrigue_agents.arena.seeds import derived
from intrigue_agents.batch import Batch
from intrigue_agents.loading import label, load


def _run(game, agents, seating, seeds, seed):
    rng = np.random.default_rng(derived(seed, "ids"))
    returns, truncated = np.zeros(seating.shape), np.zeros(len(seeds), bool)
    sides = np.zeros(seating.shape, int)
    for part in np.array_split(rng.permutation(len(seeds)), len(seeds) // 1024 + 1):
        history = any(agent.needs_history for agent in agents)
        tables = intrigue.vector(game, len(part), 0, history=history, restart=False)
        turn = tables.reset(seeds[part])
        sides[part] = tables.sides()
        ids = rng.integers(2**62, size=(len(part), game.num_players))
        first, actions = np.ones(ids.shape, bool), np.zeros(len(part), int)
        while True:
            returns[part] += turn.rewards
            truncated[part] |= turn.truncated
            live = np.flatnonzero(turn.player >= 0)
            if not len(live):
                break
            movers = seating[part[live], turn.player[live]]
            for number, agent in enumerate(agents):
                if len(which := live[movers == number]):
                    at = which, turn.player[which]
                    actions[which] = agent.act(
                        Batch.of_tables(tables, turn, which, ids[at], first[at])
                    )
                    first[at] = False
            turn = tables.step(actions)
    return returns, truncated, sides


def play(game: str | Game, agents_by_seat: Sequence[Any], seeds: Sequence[int]) -> np.ndarray:
    """Play `new_state(seed)` for each seed. The result has one row for each game and seat."""
    game = intrigue.load(game)
    players = game.num_players
    if len(agents_by_seat) != players:
        raise IntrigueError(f"{game.spec} needs an agent for each of its {players} seats.")
    agents = [load(name, game, derived(0, "agent", i)) for i, name in enumerate(agents_by_seat)]
    seating = np.tile(np.arange(players), (len(seeds), 1))
    returns, truncated, sides = _run(game, agents, seating, np.array(seeds), 0)
    return np.rec.fromarrays(
        [
            np.repeat(seeds, players),
            seating.ravel(),
            sides.ravel(),
            returns.ravel(),
            np.repeat(truncated, players),
        ],
        names=["seed", "seat", "side", "return", "truncated"],
    )


@dataclasses.dataclass(frozen=True)
class MatchResult:
    game: str
    a: str
    b: str
    games: int
    deals: int
    win_rate: float
    baseline_win_rate: float
    edge: float
    edge_interval: tuple[float, float]
    by_side: dict[str, dict[str, float]]
    unfinished: float
    statistics: dict[str, dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


def match(game: str | Game, a: Any, b: Any, games: int = 2000, seed: int = 0) -> MatchResult:
    """How much better `a` is than `b`."""
    game, seed = intrigue.load(game), checked_seed(seed)
    whole_number("games", games, 1, 10_000_000)
    agents = [load(name, game, derived(seed, "agent", i)) for i, name in enumerate((a, b))]
    seeds, seating, own, deal = [], [], [], 0
    while len(own) < games:
        dealt = derived(seed, "deal", deal)
        sides, alone = np.array(game.new_state(dealt).sides()), len(seeds)
        seating.append(np.ones(game.num_players, int))
        for side in np.unique(sides):
            own.append((len(seating), alone, np.argmax(sides == side), side, deal))
            seating.append((sides != side).astype(int))
        seeds += [dealt] * (len(seating) - alone)
        deal += 1
    returns, truncated, _ = _run(game, agents, np.array(seating), np.array(seeds), seed)
    row, base, seat, side, deals = np.array(own).T
    mine, theirs = returns[row, seat], returns[base, seat]
    edge, interval = mean_by_deal(mine - theirs, deals)
    by_side = {
        str(s): {
            "games": int((side == s).sum()),
            "win_rate": float((mine[side == s] > 0).mean()),
            "baseline_win_rate": float((theirs[side == s] > 0).mean()),
            "edge": float((mine - theirs)[side == s].mean()),
        }
        for s in np.unique(side)
    }
    statistics = {
        k: dict(getattr(agent, "statistics", {})) for k, agent in zip("ab", agents, strict=True)
    }
    return MatchResult(
        game.spec,
        label(a),
        label(b),
        len(own),
        deal,
        float((mine > 0).mean()),
        float((theirs > 0).mean()),
        edge,
        interval,
        by_side,
        float(truncated[row].mean()),
        statistics,
    )
