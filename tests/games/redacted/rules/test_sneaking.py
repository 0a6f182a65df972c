"""Sneaking, knock-outs and darkness."""

import pytest

from tests.games.redacted.arrange import (
    WEAPONS,
    arrange,
    attack_cards,
    events,
    fight,
    hand,
    is_knocked_out,
    is_wounded,
    legal,
    meeting,
    offered,
    play,
    room_of,
    sneak,
    whose_turn,
)

CROWD = ["kitchen", "office", "ballroom"]


def ways_out(state):
    return offered(sneak(state), "sneak")


def sneaking_past(**position):
    """Seat 0 drew with seat 1 in the office, and is now in the ballroom with seat 2."""
    return sneak(fight("knife", "knife", CROWD, **position), "ballroom")


def in_the_dark(*holders, room="office", **position):
    items = {seat: ["goggles"] for seat in holders} | position.pop("items", {})
    return play(arrange(["kitchen", room], dark=True, items=items, **position), f"go:{room}")


def test_a_turn_does_not_end_in_a_shared_room():
    state = sneak(meeting("neutral", "neutral"))
    assert (whose_turn(state), legal(state)) == (0, {"sneak:ballroom"})


def test_a_sneak_stops_in_the_first_empty_room():
    state = play(sneaking_past(), "pass")
    assert (state.player, legal(state)) == (0, {"sneak:lobby", "sneak:jammer"})
    assert whose_turn(play(state, "sneak:jammer")) == 1


def test_the_active_player_avoids_the_first_room_of_the_turn():
    assert ways_out(fight("knife", "knife")) == {"ballroom"}


def test_a_winner_cannot_send_the_active_player_back_to_that_room():
    assert offered(play(fight("neutral", "knife"), "wound"), "send") == {"ballroom"}


def test_the_other_player_may_be_sent_to_that_room():
    assert offered(play(fight("knife", "neutral"), "wound"), "send") == {"ballroom", "kitchen"}


def test_the_first_room_is_allowed_when_there_is_no_other_way():
    assert ways_out(fight("knife", "knife", ["storeroom-roof", "armory"])) == {"storeroom-roof"}


def test_a_sneak_avoids_the_rooms_of_this_turns_encounters():
    state = play(meeting("neutral", "neutral", CROWD), "go:ballroom", "show:knife", "show:neutral")
    assert offered(play(state, "wound"), "send") == {"lobby", "jammer"}


def test_the_room_of_an_encounter_is_allowed_when_there_is_no_other_way():
    state = meeting("neutral", "neutral", ["gallery", "storeroom-roof", "armory"])
    play(state, "go:armory", "show:knife", "show:knife")
    assert ways_out(state) == {"storeroom-roof"}


def test_it_is_the_whole_route_that_must_avoid_those_rooms():
    # The kitchen is no such room, but its only other door leads to where the turn began.
    assert ways_out(fight("knife", "knife", ["lobby", "office", "kitchen"])) == {"ballroom"}


def test_a_step_into_a_dead_end_is_illegal():
    state = fight("knife", "knife", ["kitchen", "storeroom-roof", "armory"])
    assert ways_out(state) == {"gallery", "stairs-roof"}


def test_a_sneak_ignores_wounds():
    state = fight("knife", "knife", [*CROWD, "jammer"], wounded=[0])
    play(sneak(state, "ballroom"), "pass", "sneak:jammer", "pass", "sneak:infirmary")
    assert room_of(state, 0) == "infirmary"


def test_the_sneaker_chooses_after_the_step_that_the_winner_names():
    state = play(fight("knife", "neutral", CROWD), "wound", "send:ballroom", "pass")
    assert (state.player, legal(state)) == (1, {"sneak:lobby", "sneak:jammer"})


def test_a_sneak_obeys_the_lockdown():
    state = arrange(["lobby", "stairs-ground", "vault", "infirmary"], turn=3)
    play(state, "go:lockdown", "shut:roof", "go:stairs-ground", "show:knife", "show:neutral")
    assert offered(play(state, "wound"), "send") == {"lobby", "stairs-basement", "lockdown"}


def test_a_sneak_is_xrayed():
    state = fight("knife", "neutral", ["kitchen", "lobby", "xray"], items={1: ["bomb"]})
    [scan] = events(play(state, "wound", "send:ballroom"), "scanned", 2)
    assert (scan["actor"], scan["first"]) == (1, "bomb")


def test_a_key_played_this_turn_lets_the_loser_be_sent_through_a_locked_door():
    state = play(arrange(["kitchen", "office"], items={0: ["key"]}), "key", "go:office")
    play(state, "show:knife", "show:neutral", "wound")
    assert offered(state, "send") == {"kitchen", "ballroom", "service-ground"}


def test_a_key_in_hand_opens_nothing_for_a_sneaker():
    assert ways_out(fight("knife", "knife", items={0: ["key"]})) == {"ballroom"}


def test_an_occupant_lets_the_sneaker_pass_or_knocks_them_out():
    state = sneaking_past()
    assert (state.player, legal(state)) == (2, {"pass", "knock-out"})


def test_a_knock_out_brings_a_reward_that_costs_no_card():
    state = play(sneaking_past(items={0: ["key"]}), "knock-out")
    assert (state.player, legal(state)) == (2, {"wound", "steal", "interrogate"})
    play(state, "steal")
    assert (hand(state, 2), attack_cards(state, 2)) == (["key"], sorted(WEAPONS))
    assert (room_of(state, 0), is_knocked_out(state, 0), whose_turn(state)) == ("ballroom", True, 1)


def test_the_knocked_out_have_no_encounters():
    state = play(arrange(["armory", "storeroom-roof"], knocked_out=[1]), "go:storeroom-roof")
    assert legal(state) == {"pass", "search"}
    assert whose_turn(play(state, "search")) == 1


def test_the_knocked_out_bar_no_way():
    assert "gallery" in offered(arrange(["armory", "storeroom-roof"], knocked_out=[1]), "go")


def test_a_sneak_ends_beside_the_knocked_out():
    state = sneaking_past(knocked_out=[2])
    assert (room_of(state, 0), whose_turn(state)) == ("ballroom", 1)


def test_a_pawn_wakes_when_its_turn_begins():
    state = play(arrange(["kitchen", "vault", "radio"], knocked_out=[1, 2]), "go:office", "pass")
    assert (is_knocked_out(state, 1), is_knocked_out(state, 2)) == (False, True)
    assert offered(state, "go")


def test_whoever_wakes_beside_another_must_leave_without_an_encounter():
    state = arrange(["kitchen", "office"], knocked_out=[1], items={1: ["contraband"]})
    play(state, "go:office", "pass")
    assert {name.split(":")[0] for name in legal(state)} == {"go"}


def test_the_breaker_switches_the_lights_off_and_on():
    state = play(arrange(["kitchen"]), "go:breaker", "lights")
    assert events(state, "lights")[0]["on"] is False
    state = play(arrange(["kitchen"], dark=True), "go:breaker", "lights")
    assert events(state, "lights")[0]["on"] is True


@pytest.mark.parametrize(
    "room", ["helipad", "security", "xray", "lobby", "ballroom", "infirmary", "computer", "radio"]
)
def test_rooms_that_are_always_lit_have_encounters(room):
    assert offered(in_the_dark(room=room), "show")


def test_a_dark_room_has_no_encounter_and_the_move_goes_on():
    state = in_the_dark()
    assert not offered(state, "show")
    assert "ballroom" in offered(state, "go")


def test_a_dark_room_is_used_as_if_empty_and_then_left():
    state = play(in_the_dark(room="storeroom-roof"), "search")
    assert len(hand(state, 0)) == 1
    assert legal(state) == {"sneak:armory", "sneak:gallery", "sneak:stairs-roof"}


def test_a_dark_room_where_a_pawn_was_met_is_closed_to_the_move():
    state = arrange(["lobby", "office", "kitchen"], dark=True)
    assert "kitchen" not in offered(play(state, "go:kitchen", "go:office"), "go")


def test_switching_the_lights_on_in_a_shared_room_causes_no_encounter():
    state = play(in_the_dark(room="breaker"), "lights")
    assert legal(state) == {"sneak:tunnel", "sneak:stairs-basement"}


def test_the_active_player_is_asked_for_goggles_first():
    state = in_the_dark(0, 1)
    assert (state.player, legal(state)) == (0, {"pass", "goggles"})
    assert (play(state, "goggles").player, legal(state)) == (1, {"pass", "goggles"})


def test_two_pairs_of_goggles_make_a_normal_encounter():
    state = play(in_the_dark(0, 1), "goggles", "goggles", "show:knife", "show:neutral")
    assert (hand(state, 0), hand(state, 1)) == ([], [])
    assert legal(state) == {"wound", "interrogate", "pass"}


def test_the_room_of_a_peaceful_encounter_in_the_dark_has_no_action():
    state = play(in_the_dark(0, 1, room="storeroom-roof"), "goggles", "goggles")
    assert "search" not in legal(play(state, "show:neutral", "show:neutral"))


def test_goggles_give_a_reward_that_cannot_be_declined():
    state = play(in_the_dark(0, items={1: ["key"]}), "goggles", "pass")
    assert (state.player, legal(state)) == (0, {"wound", "steal", "interrogate"})


def test_the_active_players_goggles_leave_move_and_action():
    state = play(in_the_dark(0, room="storeroom-roof"), "goggles", "wound")
    assert is_wounded(state, 1)
    assert {"search", "go:armory"} <= legal(state)
    assert attack_cards(state, 0) == sorted(WEAPONS)


def test_the_occupants_goggles_end_move_and_action():
    state = play(in_the_dark(1, items={0: ["contraband"]}), "pass", "goggles", "wound")
    assert is_wounded(state, 0)
    assert (state.player, legal(state)) == (0, {"sneak:ballroom"})


def test_goggles_do_nothing_in_the_light():
    state = play(arrange(["kitchen", "office"], items={0: ["goggles"]}), "go:office")
    assert "goggles" not in legal(state)


@pytest.mark.parametrize(("item", "can"), [("goggles", True), ("key", False)])
def test_in_the_dark_a_knock_out_needs_goggles(item, can):
    state = fight("knife", "neutral", ["vault", "lobby", "kitchen"], dark=True, items={2: [item]})
    play(state, "wound", "send:kitchen")
    assert state.player == 2
    assert (legal(state) != {"pass"}) == can


def test_a_knock_out_in_the_dark_spends_the_goggles():
    rooms = ["vault", "lobby", "kitchen"]
    state = fight("knife", "neutral", rooms, dark=True, items={2: ["goggles"]})
    play(state, "wound", "send:kitchen", "knock-out")
    assert (is_knocked_out(state, 1), hand(state, 2)) == (True, [])


def test_a_meeting_in_the_dark_closes_no_room_to_a_sneaker():
    state = play(arrange(["vault", "lobby", "stairs-ground"], dark=True), "go:stairs-ground")
    play(state, "go:lobby", "show:knife", "show:neutral", "wound")
    assert "stairs-ground" in offered(state, "send")
