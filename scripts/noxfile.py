"""Other libraries and other ways to install, each in an environment of its own."""

import shutil
from pathlib import Path

import nox

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "scripts" / "examples"
nox.options.envdir = str(ROOT / ".venv" / "tools")
nox.options.reuse_existing_virtualenvs = True
nox.options.default_venv_backend = "venv"
_ONE_THREAD = {"OMP_NUM_THREADS": "1"}


def install(session: nox.Session, *packages: str, ours: tuple[str, ...] = ("-e", ".")) -> None:
    session.chdir(ROOT)
    pins = ROOT / ".ci" / "constraints.txt"
    session.install("--quiet", "--no-compile", "--constraint", str(pins), *ours, *packages)


def example(session: nox.Session, name: str, *packages: str) -> None:
    install(session, *packages)
    session.run("python", str(EXAMPLES / f"with_{name}.py"), env=_ONE_THREAD)


def on_loopback(session: nox.Session, *arguments: str) -> None:
    """Run Python with no network but loopback: Ray and torchrun would look for others."""
    if not (shutil.which("unshare") and shutil.which("ip")):
        session.skip("This needs Linux, with unshare and ip.")
    inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", f"{session.bin}/python"]
    settings = _ONE_THREAD | {"RAY_USAGE_STATS_ENABLED": "0"}
    session.run(
        "unshare", "--net", "--map-root-user", *inside, *arguments, env=settings, external=True
    )


@nox.session(tags=["light"])
def oldest(session: nox.Session) -> None:
    """The oldest PettingZoo and Gymnasium that we allow. The main tests have the newest."""
    install(session, "pettingzoo==1.24.3", "gymnasium==1.0.0", "pytest")
    session.run("pytest", "--quiet", "tests/adapters", "-k", "not openspiel")
    session.run(
        "pytest", "--quiet", "tests/suite/test_checks.py", "-k", "pettingzoo and not players"
    )


@nox.session(tags=["light"])
def sb3(session: nox.Session) -> None:
    example(session, "sb3", "sb3-contrib", "torch")


@nox.session(tags=["light"])
def torchrl(session: nox.Session) -> None:
    example(session, "torchrl", "torchrl", "torch")


@nox.session(tags=["light"])
def tianshou(session: nox.Session) -> None:
    example(session, "tianshou", "tianshou>=2", "torch")


@nox.session(tags=["light"])
def openspiel(session: nox.Session) -> None:
    example(session, "openspiel", "open_spiel", "pytest")
    session.run("pytest", "--quiet", "tests/adapters/test_openspiel.py")


@nox.session
def ray(session: nox.Session) -> None:
    """RLlib, tournaments and sweeps on Ray, and PPO under torchrun."""
    install(session, "ray[rllib]", "pytest", ours=("-e", ".[ray,train]"))
    on_loopback(session, str(EXAMPLES / "with_rllib.py"))
    on_loopback(session, "-m", "pytest", "--quiet", "tests/machines")


@nox.session
def llm(session: nox.Session) -> None:
    example(session, "a_language_model", "transformers[serving]", "requests", "torch")
