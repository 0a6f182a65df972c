"""Nothing that a game declares is dead: across its variants, all of it occurs in play."""

import fnmatch
import functools

import pytest

import intrigue
from intrigue.testing._sample import Survey
from tests.suite.variants import GAMES, policy_of, specs_of

MOVES = 2_000_000
"""For each game, shared among its variants."""

IMPOSSIBLE = {}
"""Actions that have a number, because their verb takes a whole axis, but are never legal."""


@functools.cache
def occurring(name):
    actions, events = set(), set()
    for spec in specs_of(name):
        game = intrigue.load(spec)
        moves = MOVES // len(specs_of(name))
        log = Survey(game, moves, 5000, policy_of(game), seed=1, observe=False).log
        actions |= {game.action_names[action] for action in log.played.nonzero()[0]}
        events |= {game._event_kinds[kind] for kind in log.happened.nonzero()[0]}
    return actions, events


@pytest.mark.parametrize("name", GAMES)
def test_every_verb_is_played(name):
    played = {action.partition(":")[0] for action in occurring(name)[0]}
    assert {verb.label for verb in intrigue.load(name)._rules.verbs} - played == set()


@pytest.mark.parametrize("name", GAMES)
def test_every_kind_of_event_happens(name):
    assert set(intrigue.load(name)._event_kinds) - occurring(name)[1] == set()


@pytest.mark.parametrize("name", GAMES)
def test_every_action_that_can_be_played_is(name):
    names, played = intrigue.load(name).action_names, occurring(name)[0]
    impossible = {a for pattern in IMPOSSIBLE.get(name, ()) for a in fnmatch.filter(names, pattern)}
    assert sorted(set(names) - played - impossible) == []
    assert sorted(impossible & played) == []
