"""Every variant passes every check of `intrigue.testing`."""

import pytest

import intrigue
from intrigue.testing import _CHECKS
from intrigue.testing._sample import Sample
from tests.suite.variants import GAMES, SPECS, policy_of, specs_of


@pytest.fixture(scope="module", params=SPECS)
def sample(request):
    game = intrigue.load(request.param)
    return Sample(game, policy=policy_of(game))


@pytest.mark.parametrize("check", _CHECKS)
def test_variant(sample, check):
    _CHECKS[check](sample)


@pytest.mark.parametrize("spec", intrigue.variants())
def test_the_end_of_the_last_round_leaks_nothing(spec):
    game = intrigue.load(spec, max_rounds=2)
    _CHECKS["leaks"](Sample(game, policy=policy_of(game)))


@pytest.mark.parametrize("name", GAMES)
def test_only_a_board_or_a_card_set_changes_the_spaces(name):
    spaces = {}
    for game in map(intrigue.load, specs_of(name)):
        files = {key: value for key, value in game.data_hashes.items() if key != "scenario"}
        own = game.action_names, game._spans
        assert spaces.setdefault(str(files), own) == own, game.spec
