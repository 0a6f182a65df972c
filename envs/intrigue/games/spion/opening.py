"""Where figures and cards begin: by the rules, or as a scenario file says."""

import collections
from dataclasses import dataclass, field
from typing import Any

from intrigue.authoring import DataFile, unknown
from intrigue.games.spion.board import Board, plain
from intrigue.games.spion.table import COPIES, MAX_PILES, MAX_ROLLS, SLOTS, Kind

START = "start"
KINDS = Kind.labels()
MAX_NAMED_PILES = MAX_PILES - len(KINDS)
_LAST_TO_GO = (Kind.ATOM, Kind.CHEMISTRY, Kind.SPACE, Kind.PHYSICS)
_LEAST_KINDS = 2


@dataclass
class Player:
    spy: str = START
    bodyguard: str = START
    slots: list[str] = field(default_factory=list)


@dataclass
class Opening:
    """A card is given as a kind, which everyone then knows, or as the pile that it comes from."""

    players: list[Player]
    embassies: dict[str, str]
    piles: dict[str, list[str]]
    rolls: list[tuple[int, int] | None] = field(default_factory=list)

    @property
    def cards(self) -> list[str]:
        held = (card for player in self.players for card in player.slots)
        return [card for card in (*held, *self.embassies.values()) if card]


def usual_opening(file: DataFile, board: Board, players: int) -> Opening:
    count = len(board.embassies)
    kinds = min(len(KINDS) - (players == 3), count // COPIES)
    if kinds < _LEAST_KINDS:
        raise file.error(
            f"a game needs {_LEAST_KINDS * COPIES} embassies or more, and the map has {count}. "
            "Only a scenario can do with fewer."
        )
    deck = [kind.label for kind in _LAST_TO_GO[:kinds] for _ in range(COPIES)]
    empty = board.empty_with_three_players if players == 3 else ()
    if count - len(empty) < len(deck):
        raise file.error(
            f"empty_with_three_players leaves {count - len(empty)} embassies for {len(deck)} cards."
        )
    stocked = [name for name in board.embassies if name not in empty][: len(deck)]
    return Opening(
        [Player() for _ in range(players)], dict.fromkeys(stocked, "deck"), {"deck": deck}
    )


def _name(file: DataFile, given: Any, what: str, known: list[str]) -> str:
    if not isinstance(given, str) or plain(given) not in known:
        raise file.error(unknown(what, given, [name for name in known if name]))
    return plain(given)


def _list(file: DataFile, given: Any, what: str, most: int) -> list[Any]:
    if not isinstance(given, list) or len(given) > most:
        raise file.error(f"{what} must be a list of at most {most}.")
    return given


def _table(file: DataFile, given: Any, what: str) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise file.error(f"{what} must be a table of keys and values.")
    table = {plain(key): value for key, value in given.items()}
    if len(table) < len(given):
        raise file.error(f"{what} has one key twice, spelt in two ways.")
    return table


def _read_piles(file: DataFile, given: Any) -> dict[str, list[str]]:
    piles = _table(file, given, "[piles]")
    if len(piles) > MAX_NAMED_PILES:
        raise file.error(f"there are {len(piles)} piles; the limit is {MAX_NAMED_PILES}.")
    for name, cards in piles.items():
        if name in (*KINDS, ""):
            raise file.error(f"a pile can't be called {name!r}.")
        cards = _list(file, cards, f"the pile {name[:40]!r}", COPIES * len(KINDS))
        piles[name] = [_name(file, card, "kind", list(KINDS)) for card in cards]
    return piles


def _read_player(file: DataFile, given: Any, board: Board, cards: list[str]) -> Player:
    keys = file.keys(given, "[[players]]", optional=["spy", "bodyguard", "slots"])
    streets = [name for name in board.squares if name not in board.embassies]
    slots = _list(file, keys.get("slots", []), "slots", SLOTS)
    return Player(
        _name(file, keys.get("spy", START), "square for a spy", [START, *board.squares]),
        _name(file, keys.get("bodyguard", START), "square for a bodyguard", [START, *streets]),
        [_name(file, card, "kind or pile", cards) for card in slots],
    )


def _read_roll(file: DataFile, given: Any) -> tuple[int, int] | None:
    if given == []:
        return None
    is_pair = isinstance(given, list) and len(given) == 2
    if not is_pair or not all(type(die) is int and 1 <= die <= 6 for die in given):
        raise file.error(f"a roll is two dice, such as [2, 5], or [], not {repr(given)[:60]}.")
    return min(given), max(given)


def _check(file: DataFile, board: Board, opening: Opening) -> None:
    figures = (square for each in opening.players for square in (each.spy, each.bodyguard))
    for square, count in collections.Counter(figures).items():
        if count > 1 and square != START and square not in board.embassies:
            raise file.error(f"{count} figures stand on {square}.")
    cards = opening.cards
    if not cards:
        raise file.error("it places no card.")
    for name, pile in opening.piles.items():
        if not 0 < cards.count(name) <= len(pile):
            raise file.error(
                f"the pile {name[:40]!r} has {len(pile)} cards, and {cards.count(name)} are dealt. "
                "Deal at least one, and no more than it has."
            )
    for kind in KINDS:
        count = cards.count(kind) + sum(pile.count(kind) for pile in opening.piles.values())
        if count > COPIES:
            raise file.error(f"it has {count} {kind} cards, and the game has {COPIES}.")
    if len(board.embassies) < len(cards) - SLOTS:
        raise file.error(
            f"{len(cards)} cards need {len(cards) - SLOTS} embassies, so that a fifth card always "
            f"has somewhere to go. The board has {len(board.embassies)}."
        )


def read_opening(file: DataFile, given: dict[str, Any], board: Board, players: int) -> Opening:
    body = file.keys(given, "the scenario", optional=["players", "embassies", "piles", "rolls"])
    piles = _read_piles(file, body.get("piles", {}))
    cards = [*KINDS, *piles, ""]
    seats = body.get("players", [{}] * players)
    if not isinstance(seats, list) or len(seats) != players:
        raise file.error(
            f"{players} play, so it needs {players} [[players]] tables or none. "
            "The number is set by players in [options]."
        )
    embassies = {
        _name(file, name, "embassy", list(board.embassies)): _name(
            file, card, "kind or pile", cards
        )
        for name, card in _table(file, body.get("embassies", {}), "[embassies]").items()
    }
    rolls = [
        _read_roll(file, roll) for roll in _list(file, body.get("rolls", []), "rolls", MAX_ROLLS)
    ]
    opening = Opening(
        [_read_player(file, seat, board, cards) for seat in seats], embassies, piles, rolls
    )
    _check(file, board, opening)
    return opening
