"""Compiling, and keeping the result on disk.

Numba's cache watches one source file, and tells closures apart poorly. So each kernel is cached
under a name that holds its owner and a hash of all the sources that it is made from.
"""

import contextlib
import functools
import hashlib
import inspect
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import numba
from numba.core import config
from numba.core.caching import FunctionCache, NullCache
from numba.core.ccallback import CFunc

from intrigue.engine.jit.primitives import INTERPRETED_ENTRIES
from intrigue.engine.jit.rule import renamed

P = ParamSpec("P")
T = TypeVar("T")
_ENGINE = Path(__file__).parent.parent
_OPTIONS = {"error_model": "numpy"}


@functools.cache
def _digest_of(source: Path) -> bytes:
    files = sorted(source.rglob("*.py")) if source.is_dir() else [source]
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).digest()


def _source_of(owner: Any) -> Path:
    """The package that a function or class belongs to, or its file if it is in none."""
    file = Path(inspect.getfile(owner))
    return file.parent if (file.parent / "__init__.py").exists() else file


@functools.cache
def _announce() -> None:
    print(
        "intrigue: compiling to machine code. This is a one-time cost: the result is kept on disk.",
        file=sys.stderr,
    )


class _Cache(FunctionCache):
    """Numba's cache, keyed by name alone, that a damaged file or a full disk can't break."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return signature, codegen.magic_tuple()

    def load_overload(self, signature: Any, target: Any) -> Any:
        try:
            found = super().load_overload(signature, target)
        except Exception:  # unpickling a damaged file can raise anything
            found = None
            with contextlib.suppress(OSError):
                self.flush()
        if found is None:
            _announce()
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)
            self._remove_outdated()

    def _remove_outdated(self) -> None:
        name = self._py_func.__qualname__
        for file in Path(self.cache_path).glob(f"*.{name.rpartition('_')[0]}_{'?' * 16}-*.nb?"):
            if name not in file.name:
                file.unlink()


def _prepared(function: Any, name: str, made_from: Iterable[Any]) -> tuple[Any, Any]:
    """The function under its cache name, and its cache."""
    name += "_checked" if config.BOUNDSCHECK else ""
    try:
        sources = sorted({_ENGINE, *map(_source_of, [function, *made_from])})
        digest = hashlib.sha256(b"".join(map(_digest_of, sources))).hexdigest()[:16]
        function = renamed(function, f"{name}_{digest}")
        return function, _Cache(function)
    except (RuntimeError, OSError, TypeError):
        warnings.warn(
            "Compiled code can't be cached, so every start compiles again. "
            "Set NUMBA_CACHE_DIR to a folder that you can write to.",
            stacklevel=1,
        )
        return renamed(function, f"{name}_{id(function):x}"), NullCache()


class Kernel(Generic[P, T]):
    """A function of numbers and arrays, compiled at its first call. It runs without the GIL."""

    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        self.__doc__ = function.__doc__

    @functools.cached_property
    def compiled(self) -> Any:
        if config.DISABLE_JIT:
            return self._function
        function, cache = _prepared(self._function, self._function.__name__, [])
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        dispatcher._cache = cache
        return dispatcher

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = self.compiled(*args, **kwargs)
        return result


def kernel(function: Callable[P, T]) -> Kernel[P, T]:
    """Compile a function that Python calls. It may call rules of its own package or the engine."""
    return Kernel(function)


_loaded: list[Any] = []


def entry_point(
    function: Callable[..., int], name: str, made_from: Iterable[Any], interpreted: bool = False
) -> int:
    """Compile a function from integers to an integer, and give its address for `call`.

    `made_from` has a function or class from each package that it calls into. If it raises, the
    error is printed and the caller gets 0.
    """
    if interpreted or config.DISABLE_JIT:
        INTERPRETED_ENTRIES[id(function)] = function
        return id(function)
    signature = ((numba.int64,) * function.__code__.co_argcount, numba.int64)
    function, cache = _prepared(function, name, made_from)
    compiled: Any = CFunc(function, signature, locals={}, options=dict(_OPTIONS))
    compiled._cache = cache
    compiled.compile()
    _loaded.append(compiled)
    return int(compiled.address)
