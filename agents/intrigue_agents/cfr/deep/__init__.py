"""Neural CFR for games of any size. It needs torch."""

from intrigue_agents.cfr.deep.learner import DeepCFR

__all__ = ["DeepCFR"]
