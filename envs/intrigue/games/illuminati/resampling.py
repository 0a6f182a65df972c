"""Making up the hands and memories that one seat can't see."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.illuminati import hands, piles
from intrigue.games.illuminati.cards import FIRST_GROUP
from intrigue.games.illuminati.dealing import count_unseen, set_aside
from intrigue.games.illuminati.piles import Memo, Pile
from intrigue.games.illuminati.table import Phase, Setup, Table, has_had_turn, is_goal
from intrigue.games.illuminati.victory import meets

_TRIES = 64


@rule
def _could_hold(table: Table, setup: Setup, seat: int, plot: int) -> bool:
    """Between its turns a hand has been cut to its goal cards, and none of them has won."""
    public = table.public
    is_resting = has_had_turn(public, seat) and (seat != public.active or a.is_over(public))
    if not is_goal(setup, plot) or not is_resting or public.phase == Phase.LEAD:
        return True
    if hands.goals_held(table.seats[seat], setup) >= hands.goal_limit(public, setup, seat):
        return False
    was_judged = public.round > 1 or (public.round == 1 and public.active > 0)
    is_loser = not a.hears(public.winners, seat) and not public.camps[seat].out
    return not (was_judged and is_loser and meets(public, setup, seat, plot))


@rule
def _fill_hand(table: Table, setup: Setup, seat: int) -> None:
    hand, player = table.seats[seat], table.public.camps[seat]
    while hand.groups.count < player.group_cards:
        piles.add(hand.groups, FIRST_GROUP + a.draw_card(table, table.hidden.groups))
    tries = 0
    while hand.plots.count < player.plots:
        index = a.draw_weighted(table, table.hidden.plots)
        tries += 1
        if tries > _TRIES or _could_hold(table, setup, seat, setup.first_plot + index):
            table.hidden.plots[index] -= 1
            piles.add(hand.plots, setup.first_plot + index)


@rule
def _make_up_memory(table: Table, holder: int, watcher: int, memo: Memo) -> None:
    """As many of the holder's plots as the table knows the watcher to know."""
    rest = a.local(Pile)
    for index in range(table.seats[holder].plots.count):
        piles.add(rest, table.seats[holder].plots.cards[index])
    for _ in range(table.public.camps[holder].spied[watcher]):
        card = rest.cards[a.draw(table, rest.count)]
        piles.remove(rest, card)
        piles.add(memo, card)


@rule
def resample(table: Table, setup: Setup, me: int) -> None:
    public, own = table.public, table.seats[me]
    count_unseen(public, setup, table.hidden)
    for seat in range(setup.players):
        hand = table.seats[seat]
        if seat != me:
            hand.groups = public.camps[seat].followed
            for index in range(own.known[seat].count):
                piles.add(hand.plots, own.known[seat].cards[index])
            hand.known[me], hand.exposed[me] = own.exposed[seat], own.known[seat]
        set_aside(table.hidden, setup, hand.groups)
        set_aside(table.hidden, setup, hand.plots)
    for seat in range(setup.players):
        if seat == me:
            continue
        _fill_hand(table, setup, seat)
        for watcher in range(setup.players):
            if watcher != me and public.camps[seat].spied[watcher] > 0:
                _make_up_memory(table, seat, watcher, table.seats[watcher].known[seat])
                table.seats[seat].exposed[watcher] = table.seats[watcher].known[seat]
