"""What a seat observes, and how near a win it looks."""

from intrigue import authoring as a
from intrigue.authoring import Observation, mark, put, rule, share
from intrigue.games.illuminati import strength, warming
from intrigue.games.illuminati.appraisal import observe_choices
from intrigue.games.illuminati.cards import (
    FIRST_GROUP,
    MAX_SEATS,
    Aim,
    Colour,
    Side,
)
from intrigue.games.illuminati.goals import nearness, open_nearness
from intrigue.games.illuminati.pieces import CARD_BITS, FIGURES, Piece
from intrigue.games.illuminati.piles import Memo, Pile
from intrigue.games.illuminati.table import (
    Attack,
    Public,
    Seat,
    Setup,
    is_attacking,
    is_goal,
    is_illuminati,
    is_plot,
)

_MOST_LEAD = 20
_MOST_SUM = 50


@a.record
class _Row(a.Record):
    values: a.Array = a.float32(FIGURES)


@rule
def _of(count: int, most: int) -> float:
    """Like `share`, for a count that is never below 0 and a constant `most`."""
    return min(count, most) * (1 / most)


@rule
def _flag(holds: bool) -> float:
    return 1.0 if holds else 0.0


@rule
def _observe_clock(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    mark(observation, Piece.PHASE, public.phase)
    mark(observation, Piece.VERB, seat.verb)
    put(observation, Piece.CLOCK, a.rounds_left(public, setup), 0)
    put(observation, Piece.CLOCK, _flag(public.round == 0), 1)
    put(observation, Piece.CLOCK, seat.number / 5, 2)
    put(observation, Piece.CLOCK, share(setup.groups_to_win, 12), 3)
    put(observation, Piece.CLOCK, _flag(setup.printed_modifiers), 4)
    put(observation, Piece.CLOCK, _of(public.moves_made, 4), 5)
    put(observation, Piece.CLOCK, _of(public.privileges_used, 4), 6)
    put(observation, Piece.CLOCK, _flag(public.pending.card != 0), 7)


@rule
def _observe_player(
    public: Public, setup: Setup, observation: Observation, owner: int, offset: int
) -> None:
    player = public.camps[owner]
    mark(observation, Piece.ILLUMINATI, offset, player.illuminati - setup.first_illuminati)
    row = a.local(_Row).values
    row[0], row[1], row[2] = 1, _flag(owner == public.active), _flag(owner == public.player)
    row[3] = _flag(is_attacking(public) and owner == public.attack.defender)
    row[4], row[5] = share(player.groups, setup.groups_to_win), player.special
    row[6], row[7] = _of(player.power, 60), _of(public.placed[owner].tokens, 2)
    row[8], row[9] = _of(player.free_arrows, 10), _of(player.kills, 6)
    row[10], row[11] = _of(player.group_cards, 20), _of(player.plots, 10)
    row[12], row[13] = _of(player.group_deck, 20), _of(player.plot_deck, 50)
    whose = offset * 0.1 if offset else 1.0
    ready = ready_power = 0
    for index in range(1, player.roster.count):
        card = player.roster.cards[index]
        placed, column = public.placed[card], card - FIRST_GROUP
        put(observation, Piece.OWNER, whose, column)
        put(observation, Piece.TOKEN, 1.0 * placed.tokens, column)
        if index < player.groups:
            guard = placed.resistance + strength.closeness(public, card)
            put(observation, Piece.POWER, _of(placed.power, 10), column)
            put(observation, Piece.GUARD, _of(guard, 25), column)
            put(observation, Piece.BRANCH, _of(placed.branch, 6), column)
            ready, ready_power = ready + placed.tokens, ready_power + placed.tokens * placed.power
    row[14], row[15] = _of(ready, 8), _of(ready_power, 30)
    a.put_row(observation, Piece.SEATS, row, offset)


@rule
def _focus(observation: Observation, card: int, value: float) -> None:
    if not is_illuminati(card):
        put(observation, Piece.FOCUS, value, card - FIRST_GROUP)


@rule
def _lead_share(attack: Attack) -> float:
    return share(attack.strength - attack.defence + _MOST_LEAD, 2 * _MOST_LEAD)


@rule
def _observe_attack(public: Public, setup: Setup, observation: Observation) -> None:
    attack = public.attack
    row = a.local(_Row).values
    row[0], row[1] = _flag(attack.aim == Aim.CONTROL), _flag(attack.aim == Aim.DESTROY)
    row[2], row[3] = _flag(is_plot(setup, attack.attacker)), _flag(is_illuminati(attack.attacker))
    row[4] = _flag(attack.privileged)
    row[5], row[6] = share(attack.strength, _MOST_SUM), share(attack.defence, _MOST_SUM)
    row[7], row[8], row[9] = (
        _lead_share(attack),
        strength.chance(setup, attack),
        _of(attack.roll, 12),
    )
    row[10] = _flag(a.hears(attack.agents, public.active))
    row[11] = _flag(a.hears(attack.agents, attack.defender))
    branch = public.placed[attack.target].branch
    row[12], row[13] = _of(attack.passes, MAX_SEATS), _of(branch, 6)
    groups = public.camps[public.active].groups + branch * (attack.aim == Aim.CONTROL)
    row[14] = share(groups, setup.groups_to_win)
    row[15] = open_nearness(public, setup, attack.defender)
    a.put_row(observation, Piece.ATTACK, row)
    for role in range(2):
        card = attack.target if role else attack.attacker
        _focus(observation, card, 1.0 if role else 0.5)
        alignments = 0 if is_plot(setup, card) else public.placed[card].alignments
        while alignments:
            mark(observation, Piece.ALIGNMENTS, role, a.lowest_bit(alignments))
            alignments &= alignments - 1


@rule
def _observe_pending(public: Public, seat: Seat, observation: Observation) -> None:
    pending = public.pending
    _focus(observation, pending.card, 1.0)
    _focus(observation, pending.on, 0.5)
    is_at_me = pending.on >= 0 and public.placed[pending.on].owner == seat.number
    put(observation, Piece.PENDING, a.relative(public, seat.number, pending.seat) / 5, 0)
    put(observation, Piece.PENDING, _flag(is_at_me), 1)
    put(observation, Piece.PENDING, _flag(pending.side == Side.ATTACK), 2)
    put(observation, Piece.PENDING, _flag(pending.side == Side.DEFENCE), 3)


@rule
def _put_each(observation: Observation, piece: int, pile: Pile | Memo, value: float) -> None:
    for index in range(pile.count):
        put(observation, piece, value, pile.cards[index] - FIRST_GROUP)


@rule
def _observe_hand(observation: Observation, pile: Pile) -> None:
    for index in range(pile.count):
        is_second = index > 0 and pile.cards[index - 1] == pile.cards[index]
        put(observation, Piece.HAND, 1.0 if is_second else 0.5, pile.cards[index] - FIRST_GROUP)


@rule
def _observe_memory(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    for index in range(setup.first_illuminati - FIRST_GROUP):
        gone = public.gone[FIRST_GROUP + index] * setup.one_copy[index]
        put(observation, Piece.GONE, gone, index)
    for offset in range(setup.players - 1, 0, -1):
        rival = a.absolute(public, seat.number, offset)
        if not public.camps[rival].out:
            _put_each(observation, Piece.KNOWN, public.camps[rival].followed, offset / 5)
            _put_each(observation, Piece.KNOWN, seat.known[rival], offset / 5)


@rule
def _best_goal_card(public: Public, seat: Seat, setup: Setup) -> float:
    best = 0.0
    for index in range(seat.plots.count):
        if is_goal(setup, seat.plots.cards[index]):
            goal = setup.cards[seat.plots.cards[index]].goal
            best = max(best, nearness(public, setup, seat.number, goal))
    return best


@rule
def observe(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    warming.fetch_players(public, setup)
    _observe_clock(public, seat, setup, observation)
    for offset in range(setup.players):
        owner = a.absolute(public, seat.number, offset)
        if not public.camps[owner].out:
            _observe_player(public, setup, observation, owner, offset)
    warming.fetch_cards(public, setup)
    if not public.camps[seat.number].out:
        _observe_hand(observation, seat.groups)
        _observe_hand(observation, seat.plots)
        put(observation, Piece.GOAL, _best_goal_card(public, seat, setup))
    for colour in range(len(Colour)):
        _focus(observation, public.orders[colour], 0.25)
    _put_each(observation, Piece.FOCUS, public.row, 1.0)
    if is_attacking(public):
        _observe_attack(public, setup, observation)
    if public.pending.card != 0:
        _observe_pending(public, seat, observation)
    if seat.number == public.player:
        _focus(observation, seat.first - 1, 1.0)
        observe_choices(public, seat, setup, observation)
    warming.fetch_hands(public, setup)
    if setup.recall:
        _observe_memory(public, seat, setup, observation)
    else:
        a.observe_recent(observation, Piece.RECENT, public, seat, MAX_SEATS, CARD_BITS)


@rule
def progress(public: Public, seat: Seat, setup: Setup) -> float:
    """Half by groups, half by the nearest way to win. A running attack counts by its odds."""
    me, attack = seat.number, public.attack
    if a.hears(public.winners, me) or public.camps[me].out:
        return _flag(a.hears(public.winners, me))
    nearest = max(open_nearness(public, setup, me), _best_goal_card(public, seat, setup))
    expected = 0.0
    if is_attacking(public):
        gains = me == public.active and attack.aim == Aim.CONTROL
        stake = public.placed[attack.target].branch * (int(gains) - int(me == attack.defender))
        expected = stake * strength.chance(setup, attack) / setup.groups_to_win
    groups = share(public.camps[me].groups, setup.groups_to_win)
    return share((groups + nearest) / 2 + expected, 1)
