"""One harness for every learner: configs, budgets, checkpoints, logs and curves."""

from intrigue_agents.training.api import train
from intrigue_agents.training.run import TrainingResult

__all__ = ["TrainingResult", "train"]
