"""Which source files a piece of compiled code is made from, and a hash of them."""

import contextlib
import functools
import hashlib
import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from intrigue.engine.names import NamesClass
from intrigue.engine.records import RecordClass

_ENGINE = Path(__file__).parent.parent
_rules: set[Any] = set()


def _hash(contents: Iterable[bytes]) -> bytes:
    return hashlib.sha256(b"\0".join(contents)).digest()


def _shapes_compiled_code(file: Path) -> bool:
    """Whether one of the engine's files has a part in other packages' kernels."""
    if file.parent.name == "jit" or file.stem in ("names", "records"):
        return True
    content = file.read_bytes()
    return b"\n@rule" in content and b"\n@kernel" not in content


@functools.cache
def _digest_of(source: Path) -> bytes:
    files = sorted(source.rglob("*.py")) if source.is_dir() else [source]
    if source == _ENGINE:
        files = list(filter(_shapes_compiled_code, files))
    return _hash(file.read_bytes() for file in files)


@functools.cache
def _source_of(filename: str) -> Path:
    """The package that a file belongs to, or the file if it is in none."""
    file = Path(filename)
    if _ENGINE in file.parents:
        return _ENGINE if _shapes_compiled_code(file) else file
    return file.parent if (file.parent / "__init__.py").exists() else file


def note(function: Any) -> None:
    """Hash a function's source at its import: the file may be edited before it is compiled."""
    _rules.add(function)
    with contextlib.suppress(OSError):
        _digest_of(_source_of(function.__code__.co_filename))


def _named_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _named_in(constant)


def _used_by(function: Any) -> Iterator[Any]:
    """The values that a function names: in its closure, its module, and modules that it names."""
    names = list(_named_in(function.__code__))
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    for value in map(function.__globals__.get, names):
        yield from map(vars(value).get, names) if isinstance(value, ModuleType) else [value]


def digest(function: Any, made_from: Iterable[Any]) -> str:
    """A hash of the engine, and of the packages of every rule and record that a function uses.

    It raises OSError or TypeError if one of them has no source file.
    """
    reached, seen, classes = [function], {function}, set(made_from)
    for each in reached:
        for value in _used_by(each):
            if isinstance(value, FunctionType) and value in _rules and value not in seen:
                seen.add(value)
                reached.append(value)
            elif isinstance(value, RecordClass | NamesClass):
                classes.add(value)
    files = {each.__code__.co_filename for each in reached} | set(map(inspect.getfile, classes))
    sources = sorted(map(_digest_of, {_ENGINE, *map(_source_of, files)}))
    # The same sources can be put together in several ways.
    parts = (
        repr(
            (f.__qualname__, f.__code__.co_firstlineno, [_plain(c) for c in f.__closure__ or ()])
        ).encode()
        for f in reached
    )
    return _hash([*sources, *parts]).hex()[:16]


def _plain(cell: Any) -> Any:
    """What can be said of a value in a closure that is the same in every process."""
    value = cell.cell_contents
    if isinstance(value, int | float | tuple):
        return value
    return getattr(value, "__qualname__", None)
