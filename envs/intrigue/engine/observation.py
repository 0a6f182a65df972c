"""Writing an observation piece by piece. It starts as zeros, and every value lies in [0, 1]."""

from typing import Any

from intrigue.engine.jit.primitives import address_of, copy_bytes, require, size_of
from intrigue.engine.jit.rule import rule
from intrigue.engine.records import Array
from intrigue.engine.table import RECENT_EVENTS, Floats, relative

Observation = tuple[Floats, Any]
"""The floats, and the places of the pieces in them."""


@rule
def put(
    observation: Observation, piece: int, value: float, i: int = 0, j: int = 0, k: int = 0
) -> None:
    """Set one value of a piece. Give an index for each of its dimensions."""
    floats, places = observation
    place = places[piece]
    shape = place.shape
    require(0 <= i < shape[0] and 0 <= j < shape[1] and 0 <= k < shape[2] and 0 <= value <= 1)
    floats.values[place.start + (i * shape[1] + j) * shape[2] + k] = value


@rule
def mark(observation: Observation, piece: int, i: int = 0, j: int = 0, k: int = 0) -> None:
    """Set one value of a piece to 1."""
    put(observation, piece, 1.0, i, j, k)


@rule
def put_row(observation: Observation, piece: int, values: Array, row: int = 0) -> None:
    """Copy a float32 array into a piece, taken as rows of that length. It is faster than `put`."""
    floats, places = observation
    place, shape = places[piece], places[piece].shape
    require(size_of(values) == 4 * len(values))
    require(row >= 0 and (row + 1) * len(values) <= shape[0] * shape[1] * shape[2])
    start = place.start + row * len(values)
    copy_bytes(address_of(floats) + 4 * start, address_of(values), size_of(values))


@rule
def share(count: float, most: float) -> float:
    """`count` out of `most`, kept within [0, 1]."""
    return min(max(count / most, 0.0), 1.0)


@rule
def rounds_left(public: Any, setup: Any) -> float:
    return share(setup.max_rounds - public.round, setup.max_rounds)


@rule
def _mark_bits(
    observation: Observation, piece: int, age: int, start: int, bits: int, value: int
) -> None:
    for bit in range(bits):
        put(observation, piece, float(value >> bit & 1), age, start + bit)


@rule
def observe_recent(
    observation: Observation, piece: int, public: Any, seat: Any, seats: int, bits: int
) -> None:
    """Write the last few events, which are kept only when `recall` is off.

    The piece has the shape `(RECENT_EVENTS, recent_width(events, seats, bits))`. A row holds the
    actor and the target, one-hot; the first public and the first secret field, each plus one in
    binary (the secret is 0 when unseen); and the kind, one-hot.
    """
    for age in range(RECENT_EVENTS):
        event = seat.recent[age]
        if event.kind == 0:
            break
        if event.actor >= 0:
            mark(observation, piece, age, relative(public, seat.number, event.actor))
        if event.target >= 0:
            mark(observation, piece, age, seats + relative(public, seat.number, event.target))
        _mark_bits(observation, piece, age, 2 * seats, bits, event.public[0] + 1)
        if event.audience != 0:
            _mark_bits(observation, piece, age, 2 * seats + bits, bits, event.secret[0] + 1)
        mark(observation, piece, age, 2 * seats + 2 * bits + event.kind - 1)


def recent_width(events: Any, seats: int, bits: int) -> int:
    return 2 * seats + 2 * bits + len(events)
