"""Set-up, endings and payoffs of the missions with loyalties."""

import collections

import pytest

import intrigue
from tests.games.redacted.arrange import (
    USUAL_LOYALTIES,
    WEAPONS,
    arrange,
    attack_cards,
    events,
    fight,
    hand,
    legal,
    load,
    odds,
    offered,
    play,
    room_of,
    sneak,
    whose_turn,
)

COMMON = ["hidden-weapon", "vest", "first-aid", "key", "contraband", "goggles"]
CLASSIC = [*COMMON, "bomb", "code-breaker"] * 2
CLASSIC += ["red-briefcase", "blue-briefcase", "red-dossier", "blue-dossier"]
RED_WINS, BLUE_WINS = [1, -1, 1, -1], [-1, 1, -1, 1]
LOSS = -2 / 3


def deals(count=60, **options):
    return [load(**options).new_state(seed) for seed in range(count)]


def dealt(state, kind, field):
    return [event[field] for event in events(state, kind)]


def boarding(items, seat=0, helicopter="red", **position):
    rooms = [None] * seat + ["gallery"]
    state = arrange(rooms, turn=seat, items={seat: items}, helicopter=helicopter, **position)
    return list(play(state, "go:helipad", "board").returns())


def bombing(helicopter, destroyed, **position):
    position |= {"helicopter": helicopter, "destroyed": destroyed}
    return play(arrange(["helipad"], items={0: ["bomb"]}, **position), "bomb")


def arresting(victim, **position):
    loyalties = ["interpol", victim]
    loyalties += [name for name in USUAL_LOYALTIES["interpol"] if name not in loyalties]
    rooms = ["kitchen", "office", "vault"]
    state = fight("knife", "neutral", rooms, mission="interpol", loyalties=loyalties, **position)
    return play(state, "arrest")


@pytest.mark.parametrize(
    ("players", "mission"),
    [(2, "danger-zone"), (3, "pact"), (4, "classic"), (5, "interpol"), (6, "classic")],
)
def test_the_number_of_players_picks_the_mission(players, mission):
    assert load(players=players).options["mission"] == mission


@pytest.mark.parametrize(
    ("mission", "players"), [("classic", 5), ("two-man-rule", 6), ("pact", 4), ("interpol", 4)]
)
def test_a_mission_refuses_other_numbers(mission, players):
    with pytest.raises(intrigue.IntrigueError):
        load(mission=mission, players=players)


@pytest.mark.parametrize(
    ("options", "loyalties"),
    [
        ({"players": 4}, ["blue"] * 2 + ["red"] * 2),
        ({"players": 6}, ["blue"] * 3 + ["red"] * 3),
        ({"mission": "two-man-rule"}, ["blue"] * 2 + ["red"] * 2),
        ({"mission": "interpol"}, ["blue", "interpol", "red", "wanted-blue", "wanted-red"]),
        ({"mission": "pact"}, ["blue", "green", "red"]),
    ],
)
def test_each_player_is_dealt_a_loyalty_three_weapons_and_an_item(options, loyalties):
    states = deals(25, **options)
    for state in states:
        assert sorted(dealt(state, "loyalty", "loyalty")) == loyalties
        for seat in range(len(loyalties)):
            assert (attack_cards(state, seat), len(hand(state, seat))) == (sorted(WEAPONS), 1)
    assert {dealt(state, "loyalty", "loyalty")[0] for state in states} == set(loyalties)


@pytest.mark.parametrize(
    ("mission", "cards"),
    [
        ("classic", CLASSIC),
        ("interpol", CLASSIC),
        ("pact", [*CLASSIC, "green-dossier", "red-letter", "blue-letter"]),
        ("two-man-rule", [*COMMON[:4] * 2, "red-floppy", "blue-floppy"]),
    ],
)
def test_each_mission_has_its_items(mission, cards):
    state = play(arrange(mission=mission), "go:storeroom-roof")
    expected = {card: cards.count(card) / len(cards) for card in cards}
    assert odds(state, "search", "drew", "item") == pytest.approx(expected)


@pytest.mark.parametrize(("mission", "share"), [("classic", 2 / 6), ("pact", 2 / 9)])
def test_briefcases_are_filled_from_the_vital_items_and_two_common_ones(mission, share):
    found = collections.Counter(
        item for state in deals(300, mission=mission) for item in dealt(state, "filled", "item")
    )
    assert found.total() == 600
    assert not {"code-breaker", "red-briefcase", "blue-briefcase"} & set(found)
    assert sum(found[item] for item in COMMON) / 600 == pytest.approx(share, abs=0.06)
    assert found["bomb"] / 600 == pytest.approx(share, abs=0.06)


@pytest.mark.parametrize(
    ("items", "content", "returns"),
    [
        (["blue-dossier"], "bomb", RED_WINS),
        (["red-dossier", "blue-dossier"], "bomb", RED_WINS),
        (["red-briefcase"], "blue-dossier", RED_WINS),
        (["blue-briefcase"], "blue-dossier", BLUE_WINS),
        (["red-briefcase"], "red-dossier", BLUE_WINS),
        (["red-dossier"], "bomb", BLUE_WINS),
        ([], "bomb", BLUE_WINS),
    ],
)
def test_boarding_wins_with_the_other_nations_dossier_only(items, content, returns):
    assert boarding(items, briefcases={"red": content}) == returns


def test_a_team_of_three_wins_together():
    assert boarding(["red-dossier"], 1, "blue", players=6) == [-1, 1] * 3


@pytest.mark.parametrize(("nation", "returns"), [("red", BLUE_WINS), ("blue", RED_WINS)])
def test_a_nation_loses_with_its_second_helicopter(nation, returns):
    assert list(bombing(nation, [nation]).returns()) == returns


def test_one_helicopter_of_each_of_two_nations_ends_nothing():
    assert not bombing("red", ["blue"]).is_over
    assert not bombing("red", ["blue"], mission="pact").is_over


@pytest.mark.parametrize(
    ("mission", "payoff"),
    [("classic", 0), ("two-man-rule", 0), ("interpol", 0), ("pact", 0), ("danger-zone", -1)],
)
def test_the_game_is_cut_off_after_max_rounds(mission, payoff):
    state = arrange(mission=mission, max_rounds=1)
    players = state.game.num_players
    for room in ["kitchen", "vault", "tunnel", "telex", "armory"][:players]:
        play(state, f"go:{room}", "pass")
    assert state.truncated
    assert list(state.returns()) == [payoff] * players


@pytest.mark.parametrize(("colour", "returns"), [("red", RED_WINS), ("blue", BLUE_WINS)])
@pytest.mark.parametrize("helper", [["security"], [None, "security"]])
def test_a_floppy_wins_for_its_colour_whoever_uses_it_or_helps(colour, returns, helper):
    state = arrange(["computer", *helper], mission="two-man-rule", items={0: [f"{colour}-floppy"]})
    assert list(play(state, f"upload:{colour}").returns()) == returns


@pytest.mark.parametrize(
    ("rooms", "knocked_out"),
    [(["computer", "xray"], []), (["cellar", "security"], []), (["computer", "security"], [1])],
)
def test_a_floppy_needs_the_computer_and_someone_in_the_security_room(rooms, knocked_out):
    items = {0: ["red-floppy"]}
    state = arrange(rooms, mission="two-man-rule", items=items, knocked_out=knocked_out)
    assert not offered(state, "upload")


@pytest.mark.parametrize(
    ("room", "actions"),
    [
        ("armory", {"arm"}),
        ("storeroom-roof", {"search"}),
        ("ballroom", {"ball"}),
        ("radio", set()),
        ("lockdown", set()),
        ("breaker", set()),
    ],
)
def test_only_some_rooms_work_in_the_two_man_rule(room, actions):
    assert legal(play(arrange(mission="two-man-rule"), f"go:{room}")) == {"pass", *actions}


def test_only_the_xray_watches_in_the_two_man_rule():
    rooms = ["lobby", "computer", "security", "xray"]
    state = arrange(rooms, mission="two-man-rule", items={0: ["key"]})
    play(state, "go-past-xray:computer", "show:neutral", "show:neutral", "pass")
    play(state, "go:cellar", "pass")
    assert events(state, "scanned", 3)[0]["first"] == "key"
    assert "own" not in events(state, "met", 2)[0]
    assert not events(state, "hacked")


def test_only_interpol_arrests():
    assert "arrest" in legal(fight("knife", "neutral", mission="interpol"))
    assert "arrest" not in legal(fight("neutral", "knife", mission="interpol"))


def test_a_wanted_spy_leaves_the_game_and_discards_their_items():
    state = arresting("wanted-red", items={0: ["vest"], 1: ["key", "contraband"]})
    assert (room_of(state, 1), hand(state, 1), hand(state, 0)) == (None, [], ["vest"])
    assert sorted(dealt(state, "discarded", "item")) == ["contraband", "key"]


def test_a_true_arrest_gives_another_whole_turn_and_the_spy_is_skipped():
    state = arresting("wanted-red")
    assert "office" not in offered(state, "go")
    assert whose_turn(play(state, "go:kitchen", "pass")) == 2


def test_a_false_arrest_costs_interpol_all_its_items():
    state = arresting("red", items={0: ["vest", "contraband"], 1: ["key"]})
    assert (hand(state, 0), hand(state, 1)) == ([], ["key"])
    assert whose_turn(play(state, "send:ballroom")) == 1


def test_an_arrest_in_anothers_turn_gives_no_extra_turn():
    loyalties = ["wanted-red", "red", "blue", "interpol", "wanted-blue"]
    state = arrange(["kitchen", "vault", None, "office"], mission="interpol", loyalties=loyalties)
    play(state, "go:office", "show:neutral", "show:knife", "arrest")
    assert (room_of(state, 0), whose_turn(state)) == (None, 1)


def test_interpol_wins_alone_on_the_second_true_arrest():
    state = play(arresting("wanted-red"), "go:vault", "show:garrote", "show:neutral", "arrest")
    assert list(state.returns()) == pytest.approx([1, LOSS, LOSS, LOSS, LOSS])


def test_an_arrested_spy_wins_with_their_team():
    rooms = ["kitchen", "office", "vault", "helipad"]
    position = {"items": {3: ["blue-dossier"]}, "helicopter": "red", "mission": "interpol"}
    state = play(fight("knife", "neutral", rooms, **position), "arrest", "go:lobby", "pass")
    play(state, "go:cellar", "pass", "board")
    assert list(state.returns()) == pytest.approx([LOSS, 1, LOSS, 1, LOSS])


def test_interpol_loses_when_a_spy_boards_empty_handed():
    assert boarding([], 1, mission="interpol") == pytest.approx([LOSS, LOSS, 1, LOSS, 1])


def test_interpol_may_bomb_and_still_loses():
    returns = bombing("red", ["red"], mission="interpol").returns()
    assert list(returns) == pytest.approx([LOSS, LOSS, 1, LOSS, 1])


@pytest.mark.parametrize("helicopter", ["red", "blue"])
def test_interpol_calls_helicopters_but_boards_none(helicopter):
    assert offered(play(arrange(mission="interpol"), "go:radio"), "call") == {"red", "blue"}
    state = arrange(mission="interpol", helicopter=helicopter, items={0: ["red-dossier"]})
    assert "board" not in legal(play(state, "go:helipad"))


def test_an_arrest_is_offered_after_a_knock_out():
    loyalties = ["wanted-red", "red", "interpol", "blue", "wanted-blue"]
    rooms = ["kitchen", "office", "ballroom"]
    state = fight("knife", "knife", rooms, mission="interpol", loyalties=loyalties)
    play(sneak(state, "ballroom"), "knock-out", "arrest")
    assert (room_of(state, 0), whose_turn(state)) == (None, 1)


def test_an_arrest_is_no_reward_for_goggles():
    state = arrange(["kitchen", "office"], mission="interpol", dark=True, items={0: ["goggles"]})
    assert legal(play(state, "go:office", "goggles")) == {"wound", "interrogate"}


def test_any_letter_may_be_set_aside_and_the_other_two_nations_are_allies():
    loners = set()
    for state in deals(20, mission="pact"):
        loner = dealt(state, "set-aside", "item")[0].removesuffix("-letter")
        seat, sides = dealt(state, "loyalty", "loyalty").index(loner), list(state.sides())
        assert (sides.count(sides[seat]), len(set(sides))) == (1, 2)
        loners.add(loner)
    assert loners == {"red", "blue", "green"}


@pytest.mark.parametrize(
    ("nation", "destroyed", "returns"),
    [
        ("red", ["red"], [-1, -1, 1]),
        ("blue", ["blue"], [-1, -1, 1]),
        ("green", ["green"], [1, 1, -1]),
        ("green", ["red", "blue"], [-1, -1, 1]),
        ("red", ["green", "blue"], [-1, -1, 1]),
    ],
)
def test_bombs_end_the_pact(nation, destroyed, returns):
    assert list(bombing(nation, destroyed, mission="pact").returns()) == returns


@pytest.mark.parametrize(
    ("seat", "dossiers", "returns"),
    [
        (0, ["green"], [1, 1, -1]),
        (0, ["blue"], [-1, -1, 1]),
        (0, ["red"], [-1, -1, 1]),
        (0, ["blue", "green"], [1, 1, -1]),
        (2, ["red"], [-1, -1, 1]),
        (2, ["blue"], [-1, -1, 1]),
        (2, ["green"], [1, 1, -1]),
        (2, [], [1, 1, -1]),
    ],
)
def test_boarding_in_the_pact_needs_a_dossier_of_the_other_side(seat, dossiers, returns):
    items = [f"{nation}-dossier" for nation in dossiers]
    assert boarding(items, seat, USUAL_LOYALTIES["pact"][seat], mission="pact") == returns


def test_an_allys_helicopter_is_not_boarded():
    assert "board" not in legal(play(arrange(mission="pact", helicopter="blue"), "go:helipad"))
