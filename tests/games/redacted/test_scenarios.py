import pytest

import intrigue
from intrigue_agents import cfr
from tests.games.redacted.arrange import hand


def solved(name):
    game = intrigue.load("redacted_v0", scenario=name)
    agent = cfr.solve(game, 0.001, seconds=600)
    result = cfr.exploitability(game, agent)
    assert result.exploitability <= 0.001
    assert 1_000 <= result.information_states <= 1_000_000
    assert cfr.exploitability(game, agent, likeliest=True).exploitability >= 0.1
    return game, agent, result


def test_in_the_duel_red_without_a_bomb_stands_pat_one_time_in_six():
    game, agent, result = solved("duel")
    assert result.returns == pytest.approx((-19 / 45, 19 / 45), abs=0.002)
    draws = {False: 0, True: 0}
    for chance, state in game.initial_states():
        walks = cfr.strategy(agent, state.view(1))["go:storeroom"]
        state.apply("go:storeroom")
        searches = cfr.strategy(agent, state.view(1))["search"]
        draws["bomb" in hand(state, 1)] += chance * walks * searches
    assert draws == pytest.approx({False: 4 / 5 * 5 / 6, True: 0}, abs=0.01)
    state.apply("pass")
    assert cfr.strategy(agent, state.view(0))["board"] == pytest.approx(5 / 9, abs=0.02)


def test_the_mole_poses_as_a_friend_four_times_in_seven():
    game, agent, _ = solved("mole")
    friendly = {}
    for _, state in game.initial_states():
        for action in ("pass", "go:gallery", "show:knuckles"):
            state.apply(action)
        is_loyal = state.sides()[0] == state.sides()[1]
        friendly[is_loyal] = cfr.strategy(agent, state.view(1))["show:friendly"]
    assert friendly == pytest.approx({True: 1, False: 4 / 7}, abs=0.02)
