"""Moving the spy, and what a player may do when it can't move."""

from intrigue import authoring as a
from intrigue.authoring import Choices, rule
from intrigue.games.spion.cards import take
from intrigue.games.spion.challenges import find_posts, offer_rivals, send_home
from intrigue.games.spion.routes import Routes, runs_into, trace
from intrigue.games.spion.table import NONE, SQUEEZES, Phase, Public, Setup, Table
from intrigue.games.spion.vocabulary import Event, Verb


@rule
def survey(public: Public, setup: Setup) -> None:
    """Work out all that the roll allows."""
    routes = a.local(Routes)
    trace(routes, public, setup)
    public.blockers = 0
    a.clear(public.posts)
    if public.stocked == 0:
        find_posts(routes, public, setup)
    if public.blocked:
        for seat in range(public.players):
            guard = public.guards[seat]
            in_the_streets = seat != public.turn and guard < setup.first_start
            if in_the_streets and runs_into(routes, setup, setup.cell[guard]):
                public.blockers |= a.only(seat)


@rule
def as_squares(setup: Setup, word: int, streets: int) -> int:
    """Squeeze out the other cells, so that one word's streets stand in the order of actions."""
    for power in range(SQUEEZES):
        moved = streets & setup.gaps[word, power]
        streets = streets ^ moved | moved >> (1 << power)
    return streets


@rule
def offer_moves(public: Public, setup: Setup, choices: Choices) -> None:
    a.offer_each(choices, setup, Verb.GO, public.reached)
    for word in range(setup.words):
        squares = as_squares(setup, word, public.reach[word])
        a.offer_each(choices, setup, Verb.GO, squares, setup.first_street[word])
    if public.blocked:
        a.offer(choices, setup, Verb.STAY)
        offer_rivals(public, setup, choices, Verb.RELIEVE, public.blockers)
    for seat in range(public.players):
        if public.posts[seat]:
            offer_rivals(public, setup, choices, Verb.CHALLENGE, a.only(seat))


@rule
def go(table: Table, setup: Setup, square: int) -> bool:
    """Says whether the turn is over."""
    public = table.public
    public.spies[public.turn] = square
    a.emit(table, Event.MOVED, public.turn, public=(square,))
    if public.phase == Phase.APPROACH:
        send_home(table, setup, False)
    elif square < setup.embassies and public.lying[square] != NONE:
        take(table, setup, square)
    else:
        return True
    return False


@rule
def stay(table: Table, setup: Setup) -> bool:
    """Says whether the turn is over."""
    if table.public.phase == Phase.APPROACH:
        send_home(table, setup, False)
        return False
    a.emit(table, Event.BLOCKED, table.public.turn)
    return True


@rule
def relieve(table: Table, setup: Setup, rival: int) -> None:
    public, square = table.public, table.public.guards[rival]
    public.guards[public.turn], public.guards[rival] = square, setup.starts[rival]
    a.emit(table, Event.BLOCKED, public.turn)
    a.emit(table, Event.RELIEVED, public.turn, rival, public=(square,))
