"""Enrolling the games with another library, without the cost of importing it."""

import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _Watcher:
    """A finder that lets the others find one module, and acts when that has been imported."""

    def __init__(self, name: str, act: Callable[[ModuleType], None]) -> None:
        self._name = name
        self._act = act
        self._searching = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != self._name or self._searching:
            return None
        self._searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._searching = False
        if spec is not None and spec.loader is not None:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_act(module: ModuleType) -> None:
                execute(module)
                if module.__name__ == name:
                    self._act(module)

            loader.exec_module = execute_and_act
        return spec


def after_import(name: str, act: Callable[[ModuleType], None]) -> None:
    """Call `act(module)` now if the top-level module `name` is imported, else when it is."""
    if sys.modules.get(name) is not None:
        act(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Watcher(name, act))
