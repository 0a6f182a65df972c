import pytest

import intrigue
from intrigue_agents import cfr
from tests.games.illuminati.arrange import act, plots


@pytest.fixture(scope="module")
def solved():
    solver = cfr.Solver(intrigue.load("illuminati_v0:scenario=duel"))
    solver.iterate(1000)
    return solver.game, solver.agent()


def test_the_duel_is_small_and_solved(solved):
    result = cfr.exploitability(*solved)
    assert result.information_states == 1816
    assert result.exploitability <= 0.001
    assert result.returns[0] == pytest.approx(0.037, abs=0.002)


def test_the_likeliest_action_is_exploitable(solved):
    assert cfr.exploitability(*solved, likeliest=True).exploitability >= 0.1


def test_a_useless_plot_bluffs_three_times_in_ten(solved):
    game, agent = solved
    deals = {plots(state, 0)[0]: state for _, state in game.initial_states()}
    strong, weak = deals["Suddenly Frogs"], deals["Emergency Paperwork"]
    assert cfr.strategy(agent, strong.view(0))["control"] == pytest.approx(1, abs=0.01)
    assert cfr.strategy(agent, weak.view(0))["control"] == pytest.approx(0.29, abs=0.01)
    act(weak, "control", "Heavy Mob")
    assert cfr.strategy(agent, weak.view(1))["pass"] == pytest.approx(0.55, abs=0.01)
