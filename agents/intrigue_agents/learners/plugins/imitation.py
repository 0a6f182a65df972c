"""A warm start: a teacher says what it would do wherever the learner moves, and a loss that fades
pulls the policy that way (kickstarting, Schmitt et al., 2018).
"""

from typing import Any

import numpy as np

from intrigue import IntrigueError
from intrigue_agents.core.asking import checked_actions
from intrigue_agents.core.rollout import Rollout
from intrigue_agents.core.sitting import Moment
from intrigue_agents.learners.plugins import Losses, Plugin, named_actions
from intrigue_agents.learners.settings import fade
from intrigue_agents.nn.network import Output


class Imitation(Plugin):
    def __init__(self, learner: Any) -> None:
        super().__init__(learner)
        self._teachers = dict(
            zip(learner.games, learner.cast(learner.settings.teacher), strict=True)
        )
        taught = learner.settings.taught
        self._is_taught = named_actions(learner.game, taught) if taught else None

    def starting(self, spent: float) -> None:
        given = self.learner.settings
        self._weight = fade(given.imitation, given.final_imitation, spent, given.imitation_until)
        self.takes_notes = bool(self._weight or given.final_imitation)
        self.weighs_rows = not self._weight  # it then has no loss

    def note(self, moment: Moment) -> dict[str, np.ndarray]:
        teacher, batch, name = (
            self._teachers[moment.game],
            moment.batch,
            self.learner.settings.teacher,
        )
        advice = checked_actions(teacher.act(batch), batch, teacher, name)
        rows, legal = batch.action_mask.nonzero()
        entries = np.flatnonzero(legal == advice[rows])
        if len(entries) != len(batch):
            raise IntrigueError(f"The teacher {name} chose an illegal action.")
        return {"advice": entries - np.searchsorted(rows, np.arange(len(batch)))}

    def losses(self, minibatch: Rollout, output: Output) -> Losses:
        if not self._weight:
            return {}
        logs = output.at(minibatch.notes["advice"])
        if self._is_taught is not None:
            legal = minibatch.legal
            is_lesson = np.logical_or.reduceat(self._is_taught[legal.columns], legal.starts[:-1])
            logs = logs * self.learner.tensor(is_lesson)
        return {"imitation_loss": (self._weight, -logs.mean())}
