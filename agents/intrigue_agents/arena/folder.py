"""The folder that a match or tournament writes to, and resumes from."""

import hashlib
import itertools
import json
import os
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from intrigue import IntrigueError
from intrigue.engine.files import MAX_FILE_BYTES, read_bytes, replacing
from intrigue_agents.arena.played import Ending, Played
from intrigue_agents.arena.rows import rows_of, write_rows
from intrigue_agents.arena.schedule import Schedule

FORMAT = "intrigue-arena"
VERSION = 1
_SECONDS_BETWEEN_TABLES = 2.0


class Folder:
    """`arena.json` says what is being played, and `chunks/` holds all that has been."""

    def __init__(self, path: Path, schedule: Schedule, plan: dict[str, Any], resume: bool) -> None:
        self.path = path
        self._schedule = schedule
        self._table_due = 0.0
        weights = {player.name: _fingerprint(player.source) for player in schedule.players()}
        game = schedule.game
        whole = {"game": game.spec, "seed": schedule.seed, **plan}
        whole |= {"data_files": game.data_hashes, "checkpoints": weights}
        whole = json.loads(json.dumps(whole))
        manifest = path / "arena.json"
        if path.exists() and not path.is_dir():
            raise IntrigueError(f"{path} is a file. --out takes a folder.")
        if manifest.exists():
            if not resume:
                raise IntrigueError(
                    f"{path} holds an earlier run. Add --resume to go on with it, or choose "
                    "another folder."
                )
            _check_same(manifest, whole)
        elif any(not each.name.startswith(".") for each in path.glob("*")):
            raise IntrigueError(f"{path} is not empty, and holds no match or tournament.")
        else:
            write_json({"format": FORMAT, "version": VERSION} | whole, manifest)

    def earlier(self, chunk: int) -> Iterator[Played]:
        """Each saved attempt at a chunk. A later one plays what was left pending."""
        for path in itertools.takewhile(Path.exists, self._attempts(chunk)):
            try:
                yield Played.read(path)
            except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
                raise IntrigueError(f"{path} is damaged. Delete it to play it again.") from None

    def keep(self, chunk: int, played: Played, replays: bool) -> None:
        if replays:
            self._write_replays(played)
        with replacing(next(p for p in self._attempts(chunk) if not p.exists())) as temporary:
            played.save(temporary)

    def write_table(self, played: Played, now: bool) -> None:
        """Write `games.csv`, at once or if that has not been done lately."""
        start = time.monotonic()
        if now or start >= self._table_due:
            write_rows(rows_of(self._schedule, played), self.path / "games.csv")
            taken = time.monotonic() - start
            self._table_due = start + max(_SECONDS_BETWEEN_TABLES, 20 * taken)

    def _attempts(self, chunk: int) -> Iterator[Path]:
        return (self.path / "chunks" / f"{chunk:05}-{n}.npz" for n in itertools.count())

    def _write_replays(self, played: Played) -> None:
        for number, ending, actions in zip(
            played.games, played.endings, played.actions, strict=True
        ):
            if ending != Ending.PENDING:
                state = self._schedule.game.new_state(self._schedule.fixtures[number].deal.seed)
                for action in actions.tolist():
                    state.apply(action)
                state.to_replay().save(self.path / "replays" / f"{number:06}.json")


def write_json(content: dict[str, Any], path: Path) -> None:
    with replacing(path) as temporary:
        temporary.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def _check_same(manifest: Path, plan: dict[str, Any]) -> None:
    content = read_bytes(manifest, MAX_FILE_BYTES)
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise IntrigueError(f"{manifest} is damaged, or is not from a match or tournament.")
    if saved.get("version") != VERSION:
        raise IntrigueError(f"{manifest} is from a newer Intrigue. Upgrade to resume it.")
    for key, value in plan.items():
        if saved.get(key) != value:
            raise IntrigueError(
                f"Can't resume {manifest.parent}: it was begun with {key} = "
                f"{json.dumps(saved.get(key))[:200]}, not {json.dumps(value)[:200]}."
            )


def _fingerprint(source: Any) -> str | None:
    """A hash of an agent's weights, so that a run that has trained on is not taken for the same."""
    if not isinstance(source, str | os.PathLike):
        return None
    path = os.path.expanduser(source)  # noqa: PTH111 (these never raise, whatever the name)
    if not os.path.exists(path):  # noqa: PTH110
        return None
    files = sorted(Path(path).glob("*.safetensors")) if Path(path).is_dir() else [Path(path)]
    digest = hashlib.sha256()
    for each in files:
        with each.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
