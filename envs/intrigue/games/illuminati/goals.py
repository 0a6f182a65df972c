"""How near a player is to a goal. A goal's numbers are written for a table of twelve groups."""

from intrigue import authoring as a
from intrigue.authoring import rule
from intrigue.games.illuminati.cards import Does, Effect, matches
from intrigue.games.illuminati.table import Player, Public, Seat, Setup, traits_of

FULL_TABLE = 12


@rule
def threshold(setup: Setup, written: int) -> int:
    """Something to reach, scaled to this table and rounded up."""
    return (written * setup.groups_to_win + FULL_TABLE - 1) // FULL_TABLE


@rule
def allowance(setup: Setup, written: int) -> int:
    """A limit on extra groups, scaled to this table and rounded down, but at least 1."""
    return max(1, written * min(setup.groups_to_win, FULL_TABLE) // FULL_TABLE)


@rule
def _count(
    public: Public, setup: Setup, player: Player, start: int, stop: int, goal: Effect
) -> int:
    found = 0
    for index in range(start, stop):
        card = player.roster.cards[index]
        is_strong = public.placed[card].power >= goal.least
        found += is_strong and matches(traits_of(public, setup, card), goal.who)
    return found


@rule
def _power(public: Public, setup: Setup, player: Player, who: int) -> int:
    power = 0
    for index in range(player.groups):
        card = player.roster.cards[index]
        if matches(traits_of(public, setup, card), who):
            power += public.placed[card].power
    return power


@rule
def _kills(setup: Setup, player: Player, against: int) -> int:
    kills = 0
    for index in range(player.destroyed.count):
        kills += matches(setup.cards[player.destroyed.cards[index]].traits, against)
    return kills


@rule
def _alignments(public: Public, player: Player) -> int:
    found = 0
    for index in range(player.groups):
        found |= public.placed[player.roster.cards[index]].alignments
    return a.count_bits(found)


@rule
def _extra_groups(public: Public, setup: Setup, player: Player, goal: Effect) -> int:
    if goal.kind == Does.COUNT_KILLS:
        return _kills(setup, player, goal.against)
    if goal.kind == Does.COUNT_TWICE:
        extra = _count(public, setup, player, 1, player.groups, goal)
    else:
        extra = _count(public, setup, player, player.groups, player.roster.count, goal)
    return min(extra, allowance(setup, goal.most))


@rule
def nearness(public: Public, setup: Setup, seat: int, goal: Effect) -> float:
    """From 0 to 1, and 1 exactly when the goal is met."""
    player = public.camps[seat]
    if goal.kind == Does.NOTHING or goal.kind == Does.KEEP_GOALS:
        return 0.0
    if goal.kind == Does.TOTAL_POWER:
        return a.share(_power(public, setup, player, goal.who), threshold(setup, goal.power))
    if goal.kind == Does.EVERY_ALIGNMENT:
        variety = a.share(_alignments(public, player), threshold(setup, goal.alignments))
        return min(variety, a.share(player.power, threshold(setup, goal.power)))
    if goal.kind == Does.DESTROY_AND_CONTROL:
        to_kill, to_hold = threshold(setup, goal.destroyed), threshold(setup, goal.controlled)
        kills = min(_kills(setup, player, goal.against), to_kill)
        held = min(_count(public, setup, player, 0, player.groups, goal), to_hold)
        return (kills + held) / (to_kill + to_hold)
    return a.share(player.groups + _extra_groups(public, setup, player, goal), setup.groups_to_win)


@rule
def open_nearness(public: Public, setup: Setup, seat: int) -> float:
    """How near a win a player is for all to see: by groups or by the special goal."""
    player = public.camps[seat]
    return max(a.share(player.groups, setup.groups_to_win), player.special)


@rule
def _serves(goal: Effect, traits: int, power: int) -> bool:
    return goal.who & traits != 0 and power >= goal.least and goal.kind != Does.COUNT_RESOURCES


@rule
def goals_served(public: Public, seat: Seat, setup: Setup, traits: int, power: int) -> int:
    """How many of a seat's special goal and goal cards such a group would count for."""
    served = int(_serves(setup.cards[public.camps[seat.number].illuminati].goal, traits, power))
    for index in range(seat.plots.count):
        served += _serves(setup.cards[seat.plots.cards[index]].goal, traits, power)
    return served
