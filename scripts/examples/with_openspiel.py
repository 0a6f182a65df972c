"""OpenSpiel's own routine works out the exploitability of our agents, and we compare."""

import sys

from open_spiel.python.algorithms import exploitability
from open_spiel.python.policy import Policy

import intrigue
import intrigue_agents
from intrigue import openspiel
from intrigue_agents import cfr

DUELS = [f"{name}_v0:scenario=duel" for name in ("redacted", "spion", "illuminati")]


class AgentPolicy(Policy):
    def __init__(self, game, agent):
        super().__init__(game, list(range(game.num_players())))
        self.agent, self.known = agent, {}

    def action_probabilities(self, state, player_id=None):
        key = state.information_state_string()
        if key not in self.known:
            view = state.position.view(state.current_player())
            row = self.agent.probabilities(intrigue_agents.Batch.of_views([view]))[0]
            self.known[key] = {action: row[action] for action in state.legal_actions()}
        return self.known[key]


for spec in sys.argv[1:] or ["kuhn_v0", "leduc_v0", *DUELS]:
    ours, theirs = intrigue.load(spec), openspiel.load(spec)
    agents = {"random": intrigue_agents.load("random", ours), "cfr": cfr.solve(ours, target=0.01)}
    for name, agent in agents.items():
        outside = exploitability.exploitability(theirs, AgentPolicy(theirs, agent))
        inside = intrigue_agents.exploit(ours, agent).exploitability
        print(f"{spec}, {name}: OpenSpiel {outside:.8f}, Intrigue {inside:.8f}", flush=True)
        assert abs(outside - inside) < 1e-7
