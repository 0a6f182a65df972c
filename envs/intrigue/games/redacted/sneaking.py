"""Leaving a shared room, door by door, past whoever stands in the way."""

from intrigue.authoring import NOBODY, Choices, emit, lowest_bit, offer, offer_each, rule
from intrigue.games.redacted.items import use
from intrigue.games.redacted.names import Access, Cause, Item, Phase
from intrigue.games.redacted.pawns import exits, is_dark, occupant, occupied, step, step_away
from intrigue.games.redacted.records import Public, Seat, Setup, Table, goto, has, tally
from intrigue.games.redacted.rewards import award
from intrigue.games.redacted.vocabulary import Event, Verb


@rule
def _neighbours(public: Public, setup: Setup, sneaker: int, room: int) -> int:
    plain, xray = exits(public, setup, sneaker, room)
    return plain | xray


@rule
def _steps(public: Public, setup: Setup, sneaker: int, barred: int) -> int:
    """The next rooms from which an empty one can be reached without entering `barred`."""
    taken = occupied(public, setup, sneaker)
    good = ~taken & ~barred
    grew = True
    while grew:
        grew = False
        undecided = taken & ~barred & ~good
        while undecided:
            if _neighbours(public, setup, sneaker, lowest_bit(undecided)) & good:
                good |= undecided & -undecided
                grew = True
            undecided &= undecided - 1
    return _neighbours(public, setup, sneaker, public.pawns[sneaker].room) & good


@rule
def _barred_at_first(public: Public, setup: Setup, sneaker: int) -> int:
    """Where a sneak may not go: back, and to this turn's other rooms if it can do without them."""
    here = 1 << public.pawns[sneaker].room
    shunned = here | public.turn.encountered
    if sneaker == public.active:
        shunned |= 1 << public.turn.start
    return shunned if _steps(public, setup, sneaker, shunned) else here


@rule
def _first_steps(public: Public, setup: Setup, sneaker: int) -> int:
    return _steps(public, setup, sneaker, _barred_at_first(public, setup, sneaker))


@rule
def _set_out(public: Public, setup: Setup, sneaker: int) -> None:
    public.turn.sneaker = sneaker
    public.turn.visited = _barred_at_first(public, setup, sneaker)
    if sneaker == public.active:
        public.turn.kept_action = False


@rule
def after_sneak(table: Table) -> None:
    """A winner who kept the action has it now. Otherwise the turn is over."""
    turn = table.public.turn
    turn.sneaker = NOBODY
    if turn.kept_action:
        turn.kept_action, turn.access = False, Access.ROOM
        goto(table, Phase.TURN, table.public.active)
    else:
        table.public.phase = Phase.END_TURN


@rule
def _knock_out(table: Table, by: int, victim: int) -> None:
    emit(table, Event.KNOCKED_OUT, by, victim)
    table.public.pawns[victim].knocked_out = True
    step_away(table.public, victim)


@rule
def leave_if_shared(table: Table, setup: Setup) -> None:
    public, me = table.public, table.public.active
    if not has(occupied(public, setup, me), public.pawns[me].room):
        public.phase = Phase.END_TURN
    elif _first_steps(public, setup, me):
        _set_out(public, setup, me)
        goto(table, Phase.SNEAK, me)
    else:
        _knock_out(table, NOBODY, me)
        public.phase = Phase.END_TURN


@rule
def offer_steps(public: Public, setup: Setup, choices: Choices) -> None:
    steps = _steps(public, setup, public.turn.sneaker, public.turn.visited)
    offer_each(choices, setup, Verb.SNEAK, steps)


@rule
def sneak(table: Table, setup: Setup, room: int) -> None:
    public, sneaker = table.public, table.public.turn.sneaker
    emit(table, Event.SNEAKED, sneaker, public=(room,))
    step(table, setup, sneaker, room)
    public.turn.visited |= 1 << room
    other = occupant(public, room, sneaker)
    if not has(occupied(public, setup, sneaker), room):
        after_sneak(table)
    elif other == NOBODY or (is_dark(public, setup, room) and public.count[other] == 0):
        goto(table, Phase.SNEAK, sneaker)  # a guard, or someone who can't have goggles
    else:
        goto(table, Phase.STOP, other)


@rule
def offer_sending(public: Public, setup: Setup, choices: Choices) -> None:
    steps = _first_steps(public, setup, public.turn.loser)
    offer_each(choices, setup, Verb.SEND, steps)
    if steps == 0:
        offer(choices, setup, Verb.PASS)
    if public.turn.winner == public.active:
        offer_each(choices, setup, Verb.SNEAK, _first_steps(public, setup, public.active))


@rule
def send(table: Table, setup: Setup, verb: int, room: int) -> None:
    turn = table.public.turn
    if verb == Verb.PASS:
        _knock_out(table, NOBODY, turn.loser)
        after_sneak(table)
    else:
        _set_out(table.public, setup, turn.loser if verb == Verb.SEND else turn.winner)
        sneak(table, setup, room)


@rule
def offer_stopping(public: Public, seat: Seat, setup: Setup, choices: Choices) -> None:
    offer(choices, setup, Verb.PASS)
    if seat.items[Item.GOGGLES] or not is_dark(public, setup, public.pawns[seat.number].room):
        offer(choices, setup, Verb.KNOCK_OUT)


@rule
def stop_or_let_pass(table: Table, setup: Setup, verb: int) -> None:
    public, me, sneaker = table.public, table.public.player, table.public.turn.sneaker
    if verb == Verb.PASS:
        goto(table, Phase.SNEAK, sneaker)
        return
    if is_dark(public, setup, public.pawns[me].room):
        use(table, setup, me, Item.GOGGLES)
    _knock_out(table, me, sneaker)
    tally(public.conduct[me].attacked, sneaker)
    award(table, me, sneaker, Cause.KNOCK_OUT)
