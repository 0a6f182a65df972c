"""Compiled code on disk is never stale, never another game's, and never in the way."""

import os
import shutil
import subprocess
import sys

import pytest

NOTICE = "one-time cost"
PROGRAM = """
import sys
from intrigue.engine.jit.kernels import entry_point
from intrigue.engine.jit.primitives import call
from outer import Part, maker
print(call(entry_point(maker(int(sys.argv[2])), sys.argv[1], [Part]), 1))
"""
OUTER = """
import inner
from intrigue.authoring import Record, record

@record
class Part(Record):
    pass

def maker(extra):
    def entry(value):
        return inner.scaled(value) + extra
    return entry
"""
INNER = """
from intrigue.authoring import rule
from inner.numbers import FACTOR

@rule
def scaled(value):
    return value * FACTOR
"""


class Project:
    """Two packages. A kernel of one calls a rule of the other, which reads a third file."""

    def __init__(self, root):
        self.root = root
        self.variables = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(root / "users")}
        self.write("outer/__init__.py", OUTER)
        self.write("inner/__init__.py", INNER)
        self.write("inner/numbers.py", "FACTOR = 10")

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text)

    def start(self, name="game", extra=0):
        return subprocess.Popen(
            [sys.executable, "-B", "-c", PROGRAM, name, str(extra)],
            cwd=self.root,
            env=os.environ | self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, *arguments):
        return finish(self.start(*arguments))

    def kernels(self):
        return sorted(self.root.rglob("*.kernel"))


def finish(process):
    """The program's answer, and what it said on stderr."""
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    return int(out), err


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_compiling_is_announced_once_and_done_again_only_when_a_callee_changes(project):
    answer, said = project.run()
    assert (answer, said.count(NOTICE)) == (10, 1)
    os.utime(project.root / "outer/__init__.py", (0, 0))
    assert project.run() == (10, "")
    project.write("inner/numbers.py", "FACTOR = 20")
    assert project.run()[0] == 20
    assert len(project.kernels()) == 1


def test_eight_processes_that_compile_at_once_each_get_their_own_code(project):
    games = [(f"game{number % 3}", number % 4) for number in range(8)]
    running = [project.start(*game) for game in games]
    assert [finish(process)[0] for process in running] == [10 + extra for _, extra in games]
    assert project.run("game0", 1)[0] == 11


def test_a_damaged_file_is_compiled_again(project):
    project.run()
    (file,) = project.kernels()
    whole = file.read_bytes()
    code = whole.index(b"ELF") + 80 if b"ELF" in whole else len(whole) // 2
    for damaged in (whole[:20], whole[:code] + b"\xff" * 8 + whole[code + 8 :]):
        file.write_bytes(damaged)
        answer, said = project.run()
        assert answer == 10 and NOTICE in said
        assert file.read_bytes() != damaged


def test_an_install_that_cannot_be_written_to_uses_the_users_folder(project):
    project.write("outer/__pycache__", "A file where the folder would be stops even root.")
    project.run()
    assert project.run() == (10, "")
    if sys.platform == "linux":
        assert [file.is_relative_to(project.root / "users") for file in project.kernels()] == [True]


def test_with_nowhere_to_write_it_warns_and_works(project):
    project.write("full", "")
    project.variables["NUMBA_CACHE_DIR"] = str(project.root / "full")
    answer, said = project.run()
    assert answer == 10 and "Set NUMBA_CACHE_DIR" in said


def test_a_compiled_install_can_be_moved(project, tmp_path_factory):
    project.run()
    project.root = shutil.copytree(project.root, tmp_path_factory.mktemp("moved") / "project")
    assert project.run() == (10, "")
