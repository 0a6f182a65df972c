"""`scripts/test-tools -s openspiel` runs these, and the example that compares exploitability."""

import pytest

pyspiel = pytest.importorskip("pyspiel", reason="scripts/test-tools installs OpenSpiel")

from intrigue import IntrigueError, openspiel  # noqa: E402


@pytest.mark.parametrize("name", ["kuhn_v0_players_3", "leduc_v0", "redacted_v0_scenario_duel"])
def test_it_passes_openspiels_own_simulation(name):
    game = pyspiel.load_game(f"intrigue_{name}")
    pyspiel.random_sim_test(game, num_sims=5, serialize=False, verbose=False)


def test_openspiels_solver_finds_the_value_of_kuhn_poker():
    game = openspiel.load("kuhn_v0")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    values = pyspiel.expected_returns(game.new_initial_state(), solver.average_policy(), -1, True)
    assert values[0] == pytest.approx(-1 / 18, abs=1e-3)


def test_a_full_game_is_refused():
    with pytest.raises(IntrigueError, match="too many"):
        openspiel.load("illuminati_v0")
