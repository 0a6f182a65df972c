"""How a game starts: as its mission says, or as a scenario file does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from intrigue.authoring import DataFile, unknown
from intrigue.games.redacted.board import plain_name
from intrigue.games.redacted.missions.base import Mission
from intrigue.games.redacted.names import (
    HAND_LIMIT,
    NOTHING,
    NOWHERE,
    WEAPONS,
    Card,
    Item,
    Loyalty,
    MissionName,
    Place,
    Team,
)
from intrigue.games.redacted.records import Setup

_SEAT_KEYS = ["room", "loyalty", "items", "one_of", "draws", "wounded", "spent"]
_START_KEYS = [
    "turn",
    "loyalties",
    "deck",
    "helicopter",
    "destroyed",
    "dark",
    "red_briefcase",
    "blue_briefcase",
]


@dataclass
class SeatOpening:
    draws: int = 0
    room: int = NOWHERE
    loyalty: int = NOTHING
    items: list[int] = field(default_factory=list)
    one_of: list[int] = field(default_factory=list)
    wounded: bool = False
    spent: list[int] = field(default_factory=list)


@dataclass
class Opening:
    seats: list[SeatOpening]
    loyalties: Sequence[int]
    """Those dealt in secret."""
    piles: dict[int, Sequence[int]]
    in_briefcases: list[list[int]] = field(default_factory=lambda: [[], []])
    """For each briefcase, the items of which it holds one."""
    fills_briefcases: bool = False
    turn: int = 0
    helicopter: int = NOTHING
    destroyed: list[int] = field(default_factory=list)
    dark: bool = False


def mission_opening(mission: Mission, players: int) -> Opening:
    return Opening(
        [SeatOpening(draws=mission.starting_items) for _ in range(players)],
        mission.loyalties[players],
        {
            Place.DECK: mission.deck,
            **{int(place): cards for place, cards in mission.elsewhere.items()},
        },
        fills_briefcases=Item.RED_BRIEFCASE in mission.deck,
    )


@dataclass
class _Section:
    """One table of a scenario, read key by key."""

    file: DataFile
    where: str
    values: dict[str, Any]

    def many(self, key: str, names: Sequence[str]) -> list[int]:
        given = self.values.get(key, [])
        given = [given] if isinstance(given, str) else given
        if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
            raise self.file.error(f"{key} in {self.where} must be names in quotes.")
        for name in given:
            if plain_name(name) not in names:
                raise self.file.error(unknown(f"{key} in {self.where}", name, names))
        return [names.index(plain_name(name)) for name in given]

    def one(self, key: str, names: Sequence[str]) -> int:
        found = self.many(key, names)
        if len(found) > 1:
            raise self.file.error(f"{key} in {self.where} must be one name.")
        return found[0] if found else NOTHING

    def simple(self, key: str, sort: type, allowed: Sequence[Any]) -> Any:
        value = self.values.get(key, allowed[0])
        if type(value) is not sort or value not in allowed:
            listed = ", ".join(str(each).lower() for each in allowed)
            raise self.file.error(f"{key} in {self.where} must be one of {listed}, not {value!r}.")
        return value


def _read_seat(section: _Section, rooms: Sequence[str]) -> SeatOpening:
    seat = SeatOpening(
        draws=section.simple("draws", int, range(HAND_LIMIT + 1)),
        room=section.one("room", rooms),
        loyalty=section.one("loyalty", Loyalty.labels()),
        items=section.many("items", Item.labels()),
        one_of=section.many("one_of", Item.labels()),
        wounded=section.simple("wounded", bool, (False, True)),
        spent=section.many("spent", Card.labels()[:WEAPONS]),
    )
    if len(seat.items) + seat.draws + bool(seat.one_of) > HAND_LIMIT:
        raise section.file.error(f"{section.where} starts with more than {HAND_LIMIT} items.")
    if len(set(seat.spent)) != len(seat.spent) or len(seat.spent) == WEAPONS:
        raise section.file.error(f"spent in {section.where} is at most two different weapons.")
    return seat


def _cards(opening: Opening) -> list[tuple[int, int]]:
    """Every item card with its place, in the order of the kinds."""
    cards = [(item, place) for place, items in opening.piles.items() for item in items]
    for number, seat in enumerate(opening.seats):
        cards += [(item, number) for item in seat.items]
        cards += [(item, Place.ASIDE) for item in seat.one_of]
    cards += [(item, Place.ASIDE) for items in opening.in_briefcases for item in items]
    return sorted(cards)


def _check(file: DataFile, opening: Opening, mission: Mission) -> None:
    box = Counter(
        [*mission.deck, *(item for cards in mission.elsewhere.values() for item in cards)]
    )
    for item, count in Counter(item for item, _ in _cards(opening)).items():
        if count > box[Item(item)]:
            label = Item(item).label
            raise file.error(
                f"it uses {count} of {label}; {mission.name.label} has {box[Item(item)]}."
            )
    dealt = [*opening.loyalties, *(s.loyalty for s in opening.seats if s.loyalty != NOTHING)]
    if len(dealt) != len(opening.seats):
        raise file.error("start.loyalties needs one card for each seat that has no loyalty given.")
    allowed = {loyalty for cards in mission.loyalties.values() for loyalty in cards}
    for loyalty in set(dealt) - allowed:
        raise file.error(f"{mission.name.label} has no {Loyalty(loyalty).label} loyalty card.")
    rooms = [seat.room for seat in opening.seats if seat.room != NOWHERE]
    if len(set(rooms)) != len(rooms):
        raise file.error("two pawns start in one room.")
    if sum(seat.draws for seat in opening.seats) > len(opening.piles[Place.DECK]):
        raise file.error("the seats draw more items than start.deck has.")
    if len(set(opening.destroyed)) != len(opening.destroyed):
        raise file.error("start.destroyed names a nation twice, which would have ended the game.")
    for inside in opening.in_briefcases:
        if {Item.RED_BRIEFCASE, Item.BLUE_BRIEFCASE} & set(inside):
            raise file.error("a briefcase can't start inside a briefcase.")


def read_opening(
    file: DataFile, body: dict[str, Any], mission: Mission, rooms: Sequence[str]
) -> Opening:
    if mission.name in (MissionName.PACT, MissionName.DANGER_ZONE):
        raise file.error("a scenario's mission is classic, two-man-rule or interpol.")
    tables = file.keys(body, "the scenario", ["seat"], ["start"])
    if not isinstance(tables["seat"], list) or not 2 <= len(tables["seat"]) <= 6:
        raise file.error("a scenario needs 2 to 6 [[seat]] tables.")
    start = _Section(
        file, "[start]", file.keys(tables.get("start", {}), "[start]", [], _START_KEYS)
    )
    nations = Team.labels()[:2] if mission.claims_items else ()
    opening = Opening(
        [
            _read_seat(
                _Section(file, f"seat {n}", file.keys(seat, f"seat {n}", [], _SEAT_KEYS)), rooms
            )
            for n, seat in enumerate(tables["seat"])
        ],
        start.many("loyalties", Loyalty.labels()),
        {Place.DECK: start.many("deck", Item.labels())},
        [start.many(key, Item.labels()) for key in ("red_briefcase", "blue_briefcase")],
        turn=start.simple("turn", int, range(len(tables["seat"]))),
        helicopter=start.one("helicopter", nations),
        destroyed=start.many("destroyed", nations),
        dark=start.simple("dark", bool, (False, True)),
    )
    _check(file, opening, mission)
    return opening


def lay_out_opening(opening: Opening, setup: Setup) -> None:
    cards = _cards(opening)
    setup.cards = len(cards)
    for number, (item, place) in enumerate(cards):
        setup.kind_of[number], setup.starts_in[number] = item, place
    setup.first_card[:] = [sum(item < kind for item, _ in cards) for kind in range(len(Item) + 1)]
    setup.fills_briefcases, setup.dark = opening.fills_briefcases, opening.dark
    setup.helicopter, setup.first_turn = opening.helicopter, opening.turn
    pools = dict(enumerate(seat.one_of for seat in opening.seats))
    pools |= dict(enumerate(opening.in_briefcases, Place.RED_BRIEFCASE))
    for place, pool in pools.items():
        for item in pool:
            setup.one_of[place, item] += 1
    for nation in opening.destroyed:
        setup.destroyed[nation] = 1
    for loyalty in opening.loyalties:
        setup.loyalties[loyalty] += 1
    in_secret = sum({1 << loyalty for loyalty in opening.loyalties})
    for start, seat in zip(setup.starts, opening.seats, strict=False):
        start.room, start.wounded, start.draws = seat.room, seat.wounded, seat.draws
        start.loyalties = in_secret
        if seat.loyalty != NOTHING:
            start.loyalties = 1 << seat.loyalty
            setup.loyalties[seat.loyalty] += 1
        for weapon in seat.spent:
            start.spent[weapon] = 1
