"""The set-up, moves, blocking, cards, challenges and the end, one rule at a time."""

import collections

import pytest

from tests.games.spion.arrange import (
    UNREAD,
    arrange,
    destinations,
    guard,
    holder,
    legal,
    load,
    lying,
    play,
    spy,
)

FULL = ["atom", "atom", "space", "physics"]
EVERY_SLOT = {f"keep:{slot}" for slot in "1234"}


def test_three_players_leave_out_physics_and_four_embassies():
    state = load(players=3).new_state(0)
    assert len(lying(state)) == 12
    assert not {"holland", "austria", "germany", "finland"} & set(lying(state))
    state = arrange(players=3, spies={1: "e3"}, holders={0: ["atom"], 1: ["atom"]}, dice=(1, 1))
    assert legal(play(state, "challenge:1")) == {
        "guess:1-atom",
        "guess:1-chemistry",
        "guess:1-space",
    }


@pytest.mark.parametrize(
    ("players", "starts"),
    [(2, ["i8", "i10"]), (3, ["i8", "j9", "i10"]), (4, ["i8", "j9", "i10", "h9"])],
)
def test_starts(players, starts):
    text = load(players=players).new_state(0).view(0).describe()
    for seat, start in enumerate(starts):
        assert f"Player {seat}: spy at its start ({start})" in text


def test_dice_have_the_odds_of_two_dice():
    odds = collections.Counter()
    for probability, state in load().initial_states():
        roll = state.events()[0]
        odds[roll["low"], roll["high"]] += round(36 * probability)
    assert odds == collections.Counter(
        (min(one, two), max(one, two)) for one in range(1, 7) for two in range(1, 7)
    )


def test_a_move_is_exact_and_an_embassy_needs_no_exact_count():
    assert destinations(arrange(spies={0: "i3"}, dice=(1, 2))) == {"f3", "g4", "l3", "k4"}
    assert {"norway", "sweden"} <= destinations(arrange(spies={0: "i3"}, dice=(2, 3)))


def test_a_trip_between_wells_costs_one_step():
    ends = destinations(arrange(spies={0: "d3"}, dice=(1, 1)))
    assert ends == {"holland", "f3", "c4", "o3", "g7", "k7", "g11", "k11", "c15", "o15"}


def test_a_spy_passes_its_own_bodyguard_only():
    assert "l3" in destinations(arrange(spies={0: "i3"}, guards={0: "j3"}))
    assert "l3" not in destinations(arrange(spies={0: "i3"}, guards={0: "l3"}))
    assert "l3" not in destinations(arrange(spies={0: "i3"}, guards={1: "j3"}))
    assert "l3" not in destinations(arrange(spies={0: "i3", 1: "j3"}))


def test_a_spy_cannot_loop_back_to_its_own_embassy_but_can_share_one():
    assert "norway" not in destinations(arrange(spies={0: "norway"}, dice=(6, 6)))
    assert "norway" in destinations(arrange(spies={0: "g3", 1: "norway"}))


def test_a_blocked_player_may_relieve_a_bodyguard_in_the_way():
    state = arrange(spies={0: "i3", 1: "h3"}, guards={0: "c7", 2: "j3", 3: "l3"})
    assert legal(state) == {"stay", "relieve:2"}
    play(state, "relieve:2")
    assert (spy(state, 0), guard(state, 0), guard(state, 2)) == ("i3", "j3", "start")
    assert state.player == 1


def test_a_new_card_goes_into_any_free_slot():
    state = arrange(spies={0: "g3"}, holders={0: [None, "space"]}, embassies={"norway": "atom"})
    assert legal(play(state, "go:norway")) == EVERY_SLOT - {"keep:2"}
    assert holder(play(state, "keep:4"), 0) == [None, "space", None, "atom"]
    assert lying(state) == {} and state.player == 1


@pytest.mark.parametrize(
    ("choice", "kept", "left"),
    [("keep:3", ["atom", "atom", "chemistry", "physics"], "space"), ("reject", FULL, "chemistry")],
)
def test_the_fifth_card_is_swapped_or_rejected(choice, kept, left):
    embassies = {"norway": "chemistry", "spain": UNREAD}
    state = play(arrange(spies={0: "g3"}, holders={0: FULL}, embassies=embassies), "go:norway")
    assert legal(state) == EVERY_SLOT | {"reject"}
    assert len(legal(play(state, choice))) == 15 and "put:spain" not in legal(state)
    play(state, "put:norway")
    assert (holder(state, 0), lying(state)["norway"], state.player) == (kept, left, 1)


def test_a_double_forces_a_challenge_of_an_exposed_rival_with_a_card():
    holders = {0: ["atom"], 1: ["atom"], 2: ["atom"]}
    state = arrange(spies={1: "norway", 2: "e3", 3: "k3"}, holders=holders, dice=(2, 2))
    assert legal(state) == {"challenge:2"}
    play(state, "challenge:2")
    assert (guard(state, 0), spy(state, 0), spy(state, 2)) == ("e3", "start", "start")


@pytest.mark.parametrize(
    ("square", "holders"),
    [("e3", {0: ["atom"]}), ("e3", {1: ["atom"]}), ("start", {0: ["atom"], 1: ["atom"]})],
)
def test_a_double_is_a_move_when_nobody_can_be_challenged(square, holders):
    state = arrange(spies={1: square}, holders=holders, dice=(2, 2))
    assert all(action.startswith("go:") for action in legal(state))


def challenge(mine, theirs):
    state = arrange(spies={1: "e3"}, holders={0: mine, 1: theirs}, dice=(3, 3))
    return play(state, "challenge:1")


def test_a_right_guess_takes_the_card():
    state = play(challenge(["atom"], [None, "space"]), "guess:2-space")
    assert legal(state) == EVERY_SLOT - {"keep:1"}
    assert holder(play(state, "keep:2"), 0) == ["atom", "space", None, None]
    assert holder(state, 1) == [None] * 4


def test_after_a_wrong_guess_the_rival_takes_a_card_and_may_reject_it():
    state = play(challenge(["atom", None, "physics"], ["space"]), "guess:1-atom")
    assert (state.player, legal(state)) == (1, {"pick:1", "pick:3"})
    assert legal(play(state, "pick:3")) == EVERY_SLOT - {"keep:1"} | {"reject"}
    play(state, "reject", "put:ireland")
    assert (holder(state, 0)[2], holder(state, 1)[0]) == (None, "space")
    assert (lying(state)["ireland"], state.player) == ("physics", 1)


def test_a_win_comes_at_once_even_in_a_rivals_turn():
    state = challenge(["space"], ["space", "space", "atom", "space"])
    play(state, "guess:1-atom", "pick:1", "keep:3")
    assert state.is_over and not state.truncated
    assert state.returns() == pytest.approx([-1 / 3, 1, -1 / 3, -1 / 3])


def test_with_bare_embassies_a_spy_challenges_from_the_next_square():
    position = {"spies": {0: "e3", 1: "h3"}, "holders": {0: ["atom"], 1: ["space"]}, "dice": (2, 3)}
    assert "challenge:1" not in legal(arrange(**position, embassies={"spain": UNREAD}))
    state = play(arrange(**position, embassies={}), "challenge:1")
    assert legal(state) == {"go:g3"}
    play(state, "go:g3")
    assert (spy(state, 0), guard(state, 0), spy(state, 1)) == ("g3", "start", "start")
    assert "guess:1-space" in legal(state)


def test_a_double_forces_the_ordinary_challenge_with_bare_embassies_too():
    holders = {0: ["atom"], 1: ["space"]}
    state = arrange(spies={0: "g3", 1: "h3"}, holders=holders, embassies={}, dice=(1, 1))
    assert legal(state) == {"challenge:1"}
    assert guard(play(state, "challenge:1"), 0) == "h3"


def test_the_last_round_truncates_and_pays_nothing():
    state = load(players=2, max_rounds=1).new_state(0)
    while not state.is_over:
        state.apply(state.legal_actions()[-1])
    assert [event["actor"] for event in state.events() if event["kind"] == "rolled"] == [0, 1]
    assert state.truncated and state.returns() == [0, 0]
