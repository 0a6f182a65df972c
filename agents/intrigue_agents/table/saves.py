"""A saved table is a replay with one more field, `table`, which says who sat where."""

import json
import re
from pathlib import Path

from intrigue import IntrigueError
from intrigue.engine import replay
from intrigue.engine.files import read_bytes, replacing
from intrigue_agents.table.table import Chair, Table

VERSION = 1
_TOKEN = re.compile(r"[\w-]{32,64}", re.ASCII)


def write(table: Table, path: Path) -> None:
    """Only its owner can read the file, since it holds the deal and the seats' tokens."""
    chairs = [{"name": chair.name, "token": chair.token} for chair in table.chairs]
    content = {"format": replay.FORMAT, "version": replay.VERSION} | vars(table.state.to_replay())
    content["table"] = {"version": VERSION, "chairs": chairs}
    with replacing(path) as temporary:
        temporary.touch(mode=0o600)
        temporary.write_text(json.dumps(content) + "\n", encoding="utf-8")


def _is_chair(chair: object) -> bool:
    if not isinstance(chair, dict) or set(chair) != {"name", "token"}:
        return False
    name, token = chair["name"], chair["token"]
    is_token = token is None or (isinstance(token, str) and bool(_TOKEN.fullmatch(token)))
    return isinstance(name, str) and name.isprintable() and is_token


def read_chairs(path: Path, players: int) -> list[Chair] | None:
    """Who sat at the table of a file that `load_replay` has read; None for a plain replay."""
    table = json.loads(read_bytes(path, replay.MAX_REPLAY_BYTES)).get("table")
    if table is None:
        return None
    version, chairs = map((table if isinstance(table, dict) else {}).get, ("version", "chairs"))
    if type(version) is int and version > VERSION:
        raise IntrigueError(f"{path}: this table is from a newer Intrigue. Upgrade to open it.")
    if version == VERSION and isinstance(chairs, list) and all(map(_is_chair, chairs)):
        tokens = [chair["token"] for chair in chairs if chair["token"]]
        if len(chairs) == players and 0 < len(tokens) == len(set(tokens)):
            return [Chair(**chair) for chair in chairs]
    raise IntrigueError(f"{path}: this saved table is damaged: its seats are malformed.")
