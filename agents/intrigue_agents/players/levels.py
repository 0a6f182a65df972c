"""`easy`, `medium` and `hard`: three opponents for every game, whatever its board or cards.

Where a network has temperatures below, all three are that network, and a move is played the more
often the better it is liked. Elsewhere the lower two are the scripted player, or search. A new
version waits for its network.
"""

import numpy as np

from intrigue import Game
from intrigue_agents.core.agent import Agent, drawing_from
from intrigue_agents.core.batch import Batch
from intrigue_agents.core.registry import checked_version
from intrigue_agents.players import pretrained
from intrigue_agents.players.random import RandomAgent
from intrigue_agents.players.scripted.agent import ScriptedAgent, scripted_versions
from intrigue_agents.players.search.ismcts import ISMCTSAgent

_CARELESS_SHARE = 0.3
_FEW_SIMULATIONS, _MANY_SIMULATIONS = 30, 400
_TEMPERATURES = {
    "redacted-2": {"medium": 6.0, "easy": 11.0},
    "redacted_v0-2": {"medium": 6.0, "easy": 11.0},
    "spion-2": {"medium": 11.0, "easy": 16.0},
    "illuminati-2": {"medium": 7.0, "easy": 11.0},
    "illuminati_v0-2": {"medium": 7.0, "easy": 11.0},
}
"""For each network, those at which a level has about the same edge over the one below."""


class _Careless(Agent):
    """The scripted player, who now and then moves at random."""

    needs_history = False
    cost = "quick"

    def __init__(self, game: Game, seed: int | None, version: int) -> None:
        super().__init__(game, seed)
        self._scripted = ScriptedAgent(game, 0, version)

    def act(self, batch: Batch) -> np.ndarray:
        at_random = RandomAgent(self.game, int(self.rng.integers(2**62))).act(batch)
        slips = self.rng.random(len(batch)) < _CARELESS_SHARE
        with drawing_from(self.rng, self._scripted) as scripted:
            return np.where(slips, at_random, scripted.act(batch))

    def probabilities(self, batch: Batch) -> np.ndarray:
        evenly = RandomAgent(self.game, 0).probabilities(batch)
        return _CARELESS_SHARE * evenly + (1 - _CARELESS_SHARE) * self._scripted.probabilities(
            batch
        )


def _versions(game: Game, version: int | None) -> tuple[int, int, int]:
    """The level's, and those of its scripted player and its network, or 0 where there is none."""
    scripts, networks = scripted_versions(game), pretrained.versions(game)
    version = checked_version(version, networks or scripts or 1, "a level")
    return version, min(version, scripts), min(version, networks)


def _as_version(agent: Agent, version: int) -> Agent:
    agent.version = str(version)
    return agent


def _erring(game: Game, seed: int | None, network: int, level: str) -> Agent | None:
    if pretrained.misfit(game, network):
        return None
    chosen = _TEMPERATURES.get(pretrained.file_of(game, network).stem)
    return pretrained.pretrained(game, seed, network, temperature=chosen[level]) if chosen else None


def easy(game: Game, seed: int | None = None, version: int | None = None) -> Agent:
    version, script, network = _versions(game, version)
    if erring := _erring(game, seed, network, "easy"):
        return erring
    return _as_version(
        _Careless(game, seed, script) if script else RandomAgent(game, seed), version
    )


def medium(game: Game, seed: int | None = None, version: int | None = None) -> Agent:
    version, script, network = _versions(game, version)
    if erring := _erring(game, seed, network, "medium"):
        return erring
    agent = (
        ScriptedAgent(game, seed, script) if script else ISMCTSAgent(game, seed, _FEW_SIMULATIONS)
    )
    return _as_version(agent, version)


def hard(game: Game, seed: int | None = None, version: int | None = None) -> Agent:
    version, script, network = _versions(game, version)
    if pretrained.misfit(game, network):
        return _as_version(ISMCTSAgent(game, seed, _MANY_SIMULATIONS, version=script or 1), version)
    return _as_version(pretrained.pretrained(game, seed, network), version)
