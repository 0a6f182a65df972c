"""Tianshou's masked DQN learns Leduc poker against its own random player, through PettingZoo."""

import logging

import numpy as np
import torch
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

import intrigue
import intrigue_agents

logging.disable(logging.WARNING)  # of empty infos, at every step
np.random.seed(0)
torch.manual_seed(0)
game = intrigue.load("leduc_v0")
env = PettingZooEnv(intrigue.env(game))
network = Net(
    state_shape=game.observation_size, action_shape=len(game.action_names), hidden_sizes=[64]
)
learner = DQN(
    policy=DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.3),
    optim=AdamOptimizerFactory(lr=0.003),
    n_step_return_horizon=8,
)
opponent = MARLRandomDiscreteMaskedOffPolicyAlgorithm(env.action_space)
both = MultiAgentOffPolicyAlgorithm(algorithms=[learner, opponent], env=env)
envs = DummyVectorEnv([lambda: PettingZooEnv(intrigue.env(game))] * 16)
envs.seed(0)
collector = Collector(both, envs, VectorReplayBuffer(20_000, 16), exploration_noise=True)
both.run_training(
    OffPolicyTrainerParams(
        training_collector=collector,
        max_epochs=1,
        epoch_num_steps=12_000,
        collection_step_num_env_steps=320,
        update_step_num_gradient_steps_per_sample=0.02,
        batch_size=256,
        multi_agent_return_reduction=lambda returns: returns[:, 0],
        show_progress=False,
    )
)


@torch.no_grad()
def trained(observation, action_mask):
    return np.where(action_mask, network(observation)[0].numpy(), -np.inf).argmax(axis=1)


result = intrigue_agents.match(game, trained, "random")
print(result)
assert result.edge_interval[0] > 0
