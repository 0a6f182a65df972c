"""Opening a briefcase with a code breaker, and packing it again."""

from intrigue.authoring import Choices, emit, offer, only, rule
from intrigue.games.redacted.items import content, move, use
from intrigue.games.redacted.names import (
    ANY_ITEM,
    BRIEFCASES,
    EVERYONE,
    NOTHING,
    Item,
    Phase,
    Place,
)
from intrigue.games.redacted.records import Seat, Setup, Table, goto, has
from intrigue.games.redacted.vocabulary import Event, Verb

PACKABLE = ANY_ITEM & ~(1 << Item.RED_BRIEFCASE | 1 << Item.BLUE_BRIEFCASE)


@rule
def offer_opening(seat: Seat, setup: Setup, choices: Choices) -> None:
    for case in range(BRIEFCASES):
        if seat.items[Item.CODE_BREAKER] and seat.items[Item.RED_BRIEFCASE + case]:
            offer(choices, setup, Verb.OPEN, case)


@rule
def open_briefcase(table: Table, setup: Setup, case: int) -> None:
    me, inside = table.public.active, Place.RED_BRIEFCASE + case
    use(table, setup, me, Item.CODE_BREAKER)
    item = content(table, inside)
    emit(table, Event.OPENED, me, public=(case,), secret=(item,), audience=only(me))
    move(table, setup, Item.RED_BRIEFCASE + case, me, me, EVERYONE)  # all see who holds it
    if item != NOTHING:
        move(table, setup, item, inside, me, only(me))
    table.public.turn.briefcase = case
    goto(table, Phase.PACK, me)


@rule
def offer_packing(seat: Seat, setup: Setup, choices: Choices) -> None:
    offer(choices, setup, Verb.PASS)
    for item in range(len(Item)):
        if seat.items[item] and has(PACKABLE, item):
            offer(choices, setup, Verb.PACK, item)


@rule
def pack(table: Table, setup: Setup, item: int) -> None:
    me, inside = table.public.active, Place.RED_BRIEFCASE + table.public.turn.briefcase
    emit(table, Event.PACKED, me, public=(int(item != NOTHING),), secret=(item,), audience=only(me))
    if item != NOTHING:
        move(table, setup, item, me, inside, only(me), PACKABLE)
    goto(table, Phase.TURN, me)
