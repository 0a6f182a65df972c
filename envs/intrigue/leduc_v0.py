"""Leduc poker, by PettingZoo's convention: `leduc_v0.env(players=3)`."""

import functools

import intrigue

env = raw_env = functools.partial(intrigue.env, "leduc_v0")
parallel_env = functools.partial(intrigue.parallel_env, "leduc_v0")
