"""[redacted], by PettingZoo's convention: `redacted_v0.env(players=6)`."""

import functools

import intrigue

env = raw_env = functools.partial(intrigue.env, "redacted_v0")
