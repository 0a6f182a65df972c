"""Games by name. A game's module is imported only when the game is asked for."""

import importlib
from typing import TYPE_CHECKING

from intrigue.errors import IntrigueError, unknown

if TYPE_CHECKING:
    from intrigue.engine.rules import Rules

_games: "dict[str, Rules | str]" = {}


def add(name: str, rules: "Rules | str") -> None:
    """Enrol a game: its rules, or where to find them as `module:attribute`."""
    _games[name] = rules


def names() -> list[str]:
    return list(_games)


def rules_named(name: str) -> "Rules":
    if name not in _games:
        raise IntrigueError(unknown("game", name, _games))
    found = _games[name]
    if not isinstance(found, str):
        return found
    module, _, attribute = found.partition(":")
    rules: Rules = getattr(importlib.import_module(module), attribute)
    return rules


def variants(name: str | None = None) -> list[str]:
    """The spec of every standard variant, of all games or of one."""
    return [
        f"{game}:{options}" if options else game
        for game in ([name] if name else names())
        for options in rules_named(game).variants
    ]
