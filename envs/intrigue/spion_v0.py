"""Spion, by PettingZoo's convention: `spion_v0.env(players=3)`."""

import functools

import intrigue

env = raw_env = functools.partial(intrigue.env, "spion_v0")
parallel_env = functools.partial(intrigue.parallel_env, "spion_v0")
