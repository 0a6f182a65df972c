"""A seat's view as numbers. Seats are counted from the observer."""

from intrigue import authoring as a
from intrigue.authoring import NOBODY, Observation, rule
from intrigue.games.spion.cards import filled_slots
from intrigue.games.spion.challenges import is_exposed
from intrigue.games.spion.prospects import own_cards, promise, prospects
from intrigue.games.spion.table import (
    COPIES,
    MAX_CARDS,
    MAX_EMBASSIES,
    MAX_SEATS,
    NONE,
    SLOTS,
    TRANSFERS,
    Kind,
    Phase,
    Public,
    Seat,
    Setup,
)

EMBASSY_BITS = MAX_EMBASSIES.bit_length()


class Piece(a.Pieces):
    PHASE = ("phases",), "what is being decided"
    DICE = (2,), "the lower and the higher die, out of 6"
    ROUNDS_LEFT = (1,), "the share of `max_rounds` still to play"
    SEAT = (MAX_SEATS,), "your place in the order of play"
    PLAYERS = (MAX_SEATS,), "the seats in play"
    TURN = (MAX_SEATS,), "whose turn it is"
    CHALLENGED = (MAX_SEATS,), "who is being challenged"
    FIGURES = (MAX_SEATS, 2, 2), "the row and column of each spy and bodyguard, from 0 to 1"
    EXPOSED = (MAX_SEATS,), "the spies that are in no embassy and at no start"
    FILLED = (MAX_SEATS, "slots"), "the slots that hold a card"
    STOCKED = ("embassies",), "the embassies that hold a card"
    REACHED = ("embassies",), "the embassies that your roll reaches, while you are to move"
    NEARNESS = ("embassies",), "how near your spy is to each card in an embassy, figures aside"
    KINDS = ("kinds",), "the kinds in the game"
    CARDS = (SLOTS + 1, "kinds"), "the cards in your slots, then the one in your hand"
    COUNTS = ("kinds",), "how many of each kind you have, a new card included, out of 4"
    MATCHES = (SLOTS + 1,), "that count for the kind of each of your cards"
    RIVAL_CARDS = ("rivals", "slots", "kinds"), "recall: the rivals' cards that you have seen"
    RIVAL_HAND = ("kinds",), "recall: the card that a rival has yet to place, if you have seen it"
    EMBASSY_CARDS = ("embassies", "kinds"), "recall: the cards in embassies that you have seen"
    SEEN_BY = (SLOTS + 1, MAX_SEATS), "recall: who has seen each of your cards"
    UNSEEN = ("kinds",), "recall: how many of each kind you have not seen, out of 4"
    EMBASSY_PROMISE = (
        ("embassies",),
        "recall: how likely each card is to be of a kind that you have most of",
    )
    RIVAL_PROMISE = ("rivals",), "recall: the sum of that over each rival's cards, out of 4"
    OPPONENT_PROMISE = ("slots",), "recall: the same for each card that you can guess at or pick"
    OPPONENT_CARDS = ("slots", "kinds"), "recall: how likely each of those is to be of each kind"
    NEWS_SEATS = (TRANSFERS, 2, MAX_SEATS), "no recall: who took a card, and from whom"
    NEWS_SLOTS = (
        (TRANSFERS, 3, "slots"),
        "no recall: the slot that it left, the slot that it entered, and the taker's slot shown",
    )
    NEWS_KINDS = (TRANSFERS, 2, "kinds"), "no recall: its kind if you saw it, and the kind shown"
    NEWS_EMBASSIES = (
        (TRANSFERS, 2, EMBASSY_BITS),
        "no recall: the embassy that it left and the one refilled, numbered from 1, in binary",
    )


@rule
def _observe_table(public: Public, me: int, setup: Setup, out: Observation) -> None:
    a.mark(out, Piece.PHASE, public.phase)
    a.put(out, Piece.DICE, public.dice[0] / 6, 0)
    a.put(out, Piece.DICE, public.dice[1] / 6, 1)
    a.put(out, Piece.ROUNDS_LEFT, a.rounds_left(public, setup))
    a.mark(out, Piece.SEAT, me)
    a.mark(out, Piece.TURN, a.relative(public, me, public.turn))
    exposed = challenged = 0
    for offset in range(public.players):
        other = a.absolute(public, me, offset)
        exposed |= int(is_exposed(public, setup, other)) << offset
        challenged |= int(other == public.rival) << offset
        a.put_row(out, Piece.FIGURES, setup.position[public.spies[other]], 2 * offset)
        a.put_row(out, Piece.FIGURES, setup.position[public.guards[other]], 2 * offset + 1)
        a.put_row(out, Piece.FILLED, setup.nibbles[filled_slots(public, other)], offset)
    a.put_row(out, Piece.PLAYERS, setup.nibbles[(1 << public.players) - 1])
    a.put_row(out, Piece.EXPOSED, setup.nibbles[exposed])
    a.put_row(out, Piece.CHALLENGED, setup.nibbles[challenged])
    reached = public.reached * ((public.phase == Phase.MOVE) & (public.player == me))
    while reached:
        a.mark(out, Piece.REACHED, a.lowest_bit(reached))
        reached &= reached - 1


# Branches that depend on the cards would cost more than all the writing, so these rules have none.


@rule
def _card_at(public: Public, seat: int, place: int) -> int:
    """The card in one of a seat's slots or, after those, in its hand."""
    if place < SLOTS:
        return public.slots[seat, place]
    return public.hand | NONE * (public.player != seat)


@rule
def _kind_bit(seat: Seat, card: int) -> int:
    """The kind of a card as a bit, or 0 if there is no card or the seat has not seen it."""
    return (1 << seat.kinds[card % MAX_CARDS] + 1 >> 1) * (card != NONE)


@rule
def _observe_own_cards(public: Public, seat: Seat, setup: Setup, out: Observation) -> None:
    own = own_cards(public, seat)
    for kind in range(len(Kind)):
        a.put(out, Piece.COUNTS, a.count_bits(seat.known[kind] & own) / COPIES, kind)
    a.put_row(out, Piece.KINDS, setup.nibbles[setup.kinds])
    for place in range(SLOTS + 1):
        card = _card_at(public, seat.number, place)
        a.put_row(out, Piece.CARDS, setup.nibbles[_kind_bit(seat, card)], place)
        alike = seat.known[seat.kinds[card % MAX_CARDS] % len(Kind)] * (card != NONE)
        a.put(out, Piece.MATCHES, a.count_bits(alike & own) / COPIES, place)


@rule
def _observe_embassies(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    nearness, stocked = setup.nearness[public.spies[seat.number]], public.stocked
    seen = public.seen[seat.number]
    while stocked:
        embassy = a.lowest_bit(stocked)
        stocked &= stocked - 1
        a.mark(out, Piece.STOCKED, embassy)
        a.put(out, Piece.NEARNESS, nearness[embassy], embassy)
        if setup.recall:
            card = public.lying[embassy]
            a.put_row(out, Piece.EMBASSY_CARDS, setup.nibbles[_kind_bit(seat, card)], embassy)
            a.put(out, Piece.EMBASSY_PROMISE, promise(card, wanted, seen, hope), embassy)


@rule
def _observe_witnesses(public: Public, me: int, setup: Setup, out: Observation) -> None:
    for place in range(SLOTS + 1):
        card, seats = _card_at(public, me, place), 0
        for seat in range(MAX_SEATS):
            seats |= (public.seen[seat] << 1 >> card + 1 & 1) << seat
        from_me = (seats << public.players | seats) >> me & (1 << public.players) - 1
        a.put_row(out, Piece.SEEN_BY, setup.nibbles[from_me], place)


@rule
def _observe_rivals(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    for kind in range(len(Kind)):
        unseen = setup.copies[kind] - a.count_bits(seat.known[kind])
        a.put(out, Piece.UNSEEN, unseen / COPIES, kind)
    for rival in range(public.players - 1):
        other = a.absolute(public, seat.number, rival + 1)
        known = a.count_bits(public.held[other] & wanted)
        unknown = a.count_bits(public.held[other] & ~public.seen[seat.number])
        a.put(out, Piece.RIVAL_PROMISE, (known + hope * unknown) / SLOTS, rival)
        for slot in range(SLOTS):
            row = setup.nibbles[_kind_bit(seat, public.slots[other, slot])]
            a.put_row(out, Piece.RIVAL_CARDS, row, rival * SLOTS + slot)
    if public.player != seat.number:
        a.put_row(out, Piece.RIVAL_HAND, setup.nibbles[_kind_bit(seat, public.hand)])


@rule
def _observe_opponent(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    opponent = public.rival if seat.number == public.turn else public.turn
    seen = public.seen[seat.number]
    unseen = a.total(setup.copies) - a.count_bits(seen)
    for slot in range(SLOTS):
        card = public.slots[opponent, slot]
        if card == NONE:
            continue
        a.put(out, Piece.OPPONENT_PROMISE, promise(card, wanted, seen, hope), slot)
        if seat.kinds[card] != NONE:
            a.mark(out, Piece.OPPONENT_CARDS, slot, seat.kinds[card])
            continue
        for kind in range(len(Kind)):
            left = setup.copies[kind] - a.count_bits(seat.known[kind])
            a.put(out, Piece.OPPONENT_CARDS, left / unseen, slot, kind)


@rule
def _mark_if_any(out: Observation, piece: int, age: int, row: int, index: int) -> None:
    if index != NONE:
        a.mark(out, piece, age, row, index)


@rule
def _observe_news(public: Public, seat: Seat, out: Observation) -> None:
    me = seat.number
    for age in range(public.unread[me]):
        news = public.transfers[age]
        a.mark(out, Piece.NEWS_SEATS, age, 0, a.relative(public, me, news.taker))
        if news.giver != NOBODY:
            a.mark(out, Piece.NEWS_SEATS, age, 1, a.relative(public, me, news.giver))
        _mark_if_any(out, Piece.NEWS_SLOTS, age, 0, news.from_slot)
        _mark_if_any(out, Piece.NEWS_SLOTS, age, 1, news.to_slot)
        _mark_if_any(out, Piece.NEWS_SLOTS, age, 2, news.shown_slot)
        if news.card != NONE and (news.guessed or news.taker == me):
            a.mark(out, Piece.NEWS_KINDS, age, 0, seat.kinds[news.card])
        if news.shown_card != NONE:
            a.mark(out, Piece.NEWS_KINDS, age, 1, seat.kinds[news.shown_card])
        for bit in range(EMBASSY_BITS):
            a.put(out, Piece.NEWS_EMBASSIES, news.from_embassy + 1 >> bit & 1, age, 0, bit)
            a.put(out, Piece.NEWS_EMBASSIES, news.to_embassy + 1 >> bit & 1, age, 1, bit)


@rule
def observe(public: Public, seat: Seat, setup: Setup, out: Observation) -> None:
    _, wanted, hope = prospects(public, seat, setup)
    _observe_table(public, seat.number, setup, out)
    _observe_own_cards(public, seat, setup, out)
    _observe_embassies(public, seat, setup, out, wanted, hope)
    if not setup.recall:
        _observe_news(public, seat, out)
        return
    _observe_witnesses(public, seat.number, setup, out)
    _observe_rivals(public, seat, setup, out, wanted, hope)
    choosing = public.phase == Phase.GUESS or public.phase == Phase.PICK
    if choosing and public.player == seat.number:
        _observe_opponent(public, seat, setup, out, wanted, hope)
