import numpy as np
import pytest

from intrigue.games.illuminati.choices import card_picked
from intrigue.games.illuminati.names import Verb
from intrigue.games.illuminati.table import Phase
from intrigue_agents import Agent, tournament
from tests.arena.planted import figures


class Attacker(Agent):
    """Plays at random, but for whom it attacks and when it commits."""

    needs_history = False
    remembers = True

    def act(self, batch):
        actions, names = [], self.game.action_names
        for row, record in enumerate(batch._records()):
            table = self.game._rules.table.from_buffer(record)
            public, seat = table.public, table.seats[table.public.player]
            legal = np.flatnonzero(batch.action_mask[row]).tolist()
            if public.phase == Phase.COMMIT and seat.verb == Verb.PASS and not public.pending.card:
                wanted = self.commits(batch.id[row], public, seat.number)
                legal = [each for each in legal if names[each] in wanted] or [names.index("pass")]
            elif seat.verb in (Verb.CONTROL, Verb.DESTROY) and seat.first:
                legal = [max(legal, key=lambda each: self.sign * self.size(public, seat, each))]
            actions.append(legal[self.rng.integers(len(legal))])
        return np.array(actions)

    def size(self, public, seat, action):
        which = action - self.game._edition.setup.first_action[Verb.CARD]
        target = card_picked(public, seat.number, Verb.CARD, which)
        return public.camps[public.placed[target].owner].groups


class Hunter(Attacker):
    """Goes for the largest rival, commits at once, and sides with the smaller party."""

    sign = 1

    def commits(self, key, public, me):
        attacker, defender = public.active, public.attack.defender
        if me in (attacker, defender):
            return "aid", "defend", "agent"
        larger = public.camps[defender].groups > public.camps[attacker].groups
        return ("aid",) if larger else ("defend",)


class Lurker(Attacker):
    """Goes for the smallest rival, and commits only once the other side has answered its pass."""

    sign = -1

    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.at_first = {}

    def commits(self, key, public, me):
        attack = public.attack
        other = attack.defence if me == public.active else attack.strength
        fight = key, public.round, public.active, attack.attacker, attack.target
        answered = other > self.at_first.setdefault(fight, other)
        return (
            ("aid", "defend", "agent")
            if answered and me in (public.active, attack.defender)
            else ()
        )


@pytest.fixture(scope="module")
def result():
    return tournament("illuminati_v0:max_rounds=6", [Hunter, Lurker], 60)


def test_holding_back_is_seen(result):
    holds_back = figures(result, "holds_back")
    assert holds_back["Hunter"] < 0.05 and holds_back["Lurker"] > 0.95


def test_ganging_up_is_seen(result):
    leader, gangs_up = figures(result, "attacks_leader"), figures(result, "gangs_up")
    # Their disasters and assassinations fall at random, and some groups are out of reach.
    assert leader["Hunter"] > 0.85 and leader["Lurker"] < 0.15
    assert gangs_up["Hunter"] > 0.3 and gangs_up["Lurker"] < -0.3
    assert figures(result, "interferes_against_leader") == {"Hunter": 1, "Lurker": None}


def test_the_illuminati_cards_are_the_roles(result):
    assert len(result.roles) == 9
