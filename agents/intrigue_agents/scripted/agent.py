"""The agent that runs a game's scripted rule."""

import importlib

import numpy as np

from intrigue import Game, IntrigueError
from intrigue.engine import native
from intrigue.engine.chance import seed_dice
from intrigue.engine.entries import compiled_policy
from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.primitives import local, mix
from intrigue.engine.table import Dice
from intrigue_agents.agent import Agent
from intrigue_agents.batch import Batch

_MODULES = {
    "redacted_v0": "redacted",
    "spion_v0": "spion",
    "illuminati_v0": "illuminati",
    "kuhn_v0": "kuhn",
    "leduc_v0": "leduc",
}
LOTS = 64
"""Each decision is made with one of this many sets of dice, so probabilities are exact."""


def scripted_policy(game: Game) -> int | None:
    """The address of the game's compiled player, for `native.choose`; None if it has none."""
    if game.name not in _MODULES:
        return None
    module = importlib.import_module(f"intrigue_agents.scripted.{_MODULES[game.name]}")
    return compiled_policy(game._rules, module.choose, game._interpreted)


@kernel
def _choose(
    machine: native.Machine, policy: int, tables: np.ndarray, which: np.ndarray, lots: np.ndarray
) -> np.ndarray:
    dice, actions = local(Dice), np.empty(len(which), np.int64)
    for index in range(len(which)):
        table = native.row(tables, which[index])
        seed_dice(dice, mix(native.core(table).key, lots[index]))
        actions[index] = native.choose(machine, policy, table, dice)
    return actions


class ScriptedAgent(Agent):
    needs_history = False

    def __init__(self, game: Game, seed: int | None = None) -> None:
        super().__init__(game, seed)
        policy = scripted_policy(game)
        if policy is None:
            raise IntrigueError(f"{game.name} has no scripted player.")
        self._policy = policy

    def act(self, batch: Batch) -> np.ndarray:
        return self.act_at(batch._records(), np.arange(len(batch)))

    def act_at(self, tables: np.ndarray, which: np.ndarray) -> np.ndarray:
        """Move at some tables. They may be whole: a compiled player is handed only its view."""
        return self._with_lots(tables, which, self.rng.integers(LOTS, size=len(which)))

    def probabilities(self, batch: Batch) -> np.ndarray:
        views, rows = batch._records(), np.arange(len(batch))
        result = np.zeros(batch.action_mask.shape)
        for lot in range(LOTS):
            result[rows, self._with_lots(views, rows, np.full(len(batch), lot))] += 1 / LOTS
        return result

    def _with_lots(self, tables: np.ndarray, which: np.ndarray, lots: np.ndarray) -> np.ndarray:
        return _choose(self.game._machine, self._policy, tables, which, lots)
