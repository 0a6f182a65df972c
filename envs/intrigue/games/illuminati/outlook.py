"""Sizing up attacks: what each side could still add, and what an attacker could gain."""

from intrigue import authoring as a
from intrigue.authoring import Array, hears, record, rule
from intrigue.games.illuminati import piles, plots, strength
from intrigue.games.illuminati.cards import MAX_SEATS, Aim, Side, shared
from intrigue.games.illuminati.table import Attack, Public, Seat, Setup, is_plot

_MOST_TARGETS = 16 * (MAX_SEATS - 1)


@rule
def in_tokens(public: Public, setup: Setup, attack: Attack, seat: int, side: int) -> int:
    roster, amount = public.camps[seat].roster, 0
    for index in range(roster.count):
        amount += strength.contribution(public, setup, attack, roster.cards[index], side)
    return amount


@rule
def in_surprises(public: Public, seat: Seat, setup: Setup, attack: Attack, side: int) -> int:
    amount = 0
    for index in range(seat.plots.count):
        plot = seat.plots.cards[index]
        is_copy = index > 0 and seat.plots.cards[index - 1] == plot
        if not is_copy and plots.is_ready(public, setup, seat.number, plot):
            amount += strength.contribution(public, setup, attack, plot, side)
    is_party = seat.number == public.active or seat.number == attack.defender
    may_use = is_party and not hears(attack.agents, seat.number)
    if may_use and not is_plot(setup, attack.attacker):
        agent = strength.AGENT_IN_ATTACK if side == Side.ATTACK else strength.AGENT_IN_DEFENCE
        amount += agent * min(piles.copies_in(seat.groups, attack.target), 1)
    return amount


@record
class Targets(a.Record):
    """The rivals' groups that are open to attack, as many as fit."""

    count: int = a.int16()
    cards: Array = a.int16(_MOST_TARGETS)
    walls: Array = a.int16(_MOST_TARGETS)  # the defence without tokens, less one's secret agent


@rule
def agent_against(seat: Seat, target: int) -> int:
    return strength.AGENT_IN_ATTACK * min(piles.copies_in(seat.groups, target), 1)


@rule
def find_targets(public: Public, seat: Seat, targets: Targets) -> None:
    for rival in range(public.players):
        if strength.is_open_to_attack(public, seat.number, rival):
            camp = public.camps[rival]
            for index in range(1, min(camp.groups, 1 + _MOST_TARGETS - targets.count)):
                card = camp.roster.cards[index]
                wall = public.placed[card].resistance + strength.closeness(public, card)
                targets.cards[targets.count] = card
                targets.walls[targets.count] = wall - agent_against(seat, card)
                targets.count += 1


@rule
def best_capture(
    public: Public, setup: Setup, targets: Targets, attacker: int
) -> tuple[int, float]:
    """For a card with a token and a free arrow, helped by its fellows' tokens: its greatest lead,
    and the most groups that it can expect if the defender commits half. Bonuses are left out."""
    attack, placed = a.local(Attack), public.placed[attacker]
    attack.aim, attack.attacker = Aim.CONTROL, attacker
    camp, power = public.camps[placed.owner], placed.power
    for index in range(camp.groups):
        card = camp.roster.cards[index]
        if card != attacker and public.placed[card].tokens > 0:
            power += strength.own_aid(public, attack, card)
    best_lead, best_gain = -strength.HIGHEST_ROLL, 0.0
    for index in range(targets.count):
        target = targets.cards[index]
        victim = public.placed[target]
        alike = shared(placed.alignments, victim.alignments)
        lead = power + strength.PER_ALIGNMENT * alike - targets.walls[index]
        may_gain = strength.odds(setup, lead) * victim.branch > best_gain
        if (may_gain or lead > best_lead) and strength.can_attack(public, setup, attacker, target):
            best_lead = max(best_lead, lead)
            if may_gain:
                attack.target, attack.defender = target, victim.owner
                lead -= in_tokens(public, setup, attack, victim.owner, Side.DEFENCE) // 2
                best_gain = max(best_gain, strength.odds(setup, lead) * victim.branch)
    return best_lead, best_gain
