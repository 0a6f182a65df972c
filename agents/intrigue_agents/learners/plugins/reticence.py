"""A small price on each statement. Without one, the entropy bonus makes a network babble, since a
hundred things can be said for every way to be silent.

A higher price outside a vocabulary keeps words to their meaning. Once a claim is doubted, self-play
otherwise moves it to some statement that no liar has used yet, which only its copies understand.
"""

from typing import Any

import numpy as np

from intrigue import IntrigueError
from intrigue.errors import unknown
from intrigue.talk.hearing import statement_actions
from intrigue_agents.core.rollout import Rollout
from intrigue_agents.learners.plugins import Plugin


class Reticence(Plugin):
    def __init__(self, learner: Any) -> None:
        super().__init__(learner)
        self.words = np.any([statement_actions(game) for game in learner.games], axis=0)
        if not self.words.any():
            raise IntrigueError(
                f"Nothing can be said in {learner.game.spec}: leave out talk_cost and vocabulary."
            )
        settings, names = learner.settings, np.array(learner.game.action_names)
        for name in settings.vocabulary:
            if name not in (statements := names[self.words].tolist()):
                raise IntrigueError(unknown("statement", name, statements))
        is_jargon = ~np.isin(names, settings.vocabulary) & bool(settings.vocabulary)
        prices = settings.talk_cost + settings.jargon_cost * is_jargon
        self._prices = (prices * self.words).astype(np.float32)

    def collected(self, rollout: Rollout) -> None:
        rollout.reward -= self._prices[rollout.action]
