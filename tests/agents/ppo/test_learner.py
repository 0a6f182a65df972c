import collections

import numpy as np
import pytest
import torch

from intrigue_agents import cfr
from intrigue_agents.ppo.kernels.chains import OPEN
from intrigue_agents.ppo.settings import FOR_SMALL_GAMES
from tests.agents.ppo.small import learner, player, record_moves, trained


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("leduc_v0", {}),
        ("spion_v0", {}),
        ("leduc_v0:players=3", {"memory": 8}),
        ("spion_v0", {"memory": 8, "pool": "past;random", "secret_critic": True}),
    ],
)
def test_ratio_is_one_before_the_first_gradient_step(game, settings):
    ppo = trained(game, 3, learning_rate=0.02, **settings)
    ppo.parts.actor.play(60)  # so that no open decision is from the policy before the last update
    rollout = ppo.parts.actor.play(12)
    for minibatch in ppo.minibatches(rollout):
        output = ppo.parts.network(minibatch)
        now = output.of(minibatch, "choice").detach().numpy()
        np.testing.assert_allclose(now, minibatch.notes["log_probability"], atol=1e-4)
        np.testing.assert_allclose(output.values.detach(), minibatch.notes["value"], atol=1e-4)


@pytest.mark.parametrize("memory", [0, 8])
def test_an_epoch_uses_each_finished_decision_once(memory):
    ppo = learner("leduc_v0:players=3", memory=memory)
    ppo.parts.actor.play(7)
    rollout = ppo.parts.actor.play(20)
    rollout.decisions.notes["row"] = np.arange(len(rollout.decisions))
    used = np.concatenate([minibatch.notes["row"] for minibatch in ppo.minibatches(rollout)])
    assert sorted(used) == np.flatnonzero(rollout.following != OPEN).tolist()


@pytest.mark.parametrize("game", ["leduc_v0:players=3", "spion_v0:max_rounds=4"])
def test_advantages_equal_a_slow_reference_for_each_seat_and_game(game):
    discount, trace, shaping = 0.9, 0.7, 3.0
    ppo = trained(game, 1, discount=discount, gae_lambda=trace, shaping=shaping)
    moves = record_moves(ppo)
    rollout = ppo.parts.actor.play(40)
    ppo.estimate(rollout, spent=0.0)
    notes = {name: column[rollout.carried :] for name, column in rollout.decisions.notes.items()}

    chains, returns, row = collections.defaultdict(list), {}, 0
    for turn, _, games, ended, rewards in moves:
        for table, seat in enumerate(turn.player):
            chains[table, games[table], seat].append((row, turn.progress[table]))
            row += 1
        returns |= {(table, games[table]): rewards[table] for table in ended}
    expected = np.zeros(row)
    for (table, number, seat), chain in chains.items():
        rows, progress = zip(*chain, strict=True)
        values = notes["value"][list(rows)]
        errors = list(shaping * np.diff(progress) + discount * values[1:] - values[:-1])
        if (table, number) in returns:
            errors.append(returns[table, number][seat] - values[-1])
        for start in range(len(errors)):
            weights = (discount * trace) ** np.arange(len(errors) - start)
            expected[rows[start]] = weights @ errors[start:]
    assert returns and np.abs(expected).max() > 0.1
    np.testing.assert_allclose(notes["advantage"], expected, atol=1e-4)


def test_a_payoff_reaches_a_decision_that_an_earlier_rollout_left_open():
    ppo = learner("leduc_v0:players=3")
    moves = record_moves(ppo)
    paid = sum(np.abs(ppo.parts.actor.play(1).payoffs).sum() for _ in range(30))
    moved = {(t, games[t], s) for turn, _, games, *_ in moves for t, s in enumerate(turn.player)}
    due = sum(
        abs(rewards[table, seat])
        for _, _, games, ended, rewards in moves
        for table in ended
        for seat in range(3)
        if (table, games[table], seat) in moved
    )
    assert paid == pytest.approx(due) and due > 0


def test_training_ends_on_the_payoff_alone():
    ppo = learner("spion_v0")
    rollout = ppo.parts.actor.play(20)  # the critic starts at 0, and no game ends this soon
    ppo.estimate(rollout, spent=0.0)
    assert rollout.decisions.notes["advantage"].any()
    ppo.estimate(rollout, spent=ppo.settings.shaping_until)
    assert not rollout.decisions.notes["advantage"].any()


def test_it_learns_kuhn_poker():
    # Twelve states need no barrier, which keeps a short run from the pure choices among them.
    suited = {"barrier": 0, "final_barrier": 0, "magnet": 0.5, "final_magnet": 0.5}
    suited |= {"entropy": 0.04, "average": 0.1, "num_envs": 256, "minibatch": 512}
    ppo = trained("kuhn_v0", 80, **FOR_SMALL_GAMES | suited)
    assert cfr.exploitability(ppo.game, player(ppo)).exploitability < 0.05  # uniform has 0.458


def test_bfloat16_trains_and_keeps_float32_weights():
    ppo = learner(precision="bfloat16")
    assert np.isfinite(list(ppo.step(0, 1).values())).all()
    sorts = {array.dtype.name for array in ppo.policy().arrays.values()}
    assert sorts == {"float32", "int32"}  # the pointer's table holds indices


def test_it_works_on_one_thread_and_leaves_torch_as_it_was():
    threads, generator = torch.get_num_threads(), torch.get_rng_state()
    torch.set_num_threads(2)
    try:
        ppo, used = learner(), set()
        ppo.parts.network.register_forward_hook(lambda *_: used.add(torch.get_num_threads()))
        ppo.step(0, 1)
        assert (used, torch.get_num_threads()) == ({1}, 2)
    finally:
        torch.set_num_threads(threads)
    assert torch.equal(generator, torch.get_rng_state())
