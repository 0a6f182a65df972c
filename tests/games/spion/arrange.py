"""Arranging positions of Spion for tests.

    state = arrange(
        players=2,
        spies={0: "e3", 1: "k3"},
        holders={0: ["atom", None, "space"], 1: ["physics"]},
        embassies={"sweden": "atom"},
        dice=(2, 3),
    )
    assert "go:h3" not in legal(state)
    play(state, "go:holland", then=(4, 4))

Squares are named as in actions (`c3` is column c, row 3; or an embassy's name), or `"start"`.
Seats are absolute here, but in actions a rival is counted from the mover: `challenge:1` is the
next seat. Slots are numbered from 1 in actions and events. Forced decisions are not skipped.
"""

import functools

import intrigue
from intrigue.games.spion import knowledge, turns
from intrigue.games.spion.table import MAX_CARDS, NONE, SLOTS, Kind

KINDS = Kind.labels()
UNREAD = "unread"
"""In place of a kind: a card that nobody has picked up, which may be any that is left."""


@functools.cache
def load(**options):
    return intrigue.load("spion_v0", **{"skip_forced": False} | options)


def arrange(*, spies=(), guards=(), holders=(), embassies=None, turn=0, dice=(1, 2), **options):
    """A state in which seat `turn` has just rolled `dice`. Other keywords are the game's options.

    spies, guards: {seat: square}. The others stand at their starts.
    holders: {seat: [a kind or None for each slot]}. Each card is known to its holder alone.
    embassies: {name: a kind or UNREAD}, known to nobody. All others are empty, so `{}` allows the
        challenge without a double; cards that are then placed nowhere are out of the game. By
        default, the cards that are in no holder lie unread in the first embassies that had one.
    """
    state = load(**options).new_state(seed=0)
    table, setup = state._table, _setup(state)
    public = table.public
    for places, given in ((public.spies, spies), (public.guards, guards)):
        for seat, name in dict(given).items():
            places[seat] = _square_number(state, seat, name)
    names = list(state.game._edition.axes["embassies"])
    stocked = [name for name, card in zip(names, public.lying, strict=False) if card != NONE]
    public.lying[:] = [NONE] * len(public.lying)
    public.stocked = 0
    cards = iter(range(setup.cards))

    def new_card(kind):
        card = next(cards)
        if kind != UNREAD:
            pile = table.hidden.piles[setup.pile[card]]
            assert pile[KINDS.index(kind)] > 0, f"the game has no more {kind} cards"
            pile[KINDS.index(kind)] -= 1
            table.hidden.kinds[card] = KINDS.index(kind)
        return card

    for seat, kinds in dict(holders).items():
        for slot, kind in enumerate(kinds):
            if kind is not None:
                card = public.slots[seat, slot] = new_card(kind)
                public.held[seat] |= 1 << card
                knowledge.show(table, setup, card, 1 << seat)
    if embassies is None:
        left = setup.cards - sum(held.bit_count() for held in public.held)
        embassies = dict.fromkeys(stocked[:left], UNREAD)
    for name, kind in embassies.items():
        public.lying[names.index(name)] = new_card(kind)
        public.stocked |= 1 << names.index(name)
    roll(state, *dice, seat=turn)
    return state


def roll(state, first, second, seat=None):
    """Begin a turn afresh with these dice: that of `seat`, or the one that has just begun."""
    table = state._table
    seat = table.public.turn if seat is None else seat
    turns.begin_turn(table, _setup(state), seat, min(first, second), max(first, second))
    state._settle()


def play(state, *actions, then=None):
    """Apply actions by name. If they end the turn, `then=(3, 4)` sets the next one's dice.

    The log of events still shows the roll that was replaced.
    """
    for action in actions:
        state.apply(action)
    if then is not None:
        roll(state, *then)
    return state


def legal(state):
    """The names of the legal actions."""
    return {state.game.action_names[action] for action in state.legal_actions()}


def destinations(state):
    """The squares of the legal `go` actions."""
    return {name.removeprefix("go:") for name in legal(state) if name.startswith("go:")}


def spy(state, seat):
    """The square of a seat's spy."""
    return _square_name(state, state._table.public.spies[seat])


def guard(state, seat):
    """The square of a seat's bodyguard."""
    return _square_name(state, state._table.public.guards[seat])


def holder(state, seat):
    """The true kinds in a seat's four slots, with None for an empty one."""
    return [_kind_name(kind) for kind in state.secrets()["slots"][seat]]


def lying(state):
    """{embassy: its card's true kind, or UNREAD}, for those that hold one."""
    found = zip(state.game._edition.axes["embassies"], state.secrets()["embassies"], strict=True)
    return {name: _kind_name(kind) for name, kind in found if kind != NONE}


def known_holder(state, observer, seat):
    """A seat's four slots as the observer's observation shows them: a kind, or None."""
    offset = (seat - observer) % state.game.num_players
    shown = pieces(state, observer)
    rows = shown["rival_cards"][offset - 1] if offset else shown["cards"]
    return [KINDS[row.argmax()] if row.any() else None for row in rows[:SLOTS]]


def known_lying(state, observer):
    """{embassy: kind}, for the cards whose kind the observer's observation shows."""
    names, rows = state.game._edition.axes["embassies"], pieces(state, observer)["embassy_cards"]
    return {name: KINDS[row.argmax()] for name, row in zip(names, rows, strict=True) if row.any()}


def pieces(state, observer):
    """The observer's observation, by the names of its pieces."""
    return state.game.pieces(state.view(observer).observation)


def reveal(state, observer, seat, slot):
    """Let the observer have seen the card in a seat's slot (from 1)."""
    card = state._table.public.slots[seat, slot - 1]
    assert 0 <= card < MAX_CARDS
    knowledge.show(state._table, _setup(state), card, 1 << observer)
    state._settle()


def _setup(state):
    return state.game._edition.setup


def _square_number(state, seat, name):
    if name == "start":
        return _setup(state).starts[seat]
    return state.game._edition.axes["squares"].index(name)


def _square_name(state, square):
    names = state.game._edition.axes["squares"]
    return names[square] if square < len(names) else "start"


def _kind_name(kind):
    return None if kind == NONE else (*KINDS, UNREAD)[kind]
