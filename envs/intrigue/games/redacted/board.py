"""Reading a board file."""

import re
from dataclasses import dataclass
from typing import Any

from intrigue.authoring import DataFile, unknown
from intrigue.games.redacted.names import MAX_ROOMS, NOWHERE, Floor, Room
from intrigue.games.redacted.records import Setup

_KINDS = {kind.label: kind for kind in Room}
_MAY_REPEAT = (Room.PLAIN, Room.STOREROOM, Room.SERVICE)
_NAME = re.compile(r"\w[\w-]{0,39}")
_FLOORS_FROM_TOP = ("roof", "ground", "basement")
_UNREACHABLE = 127

Door = tuple[str, str]


@dataclass(frozen=True)
class Board:
    floors: dict[str, list[list[str]]]
    """Each floor's grid, top row first. An empty name is a gap."""
    plain: list[Door]
    xray: list[Door]
    locked: list[Door]
    always_lit: list[str]

    @property
    def rooms(self) -> list[str]:
        return [room for grid in self.floors.values() for row in grid for room in row if room]

    def floor_of(self, room: str) -> str:
        return next(name for name, grid in self.floors.items() if any(room in row for row in grid))

    def neighbours(self, room: str, with_key: bool) -> list[str]:
        doors = [*self.plain, *self.xray]
        onward = [b for a, b in [*doors, *(self.locked if with_key else [])] if a == room]
        return onward + [a for a, b in [*doors, *self.locked] if b == room]

    def distances(self, start: str, with_key: bool) -> dict[str, int]:
        found = {start: 0}
        waiting = [start]
        for room in waiting:
            for other in self.neighbours(room, with_key):
                if other not in found:
                    found[other] = found[room] + 1
                    waiting.append(other)
        return found


def kind_of(room: str) -> Room:
    return _KINDS.get(room.partition("-")[0], Room.PLAIN)


def plain_name(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())


def _names(file: DataFile, value: Any, where: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise file.error(f"{where} must be a list of room names in quotes.")
    return [plain_name(name) for name in value]


def _lists(file: DataFile, value: Any, where: str, most: int) -> list[list[str]]:
    if not isinstance(value, list) or not all(isinstance(each, list) for each in value):
        raise file.error(f"{where} must be a list of lists of room names.")
    if sum(map(len, value)) + len(value) > most:
        raise file.error(f"{where} is too long: a board has at most {MAX_ROOMS} rooms.")
    return [_names(file, each, where) for each in value if each]


def _check_rooms(file: DataFile, rooms: list[str]) -> None:
    if len(rooms) > MAX_ROOMS:
        raise file.error(f"the board has {len(rooms)} rooms; the limit is {MAX_ROOMS}.")
    for index, room in enumerate(rooms):
        if not _NAME.fullmatch(room):
            raise file.error(
                f"the room name {room[:60]!r} must be 1 to 40 letters, digits or hyphens."
            )
        if room in rooms[:index]:
            raise file.error(f"the room {room!r} is on the board twice.")
        if kind_of(room) not in _MAY_REPEAT and kind_of(room) in map(kind_of, rooms[:index]):
            raise file.error(
                f"{room!r} is a second {kind_of(room).label}; a board has at most one."
            )
    if Room.LOBBY not in map(kind_of, rooms):
        raise file.error("the board needs a lobby, where the pawns enter.")


def _check_doors(file: DataFile, doors: dict[str, list[list[str]]], rooms: list[str]) -> None:
    joined: set[frozenset[str]] = set()
    for sort, pairs in doors.items():
        for pair in pairs:
            if len(pair) != 2 or pair[0] == pair[1]:
                raise file.error(f"a door in {sort} must join two different rooms, not {pair[:4]}.")
            for room in pair:
                if room not in rooms:
                    raise file.error(unknown(f"room in the {sort} doors", room, rooms))
            if frozenset(pair) in joined:
                raise file.error(f"there are two doors between {pair[0]!r} and {pair[1]!r}.")
            joined.add(frozenset(pair))


def read_board(file: DataFile) -> Board:
    tables = file.keys(file.toml(), "the board", ["floors", "doors"], ["lighting"])
    grids = file.keys(tables["floors"], "[floors]", optional=_FLOORS_FROM_TOP)
    floors = {
        name: _lists(file, grids[name], f"the floor {name}", 10 * MAX_ROOMS)
        for name in _FLOORS_FROM_TOP
        if name in grids
    }
    given = file.keys(tables["doors"], "[doors]", optional=["plain", "xray", "locked"])
    doors = {
        sort: _lists(file, given.get(sort, []), f"doors.{sort}", 2 * MAX_ROOMS**2)
        for sort in ("plain", "xray", "locked")
    }
    lighting = file.keys(tables.get("lighting", {}), "[lighting]", optional=["always_lit"])
    lit = _names(file, lighting.get("always_lit", []), "always_lit")
    rooms = Board(floors, [], [], [], []).rooms
    _check_rooms(file, rooms)
    _check_doors(file, doors, rooms)
    for room in lit:
        if room not in rooms:
            raise file.error(unknown("room in always_lit", room, rooms))
    plain, xray, locked = ([(pair[0], pair[1]) for pair in pairs] for pairs in doors.values())
    board = Board(floors, plain, xray, locked, lit)
    lobby = next(room for room in rooms if kind_of(room) == Room.LOBBY)
    reached = board.distances(lobby, with_key=True)
    for room in rooms:
        if room not in reached:
            raise file.error(f"the room {room!r} can't be reached from the lobby.")
    return board


def lay_out_board(board: Board, setup: Setup, idle: tuple[Room, ...]) -> None:
    rooms = board.rooms
    number = {room: index for index, room in enumerate(rooms)}
    setup.rooms = len(rooms)
    setup.room_of[:] = [NOWHERE] * len(Room)
    setup.lit = sum({1 << number[room] for room in board.always_lit})
    for index, room in enumerate(rooms):
        setup.works_as[index] = Room.PLAIN if kind_of(room) in idle else kind_of(room)
        setup.room_of[kind_of(room)] = index
        # Where only a key leads, a long way round is still better than none.
        keyed = {other: 8 + steps for other, steps in board.distances(room, True).items()}
        distances = keyed | board.distances(room, with_key=False)
        setup.distance[index][: len(rooms)] = [distances.get(r, _UNREACHABLE) for r in rooms]
    for pairs, onward, back in (
        (board.plain, setup.doors, setup.doors),
        (board.xray, setup.xray_doors, setup.xray_doors),
        (board.locked, setup.locked_doors, setup.doors),
    ):
        for a, b in pairs:
            onward[number[a]] |= 1 << number[b]
            back[number[b]] |= 1 << number[a]
            main_stairs = Room.SERVICE not in (kind_of(a), kind_of(b))
            for floor in (Floor.ROOF, Floor.BASEMENT):
                if main_stairs and {board.floor_of(a), board.floor_of(b)} == {
                    "ground",
                    floor.label,
                }:
                    setup.stairs[floor, number[a]] |= 1 << number[b]
                    setup.stairs[floor, number[b]] |= 1 << number[a]
