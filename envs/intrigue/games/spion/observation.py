"""A seat's view as numbers. Seats are counted from the observer."""

from intrigue import authoring as a
from intrigue.authoring import NOBODY, Observation, rule
from intrigue.games.spion.challenges import is_exposed
from intrigue.games.spion.prospects import own_cards, promise, prospects
from intrigue.games.spion.table import (
    COPIES,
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
    RIVAL_CARDS = ("rivals", SLOTS + 1, "kinds"), "recall: the rivals' cards that you have seen"
    EMBASSY_CARDS = ("embassies", "kinds"), "recall: the cards in embassies that you have seen"
    SEEN_BY = ("rivals", SLOTS + 1), "recall: which of your cards each rival has seen"
    UNSEEN = ("kinds",), "recall: how many of each kind you have not seen, out of 4"
    EMBASSY_PROMISE = (
        ("embassies",),
        "recall: how likely each card is to be of a kind that you have most of",
    )
    RIVAL_PROMISE = ("rivals",), "recall: the same for each rival's likeliest card"
    OPPONENT_PROMISE = ("slots",), "recall: the same for your opponent's cards in a challenge"
    OPPONENT_CARDS = ("slots", "kinds"), "recall: how likely each of your guesses is to be right"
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
    if public.rival != NOBODY:
        a.mark(out, Piece.CHALLENGED, a.relative(public, me, public.rival))
    for offset in range(public.players):
        other = a.absolute(public, me, offset)
        a.mark(out, Piece.PLAYERS, offset)
        a.put(out, Piece.EXPOSED, is_exposed(public, setup, other), offset)
        for axis in range(2):
            a.put(out, Piece.FIGURES, setup.position[public.spies[other], axis], offset, 0, axis)
            a.put(out, Piece.FIGURES, setup.position[public.guards[other], axis], offset, 1, axis)
        for slot in range(SLOTS):
            a.put(out, Piece.FILLED, public.slots[other, slot] != NONE, offset, slot)
    reached = public.reached if public.phase == Phase.MOVE and public.player == me else 0
    while reached:
        a.mark(out, Piece.REACHED, a.lowest_bit(reached))
        reached &= reached - 1


@rule
def _card_at(public: Public, seat: int, place: int) -> int:
    """The card in one of a seat's slots or, after those, in its hand."""
    if place < SLOTS:
        return public.slots[seat, place]
    return public.hand if public.player == seat else NONE


@rule
def _observe_own_cards(public: Public, seat: Seat, setup: Setup, out: Observation) -> None:
    own = own_cards(public, seat)
    for kind in range(len(Kind)):
        a.put(out, Piece.KINDS, setup.copies[kind] > 0, kind)
        a.put(out, Piece.COUNTS, a.count_bits(seat.known[kind] & own) / COPIES, kind)
    for place in range(SLOTS + 1):
        card = _card_at(public, seat.number, place)
        if card != NONE:
            kind = seat.kinds[card]
            a.mark(out, Piece.CARDS, place, kind)
            a.put(out, Piece.MATCHES, a.count_bits(seat.known[kind] & own) / COPIES, place)
            for rival in range(public.players - 1 if setup.recall else 0):
                seen = public.seen[a.absolute(public, seat.number, rival + 1)]
                a.put(out, Piece.SEEN_BY, seen >> card & 1, rival, place)


@rule
def _observe_embassies(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    nearness, stocked = setup.nearness[public.spies[seat.number]], public.stocked
    while stocked:
        embassy = a.lowest_bit(stocked)
        stocked &= stocked - 1
        a.mark(out, Piece.STOCKED, embassy)
        a.put(out, Piece.NEARNESS, nearness[embassy], embassy)
        if setup.recall:
            card = public.lying[embassy]
            kind = seat.kinds[card]
            a.put(out, Piece.EMBASSY_CARDS, kind != NONE, embassy, max(kind, 0))
            a.put(out, Piece.EMBASSY_PROMISE, promise(seat, card, wanted, hope), embassy)


@rule
def _observe_rivals(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    for kind in range(len(Kind)):
        unseen = setup.copies[kind] - a.count_bits(seat.known[kind])
        a.put(out, Piece.UNSEEN, unseen / COPIES, kind)
    for rival in range(public.players - 1):
        other = a.absolute(public, seat.number, rival + 1)
        held = public.held[other]
        guesswork = hope * (held & ~public.seen[seat.number] != 0)
        a.put(out, Piece.RIVAL_PROMISE, 1.0 if held & wanted else guesswork, rival)
        for place in range(SLOTS + 1):
            card = _card_at(public, other, place)
            kind = seat.kinds[max(card, 0)]
            is_known = card | kind != NONE  # NONE has every bit set
            a.put(out, Piece.RIVAL_CARDS, is_known, rival, place, max(kind, 0))


@rule
def _observe_opponent(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    opponent = public.rival if seat.number == public.turn else public.turn
    unseen = a.total(setup.copies) - a.count_bits(public.seen[seat.number])
    for slot in range(SLOTS):
        card = public.slots[opponent, slot]
        if card == NONE:
            continue
        a.put(out, Piece.OPPONENT_PROMISE, promise(seat, card, wanted, hope), slot)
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
    _observe_rivals(public, seat, setup, out, wanted, hope)
    if public.rival != NOBODY and (seat.number == public.turn or seat.number == public.rival):
        _observe_opponent(public, seat, setup, out, wanted, hope)
