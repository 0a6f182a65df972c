"""The pretrained network plays every seat of a PettingZoo environment. It needs no extra."""

import sys

import intrigue
import intrigue_agents

game = intrigue.load(sys.argv[1] if sys.argv[1:] else "spion_v0")
env, player = intrigue.env(game), intrigue_agents.load("pretrained", game)
env.reset(seed=0)
returns = {}
for agent in env.agent_iter():
    _, returns[agent], terminated, truncated, _ = env.last()
    view = env.game_state.view(env.possible_agents.index(agent))
    env.step(None if terminated or truncated else player.choose(view))
print(returns)
assert max(returns.values()) > 0
