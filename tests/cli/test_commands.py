import json

import pytest

import intrigue
from intrigue_agents import match
from intrigue_agents.cli import main
from tests.arena import planted


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code, *capsys.readouterr()

    return command


def test_games_lists_every_variant(run):
    status, text, _ = run("games --json")
    assert status == 0
    assert [row["spec"] for row in json.loads(text)] == intrigue.variants()
    assert run("games kuhn_v0")[1].splitlines()[2].split() == ["kuhn_v0:players=3", "3", "16", "2"]


def test_match_prints_what_python_returns(run):
    result = match("kuhn_v0", "scripted", "random", games=51, seed=3)
    line = "match kuhn_v0 scripted random --games 51 --seed 3"
    assert run(line)[:2] == (0, f"{result}\n")
    assert json.loads(run(f"{line} --json")[1]) == json.loads(json.dumps(result.to_dict()))


def test_tournament_prints_what_it_saves(run, tmp_path):
    status, text, _ = run("tournament kuhn_v0 mine=scripted random --anchor mine --out t --json")
    assert status == 0
    assert json.loads(text) == json.loads((tmp_path / "t/result.json").read_text())
    assert json.loads(text)["ratings"]["random"]["interval"][1] < 0


def test_pending_games_give_the_status_1(run, tmp_path):
    (tmp_path / "trouble").touch()
    status, text, error = run(f"match kuhn_v0 {planted.__name__}:Troubled random --out m --json")
    assert (status, error.count("\n")) == (1, 1)
    assert json.loads(text)["pending"] > 0 and "--resume" in error


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("matc", "match"),
        ("match kuhn_v0 random", "Missing argument"),
        ("match kuhn_v0 random random --games many", "--games"),
        ("match kuhn_v0 random random --gmes 3", "--games"),
        ("match kuhn random random", "Did you mean 'kuhn_v0'"),
        ("match kuhn_v0:players=9 random random", "players must be 2 or 3"),
        ("match kuhn_v0 random randon", "Did you mean 'random'"),
        ("match kuhn_v0 random random --out file/inside", "file"),
        ("tournament kuhn_v0 random", "at least two"),
        ("tournament kuhn_v0 random scripted --anchor randon", "Did you mean 'random'"),
        ("games spy", "Unknown game"),
    ],
)
def test_a_mistake_gets_one_line_and_the_status_2(run, tmp_path, line, words):
    (tmp_path / "file").touch()
    status, text, error = run(line)
    assert (status, text, error.count("\n")) == (2, "", 1)
    assert words in error
