"""`Actor`: plays the network at many tables, and links each seat's decisions into chains."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from intrigue_agents.ppo.addition import Addition
from intrigue_agents.ppo.decisions import Decisions, group, grouped
from intrigue_agents.ppo.kernels.chains import ENDED, OPEN
from intrigue_agents.ppo.kernels.sparse import Sparse
from intrigue_agents.ppo.network import Network
from intrigue_agents.ppo.pool import Pool
from intrigue_agents.ppo.tables import Tables


class Rollout(NamedTuple):
    """Decisions in the order of play. The first few were left open by the rollout before."""

    decisions: Decisions
    following: np.ndarray
    """The row of the seat's next decision in that game, or `ENDED`, or `OPEN`."""
    payoffs: np.ndarray
    """The seat's return, at its last decision of a game."""
    carried: int
    figures: dict[str, float]

    def arrays(self) -> dict[str, np.ndarray]:
        figures = {name: np.array([figure]) for name, figure in self.figures.items()}
        own = {"following": self.following, "payoffs": self.payoffs}
        own["carried"] = np.array([self.carried])
        return grouped(decisions=self.decisions.arrays(), figures=figures) | own

    @classmethod
    def of_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Rollout":
        return cls(
            Decisions.of_arrays(group(arrays, "decisions")),
            arrays["following"],
            arrays["payoffs"],
            arrays["carried"].item(),
            {name: array.item() for name, array in group(arrays, "figures").items()},
        )


class Actor:
    def __init__(
        self,
        network: Network,
        tables: Tables,
        pool: Pool | None,
        additions: Sequence[Addition],
        rng: np.random.Generator,
    ) -> None:
        self._network, self._tables, self._pool = network, tables, pool
        self._additions, self._rng = additions, rng
        width = network.width - network.torso.width
        self._memory = np.zeros((len(tables), tables.seats, width), np.float32)
        self._open: list[Decisions] = []

    @torch.no_grad()
    def play(self, steps: int) -> Rollout:
        """Make `steps` moves at every table, and more if the learner has yet to move at any."""
        tables, turn = self._tables, self._tables.turn
        parts, played, truncated = list(self._open), 0, 0
        count = carried = sum(map(len, parts))
        following = np.full(carried + steps * len(tables), OPEN)
        payoffs = np.zeros(len(following), np.float32)
        latest = np.full((len(tables), tables.seats), -1)  # the row of each seat's last decision
        for part in parts:
            latest[part.notes["table"], part.notes["seat"]] = np.arange(carried)
        actions, which = np.zeros(len(tables), np.int64), np.arange(len(tables))
        while steps > 0 or count == 0:
            steps -= 1
            if self._pool:
                which = self._pool.move(actions, self._move_for)
            if len(which):
                parts.append(self._decide(self._network, which, actions, self._additions))
                rows, seats = np.arange(count, count + len(which)), turn.player[which]
                before = latest[which, seats]
                following[before[before >= 0]] = rows[before >= 0]
                latest[which, seats] = rows
                count += len(which)
            if len(ended := tables.step(actions)):
                last = latest[ended]
                following[last[last >= 0]] = ENDED
                payoffs[last[last >= 0]] = turn.rewards[ended][last >= 0]
                latest[ended] = -1
                self._memory[ended] = 0
                played += len(ended)
                truncated += int(turn.truncated.sum())
                if self._pool:
                    self._pool.seat(ended)
        decisions = Decisions.joined(parts)
        self._open = [decisions[np.flatnonzero(following[:count] == OPEN)]]
        figures = {"games": played, "unfinished": truncated / max(played, 1)}
        return Rollout(decisions, following[:count], payoffs[:count], carried, figures)

    def _decide(
        self,
        network: Network,
        which: np.ndarray,
        actions: np.ndarray,
        additions: Sequence[Addition],
    ) -> Decisions:
        """Fill in `actions` at the tables `which`."""
        turn = self._tables.turn
        seats, legal = turn.player[which], Sparse.of(turn.action_mask, which)
        notes = {"table": which, "seat": seats, "progress": turn.progress[which]}
        if network.recurrence:
            notes["memory"] = self._memory[which, seats]
        decisions = Decisions(Sparse.of(turn.observation, which), legal, notes)
        for addition in additions:
            addition.note(decisions, which)
        output = network(decisions)
        log_probabilities = output.log_probabilities.cpu().numpy()
        entries = legal.holding(np.exp(log_probabilities)).draw(self._rng.random(len(which)))
        actions[which] = legal.columns[entries]
        notes["choice"] = entries - legal.starts[:-1]
        notes["log_probability"] = log_probabilities[entries]
        notes["value"] = output.values.cpu().numpy()
        if output.memory is not None:
            self._memory[which, seats] = output.memory.cpu().numpy()
        return decisions

    def _move_for(self, network: Network, which: np.ndarray, actions: np.ndarray) -> None:
        self._decide(network, which, actions, ())

    def arrays(self) -> dict[str, np.ndarray]:
        waiting = self._open[0].arrays() if self._open else {}
        return grouped(tables=self._tables.arrays(), open=waiting) | {"memory": self._memory}

    def restore(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._tables.restore(group(arrays, "tables"))
        if self._tables.history:
            if self._pool:
                self._pool.seat(np.arange(len(self._tables)))
        elif waiting := group(arrays, "open"):
            self._memory[:] = arrays["memory"]
            self._open = [Decisions.of_arrays(waiting)]
