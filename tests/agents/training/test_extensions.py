import shutil
import sys
from importlib.metadata import EntryPoint

import numpy as np
import pytest

import intrigue
from intrigue import IntrigueError
from intrigue_agents import Runner, load, match, train
from intrigue_agents.core import checkpoints
from intrigue_agents.nn.fitting import fitted
from intrigue_agents.training import extensions
from tests.agents.learners.small import SMALL, positions
from tests.agents.training.test_runs import command, same_weights
from tests.test_docs import PYTHON, ROOT

MODULE = """
import numpy as np
import torch
from intrigue_agents import Learner, NetworkLearner, NetworkSettings, Plugin, Snapshot

class Settings(NetworkSettings):
    bonus: float = 0.1

class Reinforce(NetworkLearner):
    settings_type = Settings
    baseline = 0.0

    def learn(self, rollout, spent):
        rollout.notes["gain"] = rollout.advantages(1, 1) - self.baseline
        self.baseline += 0.1 * float(rollout.notes["gain"].mean())
        for minibatch in self.minibatches(rollout):
            output = self.network(minibatch)
            gain = output.log_probability @ self.tensor(minibatch.notes["gain"])
            self.descend(output, {"loss": -gain, "entropy": (-self.settings.bonus, output.entropy)})

class Guess(Plugin):
    def __init__(self, learner):
        super().__init__(learner)
        self.head = torch.nn.Linear(learner.network.width, 1)

    def note(self, moment):
        return {"card": moment.secrets()["card"][:, :1].astype(np.float32)}

    def losses(self, minibatch, output):
        truth = torch.tensor(minibatch.notes["card"])
        return {"guess": (self.head(output.features) - truth).square().mean()}

class Idle(NetworkLearner): pass
class Bare(Learner): pass
class Stranger: pass
class Deaf(Plugin):
    def loss(self, minibatch, output): pass
class Narrow(Plugin):
    def losses(self, output): pass
class Unnamed(Plugin):
    def losses(self, minibatch, output): return output.entropy
class Wide(Plugin):
    def losses(self, minibatch, output): return {"each": output.value}
class Short(Plugin):
    def note(self, moment): return {"few": np.zeros(1)}
class Silent(Plugin):
    def note(self, moment): pass
class Triple(Plugin):
    def losses(self, minibatch, output): return {"three": (1, 2, output.entropy)}
class Scalar(Reinforce):
    def learn(self, rollout, spent): return 0.5
class Wordy(Reinforce):
    def learn(self, rollout, spent): return {"mood": "good"}
class Stuck(Reinforce):
    def learn(self, rollout, spent): self.descend(self.network(rollout), {"flat": torch.ones(())})
class Orphan(Reinforce):
    def __init__(self, game, settings, seed): pass
class Unset(Reinforce):
    settings_type = Learner.settings_type
class Unsaved(Reinforce):
    def state(self): return Snapshot({}, {"rng": self.rng})
class Hollow(Reinforce):
    def policy(self): return Snapshot({}, {"player": "network"})
"""
OWN = SMALL | {"plugins": "mine:Guess", "bonus": 0.2, "anneal_decisions": 2000}


@pytest.fixture(autouse=True)
def module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.py").write_text(MODULE)
    (tmp_path / "renamed.py").write_text(
        MODULE.replace("Reinforce", "New").replace("Guess", "Other")
    )
    yield
    for name in ("mine", "renamed"):
        sys.modules.pop(name, None)


def test_own_classes_train_and_resume_bit_for_bit_under_other_names(tmp_path):
    for out, iterations in (("whole", 6), ("cut", 3)):
        train("kuhn_v0", "mine:Reinforce", iterations=iterations, out=out, settings=OWN, quiet=True)
    (tmp_path / "mine.py").unlink()
    del sys.modules["mine"]
    load("cut", "kuhn_v0")
    with pytest.raises(IntrigueError, match="add --agent mine:Reinforce"):
        train(out="cut", resume=True)
    with pytest.raises(IntrigueError, match="add --set plugins=mine:Guess"):
        train(agent="renamed:New", out="cut", resume=True)
    again = {"settings": {"plugins": "renamed:Other"}, "quiet": True}
    train(agent="renamed:New", out="cut", resume=True, iterations=6, **again)
    assert same_weights("whole", "cut")


def test_the_manuals_learner_and_plugin_work_as_it_says(tmp_path, capsys):
    plugin, learner, _ = PYTHON.findall((ROOT / "docs" / "learners.md").read_text("utf-8"))
    assert len(plugin.splitlines()) <= 15 and len(learner.splitlines()) <= 40
    (tmp_path / "mine.py").write_text(plugin + learner)
    own = ["--agent", "mine:ActorCritic", "--out", "a", "--decisions"]
    assert command(capsys, "redacted_v0", *own, 100_000, "--set=anneal_decisions=600000")[0] == 0
    assert command(capsys, "--resume", *own, 400_000)[0] == 0
    assert match("redacted_v0", "a", "random", 100).edge_interval[0] > 0
    tuning = ["--set=init=pretrained", "--set=plugins=mine:PredictProgress", "--iterations=2"]
    assert command(capsys, "redacted_v0", *tuning, "--out", "b")[0] == 0
    assert match("redacted_v0", "b", "scripted:version=1", 100).edge_interval[0] > 0


def test_entry_points_name_learners_and_plugins(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    known = {
        "intrigue.learners": ("my_pg", "mine:Reinforce"),
        "intrigue.plugins": ("guess", "mine:Guess"),
    }
    monkeypatch.setattr(
        extensions, "entry_points", lambda group: [EntryPoint(*known[group], group)]
    )
    train(
        "kuhn_v0", "my-pg", iterations=1, out="run", settings=OWN | {"plugins": "guess"}, quiet=True
    )
    assert train(out="run", resume=True, iterations=2, quiet=True).agent == "my-pg"
    assert "rank0/plugins/0/head/weight" in checkpoints.read("run/resume.safetensors").arrays


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("--agent=mine:Idle", "lacks learn(self, rollout, spent)"),
        ("--agent=mine:Bare", "policy(self)"),
        ("--agent=mine:Stranger", "subclass of intrigue_agents.Learner or NetworkLearner"),
        ("--agent=mine:Reinforse", "Did you mean 'Reinforce'"),
        ("--agent=yours:Reinforce", "Can't import the module 'yours'"),
        ("--set=plugins=mine:Stranger", "subclass of intrigue_agents.Plugin"),
        ("--set=plugins=mine:Deaf", "none of the methods"),
        ("--set=plugins=mine:Narrow", "losses must take (self, minibatch, output)"),
        ("--set=plugins=mine:Unnamed", "a dict of tensors"),
        ("--set=plugins=mine:Wide", "each must be a tensor with one number"),
        ("--set=plugins=mine:Short", "few must have a row for each decision"),
        ("--set=plugins=mine:Silent", "note must give a dict"),
        ("--set=plugins=mine:Triple", "three must be a tensor"),
        ("--agent=mine:Scalar", "learn must give a dict"),
        ("--agent=mine:Wordy", "mood of mine:Wordy must be one number"),
        ("--agent=mine:Stuck", "No loss has both a weight and a gradient"),
        ("--agent=mine:Orphan", "must call super().__init__"),
        ("--agent=mine:Unset", "a subclass of NetworkSettings"),
        ("--agent=mine:Unsaved", "The state of mine:Unsaved must be a Snapshot"),
        ("--agent=mine:Hollow", "Playing the policy of mine:Hollow"),
        ("--set=init=scripted", "init must name a saved network"),
        ("--set=init=nowhere/run", "no run or checkpoint"),
        ("--set=hidden=" + ",".join(["8192"] * 16), "the limit is"),
    ],
)
def test_what_does_not_fit_gets_one_line_and_no_folder(capsys, tmp_path, argument, message):
    status, _, error = command(capsys, "kuhn_v0", "--iterations", 1, argument)
    assert (status, error.count("\n")) == (2, 1) and message in error
    assert not (tmp_path / "runs").exists()


def test_init_starts_from_a_network_with_its_critic_and_beliefs():
    settings = SMALL | {"belief": 1, "temperature": 0.5, "learning_rate": 0.02}
    train("leduc_v0", iterations=4, out="first", settings=settings, quiet=True)
    still = {"init": "first", "learning_rate": 1e-12, "num_envs": 16, "device": "cpu"}
    train("leduc_v0", "rnad", iterations=1, out="second", settings=still, quiet=True)
    batch, (old, new) = positions("leduc_v0")[1], (load(n, "leduc_v0") for n in ("first", "second"))
    for ability in ("probabilities", "values"):
        assert getattr(old, ability)(batch).std() > 0.01
        np.testing.assert_allclose(*(getattr(a, ability)(batch) for a in (old, new)), atol=1e-5)
    np.testing.assert_allclose(*(a.beliefs(batch)["card"] for a in (old, new)), atol=1e-5)
    shutil.rmtree("first")  # a run that has begun no longer needs it
    assert train(out="second", resume=True, iterations=2, quiet=True).iterations == 2
    with pytest.raises(IntrigueError, match="trained on leduc_v0"):
        train("kuhn_v0", settings={"init": "second"})
    with pytest.raises(IntrigueError, match="can only grow"):
        train("leduc_v0", settings={"init": "second", "hidden": "7"})


def test_weights_carry_over_by_the_names_of_pieces_and_actions():
    """The network is saved as if its game had lacked a piece and an action, in another order."""
    game = intrigue.load("leduc_v0")
    saved = load("pretrained", game).checkpoint
    places, first = game.pieces(np.arange(game.observation_size)), "torso.layers.0.weight"
    gone, *kept = saved.header.pieces
    columns = np.concatenate([places[name].ravel() for name, _ in kept[::-1]])
    arrays = dict(saved.arrays) | {first: saved.arrays[first][columns]}
    arrays |= {key: arrays[key][[2, 1]] for key in ("policy.weight", "policy.bias")}
    changes = {"pieces": kept[::-1], "actions": [game.action_names[a] for a in (2, 1)]}
    older = checkpoints.Checkpoint(saved.header.model_copy(update=changes), arrays, saved.details)
    weights = fitted(older, game)
    assert (weights[first][columns] == saved.arrays[first][columns]).all()
    assert not weights[first][places[gone[0]].ravel()].any()
    assert (weights["policy.weight"][1:] == saved.arrays["policy.weight"][1:]).all()
    rollout = Runner(game, 64).collect(checkpoints.agent_of(older, game, 0), 20)
    assert set(rollout.action) == {1, 2} and rollout.action_mask[:, 0].any()
