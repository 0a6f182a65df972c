"""The two-player mission: set-up, alarms and guards."""

import pytest

from tests.games.redacted.arrange import (
    WEAPONS,
    attack_cards,
    events,
    fight,
    guard_fight,
    hand,
    is_wounded,
    legal,
    load,
    odds,
    offered,
    play,
    sneak,
    sounding,
    whose_turn,
    zone,
)

# Room: noise, limit.
ALARMS = {
    "office": (6, 3),
    "computer": (3, 5),
    "breaker": (1, 6),
    "security": (1, 6),
    "radio": (1, 5),
    "lockdown": (2, 4),
    "helipad": (0, 4),
    "jammer": (0, 3),
}


def ending_a_turn(rooms=("kitchen", "vault"), **position):
    return play(zone(rooms, **position), "go:lobby")


def guards(state):
    return [event["room"] for event in events(state, "guard")]


def test_rivals_start_with_no_loyalty_no_item_and_random_hideouts():
    hideouts = set()
    for seed in range(12):
        state = load(mission="danger-zone").new_state(seed)
        assert (events(state, "loyalty"), hand(state, 0), hand(state, 1)) == ([], [], [])
        assert events(state, "alarm")
        hideouts.add(tuple(event["room"] for event in events(state, "hideout", 0)))
    assert hideouts == {("telex", "tunnel"), ("tunnel", "telex")}


def test_the_item_deck():
    expected = dict.fromkeys(["hidden-weapon", "vest", "first-aid", "key"], 2 / 12)
    expected |= dict.fromkeys(["contraband", "dossier", "floppy", "microfilm"], 1 / 12)
    state = play(zone(), "go:storeroom-roof")
    assert odds(state, "search", "drew", "item") == pytest.approx(expected)


def test_there_is_no_interrogation():
    assert legal(fight("knife", "neutral", mission="danger-zone")) == {"wound", "pass"}


@pytest.mark.parametrize("room", ["ballroom", "lockdown", "breaker"])
def test_some_rooms_have_no_action(room):
    assert legal(play(zone(), f"go:{room}")) == {"pass"}


def test_the_computer_does_not_hack():
    assert not events(play(zone(["kitchen", "computer"]), "go:xray", "pass"), "hacked")


def test_the_security_room_does_not_see_a_guards_weapon():
    state = guard_fight("knuckles", rooms=["kitchen", "security"])
    assert "other" not in events(state, "fought-guard", 1)[0]


def test_the_xray_works():
    state = play(zone(["gallery", "xray"], items={0: ["dossier"]}), "go:helipad")
    assert events(state, "scanned", 1)[0]["first"] == "dossier"


def test_a_turn_begins_with_an_alarm_card_not_yet_drawn():
    state = ending_a_turn(drawn_alarms=["jammer", "radio"])
    expected = dict.fromkeys(set(ALARMS) - {"jammer", "radio"}, 1 / 6)
    assert odds(state, "pass", "alarm", "room") == pytest.approx(expected)


@pytest.mark.parametrize("alarm", ["easy", "normal", "hard", "dynamic"])
@pytest.mark.parametrize("drawn", [[], ["lockdown"], ["computer"], ["breaker", "lockdown"]])
def test_a_guard_comes_to_the_newest_cards_room_when_the_noise_reaches_the_limit(alarm, drawn):
    for _, after in ending_a_turn(alarm=alarm, drawn_alarms=drawn).outcomes("pass"):
        [card] = events(after, "alarm")[-1:]
        room = card["room"]
        noise = sum(ALARMS[name][0] for name in [*drawn, room])
        limit = {"easy": 6, "normal": 5, "hard": 4, "dynamic": ALARMS[room][1]}[alarm]
        assert card["noise"] == noise
        assert guards(after) == ([room] if noise >= limit else [])


@pytest.mark.parametrize(
    ("room", "action", "cards"),
    [
        ("storeroom-roof", "search", 0),
        ("radio", "call:unmarked", 1),
        ("jammer", "jammer", 1),
        ("infirmary", "heal", 1),
        ("armory", "arm", 1),
    ],
)
def test_room_actions_but_the_storerooms_draw_an_alarm_card_after_their_effect(room, action, cards):
    start = {"infirmary": "lockdown"}.get(room, "kitchen")
    state = play(zone([start, "tunnel"], wounded=[0] * (action == "heal")), f"go:{room}")
    before = len(state.events())
    play(state, action)
    if action == "arm":
        play(state, min(legal(state)))
    kinds = [event["kind"] for event in state.events()[before:] if event["kind"] != "decided"]
    assert kinds[0] != "alarm"
    assert min(kinds[: kinds.index("turn")].count("alarm"), 1) == cards


@pytest.mark.parametrize(
    ("position", "room"),
    [
        ({"guards": ["office"]}, "radio"),
        ({"rooms": ["kitchen", "office"]}, "radio"),
        ({"rooms": ["kitchen", "office"], "guards": ["radio"]}, "jammer"),
        ({"vip": "office"}, "office"),
    ],
)
def test_a_guard_goes_back_through_the_cards_to_a_free_room(position, room):
    state = ending_a_turn(drawn_alarms=["jammer", "radio"], **position)
    assert {guards(after)[0] for after in sounding(state, "pass", "office")} == {room}


def test_further_cards_are_drawn_if_all_those_rooms_are_taken():
    outcomes = sounding(ending_a_turn(guards=["office"]), "pass", "office")
    assert {tuple(guards(after)) for after in outcomes} == {(r,) for r in ALARMS if r != "office"}


def test_all_alarm_cards_are_shuffled_after_a_guard_comes():
    state = sounding(ending_a_turn(drawn_alarms=["radio"]), "pass", "office")[0]
    play(state, "go:cellar")
    assert odds(state, "pass", "alarm", "room") == pytest.approx(dict.fromkeys(ALARMS, 1 / 8))
    assert events(sounding(state, "pass", "lockdown")[0], "alarm")[-1]["noise"] == 2


def test_a_guard_brings_one_of_four_objectives():
    outcomes = sounding(ending_a_turn(), "pass", "office")
    placed = {(e["room"], e["item"]) for after in outcomes for e in events(after, "objective")}
    assert placed == {("office", item) for item in ["floppy", "microfilm", "vip-folder", "dossier"]}
    chances = [p for p, after in ending_a_turn().outcomes("pass") if events(after, "objective")]
    assert chances == pytest.approx([1 / 8 / 4] * 4)


def test_no_second_objective_is_put_on_the_board():
    [state] = sounding(ending_a_turn(objective=("radio", "floppy")), "pass", "office")
    assert (guards(state), events(state, "objective")) == (["office"], [])


def test_both_lose_when_a_fifth_guard_is_due():
    four = ["computer", "breaker", "security", "radio"]
    [state] = sounding(ending_a_turn(guards=four, scores=(6, 0)), "pass", "office")
    assert (list(state.returns()), state.truncated) == ([-1, -1], False)
    assert not sounding(ending_a_turn(guards=four[:3]), "pass", "office")[0].is_over


def test_a_guard_bars_the_way():
    assert offered(zone(guards=["office", "lobby"]), "go") == {"office", "lobby"}


@pytest.mark.parametrize(
    ("card", "result"),
    [
        ("knuckles", "win"),
        ("knife", "draw"),
        ("garrote", "loss"),
        ("neutral", "loss"),
        ("friendly", "loss"),
    ],
)
def test_a_guard_always_attacks(card, result):
    assert events(guard_fight(card), "fight-ended")[0]["result"] == result


@pytest.mark.parametrize("left", [[], ["knife", "garrote"]])
def test_a_guard_draws_from_three_weapons_refilled_when_empty(left):
    state = play(zone(guards=["office"], guard_deck=left), "go:office")
    expected = dict.fromkeys(left or WEAPONS, 1 / len(left or WEAPONS))
    assert odds(state, "show:knuckles", "fought-guard", "other") == pytest.approx(expected)


def test_an_attack_card_is_spent_on_a_guard():
    assert attack_cards(guard_fight("knuckles"), 0) == ["garrote", "knife"]


@pytest.mark.parametrize(
    ("card", "item", "result"), [("knife", "hidden-weapon", "win"), ("neutral", "vest", "draw")]
)
def test_combat_items_work_against_a_guard(card, item, result):
    state = play(guard_fight(card, items={0: [item]}), item)
    assert events(state, "fight-ended")[0]["result"] == result


def test_a_friendly_card_allows_no_combat_item_against_a_guard():
    assert "vest" not in legal(guard_fight("friendly", items={0: ["vest"]}))


def test_beating_a_guard_removes_it_ends_the_move_and_leaves_the_action():
    state = play(
        zone(guards=["radio"], guard_deck=["knife"], rooms=["cellar", "kitchen"]), "go:radio"
    )
    assert legal(play(state, "show:knuckles")) == {"pass", "call:unmarked"}


def test_a_draw_with_a_guard_means_sneaking_unharmed():
    state = sneak(guard_fight("knife"), "ballroom")
    assert (is_wounded(state, 0), whose_turn(state)) == (False, 1)
    assert offered(play(state, "go:office"), "show")


def test_losing_to_a_guard_costs_a_random_item():
    state = guard_fight("garrote", items={0: ["key", "contraband"]})
    assert odds(state, "pass", "discarded", "item") == pytest.approx(
        {"key": 0.5, "contraband": 0.5}
    )
    play(state, "pass")
    assert (is_wounded(state, 0), legal(state)) == (False, {"sneak:ballroom"})


def test_losing_to_a_guard_with_no_item_wounds():
    assert is_wounded(guard_fight("garrote"), 0)


def test_a_guard_lets_a_sneaker_pass_but_not_stay():
    state = zone(guards=["office", "ballroom"], guard_deck=["knife"])
    sneak(play(state, "go:office", "show:knife"), "ballroom")
    assert (state.player, legal(state)) == (0, {"sneak:lobby", "sneak:jammer"})


def test_guards_ignore_the_knocked_out():
    state = play(zone(["kitchen", "office"], knocked_out=[1]), "go:jammer")
    assert {guards(after)[0] for after in sounding(state, "jammer", "office")} == {"office"}


def test_a_pawn_wakes_before_the_alarm_of_its_turn():
    state = ending_a_turn(["kitchen", "office"], knocked_out=[1], drawn_alarms=["radio"])
    assert {guards(after)[0] for after in sounding(state, "pass", "office")} == {"radio"}


def test_whoever_wakes_beside_a_guard_must_leave():
    state = zone(["office", "vault"], guards=["office"], knocked_out=[0], items={0: ["contraband"]})
    assert {name.split(":")[0] for name in legal(state)} == {"go"}
