"""Masked self-play PPO. `learner.py` is the algorithm; `agent.py` plays without torch."""
