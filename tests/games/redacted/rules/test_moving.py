"""A turn, walking, keys and X-ray doors."""

import pytest

from tests.games.redacted.arrange import (
    arrange,
    events,
    fight,
    hand,
    legal,
    load,
    meeting,
    offered,
    play,
    room_of,
    whose_turn,
)

SERVICE = {"service-roof", "service-ground", "service-basement"}
NEXT_DOOR = {
    "armory": {"storeroom-roof"},
    "helipad": {"gallery"},
    "gallery": {"storeroom-roof", "security", "helipad"},
    "lobby": {"kitchen", "ballroom", "stairs-ground"},
    "stairs-ground": {"lobby", "lockdown", "stairs-roof", "stairs-basement"},
    "cellar": {"computer", "vault", "storeroom-basement"},
    "service-ground": {"office", "jammer", "service-roof", "service-basement"},
}


def test_seat_0_starts_and_enters_in_the_lobby():
    state = load().new_state(0)
    assert state.player == 0
    assert [room_of(state, seat) for seat in range(4)] == ["lobby", None, None, None]


def test_play_goes_round():
    state = arrange()
    for room in ["armory", "radio", "tunnel", "office"]:
        play(state, f"go:{room}", "pass")
    assert [event["actor"] for event in events(state, "turn")][-4:] == [1, 2, 3, 0]


def test_entering_beside_a_pawn_is_no_encounter_and_forces_a_move():
    state = arrange([None, "lobby"], items={0: ["contraband"]})
    assert {name.split(":")[0] for name in legal(state)} == {"go"}


def test_an_action_item_can_be_used_on_entering_an_empty_lobby():
    assert "contraband" in legal(arrange(items={0: ["contraband"]}))


def test_a_player_who_can_move_must():
    assert "pass" not in legal(arrange(["kitchen"]))


def test_a_move_is_any_number_of_rooms():
    rooms = offered(arrange(["kitchen"]), "go")
    assert len(rooms) == 23
    assert not rooms & {"kitchen", *SERVICE}


def test_a_walk_to_an_empty_room_ends_the_move():
    assert legal(play(arrange(["kitchen"]), "go:office")) == {"pass"}


def test_a_room_action_needs_a_move_first():
    assert "search" not in legal(arrange(["storeroom-roof"]))


def test_a_turn_has_one_action():
    state = play(arrange(["armory"], items={0: ["contraband"]}), "go:storeroom-roof")
    assert legal(state) == {"pass", "search", "contraband"}
    assert whose_turn(play(state, "contraband")) == 1


def test_the_wounded_move_two_rooms():
    expected = {"office", "lobby", "ballroom", "stairs-ground"}
    assert offered(arrange(["kitchen"], wounded=[0]), "go") == expected


def test_entering_the_lobby_is_no_step():
    assert "stairs-roof" in offered(arrange(wounded=[0]), "go")


def test_the_two_rooms_of_the_wounded_count_across_an_encounter():
    assert offered(meeting("neutral", "neutral", wounded=[0]), "go") == {"ballroom"}


def test_the_wounded_cannot_go_on_from_an_encounter_in_their_second_room():
    assert not offered(meeting("neutral", "neutral", ["kitchen", "ballroom"], wounded=[0]), "go")


def test_a_walk_stops_at_the_first_occupied_room():
    assert offered(arrange(["armory", "storeroom-roof"]), "go") == {"storeroom-roof"}


def test_a_walk_goes_round_an_occupied_room():
    state = play(arrange(["kitchen", "lobby"]), "go:stairs-ground")
    assert legal(state) == {"pass"}


def test_a_move_goes_on_after_a_peaceful_encounter():
    state = play(meeting("neutral", "neutral"), "go:storeroom-roof", "search")
    assert len(hand(state, 0)) == 1


def test_a_move_never_returns_to_its_first_room():
    assert "kitchen" not in offered(meeting("neutral", "neutral"), "go")


def test_a_move_never_passes_through_its_first_room():
    state = meeting("neutral", "neutral", ["storeroom-roof", "gallery"])
    assert "stairs-roof" in offered(state, "go")
    assert "armory" not in offered(state, "go")


def test_a_move_never_returns_to_the_room_of_an_encounter():
    state = meeting("neutral", "neutral", ["kitchen", "office", "ballroom"])
    play(state, "go:ballroom", "show:neutral", "show:neutral")
    assert "lobby" in offered(state, "go")
    assert not offered(state, "go") & {"office", "ballroom", "kitchen"}


@pytest.mark.parametrize("room", NEXT_DOOR)
def test_a_loser_is_sent_through_the_doors_of_the_board(room):
    start = "service-roof" if room == "service-ground" else "kitchen"
    state = play(fight("knife", "neutral", [start, room]), "wound")
    assert offered(state, "send") == NEXT_DOOR[room]


def test_a_key_opens_the_service_stairs_for_free():
    state = play(arrange(["kitchen"], items={0: ["key"]}), "key")
    assert offered(state, "go") >= SERVICE
    assert (hand(state, 0), whose_turn(state)) == ([], 0)


def test_a_key_lasts_past_an_encounter():
    state = play(arrange(["kitchen", "office"], items={0: ["key"]}), "key", "go:office")
    assert offered(play(state, "show:neutral", "show:neutral"), "go") >= SERVICE


def test_a_key_lasts_only_until_the_turn_ends():
    state = play(arrange(["kitchen", "office"], items={0: ["key"]}), "key", "go:vault", "pass")
    assert not offered(state, "go") & SERVICE


def test_a_second_key_in_a_turn_is_illegal():
    assert "key" not in legal(play(arrange(["kitchen"], items={0: ["key", "key"]}), "key"))


def test_no_key_is_needed_to_leave_the_service_stairs_or_change_floors():
    expected = {"helipad", "security", "gallery", "telex", "office", "jammer"}
    expected |= {"service-ground", "service-basement"}
    assert offered(arrange(["service-roof"], wounded=[0]), "go") == expected


def test_a_walk_avoids_xray_doors_if_it_can():
    state = play(arrange(["lobby", "xray"], items={0: ["key"]}), "go:ballroom")
    assert not events(state, "scanned")


def test_a_walk_crosses_an_xray_door_if_it_must():
    state = play(arrange(["gallery", "xray"], items={0: ["key"]}), "go:helipad")
    assert events(state, "scanned", 1)[0]["first"] == "key"


def test_the_wounded_cross_an_xray_door_if_the_way_round_is_too_long():
    state = play(arrange(["lobby", "xray"], items={0: ["key"]}, wounded=[0]), "go:ballroom")
    assert events(state, "scanned")


def test_the_wounded_take_a_longer_way_round_an_xray_door_within_reach():
    state = arrange(["cellar", "xray"], items={0: ["key"]}, wounded=[0])
    assert not events(play(state, "go:radio"), "scanned")


def test_a_player_may_choose_to_cross_an_xray_door():
    state = play(arrange(["lobby", "xray"], items={0: ["bomb"]}), "go-past-xray:ballroom")
    assert room_of(state, 0) == "ballroom"
    assert events(state, "scanned", 1)[0]["first"] == "bomb"


def test_that_choice_needs_a_watcher():
    assert not offered(arrange(["lobby"], items={0: ["bomb"]}), "go-past-xray")


def test_that_choice_is_not_offered_where_the_plain_walk_crosses():
    assert "helipad" not in offered(arrange(["gallery", "xray"]), "go-past-xray")


def test_that_choice_respects_a_wound():
    assert offered(arrange(["kitchen", "xray"], wounded=[0]), "go-past-xray") == {"ballroom"}


def test_the_xray_room_does_not_work_in_its_own_players_turn():
    assert not events(play(arrange(["xray"], items={0: ["key"]}), "go:helipad"), "scanned")


def test_the_knocked_out_do_not_watch_the_xray():
    state = arrange(["gallery", "xray"], items={0: ["key"]}, knocked_out=[1])
    assert not events(play(state, "go:helipad"), "scanned")


def test_the_xray_is_watched_from_the_end_of_the_turn_of_arrival():
    state = arrange(["kitchen", "gallery"], items={1: ["vest"]})
    assert events(play(state, "go:xray", "pass", "go:helipad"), "scanned", 0)[0]["first"] == "vest"
