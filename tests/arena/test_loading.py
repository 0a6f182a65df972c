import subprocess
import sys

import numpy as np
import pytest

import intrigue
import intrigue_agents
from intrigue import IntrigueError
from intrigue_agents import load

MODULE = """
import numpy as np
from intrigue_agents import Agent

def function(observation, action_mask):
    return [1] * len(observation)

class Subclass(Agent):
    def act(self, batch):
        return np.ones(len(batch), int)

class Chooser(Agent):
    def choose(self, view):
        return 1

class Duck:
    def __init__(self, game, seed):
        assert game.num_players == 2 and seed >= 0
    def act(self, batch):
        return np.ones(len(batch), int)

class BareDuck:
    def choose(self, view):
        return "bet"

class Weigher:
    def __init__(self, game):
        pass
    def probabilities(self, batch):
        return np.tile([0.0, 1.0], (len(batch), 1))

class Orphan(Chooser):
    def __init__(self):
        pass

class Faulty:
    def __init__(self):
        {}["weights"]

class Needy:
    def __init__(self, game, seed, weights):
        pass

instance = BareDuck()
number = 3
"""


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    (tmp_path / "users_agents.py").write_text(MODULE)
    (tmp_path / "broken_agents.py").write_text("1 / 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("users_agents", None)


@pytest.mark.parametrize(
    "name", ["function", "Subclass", "Chooser", "Duck", "BareDuck", "Weigher", "Orphan", "instance"]
)
def test_every_form_of_a_users_agent_plays(name):
    rows = intrigue_agents.play("kuhn_v0", [f"users_agents:{name}"] * 2, range(20))
    assert set(np.abs(rows["return"])) == {2}
    agent = load(f"users_agents:{name}", "kuhn_v0")
    assert agent.choose(intrigue.load("kuhn_v0").new_state(0).view(0)) == 1


def test_options_take_the_types_of_the_signature():
    agent = load("tests.arena.planted:Counting:level=3,loud=true,title=12", "kuhn_v0")
    assert agent.options == (3, True, "12")


def test_an_agent_loads_as_itself():
    agent = load("random", "kuhn_v0")
    assert load(agent, "kuhn_v0:players=3") is agent


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("scriptd", "Did you mean 'scripted'"),
        ("", "Unknown agent"),
        ("a\0b", "Unknown agent"),
        ("x" * 9000, "Unknown agent"),
        ("runs/missing", "no run or checkpoint"),
        ("random:level=3", "Unknown option of random"),
        ("tests.arena.planted:Counting:levle=3", "Did you mean 'level'"),
        ("tests.arena.planted:Counting:level=x", "valid integer, not 'x'"),
        ("users_agents:functoin", "Did you mean 'function'"),
        ("users_agents:Faulty", "raised KeyError at users_agents.py"),
        ("users_agents:number", "is no agent"),
        ("users_agents:Needy", r"needs \(game, seed, weights\)"),
        ("users_agents:function:x=1", "takes no options"),
        ("no_such_module:name", "No module named"),
        ("broken_agents:name", "ZeroDivisionError"),
        (3, "is no agent"),
    ],
    ids=lambda each: str(each)[:30].replace("\0", ""),
)
def test_a_bad_name_gets_one_line(name, words):
    with pytest.raises(IntrigueError, match=words) as error:
        load(name, "kuhn_v0")
    assert "\n" not in str(error.value)


def test_the_package_and_the_commands_import_nothing_slow():
    code = (
        "import sys, intrigue_agents.cli as cli; cli.application();"
        "print({'numba', 'numpy', 'torch', 'scipy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
