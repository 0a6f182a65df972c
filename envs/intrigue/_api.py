"""The functions of the top-level package. Each imports what it needs when it is called."""

import functools
import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

from intrigue.engine import registry

if TYPE_CHECKING:
    from intrigue.adapters.aec import AECGame
    from intrigue.engine.game import Game
    from intrigue.engine.rules import Rules
    from intrigue.engine.vector import VectorEnv


def load(game: "str | Game", **options: Any) -> "Game":
    """Load a game by its name or spec. Keyword options override those in the spec."""
    from intrigue.engine.game import load

    return load(game, **options)


def env(game: "str | Game", render_mode: str | None = None, **options: Any) -> "AECGame":
    """A game as a PettingZoo AEC environment."""
    from intrigue.adapters.aec import AECGame

    return AECGame(load(game, **options), render_mode)


def vector(
    game: "str | Game",
    num_envs: int = 1024,
    seed: int | None = None,
    threads: int = 1,
    *,
    history: bool = False,
    restart: bool = True,
    **options: Any,
) -> "VectorEnv":
    """A batch of tables. Game j of table k is `new_state(game_seed(seed, k, j))`.

    With `history`, `state(k)` has its events and a replay; stepping is slower. Without `restart`,
    a finished table stays finished until `reset`: its `player` is -1 and its action is ignored.
    """
    from intrigue.engine.vector import VectorEnv

    return VectorEnv(load(game, **options), num_envs, seed, threads, history, restart)


def game_seed(seed: int, table: int, game: int) -> int:
    """The seed of game number `game` at table number `table` of a batch."""
    from intrigue.engine import chance
    from intrigue.engine.options import whole_number

    given = {"seed": seed, "table": table, "game": game}
    return chance.game_seed(*(whole_number(n, v, 0, chance.MAX_SEED) for n, v in given.items()))


def register(rules: "Rules") -> None:
    """Add a game for this process. A package adds one for good, in the group `intrigue.games`."""
    registry.register(rules)
    if sys.modules.get("pettingzoo") is not None:
        enrol_with_pettingzoo(sys.modules["pettingzoo"])


def enrol_with_pettingzoo(pettingzoo: ModuleType) -> None:
    """Let `pettingzoo.make("aec", "intrigue/kuhn-v0")` work, in releases that have a registry."""
    if hasattr(pettingzoo, "aec_registry"):
        for name in registry.names():
            known_as = "intrigue/" + "-v".join(name.rsplit("_v", 1))
            if known_as not in pettingzoo.aec_registry:
                pettingzoo.register("aec", known_as, functools.partial(env, name))
