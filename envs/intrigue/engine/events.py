"""Whatever happens is an event with an audience. Information keys are hashes of the events."""

from typing import Any

from intrigue.engine.jit.primitives import at, local, lowest_bit, mix, require
from intrigue.engine.jit.rule import inlined, rule, seldom
from intrigue.engine.table import MAX_EVENTS, NOBODY, RECENT_EVENTS, Happening, Notes

DECIDED = -1
"""The kind of the engine's own event: a seat decided something, and it alone knows what."""

Fields = tuple[int, ...]
_NO_FIELDS = (0, 0, 0)
_FIELD = 0xFFFF


@rule
def only(seat: int) -> int:
    """The audience of one seat. Join audiences with `|`. NOBODY gives the empty one."""
    return 1 << seat if seat >= 0 else 0


@rule
def hears(audience: int, seat: int) -> bool:
    return audience >> seat & 1 == 1


@rule
def information_key(public: Any, seat: Any) -> int:
    return mix(public.key, seat.key)


@inlined
def _packed(fields: Fields) -> int:
    require(len(fields) <= 3)
    packed = 0
    for index in range(len(fields)):
        require(-0x8000 <= fields[index] < 0x8000)
        packed |= (fields[index] & _FIELD) << 16 * index
    return packed


@rule
def _remember(seat: Any, happening: Happening) -> None:
    for age in range(RECENT_EVENTS - 1, 0, -1):
        seat.recent[age] = seat.recent[age - 1]
    newest = seat.recent[0]
    seat.recent[0] = happening
    newest.kind += 1  # so that 0 is an empty place
    newest.audience &= only(seat.number)
    if newest.audience == 0:
        for index in range(3):
            newest.secret[index] = 0


@seldom
def _write_down(
    table: Any, kind: int, actor: int, target: int, public: int, secret: int, audience: int
) -> None:
    happening = local(Happening)
    happening.kind, happening.actor, happening.target = kind, actor, target
    happening.audience = audience
    for index in range(3):
        happening.public[index] = public >> 16 * index
        happening.secret[index] = secret >> 16 * index
    if table.core.keeps_recent and kind != DECIDED:
        for seat in range(table.public.players):
            _remember(table.seats[seat], happening)
    if table.core.notes != 0 and at(Notes, table.core.notes).logging:
        notes = at(Notes, table.core.notes)
        if notes.events < MAX_EVENTS:
            notes.log[notes.events] = happening
        notes.events += 1


@rule
def _emit(
    table: Any, kind: int, actor: int, target: int, public: int, secret: int, audience: int
) -> None:
    heading = (kind + 1) << 8 | (actor + 1) << 4 | (target + 1)
    key = mix(table.public.key, heading << 48 | public)
    table.public.key = key
    listeners = audience
    while listeners:
        seat = table.seats[lowest_bit(listeners)]
        seat.key = mix(seat.key ^ key, secret)
        listeners &= listeners - 1
    if table.core.keeps_recent or table.core.notes != 0:
        _write_down(table, kind, actor, target, public, secret, audience)


@inlined
def emit(
    table: Any,
    kind: int,
    actor: int = NOBODY,
    target: int = NOBODY,
    public: Fields = _NO_FIELDS,
    secret: Fields = _NO_FIELDS,
    audience: int = 0,
) -> None:
    """Record an event. Everyone sees its kind, its seats and `public`; `audience` sees `secret`.

    The fields are tuples of up to three 16-bit integers, in the order of their declaration.
    Whatever changes a seat's view must follow from the events that the seat saw.
    """
    _emit(table, kind, actor, target, _packed(public), _packed(secret), audience)
