import numpy as np
import pytest

import intrigue_agents
from intrigue import IntrigueError
from tests.agents.learners.small import positions

GAME = "spion_v0"
QUICK = {"num_envs": 32, "steps": 16, "minibatch": 128, "precision": "float32"}


def saved(folder, **settings):
    intrigue_agents.train(GAME, iterations=2, out=folder, quiet=True, settings=QUICK | settings)
    return intrigue_agents.load(folder, GAME)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("growing") / "small"
    return folder, saved(folder, hidden=[24, 16], belief=1, learning_rate=0.02)


@pytest.mark.parametrize("hidden", [[40, 16], [24, 20], [24, 16, 16], [32, 48, 16, 24]], ids=str)
def test_a_grown_network_plays_judges_and_believes_as_it_did(hidden, small, tmp_path):
    (folder, before), (_, batch) = small, positions(GAME)
    after = saved(tmp_path / "run", init=folder, hidden=hidden, learning_rate=1e-12)
    assert after.checkpoint.header.settings["hidden"] == hidden
    assert np.allclose(after.probabilities(batch), before.probabilities(batch), atol=1e-5)
    assert np.allclose(after.values(batch), before.values(batch), atol=1e-5)
    assert np.allclose(after.beliefs(batch)["slots"], before.beliefs(batch)["slots"], atol=1e-5)


def test_new_units_come_into_use(small, tmp_path):
    weights = saved(tmp_path / "run", init=small[0], hidden=[32, 24]).checkpoint.arrays
    assert weights["torso.layers.1.weight"][:16, 24:].any()
    assert weights["policy.weight"][:, 16:].any()


@pytest.mark.parametrize("hidden", [[24], [16, 32], [24, 16, 8]], ids=str)
def test_a_network_does_not_shrink(hidden, small, tmp_path):
    with pytest.raises(IntrigueError, match="can only grow"):
        saved(tmp_path / "run", init=small[0], hidden=hidden)
