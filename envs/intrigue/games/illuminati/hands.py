"""Hands and decks, and what the other seats know of a hand."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.illuminati import piles
from intrigue.games.illuminati.cards import FIRST_GROUP, Does
from intrigue.games.illuminati.names import Event
from intrigue.games.illuminati.piles import MEMO_SIZE
from intrigue.games.illuminati.table import Public, Seat, Setup, Table, is_goal, is_plot

PLOT_LIMIT = 5


@rule
def plot_limit(public: Public, seat: int) -> int:
    return min(PLOT_LIMIT + public.camps[seat].abilities[Does.HAND_SIZE], MEMO_SIZE)


@rule
def goal_limit(public: Public, setup: Setup, seat: int) -> int:
    goal = setup.cards[public.camps[seat].illuminati].goal
    return goal.amount if goal.kind == Does.KEEP_GOALS else 1


@rule
def goals_held(seat: Seat, setup: Setup) -> int:
    held = 0
    for index in range(seat.plots.count):
        held += is_goal(setup, seat.plots.cards[index])
    return held


@rule
def draw_groups(table: Table, seat: int, count: int) -> None:
    """Draw from one's own deck or, once that is empty, from the closed one."""
    public, player = table.public, table.public.camps[seat]
    for _ in range(count):
        if player.group_deck + public.closed_groups == 0 or piles.is_full(table.seats[seat].groups):
            return
        if player.group_deck > 0:
            player.group_deck -= 1
        else:
            public.closed_groups -= 1
        card = FIRST_GROUP + a.draw_card(table, table.hidden.groups)
        piles.add(table.seats[seat].groups, card)
        player.group_cards += 1
        a.emit(table, Event.DREW, seat, public=(0,), secret=(card,), audience=a.only(seat))


@rule
def draw_plots(table: Table, setup: Setup, seat: int, count: int) -> None:
    public, player = table.public, table.public.camps[seat]
    for _ in range(count):
        if player.plot_deck + public.closed_plots == 0 or piles.is_full(table.seats[seat].plots):
            return
        if player.plot_deck > 0:
            player.plot_deck -= 1
        else:
            public.closed_plots -= 1
        card = setup.first_plot + a.draw_card(table, table.hidden.plots)
        piles.add(table.seats[seat].plots, card)
        player.plots += 1
        a.emit(table, Event.DREW, seat, public=(1,), secret=(card,), audience=a.only(seat))


@rule
def take_group_card(table: Table, seat: int, card: int) -> None:
    """A group card leaves a hand face up."""
    piles.remove(table.seats[seat].groups, card)
    piles.remove(table.public.camps[seat].followed, card)
    table.public.camps[seat].group_cards -= 1


@rule
def _take_plot(table: Table, seat: int, card: int) -> None:
    player = table.public.camps[seat]
    piles.remove(table.seats[seat].plots, card)
    player.plots -= 1
    for other in range(table.public.players):
        piles.remove(table.seats[other].known[seat], card)
        piles.remove(table.seats[seat].exposed[other], card)
        player.spied[other] = max(player.spied[other] - 1, 0)


@rule
def give_up(table: Table, setup: Setup, seat: int, card: int) -> None:
    """A card leaves a hand face up, and never returns."""
    if is_plot(setup, card):
        _take_plot(table, seat, card)
        table.public.unplayed[setup.cards[card].action.kind] -= 1
    else:
        take_group_card(table, seat, card)
    table.public.gone[card] += 1


@rule
def discard(table: Table, setup: Setup, seat: int, card: int) -> None:
    give_up(table, setup, seat, card)
    a.emit(table, Event.DISCARDED, seat, public=(card,))


@rule
def return_to_hand(table: Table, seat: int, card: int) -> None:
    if piles.is_full(table.seats[seat].groups):
        table.public.gone[card] += 1
        a.emit(table, Event.DISCARDED, seat, public=(card,))
        return
    piles.add(table.seats[seat].groups, card)
    piles.add(table.public.camps[seat].followed, card)
    table.public.camps[seat].group_cards += 1
    a.emit(table, Event.RETURNED, seat, public=(card,))


@rule
def expose(table: Table, holder: int, watcher: int, card: int) -> None:
    """One more of the holder's plots becomes known to the watcher, and both know that."""
    spied = table.public.camps[holder].spied
    spied[watcher] = min(spied[watcher] + 1, MEMO_SIZE)
    piles.add(table.seats[watcher].known[holder], card)
    piles.add(table.seats[holder].exposed[watcher], card)


@rule
def spy(table: Table, seat: int, rival: int) -> None:
    a.clear(table.seats[seat].known[rival])
    a.clear(table.seats[rival].exposed[seat])
    table.public.camps[rival].spied[seat] = 0
    plots, both = table.seats[rival].plots, a.only(seat) | a.only(rival)
    for index in range(plots.count):
        expose(table, rival, seat, plots.cards[index])
        a.emit(table, Event.SPIED, seat, rival, secret=(plots.cards[index],), audience=both)


@rule
def steal(table: Table, seat: int, rival: int) -> None:
    """Take a random plot. Ruling: whoever knew that plot in the rival's hand follows it."""
    plots = table.seats[rival].plots
    card = plots.cards[a.draw(table, plots.count)]
    audience = a.only(seat) | a.only(rival)
    for other in range(table.public.players):
        if other != seat and piles.copies_in(table.seats[other].known[rival], card) > 0:
            audience |= a.only(other)
            piles.add(table.seats[other].known[seat], card)
    _take_plot(table, rival, card)
    piles.add(table.seats[seat].plots, card)
    table.public.camps[seat].plots += 1
    expose(table, seat, rival, card)
    a.emit(table, Event.STOLE, seat, rival, secret=(card,), audience=audience)
