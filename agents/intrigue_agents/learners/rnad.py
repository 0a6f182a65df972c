"""Regularized Nash dynamics (Perolat et al., 2022).

The rewards are changed so that a seat pays for straying from an anchor policy, and is paid when its
rivals stray. That game has one equilibrium, to which the replicator dynamics converge. The anchor
then moves there, and the anchors approach an equilibrium of the real game.
"""

import copy
import dataclasses
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from pydantic import Field

from intrigue import Game
from intrigue_agents import cfr
from intrigue_agents.core.rollout import Rollout
from intrigue_agents.learners.base import NetworkLearner
from intrigue_agents.learners.plugins import Losses
from intrigue_agents.learners.settings import NetworkSettings, Share, Weight, fade
from intrigue_agents.nn.network import Network, Output

FOR_SMALL_GAMES = {
    "hidden": [64, 64],
    "pointer": 0,
    "num_envs": 1024,
    "steps": 8,
    "minibatch": 4096,
    "learning_rate": 0.008,
    "eta": 0.8,
    "anchor_every": 250,
    "target_rate": 0.008,
    "discount": 1.0,
    "final_discount": 1.0,
    "trace": 0.7,
    "shaping": 0.0,
    "threshold": 4.0,
    "most_weight": 10.0,
    "barrier": 0.025,
    "final_barrier": 0.012,
    "average": 0.3,
}
"""These aim at an equilibrium. With no barrier, rare actions die out and Leduc stalls above 0.3."""


class RNaDSettings(NetworkSettings):
    learning_rate: float = Field(default=2e-3, gt=0)
    """The rate at the start. It falls to a twentieth."""
    eta: Weight = 0.01
    """What a seat pays for the log of its policy over the anchor."""
    anchor_every: int = Field(default=50, ge=1)
    """Iterations between one anchor and the next."""
    target_rate: Share = 0.1
    """How far the target network, which is the player, follows the network in an iteration."""
    threshold: float = Field(default=5.0, gt=0)
    """No logit is pushed further than this from the mean of its decision's."""
    most_weight: float = Field(default=5.0, ge=1)
    """An action's return counts by 1 over its probability, up to this."""
    discount: Share = 0.9
    """For each of a seat's own decisions, at the start."""
    final_discount: Share = 0.995
    """The same at the end."""
    trace: Share = 0.8
    """V-trace's lambda: how far returns rely on what happened, and not on the critic."""
    value_weight: Weight = 0.5
    """The weight of the critic's loss."""
    shaping: Weight = 5.0
    """What a seat is paid for a change in its progress, at the start."""
    shaping_until: Share = 0.9
    """The share of the run after which only the game's own payoff counts."""

    @classmethod
    def defaults_for(cls, game: Game) -> Mapping[str, Any]:
        return FOR_SMALL_GAMES if cfr.fits(game) else {}


class RNaD(NetworkLearner):
    settings_type = RNaDSettings
    settings: RNaDSettings

    def __init__(self, game: Game, settings: RNaDSettings, seed: int) -> None:
        super().__init__(game, settings, seed)
        self.target = copy.deepcopy(self.network).requires_grad_(False)
        self.anchor, self.earlier_anchor = self.network.frozen(), self.network.frozen()

    def learn(self, rollout: Rollout, spent: float) -> None:
        rollout = self.estimated(rollout, spent)
        for minibatch in self.minibatches(rollout):
            output = self.network(minibatch)
            self.descend(output, self.losses(minibatch, output))
        self.target.follow(self.network, self.settings.target_rate)
        if (self.iterations + 1) % self.settings.anchor_every == 0:
            self.earlier_anchor.follow(self.anchor, 1.0)
            self.anchor.follow(self.target, 1.0)

    def estimated(self, rollout: Rollout, spent: float) -> Rollout:
        """With each action's return by V-trace, and with the anchor's logs as `legal`'s values."""
        settings, played = self.settings, rollout.legal.starts[:-1] + rollout.choice
        # Over the first half of its time, a new anchor takes over from the one before.
        share = min(1, 2 * (self.iterations % settings.anchor_every) / settings.anchor_every)
        anchor = self.evaluated(self.anchor, rollout)[0]
        if share < 1:
            anchor = share * anchor + (1 - share) * self.evaluated(self.earlier_anchor, rollout)[0]
        logs, values = self.evaluated(self.network, rollout)
        weights = np.exp(np.minimum(logs[played] - rollout.log_probability, 0))
        strayed = settings.eta * np.add.reduceat(
            np.exp(logs) * (logs - anchor), rollout.legal.starts[:-1]
        )
        shaping = fade(settings.shaping, 0, spent, settings.shaping_until)
        discount = fade(settings.discount, settings.final_discount, spent, settings.shaping_until)
        rewards = rollout.shaped(shaping) - strayed + _between(rollout, strayed)
        returns = rollout.traced(rewards, values, discount, settings.trace * weights)
        notes = {
            "return": values + weights * (returns - values),
            "advantage": returns + strayed - values,
        }
        return dataclasses.replace(
            rollout, legal=rollout.legal.holding(anchor), notes=rollout.notes | notes
        )

    def losses(self, minibatch: Rollout, output: Output) -> Losses:
        """NeuRD (Hennes et al., 2020): each logit is pushed by its action's advantage."""
        settings, legal = self.settings, minibatch.legal
        logs, logits = (
            each.detach().cpu().numpy() for each in (output.log_probabilities, output.logits)
        )

        def summed(entries: np.ndarray) -> np.ndarray:
            return np.add.reduceat(entries, legal.starts[:-1]).repeat(legal.lengths)

        worth = -settings.eta * (logs - legal.values)
        weight = np.minimum(np.exp(-minibatch.log_probability), settings.most_weight)
        worth[legal.starts[:-1] + minibatch.choice] += weight * minibatch.notes["advantage"]
        force, counts = worth - summed(np.exp(logs) * worth), legal.lengths.repeat(legal.lengths)
        force *= np.sign(force) * (logits - summed(logits) / counts) < settings.threshold
        force -= summed(force) / counts  # as if it acted on the logits less their mean
        returns = minibatch.notes["return"]
        scale = max(float(returns.std()), 0.2)  # so that one rate suits any scale of payoffs
        misses = torch.nn.functional.mse_loss(output.value, self.tensor(returns))
        return {
            "policy_loss": -(output.logits @ self.tensor(force)) / (scale * len(minibatch)),
            "value_loss": (settings.value_weight, misses / scale**2),
            "entropy": (0.0, output.entropy),
        }

    def saved_network(self) -> Network:
        return super().saved_network() if self.settings.average else self.target


def _between(rollout: Rollout, paid: np.ndarray) -> np.ndarray:
    """For each decision, what rivals paid less what partners paid, up to the seat's next."""
    order = np.argsort(rollout.game, kind="stable")
    place, games = np.argsort(order), rollout.game[order]
    stop = np.where(
        rollout.next >= 0, place[rollout.next], np.searchsorted(games, rollout.game, "right")
    )
    result = np.zeros(len(rollout), np.float32)
    for side in np.unique(rollout.side):
        sums = np.cumsum(
            np.append(0, np.where(rollout.side == side, -paid, paid)[order]), dtype="f8"
        )
        result += (rollout.side == side) * (sums[stop] - sums[place + 1])
    return result
