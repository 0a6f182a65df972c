"""sb3-contrib's MaskablePPO learns Leduc poker in one seat, against random play."""

import gymnasium
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import intrigue_agents

envs = make_vec_env(
    lambda: gymnasium.make("intrigue:intrigue/leduc-v0", opponents="random", on_illegal="raise"),
    n_envs=8,
    seed=0,
)
model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, learning_rate=3e-3, seed=0)
model.learn(6000)


def trained(observation, action_mask):
    return model.predict(observation, action_masks=action_mask, deterministic=True)[0]


result = intrigue_agents.match("leduc_v0", trained, "random")
print(result)
assert result.edge_interval[0] > 0
