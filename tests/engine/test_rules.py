"""What the author of a game relies on."""

import dataclasses
import pickle
import subprocess
import sys

import pytest

import intrigue
from intrigue import IntrigueError
from intrigue import authoring as a
from intrigue.engine import registry
from intrigue.engine.jit.rule import RuleError
from intrigue.games.poker import kuhn


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


def variant(**changes):
    return dataclasses.replace(kuhn.RULES, **{"name": "mine_v0"} | changes)


@a.rule
def pays_seven(table, setup, seat):
    return 7.0


@a.rule
def allocates(table, setup, seat):
    return float(len({seat: "text"}))


def returns_of(game):
    state = game.new_state(0)
    state.apply("bet")
    state.apply("pass")
    return state.returns()


def test_a_registered_game_is_known_everywhere():
    import pettingzoo

    intrigue.register(variant(payoff=pays_seven))
    assert intrigue.variants()[-2:] == ["mine_v0", "mine_v0:players=3"]
    assert returns_of(pickle.loads(pickle.dumps(intrigue.load("mine_v0")))) == [7, 7]
    assert returns_of(intrigue.load("kuhn_v0")) == [1, -1]
    if hasattr(pettingzoo, "aec_registry"):
        assert pettingzoo.aec_registry.pop("intrigue/mine-v0").make().game.name == "mine_v0"


def test_a_built_in_name_cannot_be_taken():
    with pytest.raises(IntrigueError, match="is a built-in game"):
        intrigue.register(variant(name="kuhn_v0"))
    with pytest.raises(IntrigueError, match="register takes"):
        intrigue.register("mine_v0")


def test_rules_that_are_not_registered_are_not_pickled_as_others():
    with pytest.raises(IntrigueError, match=r"intrigue\.register"):
        pickle.dumps(intrigue.Game(variant(name="kuhn_v0", payoff=pays_seven), {}))


@pytest.mark.parametrize("place", ["no_such_module:RULES", "intrigue.games.poker.kuhn:RULES"])
def test_a_broken_package_is_named_and_hides_no_other_game(monkeypatch, place):
    monkeypatch.setattr(registry, "_installed", lambda: {"broken_v0": place})
    with pytest.raises(IntrigueError, match=place):
        intrigue.load("broken_v0")
    with pytest.warns(UserWarning, match="broken_v0"):
        assert "kuhn_v0" in intrigue.variants()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "My Game"}, "ends in a version"),
        ({"table": kuhn.Public}, "public, seats and hidden"),
        ({"setup": kuhn.Hidden}, "Hidden must extend BaseSetup"),
        ({"options": ()}, "players and max_rounds"),
    ],
)
def test_malformed_rules_are_refused(changes, message):
    with pytest.raises(IntrigueError, match=message):
        variant(**changes)


def test_more_players_than_seats_are_refused():
    options = (a.Option("players", 5, "", range(2, 6)), kuhn.RULES.options[1])
    with pytest.raises(IntrigueError, match="players must be a whole number from 1 to 3"):
        intrigue.Game(variant(options=options), {})


def test_a_field_needs_a_layout_and_a_name_of_its_own():
    with pytest.raises(TypeError, match=r"Bare\.coins needs a layout"):
        a.record(type("Bare", (a.Record,), {"__annotations__": {"coins": int}}))
    members = {"__annotations__": {"round": int}, "round": a.int8()}
    with pytest.raises(TypeError, match=r"Twice\.round is already a field"):
        a.record(type("Twice", (a.BasePublic,), members))


@pytest.mark.parametrize("index", [-1, 3])
def test_python_checks_indices(index):
    with pytest.raises(IndexError):
        kuhn.Public().bets[index] = 1


def test_a_rule_that_cannot_be_compiled_is_named():
    with pytest.raises(RuleError, match=r"test_rules\.allocates"):
        intrigue.Game(variant(name="broken_v0", payoff=allocates), {}).new_state(0)


def test_a_deal_with_too_many_outcomes_is_not_listed():
    def deal(table, setup):
        for _ in range(100):
            a.draw(table, 2)

    with pytest.raises(IntrigueError, match="too many outcomes"):
        intrigue.Game(variant(deal=deal), {}, interpreted=True).initial_states()


def test_an_interpreted_game_raises_its_own_errors_and_runs_in_a_batch():
    game = intrigue.Game(variant(payoff=lambda table, setup, seat: 1 / 0), {}, interpreted=True)
    with pytest.raises(ZeroDivisionError):
        returns_of(game)
    tables = intrigue.vector(game, 2, threads=2)
    assert tables.reset().action_mask.all()
    tables.step([0, 0])
    with pytest.raises(RuntimeError, match="rules failed"):
        tables.step([0, 0])


def test_importing_the_package_brings_in_nothing_heavy():
    heavy = {"numba", "torch", "numpy", "pettingzoo", "gymnasium"}
    program = f"import sys, intrigue, intrigue_agents; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
