"""Compiled passes over the sequence form: best responses, and the loop of CFR."""

from typing import NamedTuple

import numpy as np

from intrigue.engine.jit.kernels import kernel
from intrigue.engine.jit.rule import rule
from intrigue_agents.cfr.exact.tree import Form

_TINY = 1e-300  # the reciprocal of much less is infinite


class Variant(NamedTuple):
    """What tells the variants of CFR apart.

    After iteration t, regrets are multiplied by t^e / (t^e + 1), where e is `gains` for those above
    zero and `losses` for the rest. So infinity keeps them, and minus infinity forgets them.
    """

    gains: float
    losses: float
    averaging: float
    """Iteration t counts t to this power in the average."""
    prediction: float
    """How many times the last regrets are counted again, as a guess at the next."""


class Progress(NamedTuple):
    """All that CFR keeps, by sequence."""

    regrets: np.ndarray
    policy: np.ndarray
    average: np.ndarray


@rule
def _realize(form: Form, seat: int, policy: np.ndarray, reach: np.ndarray) -> None:
    """How likely the seat is to play each of its sequences, if chance and the others let it."""
    for state in range(form.seat_start[seat], form.seat_start[seat + 1]):
        before = reach[form.parent[state]]
        for sequence in range(form.first[state], form.first[state + 1]):
            reach[sequence] = before * policy[sequence]


@rule
def _collect_payoffs(form: Form, seat: int, reach: np.ndarray, values: np.ndarray) -> None:
    """What the seat gets from the endings right after each of its sequences, against the rest."""
    values[0] = 0.0
    for sequence in range(form.first[form.seat_start[seat]], form.first[form.seat_start[seat + 1]]):
        values[sequence] = 0.0
    sequences, payoffs = form.sequences, form.payoffs
    if len(payoffs) == 2:
        for ending in range(payoffs.shape[1]):
            payoff = payoffs[seat, ending] * reach[sequences[1 - seat, ending]]
            values[sequences[seat, ending]] += payoff
        return
    for ending in range(payoffs.shape[1]):
        payoff = payoffs[seat, ending]
        for other in range(len(payoffs)):
            if other != seat:
                payoff *= reach[sequences[other, ending]]
        values[sequences[seat, ending]] += payoff


@kernel
def reach_of(form: Form, policy: np.ndarray) -> np.ndarray:
    reach = np.ones(len(policy))
    for seat in range(len(form.payoffs)):
        _realize(form, seat, policy, reach)
    return reach


@kernel
def respond(form: Form, reach: np.ndarray, returns: np.ndarray, best: np.ndarray) -> None:
    """Write each seat's expected return, and the most that it could get by changing alone."""
    values = np.empty(len(reach))
    for seat in range(len(form.payoffs)):
        _collect_payoffs(form, seat, reach, values)
        returns[seat] = values[0]
        for state in range(form.seat_start[seat], form.seat_start[seat + 1]):
            for sequence in range(form.first[state], form.first[state + 1]):
                returns[seat] += reach[sequence] * values[sequence]
        for state in range(form.seat_start[seat + 1] - 1, form.seat_start[seat] - 1, -1):
            highest = -np.inf
            for sequence in range(form.first[state], form.first[state + 1]):
                highest = max(highest, values[sequence])
            values[form.parent[state]] += highest
        best[seat] = values[0]


@rule
def _kept(iteration: int, exponent: float) -> float:
    if abs(exponent) == np.inf:
        return 1.0 if exponent > 0 else 0.0
    power = float(iteration) ** exponent
    return float(power / (power + 1))


@rule
def _match_regrets(
    form: Form, seat: int, variant: Variant, iteration: int, progress: Progress, values: np.ndarray
) -> None:
    """From the last states to the first, add to the regrets and play in proportion to them."""
    regrets, policy = progress.regrets, progress.policy
    gains, losses = _kept(iteration, variant.gains), _kept(iteration, variant.losses)
    for state in range(form.seat_start[seat + 1] - 1, form.seat_start[seat] - 1, -1):
        first, stop = form.first[state], form.first[state + 1]
        expected = total = 0.0
        for sequence in range(first, stop):
            expected += policy[sequence] * values[sequence]
        values[form.parent[state]] += expected
        for sequence in range(first, stop):
            latest = values[sequence] - expected
            regret = regrets[sequence] + latest
            regret = regrets[sequence] = gains * max(regret, 0.0) + losses * min(regret, 0.0)
            policy[sequence] = max(regret + variant.prediction * latest, 0.0)
            total += policy[sequence]
        scale, even = (1 / total, 0.0) if total > _TINY else (0.0, 1 / (stop - first))
        for sequence in range(first, stop):
            policy[sequence] = policy[sequence] * scale + even


@kernel
def iterate(form: Form, variant: Variant, progress: Progress, done: int, count: int) -> None:
    """Run iterations `done + 1` to `done + count`. In each, the seats update in turn."""
    reach, values = np.ones(len(progress.policy)), np.empty(len(progress.policy))
    for seat in range(len(form.payoffs)):
        _realize(form, seat, progress.policy, reach)
    for iteration in range(done + 1, done + count + 1):
        weight = float(iteration) ** variant.averaging
        for seat in range(len(form.payoffs)):
            first, stop = form.first[form.seat_start[seat]], form.first[form.seat_start[seat + 1]]
            for sequence in range(first, stop):
                progress.average[sequence] += weight * reach[sequence]
            _collect_payoffs(form, seat, reach, values)
            _match_regrets(form, seat, variant, iteration, progress, values)
            _realize(form, seat, progress.policy, reach)


@kernel
def sum_upwards(form: Form, amounts: np.ndarray) -> np.ndarray:
    """For each state, the sum of `amounts` over its sequences and all of its seat's later ones."""
    sums, below = np.zeros(len(form.parent)), amounts.copy()
    for state in range(len(form.parent) - 1, -1, -1):
        for sequence in range(form.first[state], form.first[state + 1]):
            sums[state] += below[sequence]
        below[form.parent[state]] += sums[state]
    return sums
