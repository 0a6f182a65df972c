"""Challenges: by the bodyguard on a double, or by the spy once the embassies are bare."""

from intrigue import authoring as a
from intrigue.authoring import Choices, rule
from intrigue.games.spion.cards import lift, receive
from intrigue.games.spion.knowledge import EVERYONE, show
from intrigue.games.spion.news import begin_transfer, continue_transfer
from intrigue.games.spion.routes import SIDES, Routes, beside, can_stop_within
from intrigue.games.spion.table import NONE, SLOTS, Kind, Phase, Public, Setup, Table
from intrigue.games.spion.vocabulary import Event, Verb


@rule
def is_exposed(public: Public, setup: Setup, seat: int) -> bool:
    """Whether a seat's spy is out in the streets."""
    square = public.spies[seat]
    return bool((square >= setup.embassies) & (square < setup.first_start))


@rule
def challengeable(public: Public, setup: Setup) -> int:
    """The seats that the player on turn could challenge, as bits."""
    seats = 0
    for seat in range(public.players):
        seats |= int(is_exposed(public, setup, seat) & (public.held[seat] != 0)) << seat
    return seats & ~a.only(public.turn) if public.held[public.turn] else 0


@rule
def offer_rivals(public: Public, setup: Setup, choices: Choices, verb: int, seats: int) -> None:
    while seats:
        a.offer(choices, setup, verb, a.relative(public, public.turn, a.lowest_bit(seats)) - 1)
        seats &= seats - 1


@rule
def find_posts(routes: Routes, public: Public, setup: Setup) -> None:
    """Note the sides of each rival's spy from which this roll lets it be challenged."""
    seats = challengeable(public, setup)
    for seat in range(public.players):
        if a.hears(seats, seat):
            for side in range(SIDES):
                cell = beside(setup, setup.cell[public.spies[seat]], side)
                if cell != NONE and can_stop_within(routes, public, setup, cell):
                    public.posts[seat] |= 1 << side


@rule
def offer_posts(public: Public, setup: Setup, choices: Choices) -> None:
    for side in range(SIDES):
        if public.posts[public.rival] >> side & 1:
            square = setup.square[beside(setup, setup.cell[public.spies[public.rival]], side)]
            if square == public.spies[public.turn]:
                a.offer(choices, setup, Verb.STAY)
            else:
                a.offer(choices, setup, Verb.GO, square)


@rule
def send_home(table: Table, setup: Setup, double: bool) -> None:
    public, square = table.public, table.public.spies[table.public.rival]
    if double:
        public.guards[public.turn] = square
    public.spies[public.rival] = setup.starts[public.rival]
    public.phase = Phase.GUESS
    a.emit(table, Event.CHALLENGED, public.turn, public.rival, public=(square, int(double)))


@rule
def challenge(table: Table, setup: Setup, rival: int) -> None:
    public = table.public
    public.rival = rival
    if public.phase == Phase.CHALLENGE:
        send_home(table, setup, True)
    else:
        public.phase = Phase.APPROACH
        a.emit(table, Event.APPROACHED, public.turn, rival)


@rule
def offer_guesses(public: Public, setup: Setup, choices: Choices) -> None:
    guesses = 0
    for slot in range(SLOTS):
        guesses |= setup.kinds * (public.slots[public.rival, slot] != NONE) << slot * len(Kind)
    a.offer_each(choices, setup, Verb.GUESS, guesses)


@rule
def guess(table: Table, setup: Setup, slot: int, named: int) -> None:
    public, me, rival = table.public, table.public.turn, table.public.rival
    card = public.slots[rival, slot]
    kind = show(table, setup, card, EVERYONE)
    a.emit(table, Event.GUESSED, me, rival, public=(slot, named, int(kind == named)))
    if kind == named:
        transfer = begin_transfer(public, setup, me, rival)
        transfer.from_slot, transfer.guessed = slot, True
        receive(table, setup, me, lift(public, rival, slot))
    else:
        transfer = begin_transfer(public, setup, rival, me)
        transfer.shown_slot, transfer.shown_card = slot, card
        a.emit(table, Event.SHOWED, rival, public=(slot, kind))
        public.phase = Phase.PICK
        a.ask(table, rival)


@rule
def pick(table: Table, setup: Setup, slot: int) -> None:
    public, me, loser = table.public, table.public.rival, table.public.turn
    continue_transfer(public, setup).from_slot = slot
    kind = receive(table, setup, me, lift(public, loser, slot))
    a.emit(table, Event.PICKED, me, loser, public=(slot,), secret=(kind,), audience=a.only(me))
