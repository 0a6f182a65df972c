"""The rooms' actions and powers, and hacking."""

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
    odds,
    offered,
    play,
    room_of,
    sneak,
    whose_turn,
)

PLAIN = ["gallery", "telex", "kitchen", "office", "jammer", "vault", "cellar", "tunnel"]
PLAIN += ["stairs-roof", "stairs-ground", "stairs-basement", "xray", "security", "computer"]


def locked_down(floor, rooms):
    """Seat 0 has shut a floor, and it is seat 1's turn."""
    return play(arrange(["infirmary", *rooms]), "go:lockdown", f"shut:{floor}")


def victims(state):
    return [event["target"] for event in events(state, "hacked")]


@pytest.mark.parametrize("room", PLAIN)
def test_other_rooms_have_no_action(room):
    assert legal(play(arrange(), f"go:{room}")) == {"pass"}


def test_the_radio_calls_any_nation_in_play():
    assert legal(play(arrange(), "go:radio")) == {"pass", "call:red", "call:blue"}
    assert offered(play(arrange(mission="pact"), "go:radio"), "call") == {"red", "blue", "green"}


def test_a_called_helicopter_can_be_boarded_by_its_nation():
    assert "board" in legal(play(arrange(), "go:radio", "call:blue", "go:helipad"))


def test_no_helicopter_is_called_while_one_stands_on_the_pad():
    assert legal(play(arrange(helicopter="blue"), "go:radio")) == {"pass"}


@pytest.mark.parametrize("helicopter", [None, "blue"])
def test_only_your_own_helicopter_is_boarded(helicopter):
    state = arrange(items={0: ["blue-dossier"]}, helicopter=helicopter)
    assert "board" not in legal(play(state, "go:helipad"))


@pytest.mark.parametrize("item", ["blue-dossier", "red-dossier", "red-briefcase"])
def test_boarding_needs_no_move_with_a_dossier_or_briefcase(item):
    assert "board" in legal(arrange(["helipad"], items={0: [item]}, helicopter="red"))


def test_boarding_needs_a_move_without_one():
    assert "board" not in legal(arrange(["helipad"], items={0: ["bomb"]}, helicopter="red"))
    assert "board" in legal(play(arrange(helicopter="red"), "go:helipad"))


@pytest.mark.parametrize("helicopter", ["red", "blue"])
def test_a_bomb_needs_no_move_and_frees_the_pad(helicopter):
    state = play(arrange(["helipad"], items={0: ["bomb"]}, helicopter=helicopter), "bomb")
    assert (hand(state, 0), state.is_over) == ([], False)
    assert offered(play(state, "go:radio"), "call") == {"red", "blue"}


def test_a_bomb_needs_a_helicopter_in_the_room():
    assert "bomb" not in legal(arrange(["helipad"], items={0: ["bomb"]}))
    assert "bomb" not in legal(arrange(["gallery"], items={0: ["bomb"]}, helicopter="blue"))


def test_the_armory_draws_two_of_the_cards_not_dealt():
    # Four players leave four of each weapon, so a pair has 3 * 4/12 * 3/11.
    state = play(arrange(), "go:armory")
    pairs = sum(p for p, after in state.outcomes("arm") if len(offered(after, "keep")) == 1)
    assert pairs == pytest.approx(3 / 11)


def test_the_armory_keeps_one_card_and_takes_the_other_back():
    # Only a knife and a garrote are left.
    weapons = {1: ["knuckles"] * 5 + ["knife"] * 4 + ["garrote"] * 4}
    state = play(arrange(weapons=weapons), "go:armory", "arm")
    assert legal(state) == {"keep:knife", "keep:garrote"}
    play(state, "keep:knife")
    assert attack_cards(state, 0) == ["garrote", "knife", "knife", "knuckles"]
    assert whose_turn(state) == 1


def test_the_armorys_last_card_is_just_taken_and_then_it_is_empty():
    weapons = {2: ["knuckles"] * 5 + ["knife"] * 5 + ["garrote"] * 4}
    state = play(arrange(weapons=weapons), "go:armory", "arm")
    assert attack_cards(state, 0) == ["garrote", "garrote", "knife", "knuckles"]
    assert whose_turn(state) == 1
    assert "arm" not in legal(play(arrange(weapons={2: [*WEAPONS] * 5}), "go:armory"))


def test_the_infirmary_heals_the_wounded_only():
    assert not is_wounded(play(arrange(["jammer"], wounded=[0]), "go:infirmary", "heal"), 0)
    assert "heal" not in legal(play(arrange(["jammer"]), "go:infirmary"))


def test_the_ball_gathers_every_pawn_on_the_board_and_wakes_nobody():
    state = play(arrange(["office", "vault", "armory"], knocked_out=[2]), "go:ballroom", "ball")
    assert [room_of(state, seat) for seat in range(4)] == ["ballroom"] * 3 + [None]
    assert (is_knocked_out(state, 2), whose_turn(state)) == (True, 1)


def test_the_ball_is_held_once():
    assert "ball" not in legal(play(arrange(ball=True), "go:ballroom"))


def test_after_the_ball_the_ballroom_may_be_shared():
    state = play(arrange(["office", "vault", "ballroom"], ball=True), "go:ballroom", "pass")
    assert (room_of(state, 0), whose_turn(state)) == ("ballroom", 1)


def test_after_the_ball_the_ballroom_bars_no_way():
    assert "jammer" in offered(arrange(["office", "ballroom", "kitchen"], ball=True), "go")


def test_after_the_ball_a_sneak_ends_in_the_ballroom():
    state = sneak(fight("knife", "knife", ["kitchen", "office", "ballroom"], ball=True), "ballroom")
    assert whose_turn(state) == 1


def test_after_the_ball_nobody_has_to_leave_the_ballroom():
    assert "contraband" in legal(arrange(["ballroom"] * 2, ball=True, items={0: ["contraband"]}))


def test_the_ball_ends_the_powers_of_rooms():
    state = play(arrange(["office", "vault", "computer", "xray"]), "go:ballroom", "ball")
    play(state, "go:radio", "call:red")
    assert not events(state, "hacked")
    assert not events(state, "scanned")


@pytest.mark.parametrize(
    ("floor", "shut", "free"),
    [("roof", "stairs-roof", "stairs-basement"), ("basement", "stairs-basement", "stairs-roof")],
)
def test_the_lockdown_shuts_one_floor(floor, shut, free):
    rooms = offered(locked_down(floor, ["kitchen"]), "go")
    assert shut not in rooms
    assert {free, "stairs-ground"} <= rooms


def test_the_lockdown_also_shuts_players_in():
    rooms = offered(locked_down("roof", ["armory"]), "go")
    assert "stairs-roof" in rooms
    assert "stairs-ground" not in rooms


def test_the_service_stairs_get_round_the_lockdown():
    state = play(arrange(["infirmary", "kitchen"], items={1: ["key"]}), "go:lockdown", "shut:roof")
    assert "armory" in offered(play(state, "key"), "go")


def test_the_lockdown_never_holds_its_own_player_and_ends_when_they_leave():
    state = locked_down("roof", ["kitchen", "radio", "tunnel"])
    play(state, "go:office", "pass", "go:cellar", "pass", "go:breaker", "pass")
    assert "telex" in offered(play(state, "go:armory", "pass"), "go")


def test_the_lockdown_lasts_while_its_player_stays():
    state = arrange(["infirmary", "kitchen", "radio", "tunnel"], items={0: ["contraband"]})
    play(state, "go:lockdown", "shut:roof", "go:office", "pass", "go:cellar", "pass")
    assert "telex" not in offered(play(state, "go:breaker", "pass", "contraband"), "go")


def test_the_lockdown_ends_when_its_player_is_thrown_out():
    state = play(locked_down("roof", ["kitchen", "vault"]), "go:lockdown", "show:knife")
    play(state, "show:neutral", "wound", "send:infirmary")
    assert "armory" in offered(state, "go")


def test_the_ball_ends_the_lockdown():
    assert "armory" in offered(
        play(locked_down("roof", ["office", "vault"]), "go:ballroom", "ball"), "go"
    )


def test_the_security_room_is_not_watched_by_the_knocked_out():
    state = meeting("friendly", "neutral", ["kitchen", "office", "security"], knocked_out=[2])
    assert "own" not in events(state, "met", 2)[0]


def test_a_pawn_forced_into_the_security_room_watches_from_the_next_turn():
    state = fight(
        "knife", "neutral", ["kitchen", "gallery", "vault", "cellar"], items={1: ["contraband"]}
    )
    play(
        state, "wound", "send:security", "contraband", "go:cellar", "show:friendly", "show:neutral"
    )
    assert events(state, "met", 1)[0]["own"] == "friendly"


def test_a_pawn_forced_into_the_xray_room_does_not_watch_in_that_turn():
    state = fight("knife", "neutral", ["kitchen", "stairs-roof"])
    assert not events(play(state, "pass", "send:xray", "pass"), "scanned")


def test_a_hack_shows_loyalty_or_neutral_evenly():
    state = play(arrange(["kitchen", "computer"]), "go:radio")
    assert odds(state, "call:red", "hacked", "card") == pytest.approx({"red": 0.5, "neutral": 0.5})


def test_using_the_armory_is_hacked():
    state = play(arrange(["kitchen", "vault", "computer"]), "go:armory", "arm")
    assert victims(play(state, min(legal(state)))) == [0]


@pytest.mark.parametrize("room", ["armory", "radio"])
def test_just_standing_in_the_armory_or_at_the_radio_is_not(room):
    assert victims(play(arrange(["kitchen", "computer"]), f"go:{room}", "pass")) == []


def test_other_rooms_are_not_hacked():
    assert victims(play(arrange(["kitchen", "computer"]), "go:storeroom-roof", "search")) == []


@pytest.mark.parametrize("room", ["xray", "security"])
def test_whoever_ends_a_turn_in_a_watch_room_is_hacked(room):
    assert victims(play(arrange(["kitchen", "vault", "computer"]), f"go:{room}", "pass")) == [0]


def test_they_are_hacked_at_the_end_of_anyones_turn():
    state = arrange(["kitchen", "xray", "security", "computer"])
    assert sorted(victims(play(state, "go:office", "pass"))) == [1, 2]


def test_a_loser_sent_into_a_watch_room_is_hacked():
    state = fight("knife", "neutral", ["kitchen", "gallery", "computer"])
    assert victims(play(state, "wound", "send:security")) == [1]


def test_walking_through_a_watch_room_is_not_hacked():
    assert victims(play(arrange(["kitchen", "computer"]), "go:telex", "pass")) == []


def test_a_victim_is_hacked_once_for_a_room_between_the_hackers_turns():
    state = arrange(["kitchen", "vault", "xray", "computer"], items={2: ["contraband"]})
    assert victims(play(state, "go:office", "pass", "go:tunnel", "pass", "contraband")) == [2]


def test_a_victim_is_hacked_again_for_another_room():
    state = arrange(["kitchen", "xray", "vault", "computer"])
    assert victims(play(state, "go:office", "pass", "go:security", "pass")) == [1, 1]


def test_a_victim_is_hacked_again_after_the_hackers_turn_but_not_in_it():
    state = arrange(["kitchen", "computer", "vault", "xray"], items={1: ["contraband"]})
    assert victims(play(state, "go:office", "pass", "contraband")) == [3]
    assert victims(play(state, "go:tunnel", "pass")) == [3, 3]


def test_hacking_starts_after_the_turn_of_arrival():
    state = play(arrange(["kitchen", "office", "xray"]), "go:computer", "pass")
    assert victims(state) == []
    assert victims(play(state, "go:lobby", "pass")) == [2]


@pytest.mark.parametrize("seat", [2, 3])
def test_the_knocked_out_neither_hack_nor_are_hacked(seat):
    state = arrange(["kitchen", "vault", "xray", "computer"], knocked_out=[seat])
    assert victims(play(state, "go:office", "pass")) == []


def test_a_lockdown_that_a_winner_takes_over_can_be_shut_anew():
    state = play(locked_down("roof", ["kitchen"]), "go:lockdown", "show:knife", "show:neutral")
    assert offered(play(state, "pass", "send:infirmary"), "shut") == {"roof", "basement"}


def test_what_is_shut_is_not_shut_again():
    state = arrange(["infirmary", "kitchen", "vault"], dark=True)
    assert offered(play(state, "go:lockdown", "shut:roof", "go:lockdown"), "shut") == {"basement"}
