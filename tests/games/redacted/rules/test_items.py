"""Cards, items and briefcases."""

import pytest

from tests.games.redacted.arrange import (
    ITEMS,
    arrange,
    events,
    fight,
    hand,
    is_wounded,
    legal,
    meeting,
    odds,
    offered,
    play,
    room_of,
    seen,
    whose_turn,
)


def searching(**position):
    return play(arrange(["armory"], **position), "go:storeroom-roof")


def opening(content, *others):
    items = {0: ["code-breaker", "red-briefcase", *others]}
    briefcases = {"red": content} if content else {}
    return play(arrange(["kitchen"], items=items, briefcases=briefcases), "open:red")


def contents(state, briefcase):
    return [ITEMS[item] for item in state.secrets()["briefcases"][briefcase].nonzero()[0]]


@pytest.mark.parametrize("room", ["storeroom-roof", "storeroom-basement"])
def test_a_storeroom_gives_an_item_and_ends_the_turn(room):
    state = play(arrange(["kitchen"], deck=["vest"]), f"go:{room}", "search")
    assert hand(state, 0) == ["vest"]
    assert whose_turn(state) == 1


def test_every_card_of_the_deck_is_as_likely():
    state = searching(deck=["vest", "vest", "key", "bomb"], discards=["goggles"])
    expected = {"vest": 0.5, "key": 0.25, "bomb": 0.25}
    assert odds(state, "search", "drew", "item") == pytest.approx(expected)


def test_a_full_hand_discards_before_it_draws():
    state = play(searching(items={0: ["key", "vest", "bomb"]}, deck=["goggles"]), "search")
    assert legal(state) == {"discard:key", "discard:vest", "discard:bomb"}
    assert not events(state, "drew")
    assert hand(play(state, "discard:vest"), 0) == ["bomb", "goggles", "key"]


def test_the_others_can_tell_a_search_with_a_full_hand_from_a_pass():
    state = searching(items={0: ["key", "vest", "bomb"]}, deck=["goggles"])
    before = state.view(1).information_key
    assert play(state, "search").view(1).information_key != before
    assert events(state, "making-room", 1)


def test_an_empty_deck_is_refilled_from_the_discards():
    state = searching(deck=[], discards=["vest", "key"])
    assert odds(state, "search", "drew", "item") == pytest.approx({"vest": 0.5, "key": 0.5})
    assert not seen(play(state, "search"), 1)["discards"].any()


def test_the_refill_includes_the_card_discarded_to_make_room():
    state = searching(items={0: ["key", "vest", "bomb"]}, deck=[], discards=["goggles"])
    drawn = odds(play(state, "search"), "discard:key", "drew", "item")
    assert drawn == pytest.approx({"goggles": 0.5, "key": 0.5})


def test_nothing_is_drawn_when_deck_and_discards_are_empty():
    assert "search" not in legal(searching(deck=[]))


def test_first_aid_heals_without_a_move_and_ends_the_turn():
    state = play(arrange(["kitchen"], items={0: ["first-aid"]}, wounded=[0]), "first-aid")
    assert not is_wounded(state, 0)
    assert (hand(state, 0), room_of(state, 0), whose_turn(state)) == ([], "kitchen", 1)


def test_first_aid_can_follow_a_move():
    state = arrange(["kitchen"], items={0: ["first-aid"]}, wounded=[0])
    assert not is_wounded(play(state, "go:office", "first-aid"), 0)


def test_first_aid_is_not_for_the_unwounded():
    assert "first-aid" not in legal(arrange(["kitchen"], items={0: ["first-aid"]}))


def test_contraband_is_an_action_that_keeps_a_pawn_in_place():
    state = play(arrange(["kitchen"], items={0: ["contraband"]}), "contraband")
    assert (hand(state, 0), room_of(state, 0), whose_turn(state)) == ([], "kitchen", 1)


def test_contraband_is_not_discarded_to_draw():
    state = play(searching(items={0: ["contraband", "contraband", "key"]}), "search")
    assert legal(state) == {"discard:key"}


def test_contraband_is_not_discarded_to_steal():
    state = fight("knife", "neutral", items={0: ["contraband", "key", "bomb"], 1: ["goggles"]})
    assert legal(play(state, "steal")) == {"discard:key", "discard:bomb"}


def test_contraband_is_not_discarded_to_accept_a_gift():
    state = meeting("friendly", "neutral", items={0: ["vest"], 1: ["contraband", "key", "bomb"]})
    assert legal(play(state, "give:vest", "pass")) == {"pass", "discard:key", "discard:bomb"}


def test_contraband_can_be_given():
    state = meeting("friendly", "neutral", items={0: ["contraband"]})
    assert hand(play(state, "give:contraband"), 1) == ["contraband"]


def test_contraband_can_be_stolen():
    state = fight("knife", "neutral", items={1: ["contraband"]})
    assert hand(play(state, "steal"), 0) == ["contraband"]


def test_contraband_can_be_packed():
    assert contents(play(opening(None, "contraband"), "pack:contraband"), 0) == ["contraband"]


def test_a_code_breaker_takes_out_the_content_and_is_spent():
    state = play(opening("bomb"), "pass")
    assert hand(state, 0) == ["bomb", "red-briefcase"]
    assert contents(state, 0) == []


def test_a_code_breaker_costs_neither_move_nor_action():
    state = play(opening("bomb"), "pass", "go:storeroom-roof", "search")
    assert len(hand(state, 0)) == 3


def test_a_code_breaker_can_be_played_after_the_move():
    items = {0: ["code-breaker", "red-briefcase"]}
    state = arrange(["gallery"], items=items, briefcases={"red": "bomb"}, helicopter="blue")
    assert events(play(state, "go:helipad", "open:red", "pass", "bomb"), "bombed")


def test_any_item_may_go_back_including_the_one_taken_out():
    state = opening("bomb", "key")
    assert legal(state) == {"pass", "pack:bomb", "pack:key"}
    play(state, "pack:key")
    assert (hand(state, 0), contents(state, 0)) == (["bomb", "red-briefcase"], ["key"])


def test_a_briefcase_is_never_packed():
    assert offered(opening("bomb", "blue-briefcase"), "pack") == {"bomb"}


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["code-breaker"], set()),
        (["red-briefcase"], set()),
        (["code-breaker", "blue-briefcase"], {"blue"}),
        (["code-breaker", "red-briefcase", "blue-briefcase"], {"red", "blue"}),
    ],
)
def test_opening_needs_a_code_breaker_and_that_briefcase(items, expected):
    assert offered(arrange(["kitchen"], items={0: items}), "open") == expected


def test_a_packed_item_cannot_be_used():
    state = arrange(["kitchen"], items={0: ["red-briefcase"]}, briefcases={"red": "key"})
    assert "key" not in legal(state)


def test_a_packed_item_takes_no_room_in_the_hand():
    state = searching(items={0: ["red-briefcase", "key"]}, briefcases={"red": "bomb"})
    assert len(hand(play(state, "search"), 0)) == 3


def test_the_content_stays_in_a_stolen_briefcase():
    state = fight("knife", "neutral", items={1: ["red-briefcase"]}, briefcases={"red": "bomb"})
    play(state, "steal")
    assert (hand(state, 0), contents(state, 0)) == (["red-briefcase"], ["bomb"])


def test_the_content_stays_in_a_given_briefcase():
    state = meeting("friendly", "neutral", items={0: ["red-briefcase"]}, briefcases={"red": "bomb"})
    play(state, "give:red-briefcase")
    assert (hand(state, 1), contents(state, 0)) == (["red-briefcase"], ["bomb"])


def test_the_content_stays_in_a_discarded_briefcase():
    state = searching(items={0: ["red-briefcase", "key", "vest"]}, briefcases={"red": "bomb"})
    assert contents(play(state, "search", "discard:red-briefcase"), 0) == ["bomb"]


def test_keys_and_code_breakers_are_not_played_in_another_turn():
    state = meeting("knife", "neutral", items={1: ["key", "code-breaker", "red-briefcase"]})
    assert (state.player, legal(state)) == (1, {"pass"})
