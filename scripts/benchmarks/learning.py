"""PPO's rollout and update on [redacted]: two layers of 256, one epoch, two cores."""

import subprocess
import sys
import time
from typing import Any

import numpy as np

import intrigue
from scripts.benchmarks.rows import Limit, Probe, Ratio, Side, rate

GAME = "redacted_v0"
HIDDEN = (256, 256)
MINIBATCH = 1024
_SECONDS = 1.0


def _sizes() -> tuple[int, int]:
    game = intrigue.load(GAME)
    return game.observation_size, len(game.action_names)


def ppo(busy: bool = False) -> Probe:
    from intrigue_agents.training.learner import learner_named

    kind = learner_named("ppo")
    given = {"hidden": HIDDEN, "epochs": 1, "minibatch": MINIBATCH, "overlap": True}
    given |= {"num_envs": 1024, "steps": 16}
    given |= {"device": "cpu", "pointer": 0}  # the peers have no such head
    learner = kind(intrigue.load(GAME), kind.settings_type.read(given), 0)

    def iterate() -> int:
        before = learner.decisions
        learner.step(0.0, 1)
        return learner.decisions - before

    quiet = rate(iterate, _SECONDS, time.perf_counter)

    def disturbed() -> float:
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
            try:
                return quiet()
            finally:
                spinner.kill()

    return Probe(disturbed if busy else quiet, f"{_sizes()[0]:,} inputs")


def maskable_ppo() -> Probe:
    import gymnasium
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.vec_env import DummyVecEnv

    inputs, actions = _sizes()
    observation, mask = np.zeros(inputs, np.float32), np.arange(actions) < 8

    class Free(gymnasium.Env[np.ndarray, int]):
        """An environment that costs nothing."""

        observation_space = gymnasium.spaces.Box(0, 1, (inputs,), np.float32)
        action_space: Any = gymnasium.spaces.Discrete(actions)

        def reset(self, **_: Any) -> tuple[np.ndarray, dict[str, Any]]:
            return observation, {}

        def step(self, action: int) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
            return observation, 0.0, False, False, {}

        def action_masks(self) -> np.ndarray:
            return mask

    envs, steps = 64, 128
    model = MaskablePPO(
        "MlpPolicy",
        DummyVecEnv([Free] * envs),
        n_steps=steps,
        batch_size=MINIBATCH,
        n_epochs=1,
        policy_kwargs={"net_arch": list(HIDDEN)},
        device="cpu",
    )

    def iterate() -> int:
        model.learn(envs * steps, reset_num_timesteps=False)
        return envs * steps

    return Probe(rate(iterate, _SECONDS, time.perf_counter), f"{inputs:,} inputs")


def torch_alone() -> Probe:
    """For each decision, a forward pass as in a rollout, and a forward and a backward one."""
    import torch
    from torch import nn

    inputs, actions = _sizes()
    first, second = HIDDEN
    network = nn.Sequential(
        nn.Linear(inputs, first),
        nn.ReLU(),
        nn.Linear(first, second),
        nn.ReLU(),
        nn.Linear(second, actions + 1),
    )

    def passes(dtype: torch.dtype) -> int:
        network.to(dtype)
        with torch.no_grad():
            network(batches[dtype])
        network.zero_grad()
        network(batches[dtype]).sum().backward()
        return MINIBATCH

    def measuring(dtype: torch.dtype, seconds: float) -> Any:
        return rate(lambda: passes(dtype), seconds, time.perf_counter)

    dtypes = (torch.bfloat16, torch.float32)
    batches = {dtype: torch.rand(MINIBATCH, inputs, dtype=dtype) for dtype in dtypes}
    # A processor without bfloat16 emulates it, and would make a peer that is too easy to beat.
    faster = max(dtypes * 2, key=lambda dtype: measuring(dtype, 0.1)())
    return Probe(measuring(faster, _SECONDS), str(faster).removeprefix("torch."))


def _side(name: str, prepare: Any, *arguments: Any) -> Side:
    return Side(name, prepare, arguments, cores=2, repeats=5)


_TWO = _side("Intrigue PPO", ppo)
ROWS: list[Ratio | Limit] = [
    Ratio("ppo-sb3", "PPO", _TWO, _side("sb3-contrib MaskablePPO", maskable_ppo), 10),
    Ratio("ppo-torch", "PPO", _TWO, _side("torch's passes alone", torch_alone), 0.65),
    Ratio(
        "ppo-busy",
        "PPO with one core taken",
        _side("Intrigue PPO, disturbed", ppo, True),
        _TWO,
        0.4,
    ),
]
