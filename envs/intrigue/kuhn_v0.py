"""Kuhn poker, by PettingZoo's convention: `kuhn_v0.env(players=3)`."""

import functools

import intrigue

env = raw_env = functools.partial(intrigue.env, "kuhn_v0")
parallel_env = functools.partial(intrigue.parallel_env, "kuhn_v0")
