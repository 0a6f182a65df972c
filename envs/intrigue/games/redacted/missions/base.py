"""What a mission declares, and how any of them ends."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from intrigue.authoring import emit, finish, rule
from intrigue.games.redacted.names import Item, Loyalty, MissionName, Phase, Place, Room
from intrigue.games.redacted.records import Table
from intrigue.games.redacted.vocabulary import Event


@dataclass(frozen=True, kw_only=True)
class Mission:
    name: MissionName
    loyalties: Mapping[int, tuple[Loyalty, ...]]
    """The loyalty cards, for each number of players."""
    deck: tuple[Item, ...]
    elsewhere: Mapping[Place, tuple[Item, ...]] = field(default_factory=dict)
    """Item cards that start outside the deck."""
    starting_items: int = 1
    idle_rooms: tuple[Room, ...] = ()
    needs_rooms: tuple[Room, ...]
    """The kinds of room without which it can't be played."""
    talks: bool = True
    claims_items: bool = True
    interrogates: bool = True
    loss_in_thirds: int = -3
    text: str
    """Its rules, for a player."""


@rule
def end(table: Table, ending: int, winners: int) -> None:
    table.public.ending, table.public.winners = ending, winners
    table.public.phase = Phase.OVER
    emit(table, Event.ENDED, public=(ending, winners))
    finish(table)
