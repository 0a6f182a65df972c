"""The compiled move generator against a plain walk along every route."""

import random
import tomllib
from pathlib import Path

import pytest

import intrigue
from intrigue.games import spion
from intrigue.games.spion.table import THROWS
from tests.games.spion.arrange import legal

CITY = (Path(spion.__file__).parent / "boards" / "city.toml").read_text()
# No wall around it, an open square, wells of both colours, and embassies straight off a street.
PLAZA = """
map = '''
1..@.#a!.
.#...!...
b..#@..#c
#!.#.@..d
2@...3.!4
'''
embassies = { a = "aa", b = "bb", c = "cc", d = "dd" }
"""
# As wide as a board can be, so that one row spans words.
AVENUE = f"""
map = '''
1{"." * 17}@{"." * 20}2
.{"#" * 18}.{"#" * 18}..
3{"." * 37}@4
##a{"#" * 35}b#
'''
embassies = {{ a = "aa", b = "bb" }}
"""
BOARDS = {"city": CITY, "plaza": PLAZA, "avenue": AVENUE}
ONE_CARD_EACH = '[[players]]\nslots = ["atom"]\n' * 4
ONE_CARD_LYING = '[embassies]\n"{}" = "atom"\n'


class Map:
    def __init__(self, text):
        board = tomllib.loads(text)
        rows = board["map"].split()
        self.signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
        self.names = board["embassies"]
        self.wells = self.points("@")

    def points(self, signs):
        return [point for point, sign in self.signs.items() if sign in signs]

    def name(self, point):
        row, column = point
        street = f"{'a' * (column // 26)}{chr(ord('a') + column % 26)}{row + 1}"
        return self.names.get(self.signs[point], street)

    def around(self, point):
        row, column = point
        return [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]

    def walk(self, origin, obstacles):
        """By the number of steps: where a route can be, and what it runs into."""
        arrives, bumps = [set() for _ in range(13)], [set() for _ in range(13)]
        tried = set()

        def go_on(here, came_from, has_tripped, steps):
            if steps == 12 or (here, came_from, has_tripped, steps) in tried:
                return
            tried.add((here, came_from, has_tripped, steps))
            options = [(there, has_tripped) for there in self.around(here)]
            if here in self.wells and not has_tripped:
                options += [(well, True) for well in self.wells if well != here]
            for there, tripped in options:
                if there == came_from or self.signs.get(there, "#") in "#1234":
                    continue
                if self.signs[there].isalpha():
                    arrives[steps + 1].add(there)
                elif there in obstacles:
                    bumps[steps + 1].add(there)
                else:
                    arrives[steps + 1].add(there)
                    go_on(there, here, tripped, steps + 1)

        go_on(origin, None, False, 0)
        return arrives, bumps


class Bench:
    """Deals a game whose first turn has any figures and roll, by the compiled rules."""

    def __init__(self, folder, text, bare):
        self.map = Map(text)
        (folder / "board.toml").write_text(text)
        cards = ONE_CARD_EACH if bare else ONE_CARD_LYING.format(self.map.names["a"])
        heading = 'game = "spion_v0"\nrolls = [[1, 2]]\n[options]\nboard = "board.toml"\n'
        (folder / "start.toml").write_text(heading + cards)
        self.game = intrigue.load("spion_v0", scenario=folder / "start.toml", skip_forced=False)
        self.setup = self.game._edition.setup

    def square(self, point):
        if self.map.signs[point].isdigit():
            return self.setup.starts[int(self.map.signs[point]) - 1]
        return self.game.action_names.index(f"go:{self.map.name(point)}")

    def deal(self, spies, guards, throw):
        self.setup.spies[:] = [self.square(point) for point in spies]
        self.setup.guards[:] = [self.square(point) for point in guards]
        self.setup.rolls[0] = THROWS.index(throw)
        return self.game.new_state(0)

    def positions(self):
        """The mover on every square: alone, among scattered figures, and hemmed in."""
        rng, board = random.Random(0), self.map
        starts = [board.points(sign)[0] for sign in "1234"]
        for origin in [starts[0], *board.points(".@"), *board.points(board.names)]:
            yield [origin, *starts[1:]], starts
            others = [point for point in board.points(".@") if point != origin]
            nearby = sorted(others, key=lambda p: abs(p[0] - origin[0]) + abs(p[1] - origin[1]))
            for pool in (others, list({*nearby[:6], *board.wells} - {origin}), nearby[:8]):
                figures = rng.sample(sorted(pool), min(7, len(pool)))
                figures += [starts[3]] * (7 - len(figures))
                yield [origin, *figures[:3]], figures[3:]


def expected_actions(board, spies, guards, roll, arrives, bumps):
    within = set().union(*arrives[: roll + 1])
    stops = {point for point in within if board.signs[point] != "!"} - {spies[0], guards[0]}
    ends = {point for point in stops if point in arrives[roll] or board.signs[point].isalpha()}
    bumped = set().union(*bumps[: roll + 1])
    relieved = {f"relieve:{seat}" for seat in (1, 2, 3) if guards[seat] in bumped}
    return {f"go:{board.name(point)}" for point in ends} or {"stay"} | relieved, stops


@pytest.mark.parametrize("name", BOARDS)
def test_moves_match_a_plain_walk_for_every_square_and_roll(name, tmp_path):
    bench, verbs = Bench(tmp_path, BOARDS[name], bare=False), set()
    for spies, guards in bench.positions():
        walked = bench.map.walk(spies[0], {*spies[1:], *guards[1:]})
        for roll in range(2, 13):
            expected, _ = expected_actions(bench.map, spies, guards, roll, *walked)
            state = bench.deal(spies, guards, (roll // 2, roll - roll // 2))
            assert legal(state) == expected, (spies, guards, roll)
            verbs |= {action.partition(":")[0] for action in expected}
    assert verbs == {"go", "stay", "relieve"}


@pytest.mark.parametrize("name", BOARDS)
def test_approaches_match_a_plain_walk(name, tmp_path):
    bench, verbs = Bench(tmp_path, BOARDS[name], bare=True), set()
    board = bench.map
    for spies, guards in bench.positions():
        walked = board.walk(spies[0], {*spies[1:], *guards[1:]})
        for throw in ((1, 2), (1, 3), (2, 5), (5, 6)):
            expected, stops = expected_actions(board, spies, guards, sum(throw), *walked)
            state = bench.deal(spies, guards, throw)
            for seat in (1, 2, 3):
                beside = board.around(spies[seat]) if board.signs[spies[seat]] in ".@" else []
                posts = {f"go:{board.name(point)}" for point in beside if point in stops}
                posts |= {"stay"} if spies[0] in beside else set()
                if posts:
                    expected.add(f"challenge:{seat}")
                    approaching = state.clone()
                    approaching.apply(f"challenge:{seat}")
                    assert legal(approaching) == posts, (spies, guards, throw)
                    verbs |= {action.partition(":")[0] for action in posts}
            assert legal(state) == expected, (spies, guards, throw)
    assert verbs == {"go", "stay"}
