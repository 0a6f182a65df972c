import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import intrigue
import intrigue_agents

IDS = [f"intrigue/{name}-v0" for name in ("redacted", "spion", "illuminati", "kuhn", "leduc")]


def at_random(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


@pytest.mark.filterwarnings("ignore:An illegal action")
@pytest.mark.parametrize("name", IDS)
def test_it_passes_check_env(name):
    check_env(gymnasium.make(name, opponents="scripted").unwrapped, skip_render_check=True)


def test_it_renders_the_learners_view():
    env = gymnasium.make("intrigue/kuhn-v0", seat=1, render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == env.unwrapped._seats.tables.state(0).view(1).describe()


@pytest.mark.parametrize("name", IDS)
def test_the_learner_sees_its_own_seat_and_gets_its_return(name):
    env, rng = gymnasium.make(name, opponents="scripted").unwrapped, np.random.default_rng(0)
    for seed in range(3):
        (observation, info), over, total = env.reset(seed=seed), False, 0
        while True:
            state = env._seats.tables.state(0)
            assert np.array_equal(observation, state.view(info["seat"]).observation)
            assert over == state.is_over
            if over:
                break
            assert np.flatnonzero(env.action_masks()).tolist() == state.legal_actions()
            assert state.player == info["seat"]
            observation, reward, *endings, info = env.step(at_random(env.action_masks(), rng))
            over, total = any(endings), total + reward
        assert total == pytest.approx(state.returns()[info["seat"]])


def test_an_illegal_action_forfeits_aloud_or_raises():
    fold = intrigue.load("leduc_v0").action_names.index("fold")
    env = gymnasium.make("intrigue/leduc-v0", seat=0)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="action_masks"):
        _, reward, terminated, _, info = env.step(fold)
    assert (reward, terminated, info["forfeited"]) == (-13, True, True)
    strict = gymnasium.make("intrigue/leduc-v0", seat=0, on_illegal="raise").unwrapped
    strict.reset(seed=0)
    with pytest.raises(intrigue.IllegalAction, match="fold"):
        strict.step(fold)
    strict.step("raise")


def test_a_partner_takes_the_learners_side_and_opponents_the_other():
    seats = {"partner": set(), "opponent": set()}

    def noting(role):
        class Noting(intrigue_agents.Agent):
            def choose(self, view):
                seats[role].add(view.seat)
                return self.rng.choice(np.flatnonzero(view.action_mask))

        return Noting

    options = {"opponents": noting("opponent"), "partner": noting("partner"), "max_rounds": 2}
    env = gymnasium.make("intrigue/redacted-v0", seat=3, **options).unwrapped
    env.reset(seed=1)
    sides = env._seats.tables.state(0).sides()
    assert seats["partner"] == {seat for seat in range(3) if sides[seat] == sides[3]}
    assert seats["opponent"] == set(range(3)) - seats["partner"]


def test_shaping_pays_the_change_in_progress():
    env = gymnasium.make("intrigue/spion-v0", seat=0, shaping=2.0).unwrapped
    env.reset(seed=0)
    rng, before = np.random.default_rng(0), env._seats.tables.state(0).view(0).progress
    paid = sum(env.step(at_random(env.action_masks(), rng))[1] for _ in range(30))
    after = env._seats.tables.state(0).view(0).progress
    assert after > before
    assert paid == pytest.approx(2 * (after - before), abs=1e-5)


def test_the_vector_env_scores_as_a_match_does_and_deals_on_the_next_step():
    envs = gymnasium.make_vec("intrigue/kuhn-v0", 512, opponents=["scripted"], on_illegal="raise")
    envs.reset(seed=0)
    rng, returns, over = np.random.default_rng(0), [], np.zeros(512, bool)
    for _ in range(100):
        observations, rewards, terminated, _, infos = envs.step(at_random(envs.action_masks(), rng))
        assert envs.observation_space.contains(observations)
        assert not (rewards[~terminated].any() or terminated[over].any())
        assert infos["action_mask"][terminated].all()
        returns += rewards[over := terminated].tolist()
    expected = intrigue_agents.match("kuhn_v0", "random", "scripted", games=20_000).mean_return
    assert np.mean(returns) == pytest.approx(expected, abs=0.04)


def test_a_seed_fixes_a_vector_envs_games():
    envs = gymnasium.make_vec("intrigue/spion-v0", 8, players=2)

    def played(seed):
        envs.reset(seed=seed)
        return np.array([envs.step(envs.action_masks().argmax(axis=1))[0] for _ in range(20)])

    first = played(3)
    assert not np.array_equal(first, played(4))
    assert np.array_equal(first, played(3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponents": "scriptd"}, "Did you mean 'scripted'"),
        ({"opponents": []}, "at least one"),
        ({"seat": 2}, "seat must be"),
        ({"shaping": -1}, "shaping must be"),
        ({"on_illegal": "ignore"}, "forfeit, raise"),
        ({"playrs": 3}, "Did you mean 'players'"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(intrigue.IntrigueError, match=message):
        gymnasium.make("intrigue/kuhn-v0", **options)
