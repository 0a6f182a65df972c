"""What only the referee can do: tell the ground truth, and check a position."""

import numpy as np

from intrigue.authoring import NOBODY, Edition
from intrigue.games.spion.knowledge import misses_a_win
from intrigue.games.spion.table import NONE, SLOTS, Kind, Table

NEVER_READ = len(Kind)


def secrets(tables: np.ndarray, edition: Edition) -> dict[str, np.ndarray]:
    """Kinds by their numbers, -1 for no card, and NEVER_READ for one that nobody has picked up."""
    kinds, public, setup = tables["hidden"]["kinds"], tables["public"], edition.setup

    def kinds_of(cards: np.ndarray) -> np.ndarray:
        flat = cards.reshape(len(cards), -1)
        found = np.take_along_axis(kinds, flat.astype(np.intp), axis=1)
        found[found == NONE] = NEVER_READ
        return np.where(flat == NONE, NONE, found).reshape(cards.shape)

    return {
        "slots": kinds_of(public["slots"][:, : setup.players]),
        "embassies": kinds_of(public["lying"][:, : setup.embassies]),
        "hand": kinds_of(public["hand"]),
    }


def _bits(members: list[int]) -> int:
    return sum(1 << member for member in members if member != NONE)


def _check_cards(table: Table, edition: Edition) -> None:
    public, hidden, setup = table.public, table.hidden, edition.setup
    places = [*public.lying, *(card for slots in public.slots for card in slots), public.hand]
    assert sorted(card for card in places if card != NONE) == list(range(setup.cards))
    assert public.stocked == _bits([e for e, card in enumerate(public.lying) if card != NONE])
    piles = np.array(hidden.piles)
    assert piles.min() >= 0
    for card in range(setup.cards):
        if hidden.kinds[card] != NONE:
            piles[setup.pile[card], hidden.kinds[card]] += 1
    assert np.array_equal(piles, setup.piles)
    assert not misses_a_win(table, setup)


def _check_seat(table: Table, number: int) -> None:
    public, seat, truth = table.public, table.seats[number], table.hidden.kinds[:]
    seen, slots = public.seen[number], public.slots[number][:]
    assert public.held[number] == _bits(slots) == _bits(slots) & seen
    assert seat.kinds[:] == [kind if seen >> c & 1 else NONE for c, kind in enumerate(truth)]
    assert seen == sum(seat.known)
    for kind in Kind:
        assert seat.known[kind] == _bits([c for c, each in enumerate(seat.kinds) if each == kind])
    has_four = any((known & public.held[number]).bit_count() == SLOTS for known in seat.known)
    dealt_after_the_winner = public.dice[0] == 0 and NOBODY != public.winner < number
    assert has_four == (public.winner == number) or dealt_after_the_winner


def check(table: Table, edition: Edition) -> None:
    public, setup = table.public, edition.setup
    _check_cards(table, edition)
    for seat in range(public.players):
        _check_seat(table, seat)
        assert (
            0 <= public.spies[seat] < setup.first_start or public.spies[seat] == setup.starts[seat]
        )
        guard = public.guards[seat]
        assert setup.embassies <= guard < setup.first_start or guard == setup.starts[seat]
    figures = public.spies[: public.players] + public.guards[: public.players]
    in_streets = [square for square in figures if setup.embassies <= square < setup.first_start]
    assert len(in_streets) == len(set(in_streets))
