"""Power structures: placing and moving cards, tokens, and the lasting effects on them."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.illuminati import piles
from intrigue.games.illuminati.cards import ALIGNMENTS, Aim, Card, Colour, Does, matches
from intrigue.games.illuminati.goals import nearness
from intrigue.games.illuminati.names import Event
from intrigue.games.illuminati.table import (
    Player,
    Public,
    Setup,
    Table,
    is_illuminati,
    is_resource,
    traits_of,
)

ILLUMINATI_ARROWS = 4
MAX_NUMBER = 99
"""Power and resistance stop here."""
MAX_RESOURCES = 24


@rule
def _bonus_on(card: Card, kind: int, who: int, against: int, aim: int) -> int:
    bonus = 0
    for index in range(card.lasting_count):
        effect = card.lasting[index]
        fits = effect.kind == kind and (effect.aim == Aim.ANY or effect.aim == aim)
        if fits and matches(who, effect.who) and matches(against, effect.against):
            bonus += effect.amount
    return bonus


@rule
def order_bonus(public: Public, setup: Setup, kind: int, who: int, against: int, aim: int) -> int:
    """What the world orders add for a card with the traits `who`."""
    bonus = 0
    for colour in range(len(Colour)):
        bonus += _bonus_on(setup.cards[public.orders[colour]], kind, who, against, aim)
    return bonus


@rule
def lasting_bonus(
    public: Public, setup: Setup, seat: int, kind: int, who: int, against: int, aim: int
) -> int:
    """What a player's ability and resources and the world orders add."""
    player = public.camps[seat]
    if player.abilities[kind] == 0:
        return 0
    bonus = _bonus_on(setup.cards[player.illuminati], kind, who, against, aim)
    for index in range(player.groups, player.roster.count):
        bonus += _bonus_on(setup.cards[player.roster.cards[index]], kind, who, against, aim)
    return bonus + order_bonus(public, setup, kind, who, against, aim)


@rule
def _gain_abilities(player: Player, card: Card) -> None:
    for index in range(card.lasting_count):
        effect = card.lasting[index]
        amount = player.abilities[effect.kind] + max(effect.amount, 1)
        player.abilities[effect.kind] = min(amount, MAX_NUMBER)
        if effect.kind == Does.IMMUNE:
            player.immune |= effect.against


@rule
def _refresh_abilities(public: Public, setup: Setup, player: Player) -> None:
    a.clear(player.abilities)
    player.immune = player.groups = 0
    _gain_abilities(player, setup.cards[player.illuminati])
    for colour in range(len(Colour)):
        _gain_abilities(player, setup.cards[public.orders[colour]])
    for index in range(player.roster.count):
        if is_resource(setup, player.roster.cards[index]):
            _gain_abilities(player, setup.cards[player.roster.cards[index]])
        else:
            player.groups += 1


@rule
def _refresh_numbers(public: Public, setup: Setup, seat: int, card: int) -> None:
    placed, printed = public.placed[card], setup.cards[card]
    placed.free_arrows, placed.branch, placed.depth = printed.arrows, 1, 0
    if is_illuminati(card):
        placed.power = placed.global_power = setup.cards[public.camps[seat].illuminati].power
        return
    traits = traits_of(public, setup, card)
    power = printed.power + placed.raised_power
    power += lasting_bonus(public, setup, seat, Does.POWER_BONUS, traits, 0, Aim.ANY)
    resistance = printed.resistance + placed.raised_resistance
    resistance += lasting_bonus(public, setup, seat, Does.RESISTANCE_BONUS, traits, 0, Aim.ANY)
    placed.power = min(max(power, 0), MAX_NUMBER)
    placed.resistance = min(max(resistance, 0), MAX_NUMBER)
    placed.global_power = printed.global_power


@rule
def refresh(public: Public, setup: Setup, seat: int) -> None:
    """Work out all that follows from a player's cards. Call it whenever they change."""
    player = public.camps[seat]
    _refresh_abilities(public, setup, player)
    for index in range(player.groups):
        _refresh_numbers(public, setup, seat, player.roster.cards[index])
    player.power = player.free_arrows = 0
    player.kills = player.destroyed.count
    for index in range(1, player.groups):
        group = player.roster.cards[index]
        public.placed[public.placed[group].master].free_arrows -= 1
        above = group
        while not is_illuminati(above):
            above = public.placed[above].master
            public.placed[above].branch += 1
            public.placed[group].depth += 1
    for index in range(player.groups):
        player.power += public.placed[player.roster.cards[index]].power
        player.free_arrows += public.placed[player.roster.cards[index]].free_arrows
    goal = setup.cards[player.illuminati].goal
    player.special = 0.0 if player.out else nearness(public, setup, seat, goal)


@rule
def place(public: Public, setup: Setup, seat: int, card: int, master: int) -> None:
    """Lay a card on the table. An Illuminati or a resource has its seat as its master."""
    placed = public.placed[card]
    placed.in_play, placed.owner, placed.master = True, seat, master
    placed.alignments = setup.cards[card].traits & ALIGNMENTS
    piles.add(public.camps[seat].roster, card)
    refresh(public, setup, seat)


@rule
def take_off(public: Public, card: int) -> None:
    """Take a card off the table, with all that plots gave it."""
    piles.remove(public.camps[public.placed[card].owner].roster, card)
    a.clear(public.placed[card])


@rule
def is_in_branch(public: Public, card: int, top: int) -> bool:
    while card != top and not is_illuminati(card):
        card = public.placed[card].master
    return card == top


@rule
def list_branch(public: Public, top: int, branch: piles.Pile) -> None:
    """A group and all its puppets."""
    player = public.camps[public.placed[top].owner]
    for index in range(1, player.groups):
        if is_in_branch(public, player.roster.cards[index], top):
            piles.add(branch, player.roster.cards[index])


@rule
def can_move(public: Public, group: int, master: int) -> bool:
    is_new = master != public.placed[group].master and public.placed[master].free_arrows > 0
    return is_new and not is_in_branch(public, master, group)


@rule
def spend(table: Table, card: int) -> None:
    placed = table.public.placed[card]
    placed.tokens -= 1
    a.emit(table, Event.SPENT, placed.owner, public=(card,))


@rule
def lacks_token(public: Public, setup: Setup, card: int) -> bool:
    """Whether a card would take a new token. A group of power 0 never does."""
    placed = public.placed[card]
    if is_illuminati(card):
        return bool(placed.tokens <= public.camps[card].abilities[Does.EXTRA_TOKENS])
    return placed.tokens == 0 and (placed.power > 0 or is_resource(setup, card))


@rule
def place_tokens(public: Public, setup: Setup, seat: int) -> None:
    roster = public.camps[seat].roster
    for index in range(roster.count):
        while lacks_token(public, setup, roster.cards[index]):
            public.placed[roster.cards[index]].tokens += 1
