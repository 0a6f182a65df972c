"""What a seat collects, how likely each card is to help it, and how near a win it looks."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.spion.table import NONE, Kind, Phase, Public, Seat, Setup

PER_CARD = 0.2
FOR_READING_ALL = 0.1
FOR_NEARNESS = 0.08


@rule
def own_cards(public: Public, seat: Seat) -> int:
    """The cards in a seat's slots and the new one that it may yet keep, as bits."""
    deciding = public.phase == Phase.KEEP and public.player == seat.number
    return public.held[seat.number] | (1 << public.hand if deciding else 0)


@rule
def prospects(public: Public, seat: Seat, setup: Setup) -> tuple[int, int, float]:
    """The most cards that the seat has of one kind; the cards it knows to be of such a kind; and
    the share of such kinds among the cards that it has not seen."""
    own = own_cards(public, seat)
    most = wanted = hopes = unseen = 0
    for kind in range(len(Kind)):
        most = max(most, a.count_bits(seat.known[kind] & own))
    for kind in range(len(Kind)):
        left = setup.copies[kind] - a.count_bits(seat.known[kind])
        leads = int(a.count_bits(seat.known[kind] & own) == most)
        wanted |= seat.known[kind] * leads
        hopes += left * leads
        unseen += left
    return most, wanted, hopes / max(unseen, 1)


@rule
def promise(card: int, wanted: int, seen: int, hope: float) -> float:
    """How likely a card is to be of a kind that the seat has most of."""
    return (wanted >> card & 1) + hope * (~seen >> card & 1)


@rule
def chance_of(public: Public, seat: Seat, setup: Setup, card: int, kind: int) -> float:
    """How likely a card is to be of a kind, by counting the cards that the seat has not seen."""
    if seat.kinds[card] != NONE:
        return 1.0 if seat.kinds[card] == kind else 0.0
    unseen = a.total(setup.copies) - a.count_bits(public.seen[seat.number])
    return (setup.copies[kind] - a.count_bits(seat.known[kind])) / unseen


@rule
def progress(public: Public, seat: Seat, setup: Setup) -> float:
    if public.winner == seat.number:
        return 1.0
    most, wanted, hope = prospects(public, seat, setup)
    nearness, best = setup.nearness[public.spies[seat.number]], 0.0
    stocked, seen = public.stocked, public.seen[seat.number]
    while stocked:
        embassy = a.lowest_bit(stocked)
        best = max(best, nearness[embassy] * promise(public.lying[embassy], wanted, seen, hope))
        stocked &= stocked - 1
    read = a.count_bits(seen) / setup.cards
    return PER_CARD * most + FOR_READING_ALL * read + FOR_NEARNESS * best
