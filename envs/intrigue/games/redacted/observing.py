"""Writing a seat's observation."""

from intrigue.authoring import (
    NOBODY,
    RECENT_EVENTS,
    Array,
    Observation,
    Record,
    absolute,
    count_bits,
    float32,
    local,
    lowest_bit,
    mark,
    put,
    put_row,
    record,
    relative,
    rounds_left,
    rule,
)
from intrigue.games.redacted.fights import standing
from intrigue.games.redacted.goals import carries_prize, known_allies, known_enemies
from intrigue.games.redacted.loyalties import WANTED, team_of, teams_of
from intrigue.games.redacted.missions import danger_zone, guards
from intrigue.games.redacted.names import (
    ALARM_CARDS,
    BRIEFCASES,
    HAND_LIMIT,
    HELICOPTERS_EACH,
    ITEM_COLUMNS,
    MAX_CARDS,
    MAX_SEATS,
    NATIONS,
    NOTHING,
    NOWHERE,
    WEAPONS,
    WOUNDED_STEPS,
    Access,
    Item,
    MissionName,
    Phase,
    Place,
    Room,
    Team,
)
from intrigue.games.redacted.pieces import FIELD_BITS, Piece
from intrigue.games.redacted.records import Public, Seat, Setup, has
from intrigue.games.redacted.talk import may_be_loner

_OFTEN = 4  # counts of what a player did are shown out of this many


@rule
def _level(
    observation: Observation,
    setup: Setup,
    piece: int,
    count: int,
    most: int,
    i: int,
    j: int = 0,
    k: int = 0,
) -> None:
    """Write `count` out of `most`. Looking it up spares the processor a guess at every value."""
    put(observation, piece, setup.fractions[most, min(count, most)], i, j, k)


@rule
def _flag(
    observation: Observation, setup: Setup, piece: int, holds: bool, i: int, j: int = 0, k: int = 0
) -> None:
    put(observation, piece, setup.fractions[1, holds], i, j, k)


@rule
def _column(item: int) -> int:
    return item if item < ITEM_COLUMNS else item - ITEM_COLUMNS + Item.RED_DOSSIER


@record
class _Columns(Record):
    values: Array = float32(ITEM_COLUMNS)


@rule
def _by_column(observation: Observation, piece: int, items: Array) -> None:
    values = local(_Columns).values
    for item in range(ITEM_COLUMNS):
        values[item] = 0.5 * min(items[item], 2)
    for item in range(ITEM_COLUMNS, len(Item)):
        values[_column(item)] += 0.5 * min(items[item], 2)
    put_row(observation, piece, values)


@rule
def _facing(public: Public, me: int) -> int:
    turn = public.turn
    if public.phase == Phase.STOP:
        return turn.sneaker if me == public.player else public.player
    if Phase.REWARD <= public.phase <= Phase.SEND and turn.winner != NOBODY:
        return turn.loser if me == turn.winner else turn.winner
    return public.meeting.other if me == public.active else public.active


@rule
def _turn(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    turn, meeting, me = public.turn, public.meeting, seat.number
    mark(observation, Piece.PHASE, public.phase)
    mark(observation, Piece.ACTIVE, relative(public, me, public.active))
    if _facing(public, me) != NOBODY:
        mark(observation, Piece.FACING, relative(public, me, _facing(public, me)))
    _flag(observation, setup, Piece.TURN, turn.moved, 0)
    _flag(observation, setup, Piece.TURN, turn.may_move, 1)
    _flag(observation, setup, Piece.TURN, turn.access >= Access.ITEMS, 2)
    _flag(observation, setup, Piece.TURN, turn.access == Access.ROOM, 3)
    _flag(observation, setup, Piece.TURN, turn.key, 4)
    _level(observation, setup, Piece.TURN, turn.steps, WOUNDED_STEPS, 5)
    _flag(observation, setup, Piece.TURN, turn.kept_action, 6)
    _flag(observation, setup, Piece.TURN, public.player == me, 7)
    closed = turn.closed
    while closed:
        mark(observation, Piece.CLOSED, lowest_bit(closed))
        closed &= closed - 1
    for side in range(2):
        card = max(seat.saw[side], meeting.cards[side])
        if card != NOTHING:
            mark(observation, Piece.MEETING, side, card)
    if seat.card != NOTHING:
        mark(observation, Piece.MEETING, int(me != public.active), seat.card)
    if public.phase == Phase.COMBAT or public.phase == Phase.GUARD_COMBAT:
        mark(observation, Piece.FIGHT, standing(meeting))
        _flag(observation, setup, Piece.FIGHT, meeting.vest, 3)
    if seat.gift != NOTHING:
        mark(observation, Piece.GIFT, _column(seat.gift))


@rule
def _house(public: Public, me: int, setup: Setup, observation: Observation) -> None:
    for offset in range(public.players):
        number = absolute(public, me, offset)
        pawn = public.pawns[number]
        if pawn.room != NOWHERE:
            mark(observation, Piece.ROOM, offset, pawn.room)
        _flag(observation, setup, Piece.STATUS, not pawn.arrested, offset, 0)
        _flag(observation, setup, Piece.STATUS, pawn.wounded, offset, 1)
        _flag(observation, setup, Piece.STATUS, pawn.knocked_out, offset, 2)
        _level(observation, setup, Piece.STATUS, public.count[number], HAND_LIMIT, offset, 3)
        _level(observation, setup, Piece.STATUS, pawn.weapons, 2 * WEAPONS, offset, 4)
        for weapon in range(WEAPONS):
            _level(observation, setup, Piece.SPENT, pawn.spent[weapon], 2, offset, weapon)
    if public.helicopter != NOTHING:
        mark(observation, Piece.HELICOPTER, public.helicopter)
    for nation in range(setup.nations):
        _level(
            observation, setup, Piece.DESTROYED, public.destroyed[nation], HELICOPTERS_EACH, nation
        )
    _flag(observation, setup, Piece.HOUSE, public.dark, 0)
    _flag(observation, setup, Piece.HOUSE, public.ball, 1)
    if public.shut != NOWHERE:
        mark(observation, Piece.HOUSE, 2 + public.shut)
    _level(observation, setup, Piece.HOUSE, public.count[Place.DECK], 16, 4)
    _level(observation, setup, Piece.HOUSE, public.armory, 18, 5)
    for case in range(BRIEFCASES):
        _flag(
            observation, setup, Piece.HOUSE, public.count[Place.RED_BRIEFCASE + case] > 0, 6 + case
        )


@rule
def _own(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    _by_column(observation, Piece.ITEMS, seat.items)
    _by_column(observation, Piece.DISCARDS, public.face_up[0])
    for weapon in range(WEAPONS):
        _level(observation, setup, Piece.ATTACK_CARDS, seat.weapons[weapon], 2, 0, weapon)
        _level(observation, setup, Piece.ATTACK_CARDS, seat.drawn[weapon], 2, 1, weapon)
    if setup.teams == 0:
        return
    team = team_of(seat.loyalty)
    mark(observation, Piece.TEAM, team)
    _flag(observation, setup, Piece.GOAL, has(WANTED, seat.loyalty), 0)
    _flag(observation, setup, Piece.GOAL, carries_prize(seat, setup, setup.recall), 1)
    if public.helicopter != NOTHING:
        mark(observation, Piece.GOAL, 2 if public.helicopter == team else 3)
    others = 0
    for nation in range(setup.nations):
        others += public.destroyed[nation] * (nation != team)
    _level(observation, setup, Piece.GOAL, public.destroyed[team], HELICOPTERS_EACH, 4)
    _level(observation, setup, Piece.GOAL, others, HELICOPTERS_EACH, 5)


@rule
def _suspicions(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    me, allies, enemies = seat.number, known_allies(seat, setup), known_enemies(seat, setup)
    for offset in range(1, public.players):
        other = absolute(public, me, offset)
        teams = teams_of(seat.suspects[other])
        _flag(observation, setup, Piece.SUSPECTS, has(teams, Team.RED), offset, 0)
        _flag(observation, setup, Piece.SUSPECTS, has(teams, Team.BLUE), offset, 1)
        _flag(observation, setup, Piece.SUSPECTS, teams >> Team.GREEN != 0, offset, 2)
        _flag(observation, setup, Piece.SUSPECTS, seat.suspects[other] & WANTED != 0, offset, 3)
        _flag(observation, setup, Piece.KNOWN, has(allies, other), offset, 0)
        _flag(observation, setup, Piece.KNOWN, has(enemies, other), offset, 1)
        _level(observation, setup, Piece.LOOKS, seat.blanks[other], _OFTEN, offset, 0)
        _level(observation, setup, Piece.LOOKS, public.conduct[other].looked[me], _OFTEN, offset, 1)
        _level(observation, setup, Piece.LOOKS, seat.friendly[other], _OFTEN, offset, 2)
    if setup.mission == MissionName.PACT:
        for nation in range(NATIONS):
            _flag(observation, setup, Piece.LONER, has(may_be_loner(seat, setup), nation), nation)


@rule
def _whereabouts(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    """A card that may still be in a deck tells nothing, and is left out."""
    silent = 1 << Place.DECK | 1 << Place.OBJECTIVE_DECK | 1 << seat.number | -1 << Place.DISCARDS
    followed = 0
    for card in range(MAX_CARDS):
        followed |= (seat.where[card] & silent == 0) << card
    followed &= (1 << setup.cards) - 1
    while followed:
        card = lowest_bit(followed)
        followed &= followed - 1
        places = seat.where[card]
        odds, column = setup.fractions[count_bits(places), 1], _column(setup.kind_of[card])
        if has(places, Place.OBJECTIVE):
            _raise_to(observation, Piece.WHEREABOUTS, odds, 0, column)
        places &= (1 << Place.DECK) - 1
        while places:
            place = lowest_bit(places)
            row = relative(public, seat.number, place) if place < MAX_SEATS else place
            _raise_to(observation, Piece.WHEREABOUTS, odds, row, column)
            places &= places - 1


@rule
def _raise_to(observation: Observation, piece: int, value: float, row: int, column: int) -> None:
    floats, places = observation
    earlier = floats.values[places[piece].start + row * places[piece].shape[1] + column]
    put(observation, piece, max(earlier, value), row, column)


@rule
def _conduct(public: Public, me: int, setup: Setup, observation: Observation) -> None:
    for offset in range(public.players):
        conduct = public.conduct[absolute(public, me, offset)]
        for toward in range(public.players):
            other = absolute(public, me, toward)
            _level(
                observation, setup, Piece.ATTACKED, conduct.attacked[other], _OFTEN, offset, toward
            )
            _level(observation, setup, Piece.HELPED, conduct.helped[other], _OFTEN, offset, toward)
            _level(
                observation,
                setup,
                Piece.SAID_DOSSIER,
                conduct.said_dossier[other],
                NATIONS,
                offset,
                toward,
            )
            _flag(observation, setup, Piece.SAID_BOMB, conduct.said_bomb[other], offset, toward)
            said = conduct.said_team[other]
            team = min(max(said - 1, 0), Team.GREEN)
            _flag(observation, setup, Piece.SAID_TEAM, said > 0, offset, toward, team)
        for nation in range(setup.nations):
            _level(
                observation,
                setup,
                Piece.HELICOPTERS_BY,
                conduct.called[nation],
                2,
                offset,
                0,
                nation,
            )
            _level(
                observation,
                setup,
                Piece.HELICOPTERS_BY,
                conduct.bombed[nation],
                2,
                offset,
                1,
                nation,
            )
            if setup.mission == MissionName.PACT:
                _flag(
                    observation, setup, Piece.SAID_PACT, conduct.said_pact[nation], offset, nation
                )


@rule
def _zone(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    zone, me = public.zone, seat.number
    for index in range(zone.alarms_drawn):
        put(observation, Piece.ALARM_ROOMS, (index + 1) / zone.alarms_drawn, 0, zone.alarms[index])
    for card in range(ALARM_CARDS):
        room = setup.room_of[guards.ROOMS[card]]
        _flag(observation, setup, Piece.ALARM_ROOMS, has(zone.guards, room), 1, card)
        _flag(observation, setup, Piece.ALARM_ROOMS, zone.objective == room, 2, card)
    if zone.vip != NOWHERE:
        mark(observation, Piece.VIP, zone.vip)
    _level(observation, setup, Piece.ZONE, setup.alarm, 6, 0)
    _level(observation, setup, Piece.ZONE, zone.noise, 6, 1)
    _level(observation, setup, Piece.ZONE, count_bits(zone.guards), guards.MOST_GUARDS, 2)
    _flag(observation, setup, Piece.ZONE, zone.jammer_off, 3)
    _level(observation, setup, Piece.ZONE, zone.delivered, danger_zone.DOSSIERS, 4)
    _flag(observation, setup, Piece.ZONE, zone.hideouts[me] == setup.room_of[Room.TELEX], 5)
    for offset in range(2):
        score = zone.scores[me ^ offset]
        _level(observation, setup, Piece.ZONE, score, danger_zone.POINTS_TO_WIN, 6 + offset)
        _flag(observation, setup, Piece.ZONE, zone.developing[me ^ offset], 8 + offset)
    _level(observation, setup, Piece.ZONE, zone.guard_cards, WEAPONS, 10)
    for weapon in range(WEAPONS):
        used = setup.recall and zone.guard_cards > 0 and seat.guards_used[weapon]
        _flag(observation, setup, Piece.ZONE, used, 11 + weapon)


@rule
def _recent(public: Public, seat: Seat, observation: Observation) -> None:
    for age in range(RECENT_EVENTS):
        event = seat.recent[age]
        if event.kind == 0:
            return
        if event.actor != NOBODY:
            mark(observation, Piece.RECENT, age, relative(public, seat.number, event.actor))
        if event.target != NOBODY:
            mark(
                observation,
                Piece.RECENT,
                age,
                MAX_SEATS + relative(public, seat.number, event.target),
            )
        secret = event.secret[0] + 1 if event.audience else 0
        bits = event.kind | (event.public[0] + 1) << FIELD_BITS | secret << 2 * FIELD_BITS
        while bits:
            mark(observation, Piece.RECENT, age, 2 * MAX_SEATS + lowest_bit(bits))
            bits &= bits - 1


@rule
def observe(public: Public, seat: Seat, setup: Setup, observation: Observation) -> None:
    mark(observation, Piece.MISSION, setup.mission)
    put(observation, Piece.ROUNDS_LEFT, rounds_left(public, setup))
    _turn(public, seat, setup, observation)
    _house(public, seat.number, setup, observation)
    _own(public, seat, setup, observation)
    if setup.mission == MissionName.DANGER_ZONE:
        _zone(public, seat, setup, observation)
    if setup.recall:
        _suspicions(public, seat, setup, observation)
        _whereabouts(public, seat, setup, observation)
        _conduct(public, seat.number, setup, observation)
    else:
        _recent(public, seat, observation)
