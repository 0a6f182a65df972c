"""Counterfactual regret minimization, from exact to neural, and exact exploitability."""

from intrigue_agents.cfr.exact.tree import TooLargeError, fits
from intrigue_agents.cfr.response import (
    Decision,
    Exploitability,
    exploitability,
    mixed_decisions,
    strategy,
)
from intrigue_agents.cfr.solver import Solver, solve

__all__ = [
    "Decision",
    "Exploitability",
    "Solver",
    "TooLargeError",
    "exploitability",
    "fits",
    "mixed_decisions",
    "solve",
    "strategy",
]
