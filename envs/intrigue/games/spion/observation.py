"""A seat's view as numbers. Seats are counted from the observer."""

from intrigue import authoring as a
from intrigue.authoring import NOBODY, Observation, rule
from intrigue.games.spion.cards import card_at, filled_slots
from intrigue.games.spion.challenges import is_exposed
from intrigue.games.spion.moving import as_squares
from intrigue.games.spion.pieces import EMBASSY_BITS, Piece
from intrigue.games.spion.prospects import chance_of, own_cards, promise, prospects
from intrigue.games.spion.stakes import observe_stakes
from intrigue.games.spion.table import (
    COPIES,
    MAX_CARDS,
    MAX_EMBASSIES,
    MAX_SEATS,
    NONE,
    SLOTS,
    Kind,
    Phase,
    Public,
    Seat,
    Setup,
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
        card = card_at(public, seat.number, place)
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


@a.record
class _Lures(a.Record):
    """The embassies whose cards may be of use."""

    count: int = a.int8()
    embassies: a.Array = a.int8(MAX_EMBASSIES)
    promises: a.Array = a.float64(MAX_EMBASSIES)


@rule
def _put_onward(setup: Setup, out: Observation, lures: _Lures, squares: int, first: int) -> None:
    while squares:
        square, best = first + a.lowest_bit(squares), 0.0
        squares &= squares - 1
        for lure in range(lures.count):
            best = max(best, lures.promises[lure] * setup.in_range[square, lures.embassies[lure]])
        a.put(out, Piece.ONWARD, best, square)


@rule
def _observe_onward(
    public: Public, seat: Seat, setup: Setup, out: Observation, wanted: int, hope: float
) -> None:
    lures, stocked = a.local(_Lures), public.stocked
    while stocked:
        embassy = a.lowest_bit(stocked)
        stocked &= stocked - 1
        worth = promise(public.lying[embassy], wanted, public.seen[seat.number], hope)
        lures.embassies[lures.count], lures.promises[lures.count] = embassy, worth
        lures.count += worth > 0
    if lures.count > 0:
        _put_onward(setup, out, lures, public.reached, 0)
        for word in range(setup.words):
            squares = as_squares(setup, word, public.reach[word])
            _put_onward(setup, out, lures, squares, setup.first_street[word])


@rule
def _observe_witnesses(public: Public, me: int, setup: Setup, out: Observation) -> None:
    for place in range(SLOTS + 1):
        card, seats = card_at(public, me, place), 0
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
    for slot in range(SLOTS):
        card = public.slots[opponent, slot]
        if card == NONE:
            continue
        a.put(out, Piece.OPPONENT_PROMISE, promise(card, wanted, seen, hope), slot)
        for kind in range(len(Kind)):
            a.put(out, Piece.OPPONENT_CARDS, chance_of(public, seat, setup, card, kind), slot, kind)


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
    observe_stakes(public, seat, setup, out)
    if public.phase == Phase.MOVE and public.player == seat.number:
        _observe_onward(public, seat, setup, out, wanted, hope)
    choosing = public.phase == Phase.GUESS or public.phase == Phase.PICK
    if choosing and public.player == seat.number:
        _observe_opponent(public, seat, setup, out, wanted, hope)
