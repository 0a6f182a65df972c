import dataclasses
import itertools

import numpy as np
import pytest

from intrigue import IntrigueError
from intrigue_agents import tournament, train
from intrigue_agents.arena.ratings import ELO, Contests, by_entrant, fit, shares_of
from intrigue_agents.arena.standings import rings
from tests.arena import planted


def simulated(rng, lineups, deals, strengths, seats, role=0.0):
    """Each line-up on each deal. One side has the role, and some deals bring their own luck."""
    agents, sides = np.tile(lineups, (deals, 1)), len(seats)
    deal = np.repeat(np.arange(deals), len(lineups))
    has_role = rng.integers(sides, size=deals)[deal, None] == np.arange(sides)
    by_deal = (rng.random(deals) < 0.3)[deal, None]
    luck = np.where(by_deal, rng.gumbel(size=(deals, sides))[deal], rng.gumbel(size=agents.shape))
    winner = np.argmax((np.array(strengths)[agents] + seats + role * has_role) / ELO + luck, axis=1)
    terms = np.dstack([np.tile(np.eye(sides), (len(deal), 1, 1)), has_role])
    return Contests(deal, agents, terms, np.eye(sides)[winner])


@pytest.mark.parametrize("seats", [[0, -60], [0, -60, 40, -100]])
def test_known_ratings_are_recovered(seats):
    rng, strengths = np.random.default_rng(0), [0, 100, 250, 500]
    lineups = [
        np.where(np.arange(len(seats)) == seat, one, rest)
        for one, rest in itertools.permutations(range(4), 2)
        for seat in range(len(seats))
    ]
    best, _ = fit(simulated(rng, lineups, 2000, strengths, seats, 80), np.arange(4), rng, 10)
    assert best[:4] - best[0] == pytest.approx(strengths, abs=15)
    assert best[4:-1] - best[4] == pytest.approx(seats, abs=20)
    assert best[-1] == pytest.approx(80, abs=20)


def test_a_better_seat_is_not_taken_for_strength():
    rng = np.random.default_rng(0)
    contests = simulated(rng, [[0, 1]] * 9 + [[1, 0]], 2000, [0, 0], [300, 0])
    best, _ = fit(contests, np.arange(2), rng, 10)
    assert abs(best[0] - best[1]) < 20


def test_the_order_of_games_changes_nothing():
    rng = np.random.default_rng(0)
    contests = simulated(rng, list(itertools.permutations(range(3), 2)), 30, [0, 90, 200], [0, 50])
    order = rng.permutation(len(contests.deals))
    shuffled = Contests(*(each[order] for each in dataclasses.astuple(contests)))
    fits = [fit(each, np.arange(3), np.random.default_rng(1), 50) for each in (contests, shuffled)]
    np.testing.assert_allclose(np.vstack(fits[0]), np.vstack(fits[1]), atol=1e-3)


@pytest.mark.parametrize(("deals", "repeats"), [(10, 400), (1000, 200)])
def test_equal_agents_cover_zero_95_times_in_100(deals, repeats):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(repeats):
        contests = simulated(rng, [[0, 1], [1, 0]], deals, [0, 0], [50, 0])
        _, draws = fit(contests, np.arange(2), rng, 200)
        low, high = np.quantile(draws[:, 0] - draws[:, 1], [0.025, 0.975])
        covered += low <= 0 <= high
    assert 0.91 <= covered / repeats <= 0.985


def test_an_interval_across_seeds_covers_the_mean_of_their_population():
    rng, entrants, across, within = np.random.default_rng(0), np.array([0, 1, 1, 1]), 0, 0
    lineups = [pair for seed in (1, 2, 3) for pair in ([0, seed], [seed, 0])]
    for _ in range(120):
        contests = simulated(rng, lineups, 200, [0, *rng.normal(0, 100, 3)], [0, 0])
        best, draws = fit(contests, entrants, rng, 100)
        spread = by_entrant(best, np.tile(draws, (10, 1)), entrants, rng)[1]
        across += 0.025 < np.mean(spread[:, 1] > spread[:, 0]) < 0.975
        within += 0.025 < np.mean(draws[:, 1:4].mean(axis=1) > draws[:, 0]) < 0.975
    assert across / 120 > 0.9 > 0.6 > within / 120


def test_an_agent_that_never_loses_gets_a_finite_rating_with_room_for_doubt():
    rng = np.random.default_rng(0)
    contests = simulated(rng, [[0, 1], [1, 0]], 100, [0, 10_000], [0, 0])
    best, draws = fit(contests, np.arange(2), rng)
    low, high = np.quantile(draws[:, 1] - draws[:, 0], [0.025, 0.975])
    assert best[1] - best[0] == pytest.approx(400 * np.log10(201), abs=5)
    assert low == pytest.approx(640, abs=40)  # Jeffreys' interval for 100 of 100
    assert 1500 < high < 3500


def test_shares_are_linear_in_returns():
    returns = np.array([[2, -2, np.nan], [-1, 1, np.nan], [0, 0, np.nan], [1, -0.5, -0.5]])
    expected = [[1, 0, 0], [0.25, 0.75, 0], [0.5, 0.5, 0], [1, 0, 0]]
    np.testing.assert_allclose(shares_of(returns, np.ones(4, bool)), expected)


def test_rings_are_found():
    beats = np.zeros((6, 6), bool)
    beats[[0, 1, 2, 3, 4, 4], [1, 2, 3, 0, 0, 5]] = True
    assert rings(beats) == [[0, 1, 2, 3]]
    assert rings(np.triu(np.ones((4, 4), bool), 1)) == []


def kuhn_player(opens, calls):
    """Bets with the cards in `opens`, and calls a bet with those in `calls`."""

    class Player:
        needs_history = False

        def __init__(self, game):
            self.game = game

        def act(self, batch):
            pieces = self.game.pieces(batch.observation)
            card, facing = pieces["card"].argmax(axis=1), pieces["bets"].any(axis=1)
            return np.where(facing, np.isin(card, calls), np.isin(card, opens)).astype(int)

    return Player


def test_a_tournament_points_out_a_cycle():
    agents = {
        "bluffer": kuhn_player([0], [1, 2]),
        "caller": kuhn_player([2], [0, 1, 2]),
        "folder": kuhn_player([2], []),
    }
    result = tournament("kuhn_v0", agents, 1000)
    assert result.cycles == [["bluffer", "folder", "caller"]]
    assert "bluffer beats folder beats caller beats bluffer" in str(result)


def test_the_order_of_entrants_changes_nothing():
    agents = ["scripted", "random", planted.passes]
    result = tournament("kuhn_v0:players=3", agents, 300, anchor="random")
    assert result == tournament("kuhn_v0:players=3", agents[::-1], 300, anchor="random")
    assert list(result.ratings)[-1] == "passes"
    assert (result.ratings["random"]["rating"], result.ratings["random"]["interval"]) == (0, (0, 0))
    assert (result.games, result.deals) == (1800, 100)
    assert result.cross_play["scripted"]["passes"]["games"] == 300


def test_several_agents_make_one_entrant():
    result = tournament("kuhn_v0", {"mixed": [planted.bets, planted.passes], "r": "random"}, 1000)
    members = [each["rating"] for each in result.ratings["mixed"]["members"].values()]
    low, high = result.ratings["mixed"]["interval"]
    assert result.ratings["mixed"]["rating"] == pytest.approx(np.mean(members))
    assert high - low > 2 * (members[0] - members[1]) > 100


def test_a_pattern_names_runs_and_checkpoints_only(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed in (0, 1):
        train("kuhn_v0", "cfr", iterations=5, seed=seed, out=f"lr=1/seed{seed}", quiet=True)
    (tmp_path / "lr=1/seed0.log").touch()
    agents = ["cfr=lr=1/seed*", "lr=1/seed0", "random", "random"]
    ratings = tournament("kuhn_v0", agents, 10, out="t").ratings
    assert set(ratings) == {"cfr", "lr=1/seed0", "random", "random (2)"}
    assert [name[-5:] for name in ratings["cfr"]["members"]] == ["seed0", "seed1"]
    train(out="lr=1/seed1", resume=True, iterations=10, quiet=True)
    with pytest.raises(IntrigueError, match="begun with checkpoints"):
        tournament("kuhn_v0", agents, 10, out="t", resume=True)
    with pytest.raises(IntrigueError, match="No run or checkpoint matches"):
        tournament("kuhn_v0", ["cfr=other*", "random"])
