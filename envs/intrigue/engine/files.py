"""Reading the files that people edit, and writing files so that none is left half done."""

import codecs
import contextlib
import hashlib
import os
import re
import tomllib
import unicodedata
import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from intrigue.errors import IntrigueError, unknown

MAX_FILE_BYTES = 2_000_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@dataclass(frozen=True)
class DataFile:
    """A board, card set, scenario or config, as text with plain line ends."""

    name: str
    text: str
    built_in: bool = False

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()[:16]

    def error(self, problem: str) -> IntrigueError:
        return IntrigueError(f"{self.name}: {problem}")

    def toml(self, newest_format: int = 1) -> dict[str, Any]:
        """The file's tables, without its `format`, which is 1 where it is left out."""
        try:
            tables = tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise self.error(
                f"not valid TOML: {error}.{_odd_character(self.text, error)}"
            ) from None
        version = tables.pop(next((key for key in tables if _plain(key) == "format"), "format"), 1)
        if type(version) is not int or version < 1:
            raise self.error(f"format must be a whole number from 1, not {version!r}.")
        if version > newest_format:
            raise self.error(f"format {version} is from a newer Intrigue. Upgrade to open it.")
        return tables

    def keys(
        self, table: Any, where: str, required: Iterable[str] = (), optional: Iterable[str] = ()
    ) -> dict[str, Any]:
        """One table of the file, with its keys checked and in lower case."""
        if not isinstance(table, Mapping):
            raise self.error(f"{where} must be a table of keys and values.")
        required = list(required)
        known = {_plain(key): key for key in [*required, *optional]}
        found: dict[str, Any] = {}
        for key, value in table.items():
            if _plain(key) not in known:
                raise self.error(unknown(f"key in {where}", key, known.values()))
            if known[_plain(key)] in found:
                raise self.error(f"{where} has the key {key!r} twice.")
            found[known[_plain(key)]] = value
        for key in required:
            if key not in found:
                raise self.error(f"{where} lacks the key {key!r}.")
        return found


def _odd_character(text: str, error: Exception) -> str:
    """Name a curly quote or a no-break space where an error points, since it looks right."""
    if place := re.search(r"at line (\d+), column (\d+)\)$", str(error)):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not found.isascii():
            return f" The character there is U+{ord(found):04X} {unicodedata.name(found, '')}."
    return ""


def _plain(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def _decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding)
    if b"\0" in content[:4]:
        return content.decode("utf-16-be" if content[0] == 0 else "utf-16-le")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252")


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise IntrigueError(f"Can't read {str(path)[:200]!r}: {reason}.") from None
    if len(content) > limit:
        raise IntrigueError(f"{path}: larger than the limit of {limit:,} bytes.")
    return content


def read_file(path: str | os.PathLike[str], built_in: bool = False) -> DataFile:
    """Read text saved as UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    try:
        text = _decoded(read_bytes(path, MAX_FILE_BYTES))
    except UnicodeDecodeError:
        raise IntrigueError(f"{path}: not a text file. Save it as UTF-8.") from None
    return DataFile(str(path), text.replace("\r\n", "\n").replace("\r", "\n"), built_in)


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a temporary path to write to, which replaces `path` if all goes well."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.stem}.{uuid.uuid4().hex[:8]}.part{target.suffix}")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
