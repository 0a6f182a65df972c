"""Item cards: moving them, and what each seat can tell of where they went."""

from intrigue.authoring import Array, Choices, draw_weighted, emit, offer, only, rule
from intrigue.games.redacted.deduction import deduce
from intrigue.games.redacted.names import (
    ANY_ITEM,
    BRIEFCASES,
    EVERYONE,
    MAX_CARDS,
    MAX_SEATS,
    NOTHING,
    PLACES,
    Item,
    Place,
)
from intrigue.games.redacted.records import Public, Seat, Setup, Table, has
from intrigue.games.redacted.vocabulary import Event, Verb

_LIFTED = PLACES  # not a place: where a seat holds cards for a moment while it counts them


@rule
def pile(table: Table, place: int) -> Array:
    """How many of each item a place holds."""
    if place < MAX_SEATS:
        return table.seats[place].items
    if place < Place.DISCARDS:
        return table.hidden.face_down[place - MAX_SEATS]
    return table.public.face_up[place - Place.DISCARDS]


@rule
def content(table: Table, place: int) -> int:
    """The item in a place that holds at most one, or NOTHING."""
    return listed(pile(table, place))[0]


@rule
def listed(items: Array) -> tuple[int, int, int]:
    """A hand in the order of the kinds, filled up with NOTHING."""
    first = second = third = NOTHING
    for item in range(len(Item) - 1, -1, -1):
        for _ in range(items[item]):
            first, second, third = item, first, second
    return first, second, third


@rule
def _follow(where: Array, setup: Setup, item: int, source: int, target: int) -> None:
    """Note that a copy of `item` went from one place to another. Copies can't be told apart."""
    moved = NOTHING
    for card in range(setup.first_card[item], setup.first_card[item + 1]):
        if has(where[card], source) and (moved == NOTHING or where[card] == 1 << source):
            moved = card
    for card in range(setup.first_card[item], setup.first_card[item + 1]):
        if has(where[card], source):
            where[card] |= where[moved]
    where[moved] = 1 << target


@rule
def _lose_track(where: Array, setup: Setup, among: int, source: int, target: int) -> None:
    if among == ANY_ITEM:
        for card in range(MAX_CARDS):
            where[card] |= (where[card] >> source & 1) << target
        return
    for card in range(setup.cards):
        if has(where[card], source) and has(among, setup.kind_of[card]):
            where[card] |= 1 << target


@rule
def move(
    table: Table,
    setup: Setup,
    item: int,
    source: int,
    target: int,
    audience: int,
    among: int = ANY_ITEM,
) -> None:
    """Move an item. `audience` sees which; the others know only that it is one of `among`."""
    count = table.public.count
    pile(table, source)[item] -= 1
    pile(table, target)[item] += 1
    count[source] -= 1
    count[target] += 1
    for seat in range(setup.players):
        where = table.seats[seat].where
        if has(audience, seat):
            _follow(where, setup, item, source, target)
        else:
            _lose_track(where, setup, among, source, target)
        deduce(where, source, count[source])
        if target < Place.DISCARDS:
            deduce(where, target, count[target])


@rule
def reveal(table: Table, setup: Setup, place: int, audience: int) -> None:
    """Show some seats all that a place holds."""
    items = pile(table, place)
    for seat in range(setup.players):
        if has(audience, seat):
            where = table.seats[seat].where
            for item in range(len(Item)):
                for _ in range(items[item]):
                    _follow(where, setup, item, place, _LIFTED)
            for card in range(setup.cards):
                lifted = where[card] == 1 << _LIFTED
                where[card] = 1 << place if lifted else where[card] & ~(1 << place)


@rule
def discard(table: Table, setup: Setup, seat: int, item: int) -> None:
    emit(table, Event.DISCARDED, seat, public=(item,))
    move(table, setup, item, seat, Place.DISCARDS, EVERYONE)


@rule
def discard_all(table: Table, setup: Setup, seat: int) -> None:
    while table.public.count[seat] > 0:
        discard(table, setup, seat, content(table, seat))


@rule
def use(table: Table, setup: Setup, seat: int, item: int, target: int = Place.DISCARDS) -> None:
    emit(table, Event.USED, seat, public=(item,))
    move(table, setup, item, seat, target, EVERYONE)


@rule
def reshuffle(table: Table, setup: Setup, discards: int, deck: int) -> None:
    emit(table, Event.RESHUFFLED)
    for item in range(len(Item)):
        while pile(table, discards)[item] > 0:
            move(table, setup, item, discards, deck, EVERYONE)


@rule
def can_draw(public: Public) -> bool:
    return public.count[Place.DECK] + public.count[Place.DISCARDS] > 0


@rule
def draw_item(table: Table, setup: Setup, seat: int) -> None:
    if table.public.count[Place.DECK] == 0:
        reshuffle(table, setup, Place.DISCARDS, Place.DECK)
    item = draw_weighted(table, pile(table, Place.DECK))
    emit(table, Event.DREW, seat, secret=(item,), audience=only(seat))
    move(table, setup, item, Place.DECK, seat, only(seat))


@rule
def offer_discards(seat: Seat, setup: Setup, choices: Choices) -> None:
    """What a full hand can give up to make room: never contraband."""
    for item in range(len(Item)):
        if seat.items[item] and item != Item.CONTRABAND:
            offer(choices, setup, Verb.DISCARD, item)


@rule
def carries(table: Table, seat: int, item: int) -> bool:
    """Whether the item is in the seat's hand, or in a briefcase that it holds."""
    hand = table.seats[seat].items
    found = hand[item] > 0
    for case in range(BRIEFCASES):
        if hand[Item.RED_BRIEFCASE + case] and pile(table, Place.RED_BRIEFCASE + case)[item]:
            found = True
    return found


@rule
def may_carry(seat: Seat, setup: Setup, holder: int, item: int) -> tuple[bool, bool]:
    """By what `seat` remembers, whether `holder` possibly carries an item, and whether surely."""
    possibly_in = surely_in = 1 << holder
    for case in range(BRIEFCASES):
        kind = Item.RED_BRIEFCASE + case
        for card in range(setup.first_card[kind], setup.first_card[kind + 1]):
            possibly_in |= has(seat.where[card], holder) << Place.RED_BRIEFCASE + case
            surely_in |= (seat.where[card] == 1 << holder) << Place.RED_BRIEFCASE + case
    possibly = surely = False
    for card in range(setup.first_card[item], setup.first_card[item + 1]):
        possibly |= seat.where[card] & possibly_in != 0
        surely |= seat.where[card] & ~surely_in == 0
    return possibly, surely


@rule
def places_of(seat: Seat, setup: Setup, item: int) -> int:
    """Every place where, by what the seat remembers, a copy of the item may be."""
    places = 0
    for card in range(setup.first_card[item], setup.first_card[item + 1]):
        places |= seat.where[card]
    return places
