"""The part of an observation that does the sums for the mover's choices."""

from intrigue import authoring as a
from intrigue.authoring import Observation, put, rule, share
from intrigue.games.illuminati import choices, outlook, strength
from intrigue.games.illuminati.cards import FIRST_GROUP, Aim, Side
from intrigue.games.illuminati.names import Verb
from intrigue.games.illuminati.pieces import Piece
from intrigue.games.illuminati.table import Attack, Phase, Public, Seat, Setup, is_illuminati

_LOWEST_LEAD, _HIGHEST_LEAD = -6, 18
_MOST_GAINED = 2
_MOST_IN_RESERVE = 20


@rule
def _as_share(lead: int) -> float:
    return share(lead - _LOWEST_LEAD, _HIGHEST_LEAD - _LOWEST_LEAD)


@rule
def _attackers(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    camp, targets = public.camps[seat.number], a.local(outlook.Targets)
    best_worth = best_gain = 0.0
    for index in range(camp.groups):
        card = camp.roster.cards[index]
        if public.placed[card].tokens == 0 or public.placed[card].free_arrows == 0:
            continue
        if targets.count == 0:
            outlook.find_targets(public, seat, targets)
        lead, groups = outlook.best_capture(public, setup, targets, card)
        worth, gain = _as_share(lead), share(groups, _MOST_GAINED)
        best_worth, best_gain = max(best_worth, worth), max(best_gain, gain)
        if is_illuminati(card):
            put(observation, Piece.PROSPECTS, worth, 1, 0)
            put(observation, Piece.PROSPECTS, gain, 1, 1)
        elif seat.verb == Verb.CONTROL:
            put(observation, Piece.WORTH, worth, card - FIRST_GROUP)
            put(observation, Piece.OUTLOOK, gain, card - FIRST_GROUP)
    put(observation, Piece.PROSPECTS, best_worth, 0, 0)
    put(observation, Piece.PROSPECTS, best_gain, 0, 1)


@rule
def _target(public: Public, seat: Seat, setup: Setup, observation: Observation, card: int) -> None:
    attack, aim = a.local(Attack), Aim.CONTROL if seat.verb == Verb.CONTROL else Aim.DESTROY
    strength.declare(public, setup, attack, aim, seat.first - 1, card)
    lead = attack.strength - attack.defence + outlook.agent_against(seat, card)
    lead += outlook.in_tokens(public, setup, attack, seat.number, Side.ATTACK)
    put(observation, Piece.WORTH, _as_share(lead), card - FIRST_GROUP)
    if lead > _LOWEST_LEAD:
        lead -= outlook.in_tokens(public, setup, attack, attack.defender, Side.DEFENCE)
        put(observation, Piece.OUTLOOK, _as_share(lead), card - FIRST_GROUP)


@rule
def _picks(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    picks, side = a.local(choices.Picks), choices.side_of(seat.verb)
    choices.find_picks(public, seat, setup, picks)
    is_aiming = seat.first != 0 and (seat.verb == Verb.CONTROL or seat.verb == Verb.DESTROY)
    for index in range(picks.count):
        card = picks.cards[index]
        if not FIRST_GROUP <= card < setup.first_plot:
            continue
        if is_aiming:
            _target(public, seat, setup, observation, card)
            continue
        if side != Side.EITHER:
            worth = strength.contribution(public, setup, public.attack, card, side)
        else:
            placed, printed = public.placed[card], setup.cards[card]
            worth = (placed.power if placed.in_play else printed.power) + printed.arrows
        put(observation, Piece.WORTH, share(worth, 10), card - FIRST_GROUP)


@rule
def _reserves(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    attack, me = public.attack, seat.number
    for side in range(Side.ATTACK, Side.DEFENCE + 1):
        party = public.active if side == Side.ATTACK else attack.defender
        is_opponent = me != party and (me == public.active or me == attack.defender)
        reserve = outlook.in_tokens(public, setup, attack, party if is_opponent else me, side)
        if not is_opponent:
            reserve += outlook.in_surprises(public, seat, setup, attack, side)
        lead = attack.strength - attack.defence + (reserve if side == Side.ATTACK else -reserve)
        put(observation, Piece.RESERVES, share(reserve, _MOST_IN_RESERVE), side - Side.ATTACK, 0)
        put(observation, Piece.RESERVES, strength.odds(setup, lead), side - Side.ATTACK, 1)


@rule
def observe_choices(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    if public.phase == Phase.COMMIT:
        _reserves(public, seat, setup, observation)
    may_attack = public.phase == Phase.ACT and public.pending.card == 0
    if may_attack and (seat.verb == Verb.PASS or (seat.verb == Verb.CONTROL and seat.first == 0)):
        _attackers(public, seat, setup, observation)
    elif seat.verb != Verb.PASS or public.phase == Phase.LEAD:
        _picks(public, seat, setup, observation)
