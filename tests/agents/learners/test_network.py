import subprocess
import sys

import numpy as np
import pytest
import torch

import intrigue
import intrigue_agents
from intrigue_agents.core import checkpoints
from intrigue_agents.core.sparse import Sparse
from intrigue_agents.nn import trust
from intrigue_agents.nn.layers import Pointer, Weights, first_layer, scores, traits_of
from intrigue_agents.nn.network import Network, set_weights
from tests.agents.learners.small import SMALL, played, player, trained


def assert_same_with_gradients(ours, plain, inputs):
    torch.testing.assert_close(ours, plain)
    weights = torch.randn_like(plain)
    gradients = [torch.autograd.grad((each * weights).sum(), inputs) for each in (ours, plain)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("width", [37, 147])
def test_sparse_first_layer_equals_a_dense_one(width):
    torch.manual_seed(0)
    inputs = torch.rand(50, 70) * (torch.rand(50, 70) < 0.2)
    inputs[3] = 0
    layer, sparse = Weights.by_input(70, width), Sparse.of(inputs.numpy())
    for sparsely in (True, False):
        ours = first_layer(sparse, layer.weight, layer.bias, sparsely)
        plain = (inputs @ layer.weight + layer.bias).relu()
        assert_same_with_gradients(ours, plain, list(layer.parameters()))


@pytest.mark.parametrize("inner", [0, 5, 35])
def test_the_compiled_heads_equal_those_for_other_devices(inner):
    torch.manual_seed(0)
    mask, seen = torch.rand(50, 30) < 0.3, torch.rand(50, 20) * (torch.rand(50, 20) < 0.3)
    mask[:, 7] = True
    table = -np.sort(-np.random.default_rng(0).integers(-8, 21, (30, 3)).clip(-1)).astype(np.int32)
    policy, features = Weights(torch.zeros(30, 37), 30), torch.randn(50, 37, requires_grad=True)
    pointer = Pointer(table, 37, inner) if inner else None
    parameters = [*policy.parameters(), *(pointer.parameters() if pointer else ())]
    for parameter in parameters:
        torch.nn.init.normal_(parameter, std=0.3)

    def both(sparsely):
        context = pointer.context(features) if pointer else torch.empty(1, 0)
        rows = Sparse.of(seen.numpy()), Sparse.of(mask.numpy())
        return torch.cat(scores(*rows, features, policy, pointer, context, sparsely))

    assert_same_with_gradients(both(True), both(False), [features, *parameters])
    if not inner:
        logits = (features @ policy.weight.T + policy.bias).masked_fill(~mask, -torch.inf)
        torch.testing.assert_close(both(True)[: mask.sum()], logits.log_softmax(1)[mask])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hidden": "9"},
        {"hidden": "70,5,130", "memory": 8},
        {"hidden": "21", "memory": 9, "readout": True},
        {"store_float16": True},
    ],
)
def test_a_player_gives_the_same_in_python_as_in_the_loop(settings):
    """In Python it keeps memory by id, so none passes between seats or games in the loop."""
    agent, asked = player(trained("leduc_v0:players=3", 3, learning_rate=0.02, **settings)), []

    def note(moment):
        agent.probabilities(moment.batch)  # being asked twice must not move its memory on
        asked.append((agent.probabilities(moment.batch), agent.values(moment.batch)))
        return {}

    rollout = intrigue_agents.Runner(agent.game, 40).collect(agent, 30, note=note)
    chances, values = map(np.concatenate, zip(*asked, strict=True))
    np.testing.assert_allclose(chances, rollout.legal.dense(), atol=1e-5)
    np.testing.assert_allclose(values, rollout.value, atol=1e-5)
    assert values.std() > 0.001 and not chances[rollout.action_mask == 0].any()


@pytest.mark.parametrize("name", ["redacted_v0", "spion_v0", "illuminati_v0"])
def test_a_pretrained_network_plays_as_its_torch_form_does(name):
    agent = intrigue_agents.load("pretrained", name)
    saved = agent.checkpoint
    shape = {"pointer": saved.header.settings["pointer"], "table": saved.arrays["pointer.table"]}
    network = Network(agent.game, saved.header.settings["hidden"], **shape).frozen()
    set_weights(network, {k: a for k, a in saved.arrays.items() if not k.startswith("belief.")})
    rollout = intrigue_agents.Runner(name, 20).collect(agent, 60)
    np.testing.assert_allclose(
        rollout.legal.values, network(rollout).log_probabilities.exp(), atol=2e-3
    )


def test_the_pointer_is_given_what_is_observed_of_each_actions_object():
    game = intrigue.load("illuminati_v0")
    table, places = traits_of(game), game.pieces(np.arange(game.observation_size))
    rows = [set(row) for row in table.tolist()]
    for card in (0, 7):
        (row,) = [row for row in rows if places["power"][card] in row]
        assert {places[name][card] for name in ("guard", "owner", "worth")} < row
        assert places["power"][card + 1] not in row
    assert rows[game.action_names.index("pass")] == {-1}


def test_without_torch_a_network_plays_and_training_says_what_to_install(tmp_path):
    settings = SMALL | {"memory": 4}
    intrigue_agents.train("kuhn_v0", iterations=1, out=tmp_path, settings=settings, quiet=True)
    script = f"""
import sys
sys.modules["torch"] = None
import intrigue_agents
from intrigue_agents.cli import main
print(intrigue_agents.match("kuhn_v0", {str(tmp_path)!r}, "random", games=20).games)
main(["train", "kuhn_v0"])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "20\n")
    assert "intrigue[train]" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("name", ["torso.layers.0.weight", "torso.layers.0.bias", "policy.weight"])
def test_weights_of_the_wrong_shape_are_refused(tmp_path, name):
    ppo = trained("kuhn_v0", 1)
    arrays, details = ppo.policy()
    header = checkpoints.Header.of("ppo", ppo.game, {})
    cut = checkpoints.Checkpoint(header, arrays | {name: arrays[name][:-1]}, details)
    checkpoints.save(tmp_path / "cut", cut)
    with pytest.raises(intrigue.IntrigueError, match="damaged"):
        intrigue_agents.load(tmp_path / "cut", "kuhn_v0")


OWN = """
from torch import nn

class Gated(nn.Module):
    def __init__(self, game):
        super().__init__()
        self.layer = nn.Linear(game.observation_size, 12)

    def forward(self, observation):
        return nn.functional.glu(self.layer(observation))

class Flat(Gated):
    def forward(self, observation):
        return observation.sum(1)
"""


def test_own_network_trains_and_is_imported_only_when_the_user_names_it(tmp_path, monkeypatch):
    (tmp_path / "own_network.py").write_text(OWN)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(trust, "_named_here", set())
    run, named = tmp_path / "run", {"network": "own_network:Gated"}
    with pytest.raises(intrigue.IntrigueError, match=r"maps \(n, 16\) to \(n, width\)"):
        trained("kuhn_v0", 1, network="own_network:Flat")
    intrigue_agents.train("kuhn_v0", iterations=2, out=run, settings=SMALL | named, quiet=True)
    made = trained("leduc_v0", 2, memory=4, **named)
    minibatch = next(made.minibatches(played(made, 3)))
    now = made.network(minibatch).log_probability.detach()
    np.testing.assert_allclose(now, minibatch.log_probability, atol=1e-5)
    before = intrigue_agents.exploit("kuhn_v0", run).exploitability

    trust._named_here.clear()
    del sys.modules["own_network"]
    with pytest.raises(intrigue.IntrigueError, match="INTRIGUE_NETWORKS=own_network:Gated"):
        intrigue_agents.load(run, "kuhn_v0")
    with pytest.raises(intrigue.IntrigueError, match="--set network=own_network:Gated"):
        intrigue_agents.train(out=run, resume=True, iterations=3)
    assert "own_network" not in sys.modules

    monkeypatch.setenv(trust.VARIABLE, "own_network:Gated")
    assert intrigue_agents.exploit("kuhn_v0", run).exploitability == before
    resumed = intrigue_agents.train(out=run, resume=True, iterations=3, settings=named, quiet=True)
    assert resumed.iterations == 3


def test_a_readout_is_worked_out_alike_by_torch_and_by_the_player():
    made = trained("leduc_v0", 3, memory=5, readout=True, belief=1, learning_rate=0.02)
    minibatch = next(made.minibatches(played(made, 3)))
    now = made.network(minibatch).log_probability.detach()
    np.testing.assert_allclose(now, minibatch.log_probability, atol=1e-5)
    with pytest.raises(intrigue.IntrigueError, match="readout needs a memory"):
        trained("kuhn_v0", 1, readout=True)
