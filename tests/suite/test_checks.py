"""Every variant passes every check of `intrigue.testing`."""

import pytest

import intrigue
from intrigue.testing import _CHECKS
from intrigue.testing._sample import Sample
from tests.suite.variants import SPECS, policy_of


@pytest.fixture(scope="module", params=SPECS)
def sample(request):
    game = intrigue.load(request.param)
    return Sample(game, policy=policy_of(game))


@pytest.mark.parametrize("check", _CHECKS)
def test_variant(sample, check):
    _CHECKS[check](sample)
