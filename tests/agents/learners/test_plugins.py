import copy
import re

import numpy as np
import pytest
import scipy.stats
import torch

import intrigue
import intrigue_agents
from intrigue_agents import cfr
from intrigue_agents.core.loop import LEARNER
from intrigue_agents.learners.plugins.secrets import ABSENT
from intrigue_agents.learners.variants import variants_of
from tests.agents.learners.small import learner, played, player, positions, trained

QUICK = {"num_envs": 128, "steps": 8, "minibatch": 256, "hidden": "32", "learning_rate": 0.02}


def test_imitation_copies_the_teacher():
    ppo = trained("leduc_v0", 30, teacher="scripted", imitation=20, final_imitation=20, **QUICK)
    _, batch = positions("leduc_v0")
    teacher = intrigue_agents.load("scripted", "leduc_v0").probabilities(batch)
    before, after = (
        np.abs(player(each).probabilities(batch) - teacher).sum()
        for each in (learner("leduc_v0", **QUICK), ppo)
    )
    assert 4 * after < before


def test_a_teacher_is_imitated_only_where_a_taught_action_is_legal():
    ppo = learner("redacted_v0", teacher="scripted", taught=["search", "steal"], steps=60)
    ppo.plugins["imitation"].starting(0)
    minibatch = next(ppo.minibatches(played(ppo)))
    output = ppo.network(minibatch)
    _, loss = ppo.plugins["imitation"].losses(minibatch, output)["imitation_loss"]
    taught = [ppo.game.action_names.index(name) for name in ("search", "steal")]
    lessons = minibatch.action_mask[:, taught].any(axis=1)
    logs = output.at(minibatch.notes["advice"]).detach().numpy()
    assert lessons.any() and not lessons.all()
    assert loss.item() == pytest.approx(-logs[lessons].sum() / len(logs), rel=1e-4)
    with pytest.raises(intrigue.IntrigueError, match="steal"):
        learner("redacted_v0", teacher="scripted", taught=["stael"])


def test_a_barrier_keeps_a_bad_action_in_play():
    def folding_a_king(**settings):
        ppo = trained("kuhn_v0", 60, learning_rate=0.03, entropy=0, final_entropy=0, **settings)
        deals = (state for _, state in ppo.game.initial_states())
        state = next(each for each in deals if each.secrets()["card"][1] == 2)
        state.apply("bet")
        return cfr.strategy(player(ppo), state.view(1))["pass"]

    assert 4 * folding_a_king() < folding_a_king(barrier=0.2, final_barrier=0.2)


def test_a_magnet_holds_the_policy_back():
    def distance(**settings):
        ppo = trained("kuhn_v0", 15, **QUICK, **settings)
        return np.abs(player(ppo).probabilities(positions("kuhn_v0")[1]) - 0.5).mean()

    assert 2 * distance(magnet=10, final_magnet=10, magnet_lag=1) < distance()


def test_the_magnet_and_the_saved_average_trail_the_policy():
    ppo = learner(magnet=0.1, magnet_lag=1, average=0.25)
    start = ppo.network.policy.bias.detach().numpy().copy()
    ppo.step(0, 1)
    now = ppo.network.policy.bias.detach().numpy()
    assert (now != start).all()
    trailing = ppo.state().arrays["rank0/plugins/magnet/trailing/policy.bias"]
    np.testing.assert_allclose(trailing, 0.5 * start + 0.5 * now, atol=1e-7)
    saved = ppo.policy().arrays["policy.bias"]
    np.testing.assert_allclose(saved, 0.2 * start + 0.8 * now, atol=1e-7)


@pytest.mark.parametrize(("partner_share", "own_seats"), [(0, 2), (1, 1)])
def test_the_pool_takes_opponents_and_partners_seats(partner_share, own_seats):
    ppo = learner("redacted_v0", pool="random", pool_share=1, partner_share=partner_share)
    rollout, tables = played(ppo), ppo.runners[0].tables
    ours, sides = tables.slots["seated"][:, :4] == LEARNER, tables.core["sides"][:, :4]
    assert (ours.sum(axis=1) == own_seats).all() and ours.any(axis=0).all()
    assert all(len(set(side[own])) == 1 for side, own in zip(sides, ours, strict=True))
    assert set(rollout.id) <= set(tables.slots["ids"][:, :4][ours])


def test_past_selves_are_copies_from_earlier_iterations():
    ppo, biases = learner(pool="past", past_selves=2, past_every=2), []
    for _ in range(5):
        ppo.step(0, 1)
        biases.append(ppo.policy().arrays["policy.bias"].tolist())
    kept = [
        ppo.state().arrays[f"rank0/plugins/past/selves/{k}.policy.bias"].tolist() for k in range(2)
    ]
    assert kept == [biases[3], biases[1]]


def test_a_pool_member_can_read_events():
    class Reader(intrigue_agents.Agent):
        def act(self, batch):
            assert all(batch.view(i).events()[0]["kind"] == "dealt" for i in range(len(batch)))
            return batch.action_mask.argmax(axis=1)

    result = intrigue_agents.exploit("kuhn_v0", Reader, decisions=200, games=20, settings=QUICK)
    assert result.decisions >= 200


def test_variants_mix_in_one_batch_and_keep_the_other_options():
    game = intrigue.load("spion_v0:recall=false")
    mixed = variants_of(game, ["all", "players=2"])
    assert sorted(each.num_players for each in mixed) == [2, 2, 3, 4]
    assert not any(each.options["recall"] for each in mixed)
    with pytest.raises(intrigue.IntrigueError, match="options of spion_v0"):
        variants_of(game, ["kuhn_v0"])

    rollout = played(learner("kuhn_v0", variants="all"))
    threes = np.isin(rollout.game, rollout.game[rollout.seat == 2])
    assert not threes[: len(rollout) // 2].any() and threes[len(rollout) // 2 :].mean() > 0.8
    linked = rollout.next >= 0
    assert (rollout.id[rollout.next[linked]] == rollout.id[linked]).all()


def test_secrets_are_numbered_from_the_mover():
    ppo = learner("kuhn_v0", variants="all", secret_critic=True, steps=1)
    played(ppo)
    states = {}
    for tables in (runner.tables for runner in ppo.runners):
        states |= {tables.slots["game"][k]: tables.state(k) for k in range(len(tables))}
    rollout = played(ppo)
    rows = [(states[game], row) for row, game in enumerate(rollout.game)]
    rows = [(state, row) for state, row in rows if state.player == rollout.seat[row]]
    assert len(rows) == 16
    for state, row in rows:
        cards = np.roll(state.secrets()["card"], -state.player).tolist()
        assert rollout.notes["secrets"][row, :3].tolist() == [*cards, ABSENT][:3]


def test_secrets_reach_the_critic_and_never_the_policy():
    ppo = trained("leduc_v0", 3, secret_critic=True, belief=1)
    decisions = played(ppo)
    true = ppo.network(decisions)
    decisions.notes["secrets"] = decisions.notes["secrets"][::-1]
    false = ppo.network(decisions)
    assert torch.equal(true.log_probabilities, false.log_probabilities)
    assert not torch.allclose(true.value, false.value)


def test_beliefs_learn_what_follows_from_the_view():
    agent = player(trained("kuhn_v0", 25, belief=2, **QUICK))
    tables, batch = positions("kuhn_v0", steps=0)
    own, rows = tables.secrets()["card"][:, 0], np.arange(len(batch))
    cards = agent.beliefs(batch)["card"]
    assert cards.shape == (len(batch), 2, 3) and agent.belief_values["card"] == range(3)
    assert cards[rows, 0, own].min() > 0.9 and cards[rows, 1, own].max() < 0.1
    with pytest.raises(intrigue.IntrigueError, match="no belief head"):
        player(learner("kuhn_v0")).beliefs(batch)


def test_overlap_learns_from_moves_that_are_one_update_old():
    ppo = learner(overlap=True, learning_rate=0.05, steps=40)
    ppo.step(0, 1)
    earlier = copy.deepcopy(ppo.network)
    ppo.step(0, 1)
    with ppo._playing() as rollout, torch.no_grad():
        fresh = rollout[-int(rollout.figures["decisions"]) :]
        then, now = (each(fresh).log_probability for each in (earlier, ppo.network))
    np.testing.assert_allclose(then, fresh.log_probability, atol=1e-4)
    assert (now - then).abs().max() > 0.01


def test_temperature_raises_the_saved_agents_probabilities_to_a_power():
    plain, cool = (trained("spion_v0", 2, temperature=each) for each in (1, 0.5))
    _, batch = positions("spion_v0", 16, 30)
    squares = player(plain).probabilities(batch) ** 2
    expected = squares / squares.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(player(cool).probabilities(batch), expected, atol=1e-5)


def test_each_statement_costs_its_price_and_nothing_else_does():
    ppo = learner("redacted_v1", talk_cost=0.25)
    rollout = played(ppo)
    ppo.plugins["reticence"].collected(rollout)
    names = np.array(ppo.game.action_names)[rollout.action]
    spoke = np.array([n.startswith(("say-", "deny-", "ask-", "promise-")) for n in names])
    assert spoke.any() and (rollout.reward == -0.25 * spoke).all()
    with pytest.raises(intrigue.IntrigueError, match="leave out talk_cost"):
        learner("kuhn_v0", talk_cost=0.1)


@pytest.mark.parametrize("talk_cost", [0, 0.25])
def test_a_statement_outside_the_vocabulary_costs_more(talk_cost):
    plain = ["say-team:+0-red", "say-team:+0-blue"]
    ppo = learner("redacted_v1:honest=0.5", talk_cost=talk_cost, vocabulary=plain, jargon_cost=0.5)
    rollout = played(ppo)
    ppo.plugins["reticence"].collected(rollout)
    names = np.array(ppo.game.action_names)[rollout.action]
    spoke = np.array([n.startswith(("say-", "deny-", "ask-", "promise-")) for n in names])
    is_plain = np.isin(names, plain)
    for rows, price in ((is_plain, talk_cost), (spoke & ~is_plain, talk_cost + 0.5), (~spoke, 0)):
        assert rows.any() and (rollout.reward[rows] == -price).all()


@pytest.mark.parametrize("name", ["say-team:+0-rot", "board"])
def test_a_vocabulary_holds_only_statements(name):
    with pytest.raises(intrigue.IntrigueError, match=f"statement.*{re.escape(name)}"):
        learner("redacted_v1", vocabulary=[name])


def test_mixing_is_the_divergence_from_an_even_choice_among_the_legal_named_actions():
    weapons = ["show:knuckles", "show:knife", "show:garrote"]
    ppo = learner("redacted_v0", mixed=weapons, mixing=0.5, steps=200)
    ppo.network.policy.bias.data.copy_(torch.arange(len(ppo.game.action_names)) % 4)
    minibatch = next(ppo.minibatches(played(ppo)))
    output = ppo.network(minibatch)
    weight, loss = ppo.plugins["mixing"].losses(minibatch, output)["mixing"]
    logs = minibatch.legal.holding(output.log_probabilities.detach().numpy()).dense()
    named, expected = np.isin(ppo.game.action_names, weapons), 0.0
    for share, row, legal in zip(minibatch.weight, logs, minibatch.action_mask > 0, strict=True):
        if (legal & named).any():
            chances = np.exp(row[legal & named].astype(float))
            expected += share * scipy.stats.entropy(np.ones(len(chances)), chances)
    assert weight == 0.5 and expected > 0.001 and loss.item() == pytest.approx(expected, rel=1e-3)
    with pytest.raises(intrigue.IntrigueError, match="show:knife"):
        learner("redacted_v0", mixed=["show:knive"])


def test_mixing_takes_a_minibatch_in_which_none_of_its_actions_is_legal():
    ppo = learner("redacted_v0", mixed=["board"], steps=4)
    assert ppo.step(0, 1)["mixing"] == 0


@pytest.mark.parametrize("teaches", [True, False])
def test_a_belief_head_reaches_the_hidden_layers_only_if_it_teaches(teaches):
    ppo = learner("leduc_v0", belief=1, belief_teaches=teaches)
    minibatch = next(ppo.minibatches(played(ppo)))
    terms = ppo.plugins["belief"].losses(minibatch, ppo.network(minibatch))
    sum(loss for _, loss in terms.values()).backward()
    assert ppo.network.belief.weight.grad.any()
    assert (ppo.network.torso.layers[0].weight.grad is not None) == teaches
