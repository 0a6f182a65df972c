import numpy as np
import pytest
import torch

import intrigue_agents
from intrigue_agents.learners.muon import Muon, orthogonal
from tests.agents.learners.small import learner, trained


@pytest.mark.parametrize("shape", [(40, 12), (12, 40)])
def test_weak_directions_get_as_long_a_step_as_strong_ones(shape):
    left, _, right = np.linalg.svd(np.random.default_rng(0).normal(size=shape), False)
    matrix = torch.tensor(left * np.geomspace(50, 1, 12) @ right)
    lengths = left.T @ orthogonal(matrix).numpy() @ right.T
    assert np.allclose(lengths, np.diag(np.diag(lengths)), atol=1e-6)
    assert np.allclose(np.diag(lengths), 1, atol=0.35)


@pytest.mark.skipif(not hasattr(torch.optim, "Muon"), reason="this torch has no Muon")
@pytest.mark.parametrize("bfloat16", [False, True])
def test_it_moves_a_matrix_as_torchs_muon_does_and_a_vector_as_adam_does(bfloat16):
    dice = torch.Generator().manual_seed(0)
    ours, theirs = ([torch.zeros(30, 8), torch.zeros(8)] for _ in range(2))
    optimizers = (
        Muon(ours, bfloat16, lr=0.1),
        torch.optim.Muon(theirs[:1], 0.1, 0, 0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(theirs[1:], 0.1),
    )
    for _ in range(4):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = torch.randn(one.shape, generator=dice)
            other.grad = one.grad.clone()
        for optimizer in optimizers:
            optimizer.step()
    assert (ours[0] - theirs[0]).norm() < 0.03 * theirs[0].norm()
    assert torch.allclose(ours[1], theirs[1])


def test_it_leaves_ignored_pieces_unread():
    settings = {"optimizer": "muon", "ignore": "onward"}
    before, after = (
        each.network.torso.layers[0].weight.detach().numpy()
        for each in (learner("spion_v0", **settings), trained("spion_v0", 2, **settings))
    )
    moved = learner("spion_v0").game.pieces(np.abs(after - before).sum(axis=1))
    assert moved["nearness"].all() and not moved["onward"].any()


@pytest.mark.parametrize("agent", ["ppo", "rnad", "deep-cfr"])
def test_a_run_resumes_bit_for_bit_and_is_not_adams(agent, tmp_path):
    def version(folder, optimizer, *stops):
        settings = {"optimizer": optimizer, "anneal_decisions": 10**5, "hidden": "16"}
        given = {"out": tmp_path / folder, "resume": True, "quiet": True, "settings": settings}
        for stop in stops:
            intrigue_agents.train("kuhn_v0", agent, iterations=stop, **given)
        return intrigue_agents.load(tmp_path / folder, "kuhn_v0").version

    assert version("parts", "muon", 2, 4) == version("whole", "muon", 4) != version("a", "adam", 4)
