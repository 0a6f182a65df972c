"""The two-player mission: objectives and scoring."""

import pytest

from tests.games.redacted.arrange import (
    events,
    guard_fight,
    hand,
    legal,
    odds,
    offered,
    play,
    room_of,
    seen,
    sounding,
    whose_turn,
    zone,
)

FULL = ["key", "vest", "contraband"]


def points(state):
    return [(event["actor"], event["points"]) for event in events(state, "scored")]


def test_the_winner_looks_for_free_and_takes_as_the_action():
    state = guard_fight("knuckles", objective=("office", "floppy"))
    assert legal(state) == {"pass", "look"}
    assert legal(play(state, "look")) == {"pass", "take"}
    assert (hand(play(state, "take"), 0), whose_turn(state)) == (["floppy"], 1)


def test_looking_leaves_the_rooms_action():
    state = play(zone(objective=("jammer", "floppy")), "go:jammer", "look")
    assert legal(state) == {"pass", "take", "jammer"}


def test_a_guarded_objective_is_not_seen_after_a_draw():
    assert "look" not in legal(guard_fight("knife", objective=("office", "floppy")))


def test_a_full_hand_discards_before_it_takes():
    state = play(zone(objective=("office", "floppy"), items={0: FULL}), "go:office", "look", "take")
    assert legal(state) == {"discard:key", "discard:vest"}
    assert hand(play(state, "discard:key"), 0) == ["contraband", "floppy", "vest"]


def test_the_vip_folder_puts_the_vip_in_the_ballroom_when_it_is_seen():
    state = play(zone(objective=("office", "vip-folder")), "go:office", "look")
    assert events(state, "vip", 1)[0]["room"] == "ballroom"
    assert (hand(state, 0), legal(state)) == ([], {"pass"})


def test_the_vip_is_escorted_one_room_as_the_action():
    state = play(zone(vip="ballroom"), "go:ballroom")
    assert offered(state, "escort") == {"office", "lobby", "jammer"}
    play(state, "escort:jammer")
    assert (room_of(state, 0), whose_turn(state)) == ("jammer", 1)
    assert events(state, "vip")[0]["room"] == "jammer"


def test_the_vip_goes_only_to_an_empty_room():
    state = zone(["ballroom", "lobby"], vip="ballroom", guards=["office"])
    assert offered(state, "escort") == {"jammer"}


def test_an_escort_needs_the_vip_in_the_room():
    assert not offered(zone(vip="office"), "escort")


def test_an_escort_needs_a_key_for_a_locked_door():
    state = zone(["office", "vault"], vip="office", items={0: ["key"]})
    assert "service-ground" not in offered(state, "escort")
    assert "service-ground" in offered(play(state, "key"), "escort")


def test_an_escort_is_xrayed():
    state = zone(["ballroom", "xray"], vip="ballroom", items={0: ["key"]})
    assert events(play(state, "escort:lobby"), "scanned", 1)[0]["first"] == "key"


def test_the_vip_pays_three_in_your_own_hideout_and_leaves():
    state = play(zone(["xray", "vault"], vip="xray"), "escort:telex")
    assert points(state) == [(0, 3)]
    assert not seen(state, 0)["vip"].any()
    assert points(play(zone(["breaker", "vault"], vip="breaker"), "escort:tunnel")) == []


def test_a_microfilm_pays_one_when_the_next_turn_begins_before_its_alarm():
    state = play(zone(["telex", "kitchen"], items={0: ["microfilm"]}), "develop", "go:lobby")
    assert (points(state), hand(state, 0)) == ([], [])
    before = len(state.events())
    kinds = [event["kind"] for event in play(state, "pass").events()[before:]]
    assert points(state) == [(0, 1)]
    assert kinds.index("scored") < kinds.index("alarm")


def test_a_microfilm_pays_nothing_to_a_player_thrown_out():
    state = zone(["telex", "xray"], items={0: ["microfilm"]})
    play(state, "develop", "go:telex", "show:knife", "show:neutral", "wound", "send:xray")
    assert (whose_turn(state), points(state)) == (0, [])


@pytest.mark.parametrize("room", ["tunnel", "kitchen"])
def test_microfilms_and_floppies_need_your_own_hideout(room):
    state = zone([room, "vault"], items={0: ["microfilm", "floppy"]}, jammer_off=True)
    assert not legal(state) & {"develop", "transmit"}


def test_a_floppy_needs_the_jammer_off():
    assert "transmit" not in legal(zone(["telex", "vault"], items={0: ["floppy"]}))
    assert "jammer" not in legal(play(zone(jammer_off=True), "go:jammer"))


def test_either_player_may_use_the_jammer_being_off():
    state = play(zone(["ballroom", "tunnel"], items={1: ["floppy"]}), "go:jammer", "jammer")
    assert points(play(state, "transmit")) == [(1, 1)]


def test_a_floppy_switches_the_jammer_on_again():
    state = zone(["telex", "tunnel"], items={0: ["floppy"], 1: ["floppy"]}, jammer_off=True)
    assert "transmit" not in legal(play(state, "transmit"))


@pytest.mark.parametrize(("item", "action"), [("floppy", "transmit"), ("microfilm", "develop")])
def test_used_floppies_and_microfilms_do_not_join_the_item_discards(item, action):
    state = zone(["telex", "breaker"], items={0: [item]}, jammer_off=True, deck=[])
    assert "search" not in legal(play(state, action, "go:storeroom-basement"))


def test_an_unused_floppy_joins_the_item_discards():
    state = zone(items={0: ["floppy", "key", "vest"]}, deck=[], discards=["contraband"])
    play(state, "go:storeroom-roof", "search")
    assert set(odds(state, "discard:floppy", "drew", "item")) == {"floppy", "contraband"}


def test_a_dossier_pays_two_and_leaves_with_the_helicopter():
    state = zone(["helipad", "vault"], items={0: ["dossier"]}, helicopter="unmarked", deck=[])
    assert "board" not in legal(state)
    play(state, "deliver")
    assert (points(state), hand(state, 0)) == ([(0, 2)], [])
    assert not seen(state, 0)["helicopter"].any()
    assert not seen(state, 0)["discards"].any()


def test_a_dossier_needs_a_helicopter():
    assert "deliver" not in legal(zone(["helipad", "vault"], items={0: ["dossier"]}))


@pytest.mark.parametrize(
    ("scores", "delivered", "returns"),
    [
        ((5, 6), 0, [1, -1]),
        ((6, 6), 0, [1, -1]),
        ((4, 6), 1, None),
        ((2, 3), 2, [1, -1]),
        ((2, 4), 2, [1, 1]),
        ((0, 4), 2, [-1, 1]),
    ],
)
def test_seven_points_or_the_third_dossier_end_the_game(scores, delivered, returns):
    position = {"scores": scores, "delivered": delivered, "helicopter": "unmarked"}
    state = play(zone(["helipad", "vault"], items={0: ["dossier"]}, **position), "deliver")
    assert (list(state.returns()) if state.is_over else None) == returns


def test_the_third_dossier_comes_after_the_other_objectives_and_then_their_discards():
    items = {0: ["floppy", "floppy", "microfilm"]}
    position = {"items": items, "discards": ["vip-folder", "microfilm"], "jammer_off": True}
    position |= {"objective": ("cellar", "dossier"), "guard_deck": ["knife"], "turn": 1}
    state = play(zone(["telex", "vault"], **position), "go:cellar", "look")
    [state] = sounding(state, "take", "office")
    [state] = sounding(state, "transmit", "jammer")
    [state] = sounding(play(state, "go:office", "show:knuckles", "pass", "look"), "take", "office")
    assert [event["item"] for event in events(state, "objective")] == ["dossier", "floppy"]
