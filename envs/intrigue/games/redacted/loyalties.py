"""Loyalty cards: what seats learn of them, by a look or by elimination."""

from intrigue.authoring import NOBODY, Array, draw, emit, only, rule
from intrigue.games.redacted.deduction import deduce
from intrigue.games.redacted.fights import is_weapon
from intrigue.games.redacted.names import FIRST_LOYALTY, Card, Loyalty, Room
from intrigue.games.redacted.pawns import watcher
from intrigue.games.redacted.records import Setup, Table, has, tally
from intrigue.games.redacted.vocabulary import Event

WANTED = 1 << Loyalty.WANTED_RED | 1 << Loyalty.WANTED_BLUE
_FIRST_FOUR = (1 << Loyalty.WANTED_RED) - 1


@rule
def team_of(loyalty: int) -> int:
    return loyalty if loyalty < Loyalty.WANTED_RED else loyalty - Loyalty.WANTED_RED


@rule
def teams_of(loyalties: int) -> int:
    """The teams of a set of loyalties."""
    return loyalties & _FIRST_FOUR | loyalties >> Loyalty.WANTED_RED


@rule
def narrow(suspects: Array, setup: Setup, seat: int, loyalties: int) -> None:
    """Learn that a seat has one of some loyalties, and what follows for the others."""
    suspects[seat] &= loyalties
    for _ in range(2):  # one conclusion can open the way to another
        for loyalty in range(len(Loyalty)):
            if setup.loyalties[loyalty]:
                deduce(suspects, loyalty, setup.loyalties[loyalty])


@rule
def expose(table: Table, setup: Setup, seat: int, loyalties: int) -> None:
    """Everyone learns that a seat has one of some loyalties."""
    narrow(table.public.suspects, setup, seat, loyalties)
    for viewer in range(setup.players):
        narrow(table.seats[viewer].suspects, setup, seat, loyalties)


@rule
def turn_face_up(table: Table, setup: Setup, seat: int) -> None:
    emit(table, Event.SHOWED, seat, public=(table.seats[seat].loyalty,))
    expose(table, setup, seat, 1 << table.seats[seat].loyalty)


@rule
def show(table: Table, setup: Setup, owner: int, card: int, audience: int) -> None:
    """Let some seats see one of a player's cards."""
    for number in range(setup.players):
        if has(audience, number):
            viewer = table.seats[number]
            tally(table.public.conduct[number].looked, owner)
            if card >= FIRST_LOYALTY:
                narrow(viewer.suspects, setup, owner, 1 << card - FIRST_LOYALTY)
            else:
                tally(viewer.blanks, owner)
            if is_weapon(card):
                at_least = table.public.pawns[owner].spent[card] + 1
                viewer.owns[owner, card] = max(viewer.owns[owner, card], at_least)


@rule
def hack(table: Table, setup: Setup, victim: int, kind: int) -> None:
    """Whoever stays at the computer sees the victim's loyalty or Neutral, once for each room."""
    hacker = watcher(table.public, setup, Room.COMPUTER)
    if hacker == NOBODY or has(table.public.pawns[hacker].hacked[victim], kind):
        return
    table.public.pawns[hacker].hacked[victim] |= 1 << kind
    card = FIRST_LOYALTY + table.seats[victim].loyalty if draw(table, 2) == 0 else Card.NEUTRAL
    emit(table, Event.HACKED, hacker, victim, secret=(card,), audience=only(hacker))
    show(table, setup, victim, card, only(hacker))
