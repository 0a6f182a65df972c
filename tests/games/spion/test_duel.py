import pytest

import intrigue
from intrigue_agents import cfr


@pytest.fixture(scope="module")
def solved():
    solver = cfr.Solver(intrigue.load("spion_v0:scenario=duel"))
    solver.iterate(500)
    return solver.game, solver.agent()


def test_the_duel_is_small_and_solved(solved):
    result = cfr.exploitability(*solved)
    assert result.information_states == 5005
    assert result.exploitability <= 0.001
    assert result.returns[0] == pytest.approx(-1 / 6, abs=0.002)


def test_the_likeliest_action_is_exploitable(solved):
    assert cfr.exploitability(*solved, likeliest=True).exploitability == pytest.approx(0.125)


def test_a_worthless_card_heads_for_sweden_one_time_in_three(solved):
    game, agent = solved
    (_, strong), (_, weak) = sorted(game.initial_states(), key=lambda deal: deal[0])
    assert cfr.strategy(agent, strong.view(0))["go:b3"] == pytest.approx(1, abs=0.01)
    assert cfr.strategy(agent, weak.view(0))["go:b3"] == pytest.approx(1 / 3, abs=0.01)
    weak.apply("go:b3")
    assert cfr.strategy(agent, weak.view(1))["go:sweden"] == pytest.approx(3 / 5, abs=0.01)
