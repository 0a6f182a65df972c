"""Taking a card, finding it a slot, putting one back, and winning."""

from intrigue import authoring as a
from intrigue.authoring import NOBODY, Choices, rule
from intrigue.games.spion.knowledge import EVERYONE, note_mixed, show
from intrigue.games.spion.news import begin_transfer, continue_transfer
from intrigue.games.spion.table import NONE, SLOTS, Kind, Phase, Public, Setup, Table
from intrigue.games.spion.vocabulary import Event, Verb


@rule
def filled_slots(public: Public, seat: int) -> int:
    filled = 0
    for slot in range(SLOTS):
        filled |= int(public.slots[seat, slot] != NONE) << slot
    return filled


@rule
def empty_embassies(public: Public, setup: Setup) -> int:
    return ~public.stocked & (1 << setup.embassies) - 1


@rule
def lift(public: Public, seat: int, slot: int) -> int:
    """Empty a filled slot, and give its card."""
    card = public.slots[seat, slot]
    public.slots[seat, slot] = NONE
    public.held[seat] &= ~(1 << card)
    return card


@rule
def receive(table: Table, setup: Setup, seat: int, card: int) -> int:
    """A seat reads a new card, and is asked what to do with it. Gives its kind."""
    table.public.hand, table.public.phase = card, Phase.KEEP
    continue_transfer(table.public, setup).card = card
    a.ask(table, seat)
    return show(table, setup, card, a.only(seat))


@rule
def take(table: Table, setup: Setup, embassy: int) -> None:
    public, me = table.public, table.public.turn
    card = public.lying[embassy]
    public.lying[embassy] = NONE
    public.stocked &= ~(1 << embassy)
    begin_transfer(public, setup, me, NOBODY).from_embassy = embassy
    kind = receive(table, setup, me, card)
    a.emit(table, Event.TOOK, me, public=(embassy,), secret=(kind,), audience=a.only(me))


@rule
def offer_slots(public: Public, setup: Setup, choices: Choices) -> None:
    every = (1 << SLOTS) - 1
    free = every & ~filled_slots(public, public.player)
    a.offer_each(choices, setup, Verb.KEEP, free if free else every)
    won_by_wrong_guess = public.player != public.turn
    if (free == 0 or won_by_wrong_guess) and empty_embassies(public, setup):
        a.offer(choices, setup, Verb.REJECT)


@rule
def wins(table: Table, setup: Setup, seat: int) -> bool:
    """End the game if a seat's slots hold four of a kind."""
    public, held = table.public, table.public.held[seat]
    if a.count_bits(held) < SLOTS:
        return False
    for kind in range(len(Kind)):
        if table.seats[seat].known[kind] == held:
            for slot in range(SLOTS):
                show(table, setup, public.slots[seat, slot], EVERYONE)
            public.winner = seat
            a.emit(table, Event.WON, seat, public=(kind,))
            a.finish(table)
            return True
    note_mixed(public, held)
    return False


@rule
def keep(table: Table, setup: Setup, slot: int) -> bool:
    """Put the new card in a slot. Says whether play passes to the next seat."""
    public, me = table.public, table.public.player
    left_over = NONE if public.slots[me, slot] == NONE else lift(public, me, slot)
    public.slots[me, slot] = public.hand
    public.held[me] |= 1 << public.hand
    public.hand, public.phase = left_over, Phase.PUT
    continue_transfer(public, setup).to_slot = slot
    a.emit(table, Event.KEPT, me, public=(slot, int(left_over != NONE)))
    return not wins(table, setup, me) and left_over == NONE


@rule
def reject(table: Table) -> None:
    table.public.phase = Phase.PUT
    a.emit(table, Event.REJECTED, table.public.player)


@rule
def put_back(table: Table, setup: Setup, embassy: int) -> None:
    public = table.public
    public.lying[embassy], public.hand = public.hand, NONE
    public.stocked |= 1 << embassy
    continue_transfer(public, setup).to_embassy = embassy
    a.emit(table, Event.PUT, public.player, public=(embassy,))


@rule
def card_at(public: Public, seat: int, place: int) -> int:
    """The card in one of a seat's slots or, after those, in its hand."""
    if place < SLOTS:
        return public.slots[seat, place]
    return public.hand | NONE * (public.player != seat)
