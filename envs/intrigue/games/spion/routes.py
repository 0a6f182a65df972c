"""Where a roll can take a spy. All routes are followed at once, as sets of cells."""

from intrigue import authoring as a
from intrigue.authoring import Array, record, rule
from intrigue.games.spion.table import MAX_WORDS, NONE, WORD, Public, Setup

EAST, WEST, SOUTH, NORTH = range(4)
SIDES = 4


@record
class Routes(a.Record):
    free: Array = a.int64(MAX_WORDS)  # what the spy may pass
    passed: Array = a.int64(MAX_WORDS)  # where a route has steps left
    heads: Array = a.int64(MAX_WORDS, SIDES)  # where the routes are, by their last step


@rule
def has(cells: Array, cell: int) -> bool:
    return bool(cells[cell // WORD] >> cell % WORD & 1)


@rule
def remove(cells: Array, cell: int) -> None:
    cells[cell // WORD] &= ~(1 << cell % WORD)


@rule
def beside(setup: Setup, cell: int, side: int) -> int:
    """The next cell on one side, or NONE off the grid."""
    other = cell + (1, -1, setup.stride, -setup.stride)[side]
    return other if 0 <= other < setup.words * WORD else NONE


@rule
def _anyhow(head: Array) -> int:
    return head[EAST] | head[WEST] | head[SOUTH] | head[NORTH]


@rule
def _walk(heads: Array, routes: Routes, words: int, stride: int) -> None:
    """Make one step to every side but back. Each word hands its edges to its two neighbours."""
    east = south = west = north = 0
    for word in range(words):
        head, free = heads[word], routes.free[word]
        across, along = head[EAST] | head[WEST], head[SOUTH] | head[NORTH]
        to_east, to_west = head[EAST] | along, head[WEST] | along
        to_south, to_north = head[SOUTH] | across, head[NORTH] | across
        routes.passed[word] |= across | along
        head[EAST] = (to_east << 1 | east) & free
        head[SOUTH] = (to_south << stride | south) & free
        if word > 0:
            heads[word - 1, WEST] = (to_west << WORD - 1 | west) & routes.free[word - 1]
            heads[word - 1, NORTH] = (to_north << WORD - stride | north) & routes.free[word - 1]
        east, south = to_east >> WORD - 1, to_south >> WORD - stride
        west, north = to_west >> 1, to_north >> stride
    heads[words - 1, WEST] = west & routes.free[words - 1]
    heads[words - 1, NORTH] = north & routes.free[words - 1]


@rule
def _appear(head: Array, cells: int) -> None:
    """Start routes that may go on to any side: one of two opposite headings always allows it."""
    head[EAST] |= cells
    head[WEST] |= cells


@rule
def _follow(routes: Routes, after: Array, setup: Setup, origin: int, steps: int) -> None:
    """Walk on from `origin`. A route that makes its trip between wells goes on in `after`."""
    before, apart = routes.heads, setup.well_colour == NONE
    words, stride, cell = setup.words, setup.stride, setup.cell[origin]
    _appear(before[cell // WORD], 1 << cell % WORD)
    for step in range(steps):
        entrances = last_word = last_bits = 0
        if apart or (setup.colour[origin] + step) & 1 == setup.well_colour:
            for word in range(words):
                bits = _anyhow(before[word]) & setup.wells[word]
                entrances += a.count_bits(bits)
                last_word = word if bits else last_word
                last_bits |= bits
        _walk(before, routes, words, stride)
        if apart:
            _walk(after, routes, words, stride)
        if entrances > 0:
            for word in range(words):
                itself = last_bits if entrances == 1 and word == last_word else 0
                _appear(after[word], setup.wells[word] & routes.free[word] & ~itself)


@rule
def _follow_all(routes: Routes, setup: Setup, origin: int, steps: int) -> None:
    if setup.well_colour != NONE:
        # A step changes a cell's colour, and a trip between wells of one colour does not. So
        # the colour tells whether a route has made its trip, and one set of heads will do.
        _follow(routes, routes.heads, setup, origin, steps)
        return
    after = a.local(Routes).heads
    _follow(routes, after, setup, origin, steps)
    for word in range(setup.words):
        _appear(routes.heads[word], _anyhow(after[word]))


@rule
def trace(routes: Routes, public: Public, setup: Setup) -> None:
    """Follow every route of the roll, and set `public.reach`, `reached` and `blocked`."""
    me, words, stride = public.turn, setup.words, setup.stride
    origin = public.spies[me]
    for word in range(words):
        routes.free[word] = setup.walkable[word]
    for seat in range(public.players):
        if seat != me:
            remove(routes.free, setup.cell[public.spies[seat]])
            remove(routes.free, setup.cell[public.guards[seat]])
    _follow_all(routes, setup, origin, public.dice[0] + public.dice[1])
    reached = 0
    for word in range(words):
        public.reach[word] = _anyhow(routes.heads[word]) & setup.streets[word]
        here = routes.passed[word]
        above = routes.passed[word - 1] if word > 0 else 0
        below = routes.passed[word + 1] if word + 1 < words else 0
        doors = setup.doors[word] & (
            (here << 1 | here >> 1 | here << stride | here >> stride)
            | (above >> WORD - 1 | above >> WORD - stride)
            | (below << WORD - 1 | below << WORD - stride)
        )
        while doors:
            reached |= 1 << setup.square[word * WORD + a.lowest_bit(doors)]
            doors &= doors - 1
    remove(public.reach, setup.cell[origin])
    remove(public.reach, setup.cell[public.guards[me]])
    public.reached = reached & ~(1 << origin if origin < setup.embassies else 0)
    anywhere = public.reached
    for word in range(words):
        anywhere |= public.reach[word]
    public.blocked = anywhere == 0


@rule
def runs_into(routes: Routes, setup: Setup, cell: int) -> bool:
    """Whether some route's next step would be onto a cell."""
    for side in range(SIDES):
        other = beside(setup, cell, side)
        if other != NONE and has(routes.passed, other):
            return True
    wells = 0
    for word in range(setup.words):
        wells |= routes.passed[word] & setup.wells[word]
    return wells != 0 and has(setup.wells, cell)


@rule
def can_stop_within(routes: Routes, public: Public, setup: Setup, cell: int) -> bool:
    """Whether the spy stands on a cell, or can stop there after the roll's steps or fewer."""
    if cell == setup.cell[public.spies[public.turn]]:
        return True
    if has(setup.doors, cell):
        return bool(public.reached >> setup.square[cell] & 1)
    if not has(setup.streets, cell) or cell == setup.cell[public.guards[public.turn]]:
        return False
    return has(public.reach, cell) or has(routes.passed, cell)
