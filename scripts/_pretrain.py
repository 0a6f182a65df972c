"""Train a pretrained network of version 2, from its stages in configs/pretrained/.

Each stage starts from the one before. The same command goes on after a stop.
"""

import argparse
import dataclasses
from collections.abc import Iterator
from pathlib import Path

import intrigue
import intrigue_agents
from intrigue_agents.core import checkpoints
from intrigue_agents.players import pretrained
from intrigue_agents.training.run import TrainingResult

STAGES = Path(__file__).parent.parent / "configs" / "pretrained"
VERSION = 2
BRANCHES = {
    "redacted_v0": STAGES / "redacted" / "07-sharpening.toml",
    "illuminati_v0": STAGES / "illuminati" / "4-beliefs.toml",
}
"""The networks that start from a stage of another."""


def configs_of(name: str) -> list[Path]:
    own = sorted((STAGES / name).glob("*.toml"))
    if name not in BRANCHES:
        return own
    trunk = configs_of(BRANCHES[name].parent.name)
    return trunk[: trunk.index(BRANCHES[name]) + 1] + own


def stages(name: str, out: Path) -> Iterator[tuple[Path, TrainingResult]]:
    start: dict[str, Path] = {}
    for config in configs_of(name):
        folder = out / config.parent.name / config.stem
        yield config, intrigue_agents.train(config, out=folder, resume=True, settings=start)
        start = {"init": folder}


def ship(source: Path, name: str) -> Path:
    """Without `init`, which is a path on the machine that trained it."""
    saved = checkpoints.read(source)
    header = saved.header.model_copy(update={"settings": {**saved.header.settings, "init": ""}})
    shipped = Path(pretrained.__file__).with_name(f"{name}-{VERSION}.safetensors")
    checkpoints.save(shipped, dataclasses.replace(saved, header=header))
    return shipped


def main() -> None:
    parser = argparse.ArgumentParser("scripts/pretrain", description=__doc__)
    parser.add_argument("network", choices=sorted(each.name for each in STAGES.iterdir()))
    parser.add_argument("--out", type=Path, default=Path("runs/pretrained"), help="for the runs")
    parser.add_argument("--ship", action="store_true", help="put the result in the package")
    given = parser.parse_args()
    try:
        *_, (_, run) = stages(given.network, given.out)
    except intrigue.IntrigueError as error:
        parser.exit(2, f"Error: {error}\n")
    if given.ship:
        print(ship(run.folder, given.network))


if __name__ == "__main__":
    main()
