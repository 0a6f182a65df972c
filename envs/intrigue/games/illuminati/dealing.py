"""Setting up: Illuminati, leaders, decks and hands, or a scenario's position."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.illuminati import hands, piles
from intrigue.games.illuminati.cards import FIRST_GROUP
from intrigue.games.illuminati.names import Event
from intrigue.games.illuminati.piles import Memo, Pile
from intrigue.games.illuminati.structure import place
from intrigue.games.illuminati.table import Hidden, Public, Setup, Table, is_plot

LEADERS = 10
OPENING_GROUPS = 6
OPENING_PLOTS = 3


@rule
def count_unseen(public: Public, setup: Setup, hidden: Hidden) -> None:
    """Count the cards that are neither on the table nor gone: those in hands and decks."""
    for card in range(FIRST_GROUP, setup.first_plot):
        seen = public.gone[card] + public.placed[card].in_play
        hidden.groups[card - FIRST_GROUP] = setup.cards[card].copies - seen
    for card in range(setup.first_plot, setup.first_illuminati):
        hidden.plots[card - setup.first_plot] = setup.cards[card].copies - public.gone[card]


@rule
def set_aside(hidden: Hidden, setup: Setup, pile: Pile | Memo) -> None:
    """Take cards that are known to be in a hand out of the count."""
    for index in range(pile.count):
        card = pile.cards[index]
        if is_plot(setup, card):
            hidden.plots[card - setup.first_plot] -= 1
        else:
            hidden.groups[card - FIRST_GROUP] -= 1


@rule
def count_unplayed(public: Public, setup: Setup) -> None:
    a.clear(public.unplayed)
    for card in range(setup.first_plot, setup.first_illuminati):
        left = setup.cards[card].copies - public.gone[card]
        public.unplayed[setup.cards[card].action.kind] += left


@rule
def _turn_up_leaders(table: Table, setup: Setup) -> None:
    groups, count = a.local(Hidden).groups, setup.first_resource - FIRST_GROUP
    for index in range(count):
        groups[index] = setup.cards[FIRST_GROUP + index].copies
    for _ in range(min(LEADERS, count)):
        index = a.draw_weighted(table, groups)
        groups[index] = 0
        piles.add(table.public.row, FIRST_GROUP + index)
        a.emit(table, Event.TURNED_UP, public=(FIRST_GROUP + index,))


@rule
def set_up(table: Table, setup: Setup) -> None:
    """Draw the Illuminati and turn up the leaders, of which the last seat picks first."""
    public = table.public
    count_unseen(public, setup, table.hidden)
    count_unplayed(public, setup)
    for seat in range(setup.players):
        card = setup.first_illuminati + a.draw_weighted(table, setup.illuminati_copies)
        public.camps[seat].illuminati = card
        place(public, setup, seat, seat, seat)
        a.emit(table, Event.JOINED, seat, public=(card,))
    _turn_up_leaders(table, setup)
    public.active = setup.players - 1


@rule
def pick_leader(table: Table, setup: Setup, seat: int, group: int) -> None:
    piles.remove(table.public.row, group)
    table.hidden.groups[group - FIRST_GROUP] -= 1
    place(table.public, setup, seat, group, seat)
    a.emit(table, Event.ATTACHED, seat, public=(group, seat))


@rule
def deal_decks(table: Table, setup: Setup) -> None:
    """The leaders that nobody took go back among the group cards."""
    public = table.public
    a.clear(public.row)
    groups, plots = a.total(table.hidden.groups), a.total(table.hidden.plots)
    group_deck = min(setup.group_deal, groups // setup.players)
    plot_deck = min(setup.plot_deal, plots // setup.players)
    public.closed_groups = groups - setup.players * group_deck
    public.closed_plots = plots - setup.players * plot_deck
    for seat in range(setup.players):
        public.camps[seat].group_deck, public.camps[seat].plot_deck = group_deck, plot_deck
        hands.draw_groups(table, seat, min(OPENING_GROUPS, group_deck))
        hands.draw_plots(table, setup, seat, min(OPENING_PLOTS, plot_deck))


@rule
def open_scenario(table: Table, setup: Setup) -> None:
    opening = setup.opening
    table.public = opening.public
    count_unseen(table.public, setup, table.hidden)
    for seat in range(setup.players):
        table.seats[seat].groups = table.public.camps[seat].followed
        set_aside(table.hidden, setup, table.seats[seat].groups)
        set_aside(table.hidden, setup, opening.plots[seat])
        for index in range(opening.plots[seat].count):
            card = opening.plots[seat].cards[index]
            piles.add(table.seats[seat].plots, card)
            for offset in range(1, setup.players):
                hands.expose(table, seat, a.absolute(table.public, seat, offset), card)
    for seat in range(setup.players):
        hands.draw_groups(table, seat, opening.draw_groups[seat])
        hands.draw_plots(table, setup, seat, opening.draw_plots[seat])
