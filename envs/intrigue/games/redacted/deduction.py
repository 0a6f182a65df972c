"""Reasoning about where things are.

Each thing has a set of places where it may be, as bits, and each place is known to hold so many
things. That describes item cards in hands and decks, and equally seats that hold loyalties.
"""

from intrigue.authoring import (
    Array,
    Record,
    draw,
    draw_weighted,
    int8,
    local,
    lowest_bit,
    record,
    require,
    rule,
    total,
)
from intrigue.games.redacted.names import MAX_CARDS, PLACES
from intrigue.games.redacted.records import Table, has

_SWAPS_EACH = 8


@record
class Arrangement(Record):
    place: Array = int8(MAX_CARDS)
    free: Array = int8(PLACES)  # how many more each place takes


@record
class _Search(Record):
    weights: Array = int8(PLACES)
    reached_by: Array = int8(PLACES)


@rule
def deduce(may_be: Array, place: int, count: int) -> None:
    """Draw the conclusions from `place` holding exactly `count` things."""
    here = 1 << place
    certain = possible = 0
    for thing in range(len(may_be)):
        certain += may_be[thing] == here
        possible += may_be[thing] & here != 0
    if certain == possible:
        return
    if certain == count:
        for thing in range(len(may_be)):
            if may_be[thing] != here:
                may_be[thing] &= ~here
    elif possible == count:
        for thing in range(len(may_be)):
            if may_be[thing] & here:
                may_be[thing] = here


@rule
def _squeeze_in(may_be: Array, newcomer: int, result: Arrangement) -> None:
    """Place a thing whose places are all full, by moving a chain of others along."""
    reached_by = local(_Search).reached_by
    reached = waiting = may_be[newcomer]
    for place in range(PLACES):
        reached_by[place] = newcomer
    place = lowest_bit(waiting)
    while result.free[place] == 0:
        waiting &= ~(1 << place)
        for thing in range(newcomer):
            if result.place[thing] == place:
                for other in range(PLACES):
                    if has(may_be[thing] & ~reached, other):
                        reached_by[other] = thing
                waiting |= may_be[thing] & ~reached
                reached |= may_be[thing]
        require(waiting != 0)
        place = lowest_bit(waiting)
    result.free[place] -= 1
    while reached_by[place] != newcomer:
        thing = reached_by[place]
        result.place[thing], place = place, result.place[thing]
    result.place[newcomer] = place


@rule
def arrange(table: Table, may_be: Array, things: int, result: Arrangement) -> None:
    """Give each thing a random place where it may be. `result.free` says what each place takes."""
    weights = local(_Search).weights
    for thing in range(things):
        for place in range(PLACES):
            weights[place] = result.free[place] if has(may_be[thing], place) else 0
        if total(weights) == 0:
            _squeeze_in(may_be, thing, result)
        else:
            result.place[thing] = draw_weighted(table, weights)
            result.free[result.place[thing]] -= 1
    # Those placed first had more to choose from. Random swaps even that out.
    for _ in range(_SWAPS_EACH * things):
        one, other = draw(table, things), draw(table, things)
        if has(may_be[one], result.place[other]) and has(may_be[other], result.place[one]):
            result.place[one], result.place[other] = result.place[other], result.place[one]
