"""Who knows which card's kind, and making up what a seat does not know."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.spion.table import COPIES, MAX_CARDS, NONE, Kind, Public, Setup, Table

EVERYONE = -1


@rule
def forget_all(table: Table, seat: int) -> None:
    a.clear(table.seats[seat].known)
    for card in range(MAX_CARDS):
        table.seats[seat].kinds[card] = NONE


@rule
def gather_piles(table: Table, setup: Setup) -> None:
    table.hidden.piles = setup.piles
    for card in range(MAX_CARDS):
        table.hidden.kinds[card] = NONE


@rule
def kind_of(table: Table, setup: Setup, card: int) -> int:
    """A card's kind, which is drawn the first time that it is needed."""
    if table.hidden.kinds[card] == NONE:
        table.hidden.kinds[card] = a.draw_card(table, table.hidden.piles[setup.pile[card]])
    return table.hidden.kinds[card]


@rule
def show(table: Table, setup: Setup, card: int, audience: int) -> int:
    """Let some seats see a card's kind, and give it."""
    kind = kind_of(table, setup, card)
    for seat in range(table.public.players):
        if a.hears(audience, seat):
            table.public.seen[seat] |= 1 << card
            table.seats[seat].kinds[card] = kind
            table.seats[seat].known[kind] |= 1 << card
    return kind


@rule
def _rank(four: int) -> int:
    """A number for each set of four cards, by the combinatorial number system."""
    first = a.lowest_bit(four)
    four &= four - 1
    second = a.lowest_bit(four)
    four &= four - 1
    third = a.lowest_bit(four)
    fourth = a.lowest_bit(four & four - 1)
    return (
        first
        + second * (second - 1) // 2
        + third * (third - 1) * (third - 2) // 6
        + fourth * (fourth - 1) * (fourth - 2) * (fourth - 3) // 24
    )


@rule
def note_mixed(public: Public, four: int) -> None:
    """Four cards filled a holder without a win, so everyone knows that they are not alike."""
    rank = _rank(four)
    public.mixed[rank >> 3] |= 1 << (rank & 7)


@rule
def misses_a_win(table: Table, setup: Setup) -> bool:
    """Whether the cards of one kind are four that everyone knows to be mixed."""
    for kind in range(len(Kind)):
        cards = 0
        for card in range(setup.cards):
            cards |= int(table.hidden.kinds[card] == kind) << card
        if a.count_bits(cards) == COPIES:
            rank = _rank(cards)
            if table.public.mixed[rank >> 3] >> (rank & 7) & 1:
                return True
    return False


@rule
def resample(table: Table, setup: Setup, me: int) -> None:
    public, mine = table.public, table.seats[me].kinds
    read = 0
    for seat in range(public.players):
        read |= public.seen[seat]
    while True:  # the true kinds pass, so some draw will
        gather_piles(table, setup)
        for card in range(setup.cards):
            if mine[card] != NONE:
                table.hidden.kinds[card] = mine[card]
                table.hidden.piles[setup.pile[card], mine[card]] -= 1
        for card in range(setup.cards):
            if read >> card & 1:
                kind_of(table, setup, card)
        if not misses_a_win(table, setup):
            break
    for seat in range(public.players):
        if seat != me:
            forget_all(table, seat)
            for card in range(setup.cards):
                if public.seen[seat] >> card & 1:
                    show(table, setup, card, a.only(seat))
