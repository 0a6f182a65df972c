"""Rulings that the embassy is too roomy to bring about, on a board of one corridor."""

import pytest

from tests.games.redacted.arrange import (
    events,
    fight,
    is_knocked_out,
    legal,
    play,
    room_of,
    whose_turn,
)

CORRIDOR = """
[floors]
ground = [["lobby", "radio", "storeroom", "helipad", "service"]]

[doors]
plain = [["lobby", "radio"], ["radio", "storeroom"], ["storeroom", "helipad"]]
xray = []
locked = [["helipad", "service"]]

[lighting]
always_lit = ["lobby"]
"""


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    path = tmp_path_factory.mktemp("boards") / "corridor.toml"
    path.write_text(CORRIDOR)
    return str(path)


def test_with_no_way_out_the_sneaker_is_knocked_out_and_nobody_is_rewarded(board):
    state = fight(
        "knife",
        "knife",
        ["service", "helipad", "storeroom", "radio", "lobby"],
        board=board,
        players=6,
    )
    if whose_turn(state) == 0:
        state.apply("pass")
    assert (room_of(state, 0), is_knocked_out(state, 0), whose_turn(state)) == ("helipad", True, 1)
    assert not events(state, "reward")


def test_a_sneak_never_repeats_a_room(board):
    state = fight("knife", "neutral", ["service", "helipad", "storeroom", "radio"], board=board)
    play(state, "wound", "send:storeroom", "pass")
    assert legal(state) == {"sneak:radio"}
    assert legal(play(state, "sneak:radio", "pass")) == {"sneak:lobby"}
