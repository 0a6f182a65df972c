"""The finer points of Spion, worked out from the rules and not from the code."""

import collections
import random

import pytest

from tests.games.spion.arrange import (
    KINDS,
    UNREAD,
    arrange,
    destinations,
    guard,
    holder,
    known_holder,
    known_lying,
    legal,
    load,
    lying,
    play,
    roll,
    spy,
)

CITY = """
###a##b###c##d###
###!##!###!##!###
##@...........@##
p!.###.###.###.!e
##.###.###.###.##
##.###.###.###.##
o!....@...@....!f
##.###.#1#.###.##
##.###.4#2.###.##
##.###.#3#.###.##
n!....@...@....!g
##.###.###.###.##
##.###.###.###.##
m!.###.###.###.!h
##@...........@##
###!##!###!##!###
###l##k###j##i###
"""
COUNTRIES = """holland norway sweden denmark austria poland hungary greece
germany italy spain portugal finland france belgium ireland"""
MARKS = {
    (row, column): mark
    for row, line in enumerate(CITY.split())
    for column, mark in enumerate(line)
    if mark != "#"
}
STREETS = [square for square, mark in MARKS.items() if mark in ".@"]
WELLS = [square for square in STREETS if MARKS[square] == "@"]
EMBASSIES = [square for square, mark in MARKS.items() if mark.isalpha()]
FULL = ["atom", "atom", "atom", "space"]


def name(square):
    mark = MARKS[square]
    if mark.isalpha():
        return COUNTRIES.split()[ord(mark) - ord("a")]
    return "start" if mark.isdigit() else f"{chr(ord('a') + square[1])}{square[0] + 1}"


def beside(square):
    row, column = square
    around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [other for other in around if other in MARKS and not MARKS[other].isdigit()]


def walk(origin, steps, obstacles):
    """By trying every route: {(square, steps taken)} reached, and the obstacles run into."""
    reached, hit, routes = set(), set(), {(origin, None, False)}
    for step in range(1, steps + 1):
        longer = set()
        for here, last, tunnelled in routes:
            ways = [(square, tunnelled) for square in beside(here)]
            if here in WELLS and not tunnelled:
                ways += [(well, True) for well in WELLS if well != here]
            for square, used in ways:
                if square in obstacles and square not in EMBASSIES:
                    hit.add(square)
                elif square != last:
                    reached.add((square, step))
                    if square not in EMBASSIES:
                        longer.add((square, here, used))
        routes = longer
    return reached, hit


def crowds(count):
    """Positions with the figures close together: spies, bodyguards and a roll that is no double."""
    rng = random.Random(0)
    for _ in range(count):
        row, column = rng.choice(STREETS)
        near = sorted(STREETS, key=lambda s: abs(s[0] - row) + abs(s[1] - column))
        squares = rng.sample(near[: rng.choice([8, 12, 40])], 8)
        if rng.random() < 0.3:
            squares[0] = min(EMBASSIES, key=lambda s: abs(s[0] - row) + abs(s[1] - column))
        yield squares[:4], squares[4:], rng.sample(range(1, 7), 2)


def placed(spies, guards, dice, **position):
    spies, guards = (dict(enumerate(map(name, squares))) for squares in (spies, guards))
    return arrange(spies=spies, guards=guards, dice=dice, **position)


def duel(mine, theirs, **position):
    """Seat 0 has challenged seat 1 on a double, and is to guess."""
    position = {"spies": {0: "e3", 1: "k5"}, "dice": (2, 2)} | position
    return play(arrange(holders={0: mine, 1: theirs}, **position), "challenge:1")


def arriving(mine, card, **position):
    embassies = {"holland": card, "norway": UNREAD}
    return play(
        arrange(spies={0: "e3"}, holders={0: mine}, embassies=embassies, **position), "go:holland"
    )


def told_apart(one, other):
    def impression(view):
        arrays = view.observation.tolist(), view.action_mask.tolist()
        return arrays, view.information_key, view.events(), view.describe()

    seats = range(one.game.num_players)
    return {seat for seat in seats if impression(one.view(seat)) != impression(other.view(seat))}


def test_moves_and_blocking_bodyguards_agree_with_trying_every_route():
    blocked = 0
    for spies, guards, dice in crowds(400):
        reached, hit = walk(spies[0], sum(dice), {*spies[1:], *guards[1:]})
        expected = {
            f"go:{name(square)}"
            for square, steps in reached
            if square in EMBASSIES or (square in STREETS and steps == sum(dice))
            if square not in (spies[0], guards[0])
        }
        if not expected:
            blocked += 1
            expected = {"stay", *(f"relieve:{seat}" for seat in (1, 2, 3) if guards[seat] in hit)}
        assert legal(placed(spies, guards, dice)) == expected, (spies, guards, dice)
    assert 50 < blocked < 350


def test_challenges_without_a_double_agree_with_trying_every_route():
    holders, challenges = {seat: [KINDS[seat]] for seat in range(4)}, 0
    for spies, guards, dice in crowds(150):
        state = placed(spies, guards, dice, holders=holders, embassies={})
        reached, _ = walk(spies[0], sum(dice), {*spies[1:], *guards[1:]})
        stops = {square for square, _ in reached if square in STREETS} - {spies[0], guards[0]}
        for seat in (1, 2, 3):
            expected = {f"go:{name(square)}" for square in stops & set(beside(spies[seat]))}
            expected |= {"stay"} if spies[0] in beside(spies[seat]) else set()
            assert (f"challenge:{seat}" in legal(state)) == bool(expected)
            if expected:
                challenges += 1
                assert legal(play(state.clone(), f"challenge:{seat}")) == expected
    assert challenges > 50


@pytest.mark.parametrize(
    ("players", "first_steps"),
    [(2, ["i7", "i11"]), (3, ["i7", "k9", "i11"]), (4, ["i7", "k9", "i11", "g9"])],
)
def test_each_seat_leaves_from_its_own_start(players, first_steps):
    for seat, square in enumerate(first_steps):
        rival = (seat + 1) % players
        state = arrange(players=players, turn=seat, guards={rival: square})
        assert legal(state) == {"stay", "relieve:1"}


def test_three_players_leave_out_physics_and_four_embassies():
    empty = set(COUNTRIES.split()) - set(lying(load(players=3).new_state(0)))
    assert empty == {"holland", "austria", "germany", "finland"}
    guesses = legal(duel(["atom"], [None, "space"], players=3))
    assert guesses == {"guess:2-atom", "guess:2-chemistry", "guess:2-space"}


def test_the_dice_are_two_fair_ones():
    rolls = collections.Counter()
    for probability, after in arrange(spies={0: "e3"}).outcomes("go:h3"):
        rolled = [event for event in after.events() if event["kind"] == "rolled"][-1]
        rolls[rolled["low"], rolled["high"]] += probability
    expected = {(a, b): (1 + (a != b)) / 36 for a in range(1, 7) for b in range(a, 7)}
    assert rolls == pytest.approx(expected)


def test_an_unread_card_is_any_of_those_that_are_left():
    state = arrange(spies={0: "e3"}, holders={1: FULL}, embassies={"holland": UNREAD})
    found = collections.Counter()
    for probability, after in state.outcomes("go:holland"):
        found[next(e["card"] for e in after.events() if e["kind"] == "took")] += probability
    expected = {"atom": 1 / 12, "physics": 4 / 12, "chemistry": 4 / 12, "space": 3 / 12}
    assert found == pytest.approx(expected)


def test_relieving_swaps_the_bodyguards_and_ends_the_turn():
    state = play(arrange(guards={0: "c5", 2: "i7"}), "relieve:2")
    assert (spy(state, 0), guard(state, 0), guard(state, 2)) == ("start", "i7", "start")
    assert state.player == 1


def test_a_card_from_an_embassy_must_be_kept_while_a_slot_is_free():
    assert legal(arriving(["atom", None, "space"], "physics")) == {"keep:2", "keep:4"}


def test_a_fifth_card_does_not_win_until_it_is_in_a_slot():
    state = arriving(FULL, "atom")
    assert legal(state) == {"reject", "keep:1", "keep:2", "keep:3", "keep:4"}
    assert not play(state.clone(), "keep:1").is_over
    assert play(state, "keep:4").is_over


def test_the_card_left_over_goes_to_any_embassy_without_one():
    state = play(arriving(FULL, "physics"), "keep:4")
    assert legal(state) == {f"put:{country}" for country in COUNTRIES.split()} - {"put:norway"}
    assert lying(play(state, "put:italy"))["italy"] == "space"


def test_a_card_put_where_a_spy_stands_needs_a_new_arrival():
    state = play(arriving(FULL, "physics", players=2), "reject", "put:holland")
    roll(state, 5, 6, seat=0)
    assert "holland" not in destinations(state)
    assert (lying(state)["holland"], holder(state, 0)) == ("physics", FULL)


def test_a_spy_takes_a_card_from_an_embassy_where_another_stands():
    state = arrange(spies={0: "e3", 1: "holland"}, embassies={"holland": "atom"})
    assert holder(play(state, "go:holland", "keep:3"), 0) == [None, None, "atom", None]


@pytest.mark.parametrize("embassies", [None, {}])
@pytest.mark.parametrize("square", ["e3", "holland", "start"])
def test_a_double_forces_a_challenge_of_an_exposed_rival_with_a_card(square, embassies):
    spies, holders = (
        {0: square, 1: "italy", 2: "k5", 3: "c9"},
        {0: ["atom"], 1: ["atom"], 3: ["atom"]},
    )
    state = arrange(spies=spies, holders=holders, dice=(3, 3), embassies=embassies)
    assert legal(state) == {"challenge:3"}
    play(state, "challenge:3")
    assert (spy(state, 0), guard(state, 0), spy(state, 3)) == (square, "c9", "start")


@pytest.mark.parametrize(
    ("rival", "holders"),
    [("k5", {1: ["atom"]}), ("k5", {0: ["atom"]}), ("start", {0: ["atom"], 1: ["atom"]})],
)
def test_a_double_without_a_challenge_is_a_move_of_the_sum(rival, holders):
    state = arrange(spies={0: "c9", 1: rival}, holders=holders, dice=(1, 1))
    assert legal(state) == {"go:c7", "go:c11"}


def test_a_right_guess_takes_the_card_which_must_be_kept_while_a_slot_is_free():
    state = play(duel(["atom"], ["space", "physics"]), "guess:2-physics")
    assert (state.player, legal(state)) == (0, {"keep:2", "keep:3", "keep:4"})
    assert holder(play(state, "keep:4"), 1) == ["space", None, None, None]
    assert known_holder(state, 2, 0) == [None, None, None, "physics"]


def test_after_a_wrong_guess_the_rival_must_pick_but_need_not_keep():
    state = play(duel(["atom", None, "space"], ["physics"]), "guess:1-atom")
    assert (state.player, legal(state)) == (1, {"pick:1", "pick:3"})
    assert legal(play(state, "pick:3")) == {"reject", "keep:2", "keep:3", "keep:4"}
    assert (holder(state, 0), holder(state, 1)[0]) == (["atom", None, None, None], "physics")


def test_play_goes_on_from_the_challenger_after_the_rivals_pick():
    state = arrange(spies={2: "k5"}, holders={0: ["atom"], 2: ["space"]}, dice=(1, 1))
    assert play(state, "challenge:2", "guess:1-atom", "pick:1", "keep:2").player == 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_rival_wins_at_once_in_the_challengers_turn(players):
    state = play(duel(["atom"], FULL, players=players), "guess:4-atom", "pick:1", "keep:4")
    expected = [1 if seat == 1 else -1 / (players - 1) for seat in range(players)]
    assert list(state.returns()) == pytest.approx(expected)


def test_a_challenge_without_a_double_is_optional_and_leaves_the_bodyguard():
    holders = {0: ["atom"], 1: ["space"]}
    state = arrange(spies={0: "e3", 1: "h3"}, guards={0: "c9"}, holders=holders, embassies={})
    assert destinations(state)
    play(state, "challenge:1", "go:g3")
    assert (spy(state, 0), guard(state, 0), spy(state, 1)) == ("g3", "c9", "start")


@pytest.mark.parametrize(
    ("holders", "embassies"),
    [({0: ["atom"], 1: ["space"]}, {"italy": UNREAD}), ({1: ["space"]}, {}), ({0: ["atom"]}, {})],
)
def test_that_challenge_needs_empty_embassies_and_a_card_on_each_side(holders, embassies):
    state = arrange(spies={0: "e3", 1: "h3"}, holders=holders, embassies=embassies)
    assert "challenge:1" not in legal(state)


def test_a_card_put_back_ends_those_challenges():
    spies = {0: "e3", 1: "k5", 2: "f3"}
    holders = {0: ["atom", "atom"], 1: ["space"], 2: ["space"]}
    state = arrange(spies=spies, holders=holders, embassies={}, dice=(1, 1))
    play(state, "challenge:1", "guess:1-atom", "pick:1", "reject", "put:italy")
    roll(state, 1, 2, seat=0)
    assert "challenge:2" not in legal(state)


@pytest.mark.parametrize("recall", [True, False])
def test_only_the_taker_reads_a_card_wherever_it_goes(recall):
    states = [arriving(FULL, card, recall=recall) for card in ["physics", "chemistry"]]
    assert told_apart(*states) == {0}
    for action in ["reject", "put:italy"]:
        assert told_apart(*[play(state, action) for state in states]) == {0}


@pytest.mark.parametrize("recall", [True, False])
def test_only_the_two_know_a_card_that_is_picked(recall):
    states = [duel([card], ["space"], recall=recall) for card in ["atom", "physics"]]
    assert told_apart(*[play(state, "guess:1-atom") for state in states]) == {0}
    for action in ["pick:1", "keep:2"]:
        assert told_apart(*[play(state, action) for state in states]) - {0} == {1}


def test_a_wrong_guess_shows_the_card_to_all():
    state = play(duel(["atom"], ["physics", "space"]), "guess:2-atom")
    assert [known_holder(state, seat, 1)[:2] for seat in (0, 2, 3)] == [[None, "space"]] * 3


def test_a_card_that_was_shown_is_followed_through_an_embassy_into_another_holder():
    state = duel(["physics"], FULL, spies={0: "e3", 1: "k5", 2: "j15"}, embassies={})
    play(state, "guess:4-atom", "pick:1", "keep:4")
    play(state, "put:italy")
    assert known_lying(state, 3) == {"italy": "space"}
    roll(state, 1, 2, seat=2)
    play(state, "go:italy", "keep:3")
    assert (known_holder(state, 3, 2)[2], known_lying(state, 3)) == ("space", {})
    assert (known_holder(state, 0, 1)[3], known_holder(state, 3, 1)[3]) == ("physics", None)


def test_nobody_knows_a_card_that_was_never_picked_up():
    states = [arrange(embassies={"italy": card}) for card in ["atom", "space"]]
    assert told_apart(*states) == set()


def test_without_recall_a_card_seen_earlier_is_not_shown():
    state = play(duel(["atom"], ["space"], recall=False), "guess:1-atom")
    assert known_holder(state, 2, 1) == [None] * 4
    assert known_holder(state, 1, 1)[0] == "space"
