"""RLlib's PPO learns Leduc poker by self-play, with one masked policy for both seats."""

import os

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray
import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env
from torch import nn

import intrigue
import intrigue_agents


class Masked(TorchRLModule, ValueFunctionAPI):
    def setup(self):
        size, actions = self.observation_space["observation"].shape[0], self.action_space.n
        self.policy = nn.Sequential(nn.Linear(size, 64), nn.Tanh(), nn.Linear(64, actions))
        self.critic = nn.Sequential(nn.Linear(size, 64), nn.Tanh(), nn.Linear(64, 1))

    def _forward(self, batch, **_):
        logits = self.policy(batch["obs"]["observation"])
        return {"action_dist_inputs": logits.masked_fill(batch["obs"]["action_mask"] == 0, -1e9)}

    def compute_values(self, batch, embeddings=None):
        return self.critic(batch["obs"]["observation"]).squeeze(-1)


ray.init("local", num_cpus=1, include_dashboard=False, _node_ip_address="127.0.0.1")
register_env("leduc", lambda _: PettingZooEnv(intrigue.env("leduc_v0")))
algorithm = (
    PPOConfig()
    .environment("leduc", disable_env_checking=True)  # its check plays actions without the mask
    .env_runners(num_env_runners=0)
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(rl_module_spec=RLModuleSpec(Masked))
    .training(train_batch_size_per_learner=1000, minibatch_size=250, num_epochs=4, lr=0.005)
    .debugging(seed=0)
    .build_algo()
)
for _ in range(5):
    algorithm.train()
module = algorithm.get_module("shared")


def trained(observation, action_mask):
    seen = {"observation": torch.tensor(observation), "action_mask": torch.tensor(action_mask)}
    return module.forward_inference({"obs": seen})["action_dist_inputs"].argmax(1).numpy()


result = intrigue_agents.match("leduc_v0", trained, "random")
print(result)
algorithm.stop()
assert result.edge_interval[0] > 0
