"""The active player's move: a whole walk through empty rooms as one action."""

from intrigue.authoring import NOBODY, Choices, emit, lowest_bit, offer_each, rule
from intrigue.games.redacted.encounters import meet
from intrigue.games.redacted.names import MAX_ROOMS, WOUNDED_STEPS, Access, Phase, Room
from intrigue.games.redacted.pawns import cross_xray, exits, occupied, place, watcher
from intrigue.games.redacted.records import Public, Setup, Table, goto, has
from intrigue.games.redacted.vocabulary import Event, Verb

_UNLIMITED = 2 * MAX_ROOMS


@rule
def _spread(public: Public, setup: Setup, rooms: int) -> tuple[int, int]:
    plain = xray = 0
    while rooms:
        more_plain, more_xray = exits(public, setup, public.active, lowest_bit(rooms))
        plain |= more_plain
        xray |= more_xray
        rooms &= rooms - 1
    return plain, xray


@rule
def _within(public: Public, setup: Setup, steps: int) -> int:
    """The rooms where a walk of at most `steps` can end."""
    empty = ~occupied(public, setup, public.active)
    front, reached = 1 << public.pawns[public.active].room, public.turn.closed
    while front and steps > 0:
        plain, xray = _spread(public, setup, front)
        front = (plain | xray) & ~reached & empty
        reached |= plain | xray
        steps -= 1
    return reached & ~public.turn.closed


@rule
def _by_route(public: Public, setup: Setup, steps: int) -> tuple[int, int]:
    """The same rooms, as those reached without an X-ray door and those reached through one."""
    empty, closed = ~occupied(public, setup, public.active), public.turn.closed
    clean_front, crossed_front = 1 << public.pawns[public.active].room, 0
    clean = crossed = closed
    while clean_front | crossed_front and steps > 0:
        plain, xray = _spread(public, setup, clean_front)
        later_plain, later_xray = _spread(public, setup, crossed_front)
        xray |= later_plain | later_xray
        clean_front, crossed_front = plain & ~clean & empty, xray & ~crossed & empty
        clean |= plain
        crossed |= xray
        steps -= 1
    return clean & ~closed, crossed & ~closed


@rule
def _steps_left(public: Public) -> int:
    return WOUNDED_STEPS - public.turn.steps if public.pawns[public.active].wounded else _UNLIMITED


@rule
def offer_walks(public: Public, setup: Setup, choices: Choices) -> None:
    if watcher(public, setup, Room.XRAY) == NOBODY:
        offer_each(choices, setup, Verb.GO, _within(public, setup, _steps_left(public)))
    else:
        clean, crossed = _by_route(public, setup, _steps_left(public))
        offer_each(choices, setup, Verb.GO, clean | crossed)
        offer_each(choices, setup, Verb.GO_PAST_XRAY, clean & crossed)


@rule
def walk(table: Table, setup: Setup, room: int, past_xray: bool) -> None:
    public, turn, me = table.public, table.public.turn, table.public.active
    wounded = public.pawns[me].wounded
    if not past_xray and (wounded or watcher(public, setup, Room.XRAY) != NOBODY):
        past_xray = not has(_by_route(public, setup, _steps_left(public))[0], room)
    if wounded:
        clean, crossed = _by_route(public, setup, 1)
        turn.steps += 1 if has(crossed if past_xray else clean, room) else WOUNDED_STEPS
    emit(table, Event.WENT, me, public=(room, turn.steps))
    place(public, me, room)
    if past_xray:
        cross_xray(table, setup, me)
    turn.moved = True
    public.meeting.peaceful = False
    if has(occupied(public, setup, me), room):
        turn.closed |= 1 << room
        meet(table, setup, room)
    else:
        turn.may_move, turn.access = False, Access.ROOM
        goto(table, Phase.TURN, me)
