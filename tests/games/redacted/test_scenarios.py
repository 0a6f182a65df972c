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


def test_in_the_duel_red_without_a_bomb_stands_pat_half_the_time():
    game, agent, result = solved("duel")
    assert sum(result.returns) == pytest.approx(0)
    state = next(state for _, state in game.initial_states() if "bomb" not in hand(state, 1))
    state.apply("go:storeroom")
    assert cfr.strategy(agent, state.view(1))["search"] == pytest.approx(0.5, abs=0.02)
    state.apply("pass")
    assert cfr.strategy(agent, state.view(0))["board"] == pytest.approx(0.5, abs=0.02)


def test_the_mole_opens_as_the_loyal_agent_does():
    game, agent, _ = solved("mole")
    deals = [state for _, state in game.initial_states()]
    assert sorted(state.sides() for state in deals) == [[1, 0, 1], [1, 1, 0]]
    for state in deals:
        assert cfr.strategy(agent, state.view(1))["go:office"] > 0.98
        state.apply("go:office")
        assert cfr.strategy(agent, state.view(2))["pass"] > 0.98
