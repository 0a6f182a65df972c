"""The batch's own interface. That it plays as single games do is in the shared suite."""

import copy
import multiprocessing
import pickle

import numpy as np
import pytest

import intrigue
from intrigue import IllegalAction, IntrigueError


def keys_after(tables, steps):
    for _ in range(steps):
        turn = tables.step(tables.random_actions())
    return turn.information_key.tolist()


def test_one_illegal_action_names_its_table_and_none_moves():
    tables = intrigue.vector("leduc_v0", 4, seed=0)
    before = copy.deepcopy(tables.reset())
    with pytest.raises(IllegalAction, match=r"Table 2: Action 0 \(fold\) is illegal"):
        tables.step([1, 1, 0, 1])
    assert [tables.state(k).view(0).information_key for k in range(4)] == list(
        before.information_key
    )


@pytest.mark.parametrize(
    "actions", [[1, 1], [1.0] * 3, [[1] * 3], None, [1, 1, -1], [1, 1, 9999], [1, [1], 1]]
)
def test_malformed_actions_are_refused(actions):
    tables = intrigue.vector("leduc_v0", 3, seed=0)
    tables.reset()
    with pytest.raises(IllegalAction):
        tables.step(actions)


@pytest.mark.parametrize("given", [{"num_envs": 0}, {"num_envs": 10**7}, {"threads": 0}])
def test_bad_sizes_are_refused(given):
    with pytest.raises(IntrigueError, match="must be a whole number"):
        intrigue.vector("kuhn_v0", **given)


def test_reset_comes_first():
    with pytest.raises(IntrigueError, match=r"Call reset\(\) first"):
        intrigue.vector("kuhn_v0", 1).step([0])


def test_reset_takes_a_seed_for_each_table():
    game = intrigue.load("leduc_v0")
    tables = intrigue.vector(game, 3)
    tables.reset(seeds=[5, 2**63 - 1, 5])
    expected = [game.new_state(seed).secrets()["card"] for seed in (5, 2**63 - 1, 5)]
    assert np.array_equal(tables.secrets()["card"], expected)
    tables.reset()
    assert bytes(tables.state(0)._table) == bytes(
        game.new_state(intrigue.game_seed(5, 0, 1))._table
    )
    for seeds in ([1, 2], [1, 2, -3], 4, [1, [2], 3]):
        with pytest.raises(IntrigueError):
            tables.reset(seeds=seeds)


def test_without_restart_a_finished_table_pays_once_and_waits():
    tables = intrigue.vector("kuhn_v0", 2, seed=0, restart=False)
    tables.reset()
    tables.step([1, 0])
    turn = tables.step([0, 1])
    assert (turn.player.tolist(), turn.terminated.tolist()) == ([-1, 0], [True, False])
    assert turn.rewards.tolist() == [[1, -1], [0, 0]]
    turn = tables.step([77, 0])
    assert turn.rewards.tolist() == [[0, 0], [-1, 1]]
    assert not turn.observation.any() and not turn.action_mask.any()


def test_with_history_a_table_has_its_replay():
    tables = intrigue.vector("leduc_v0", 5, seed=0, history=True)
    tables.reset()
    keys_after(tables, 23)
    for k in range(5):
        assert bytes(tables.state(k).to_replay().states()[-1]._table) == bytes(
            tables.state(k)._table
        )


def test_random_actions_are_even():
    tables = intrigue.vector("leduc_v0", 3000, seed=0)
    tables.reset()
    tables.step(np.full(3000, 2))
    assert np.bincount(tables.random_actions()) == pytest.approx([1000] * 3, abs=90)


@pytest.mark.parametrize("history", [False, True])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_identically_and_apart(duplicate, history):
    tables = intrigue.vector("leduc_v0", 8, seed=0, threads=2, history=history)
    tables.reset()
    keys_after(tables, 3)
    twin = duplicate(tables)
    assert keys_after(twin, 9) == keys_after(tables, 9)


def test_any_number_of_threads_plays_the_same_games():
    results = []
    for threads in (1, 3, 64):
        tables = intrigue.vector("leduc_v0", 37, seed=0, threads=threads)
        tables.reset()
        results.append(keys_after(tables, 20))
    assert results[0] == results[1] == results[2]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_threaded_batch_works_in_a_forked_child():
    tables = intrigue.vector("leduc_v0", 8, seed=0, threads=2)
    tables.reset()
    context = multiprocessing.get_context("fork")
    here, there = context.Pipe()
    child = context.Process(target=lambda: there.send(keys_after(tables, 5)), daemon=True)
    child.start()
    assert here.poll(60)
    assert here.recv() == keys_after(tables, 5)
    child.join()
