"""Encounters, gifts, fights and rewards."""

import pytest

from tests.games.redacted.arrange import (
    WEAPONS,
    arrange,
    attack_cards,
    events,
    fight,
    hand,
    is_wounded,
    legal,
    meeting,
    odds,
    offered,
    pass_until,
    play,
    room_of,
    sneak,
    whose_turn,
)

BEATS = [("knuckles", "knife"), ("knife", "garrote"), ("garrote", "knuckles")]
FULL = ["bomb", "goggles", "key"]


def result(state):
    return events(state, "fight-ended")[0]["result"]


def test_each_player_chooses_among_the_cards_in_hand():
    state = play(arrange(["kitchen", "office"], spent={1: ["knife"]}), "go:office")
    cards = {"knuckles", "knife", "garrote", "neutral", "friendly"}
    assert legal(state) == {f"show:{card}" for card in cards}
    assert offered(play(state, "show:knife"), "show") == cards - {"knife"}


def test_two_neutrals_give_nothing():
    state = meeting("neutral", "neutral", items={0: ["key"], 1: ["vest"]})
    for seat in (0, 1):
        assert (state.player, legal(state)) == (seat, {"pass"})
        play(state, "pass")
    assert (hand(state, 0), hand(state, 1)) == (["key"], ["vest"])


def test_a_friendly_player_may_give_one_item_which_must_be_accepted():
    state = meeting("friendly", "neutral", items={0: ["key", "vest"], 1: ["bomb"]})
    assert legal(state) == {"pass", "give:key", "give:vest"}
    play(state, "give:key", "pass")
    assert (hand(state, 0), hand(state, 1)) == (["vest"], ["bomb", "key"])
    assert state.player == 0
    assert not offered(state, "give")


def test_the_occupant_may_give_too():
    state = play(meeting("neutral", "friendly", items={1: ["bomb"]}), "give:bomb")
    assert hand(state, 0) == ["bomb"]


def test_a_gift_costs_neither_move_nor_action():
    state = play(meeting("friendly", "neutral", items={0: ["key"]}), "give:key")
    assert "search" in legal(play(state, "go:storeroom-roof"))


def test_a_full_hand_may_refuse_a_gift():
    state = meeting("friendly", "neutral", items={0: ["vest"], 1: FULL})
    play(state, "give:vest", "pass", "pass")
    assert (hand(state, 0), hand(state, 1)) == (["vest"], FULL)


def test_a_full_hand_may_discard_to_accept_a_gift():
    state = meeting("friendly", "neutral", items={0: ["vest"], 1: FULL})
    play(state, "give:vest", "pass", "discard:bomb")
    assert (hand(state, 0), hand(state, 1)) == ([], ["goggles", "key", "vest"])


def test_two_gifts_cross_and_need_no_room():
    state = meeting("friendly", "friendly", items={0: ["vest", "vest", "contraband"], 1: FULL})
    play(state, "give:contraband", "give:bomb")
    assert hand(state, 0) == ["bomb", "vest", "vest"]
    assert hand(state, 1) == ["contraband", "goggles", "key"]


def test_a_gift_cannot_be_handed_straight_back():
    state = meeting("friendly", "friendly", items={0: ["vest"], 1: ["key"]})
    assert offered(play(state, "give:vest"), "give") == {"key"}


def test_a_friendly_active_player_may_heal_the_other_as_the_action():
    state = meeting("friendly", "neutral", items={0: ["first-aid"]}, wounded=[1])
    play(state, "pass", "aid-other")
    assert (is_wounded(state, 1), hand(state, 0)) == (False, [])
    assert legal(state) == {"sneak:ballroom"}
    assert whose_turn(play(state, "sneak:ballroom")) == 1


@pytest.mark.parametrize(("own", "wounded"), [("neutral", [1]), ("friendly", [])])
def test_healing_the_other_needs_a_friendly_card_and_a_wound(own, wounded):
    state = play(meeting(own, "friendly", items={0: ["first-aid"]}, wounded=wounded), "pass")
    assert offered(state, "go")
    assert "aid-other" not in legal(state)


def test_the_occupant_cannot_heal_the_active_player():
    state = meeting("neutral", "friendly", items={1: ["first-aid"]}, wounded=[0])
    assert legal(state) == {"pass", "give:first-aid"}
    assert "aid-other" not in legal(play(state, "pass"))


def test_a_friendly_card_does_not_heal_in_the_next_encounter():
    rooms = ["kitchen", "office", "ballroom"]
    state = meeting("friendly", "neutral", rooms, items={0: ["first-aid"]}, wounded=[1, 2])
    play(state, "pass", "go:ballroom", "show:neutral", "show:neutral", "pass")
    assert "aid-other" not in legal(state)


def test_only_first_aid_and_contraband_are_used_after_a_peaceful_encounter():
    position = {"items": {0: ["first-aid", "contraband", "bomb"]}, "helicopter": "red"}
    state = meeting("neutral", "neutral", ["gallery", "helipad"], wounded=[0], **position)
    play(state, "pass")
    assert legal(state) & {"first-aid", "contraband", "bomb", "board"} == {
        "first-aid",
        "contraband",
    }


def test_only_first_aid_and_contraband_are_used_after_a_draw():
    position = {"items": {0: ["first-aid", "contraband", "bomb"]}, "helicopter": "red"}
    state = fight("knife", "knife", ["gallery", "helipad"], wounded=[0], **position)
    assert legal(state) & {"first-aid", "contraband", "bomb", "board"} == {
        "first-aid",
        "contraband",
    }


def test_a_shared_room_has_no_action():
    assert "search" not in legal(meeting("neutral", "neutral", ["armory", "storeroom-roof"]))


@pytest.mark.parametrize(("better", "worse"), BEATS)
def test_the_better_weapon_wins_and_the_same_draws(better, worse):
    assert result(fight(better, worse)) == "win"
    assert result(fight(worse, better)) == "loss"
    assert result(fight(better, better)) == "draw"


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize("card", ["neutral", "friendly"])
def test_an_attack_beats_neutral_and_friendly(weapon, card):
    assert result(fight(weapon, card)) == "win"
    assert result(fight(card, weapon)) == "loss"


@pytest.mark.parametrize(
    ("other", "plays", "expected"),
    [
        ("knuckles", ["hidden-weapon"], "draw"),
        ("knife", ["hidden-weapon"], "win"),
        ("garrote", ["hidden-weapon"], "win"),
        ("knuckles", ["hidden-weapon", "hidden-weapon"], "win"),
    ],
)
def test_a_hidden_weapon_moves_the_result_one_step(other, plays, expected):
    state = meeting("knife", other, items={0: ["hidden-weapon"] * 2})
    assert result(pass_until(play(state, *plays), "fight-ended")) == expected
    assert len(hand(state, 0)) == 2 - len(plays)


@pytest.mark.parametrize(
    ("other", "expected"), [("knuckles", "loss"), ("knife", "draw"), ("garrote", "win")]
)
def test_hidden_weapons_cancel_one_for_one(other, expected):
    state = meeting("knife", other, items={0: ["hidden-weapon"], 1: ["hidden-weapon"]})
    assert result(play(state, "hidden-weapon", "hidden-weapon")) == expected


def test_a_neutral_player_can_win_with_two_hidden_weapons():
    state = meeting("knife", "neutral", items={1: ["hidden-weapon"] * 2})
    assert result(play(state, "hidden-weapon", "hidden-weapon")) == "loss"
    assert state.player == 1


def test_a_vest_draws_against_two_hidden_weapons():
    state = meeting("knife", "garrote", items={0: ["hidden-weapon"] * 2, 1: ["vest"]})
    assert result(play(state, "hidden-weapon", "vest", "hidden-weapon")) == "draw"


def test_a_vest_draws_even_for_the_winner():
    assert result(play(meeting("knife", "garrote", items={0: ["vest"]}), "vest")) == "draw"


def test_a_friendly_player_can_only_pass_in_a_fight():
    state = meeting("knife", "friendly", items={1: ["vest", "hidden-weapon"]})
    assert (state.player, legal(state)) == (1, {"pass"})


def test_a_player_who_passed_may_answer_a_combat_item():
    state = meeting("knife", "garrote", items={0: ["hidden-weapon"], 1: ["hidden-weapon", "key"]})
    assert state.player == 0
    play(state, "pass", "hidden-weapon", "hidden-weapon")
    assert not events(state, "fight-ended")
    assert result(play(state, "pass")) == "win"


def test_attack_cards_are_spent_whoever_wins():
    state = fight("knife", "garrote")
    assert attack_cards(state, 0) == ["garrote", "knuckles"]
    assert attack_cards(state, 1) == ["knife", "knuckles"]


def test_attack_cards_come_back_when_the_last_is_spent():
    state = fight("knife", "neutral", weapons={0: ["knife"]}, spent={0: [*WEAPONS]})
    assert attack_cards(state, 0) == ["garrote", "knife", "knife", "knuckles"]


def test_a_fight_ends_the_move():
    assert not offered(fight("knife", "knife"), "go")
    assert not offered(play(fight("knife", "neutral"), "pass", "send:ballroom"), "go")


def test_losing_costs_the_action():
    state = play(fight("neutral", "knife", items={0: ["contraband"]}), "pass", "send:ballroom")
    assert (whose_turn(state), hand(state, 0)) == (1, ["contraband"])


def test_the_winner_has_four_rewards():
    state = fight("knife", "neutral", items={1: ["key"]})
    assert legal(state) == {"wound", "steal", "interrogate", "pass"}


def test_an_empty_hand_is_not_stolen_from():
    assert "steal" not in legal(fight("knife", "neutral"))


def test_a_wound_outlasts_the_turn():
    state = play(fight("knife", "neutral"), "wound", "send:ballroom", "go:lobby", "pass")
    assert (is_wounded(state, 0), is_wounded(state, 1)) == (False, True)


def test_the_wounded_can_be_wounded():
    assert "wound" in legal(fight("knife", "neutral", wounded=[1]))


def test_a_theft_takes_a_random_item():
    state = fight("knife", "neutral", items={1: ["key", "key", "bomb"]})
    assert odds(state, "steal", "stole", "item") == pytest.approx({"key": 2 / 3, "bomb": 1 / 3})


def test_a_full_hand_discards_before_it_steals():
    state = play(fight("knife", "neutral", items={0: FULL, 1: ["vest"]}), "steal")
    assert hand(state, 1) == ["vest"]
    play(state, "discard:bomb")
    assert (hand(state, 0), hand(state, 1)) == (["goggles", "key", "vest"], [])


def test_an_interrogation_shows_one_of_three_cards_evenly():
    state = play(fight("knife", "garrote"), "interrogate")
    assert (state.player, legal(state)) == (1, {"put-up:knuckles", "put-up:knife"})
    expected = dict.fromkeys(["knife", "neutral", "blue"], 1 / 3)
    assert odds(state, "put-up:knife", "interrogated", "card") == pytest.approx(expected)


def test_the_card_put_up_is_not_spent():
    state = play(fight("knife", "neutral"), "interrogate", "put-up:knife")
    assert attack_cards(state, 1) == sorted(WEAPONS)


def test_a_loser_who_spent_the_last_card_puts_up_any():
    state = fight("knife", "garrote", spent={1: ["knife", "knuckles"]})
    assert offered(play(state, "interrogate"), "put-up") == set(WEAPONS)


def test_a_reward_is_the_action():
    state = fight("knife", "neutral", ["armory", "storeroom-roof"])
    assert whose_turn(play(state, "wound", "send:gallery")) == 1


def test_declining_the_reward_keeps_the_action_for_after_the_loser_leaves():
    state = play(fight("knife", "neutral", ["armory", "storeroom-roof"]), "pass")
    assert "search" not in legal(state)
    assert legal(play(state, "send:gallery")) == {"pass", "search"}


def test_a_kept_action_may_be_an_action_item():
    state = fight("knife", "neutral", ["gallery", "helipad"], items={0: ["bomb"]}, helicopter="red")
    assert {"bomb", "board"} <= legal(play(state, "pass", "send:gallery"))


def test_an_active_winner_who_sneaks_out_has_no_action():
    state = play(fight("knife", "neutral", ["kitchen", "gallery"]), "pass", "sneak:storeroom-roof")
    assert (room_of(state, 1), whose_turn(state)) == ("gallery", 1)


def test_a_winning_occupant_sends_the_loser_and_stays():
    state = play(fight("neutral", "knife", ["vault", "office"]), "pass")
    assert (state.player, legal(state)) == (1, {"send:kitchen", "send:ballroom"})


def test_after_a_draw_the_active_player_sneaks():
    state = sneak(fight("knife", "knife"), "ballroom")
    assert (room_of(state, 0), room_of(state, 1), whose_turn(state)) == ("ballroom", "office", 1)
    assert not events(state, "reward")
