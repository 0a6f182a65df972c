"""Each secret reaches the seats that the rules name, and no channel gives it to any other."""

import pytest

from tests.games.redacted.arrange import (
    WEAPONS,
    arrange,
    events,
    fight,
    hand,
    impression,
    load,
    meeting,
    outcome,
    play,
    seen,
    told_apart,
)

WATCHED = ["kitchen", "office", "security", "xray"]
EVERYONE = {0, 1, 2, 3}


def assert_learned_by(seats, one, other):
    assert told_apart(one, other) == seats
    for channel in ["observation", "key", "events", "text"]:
        assert told_apart(one, other, channel) == seats, channel


def assert_learned_by_chooser(seat, one, other):
    assert told_apart(one, other) == told_apart(one, other, "key") == {seat}


def interrogation(rooms=WATCHED, **position):
    return play(fight("knife", "neutral", rooms, **position), "interrogate")


@pytest.mark.parametrize(
    "fact",
    [
        {"rooms": ["kitchen", "vault"]},
        {"wounded": [1]},
        {"knocked_out": [1]},
        {"dark": True},
        {"helicopter": "red"},
        {"destroyed": ["blue"]},
        {"items": {1: ["key"]}},
        {"weapons": {1: ["knife", *WEAPONS]}},
        {"spent": {1: ["knife"]}},
        {"discards": ["key"]},
    ],
    ids=lambda fact: next(iter(fact)),
)
def test_everyone_sees_the_board(fact):
    usual = {"rooms": ["kitchen", "office"]}
    for channel in ["observation", "text"]:
        assert told_apart(arrange(**usual), arrange(**usual | fact), channel) == EVERYONE


@pytest.mark.parametrize(
    "fact",
    [
        {"guards": ["radio"]},
        {"drawn_alarms": ["jammer"]},
        {"scores": (0, 1)},
        {"vip": "vault"},
        {"jammer_off": True},
        {"objective": ("radio", "floppy")},
    ],
    ids=lambda fact: next(iter(fact)),
)
def test_both_rivals_see_the_danger_zone(fact):
    one, other = arrange(mission="danger-zone"), arrange(mission="danger-zone", **fact)
    for channel in ["observation", "text"]:
        assert told_apart(one, other, channel) == {0, 1}


def test_everyone_sees_the_lockdown():
    states = [play(arrange(), "go:lockdown", f"shut:{floor}") for floor in ["roof", "basement"]]
    assert_learned_by(EVERYONE, *states)


def test_everyone_hears_a_statement():
    states = [play(arrange(talk=True), f"say-team:+1-{team}") for team in ["red", "blue"]]
    assert_learned_by(EVERYONE, *states)


def test_nobody_is_told_whether_a_statement_is_true():
    states = [arrange(talk=True, items={1: [item]}) for item in ["bomb", "key"]]
    assert told_apart(*[play(state, "say-bomb:+1") for state in states]) == {1}
    assert all("true" not in events(states[0], "said-bomb", seat)[0] for seat in EVERYONE)


def test_everyone_sees_a_discard():
    states = [arrange(items={0: ["key", "vest", "bomb"]}, deck=["goggles"]) for _ in range(2)]
    for state, item in zip(states, ["key", "vest"], strict=True):
        play(state, "go:storeroom-roof", "search", f"discard:{item}")
    assert_learned_by(EVERYONE, *states)


def test_everyone_sees_a_fight_and_its_result():
    assert_learned_by(EVERYONE, meeting("neutral", "neutral"), meeting("knife", "neutral"))
    assert_learned_by(EVERYONE, fight("knife", "garrote"), fight("knife", "knuckles"))


def test_everyone_sees_the_reward_chosen():
    states = [play(fight("knife", "neutral"), reward) for reward in ["wound", "pass"]]
    assert_learned_by(EVERYONE, *states)


def test_everyone_sees_that_an_item_changed_hands():
    states = [meeting("friendly", "neutral", items={0: ["key"]}) for _ in range(2)]
    assert_learned_by(EVERYONE, play(states[0], "give:key"), play(states[1], "pass"))


def test_everyone_sees_that_a_hack_happened():
    state = play(arrange(["kitchen", "computer"]), "go:radio", "call:red")
    assert all(events(state, "hacked", seat)[0]["target"] == 0 for seat in EVERYONE)


def test_everyone_sees_which_briefcase_was_opened_and_whether_it_was_filled():
    def opened(colour, then):
        items = {0: ["code-breaker", "red-briefcase", "blue-briefcase"]}
        state = arrange(items=items, briefcases={"red": "bomb", "blue": "bomb"})
        return play(state, f"open:{colour}", then)

    assert_learned_by(EVERYONE, opened("red", "pass"), opened("blue", "pass"))
    assert_learned_by(EVERYONE, opened("red", "pass"), opened("red", "pack:bomb"))


def test_a_deal_tells_each_seat_only_its_own_loyalty_and_item():
    dealt = {}
    for seed in range(40):
        state = load().new_state(seed)
        for seat in EVERYONE:
            own = (seat, events(state, "loyalty")[seat]["loyalty"], *hand(state, seat))
            assert dealt.setdefault(own, impression(state, seat)) == impression(state, seat)
    assert len(dealt) < 100  # so many of the 160 were compared with another


def test_a_loyalty_is_its_holders_secret():
    one, other = arrange(WATCHED), arrange(WATCHED, loyalties=["blue", "red", "red", "blue"])
    assert told_apart(one, other) == told_apart(one, other, "observation") == {0, 1}


def test_a_drawn_item_is_its_holders_secret():
    state = play(arrange(WATCHED), "go:storeroom-roof")
    assert_learned_by({0}, *[outcome(state, "search", item=item) for item in ["key", "bomb"]])


def test_the_armorys_cards_are_their_holders_secret():
    state = play(arrange(WATCHED), "go:armory")
    states = [outcome(state, "arm", first=card, second=card) for card in ["knife", "garrote"]]
    assert_learned_by({0}, *states)
    assert_learned_by({0}, play(states[0], "keep:knife"), play(states[1], "keep:garrote"))


def test_the_first_card_of_an_encounter_is_unseen_until_both_are_chosen():
    states = [play(arrange(WATCHED), "go:office", f"show:{card}") for card in ["knife", "neutral"]]
    assert_learned_by_chooser(0, *states)


@pytest.mark.parametrize("other", ["neutral", "friendly", "knife"])
def test_neutral_or_friendly_is_seen_by_the_two_and_the_security_room(other):
    items = {0: ["vest"], 1: ["key"]}
    states = [meeting(own, other, WATCHED, items=items) for own in ["neutral", "friendly"]]
    assert_learned_by({0, 1, 2}, *states)
    for _ in range(2):
        assert told_apart(*[play(state, "pass") for state in states]) == {0, 1, 2}


def test_the_occupants_neutral_or_friendly_is_as_secret():
    items = {0: ["vest"], 1: ["key"]}
    states = [meeting("neutral", card, WATCHED, items=items) for card in ["neutral", "friendly"]]
    assert_learned_by({0, 1, 2}, *states)
    assert told_apart(*[play(state, "pass", "pass") for state in states]) == {0, 1, 2}


def test_a_gift_is_seen_by_the_two_and_the_security_room():
    states = [meeting("friendly", "neutral", WATCHED, items={0: ["key", "bomb"]}) for _ in range(2)]
    assert_learned_by({0, 1, 2}, play(states[0], "give:key"), play(states[1], "give:bomb"))


def test_crossing_gifts_are_chosen_unseen():
    def chosen(action):
        items = {0: ["key", "bomb"], 1: ["vest"]}
        return play(meeting("friendly", "friendly", WATCHED, items=items), action)

    assert_learned_by_chooser(0, chosen("give:key"), chosen("give:bomb"))
    assert_learned_by_chooser(0, chosen("give:key"), chosen("pass"))


def test_a_gift_is_unseen_until_accepted_and_for_ever_if_refused():
    items = {0: ["key", "bomb"], 1: ["vest", "vest", "goggles"]}
    states = [meeting("friendly", "neutral", WATCHED, items=items) for _ in range(2)]
    play(states[0], "give:key", "pass")
    play(states[1], "give:bomb", "pass")
    assert_learned_by_chooser(0, *states)
    assert_learned_by_chooser(0, *[play(state, "pass") for state in states])


def test_a_theft_is_seen_by_the_two_and_the_security_room():
    state = fight("knife", "neutral", WATCHED, items={1: ["key", "bomb"]})
    assert_learned_by({0, 1, 2}, *[outcome(state, "steal", item=item) for item in ["key", "bomb"]])


@pytest.mark.parametrize("card", ["neutral", "knife"])
def test_an_interrogation_is_seen_by_the_winner_and_the_security_room(card):
    states = [outcome(interrogation(), "put-up:knife", card=shown) for shown in ["blue", card]]
    assert_learned_by({0, 2}, *states)


def test_a_victim_in_the_security_room_does_not_see_the_interrogation():
    state = interrogation(["gallery", "security"])
    states = [outcome(state, "put-up:knife", card=card) for card in ["blue", "neutral"]]
    assert_learned_by({0}, *states)


def test_the_card_put_up_is_its_owners_secret_unless_it_is_the_one_seen():
    state, weapons = interrogation(), ["knife", "garrote"]
    unseen = [outcome(state, f"put-up:{weapon}", card="neutral") for weapon in weapons]
    assert_learned_by_chooser(1, *unseen)
    shown = [outcome(state, f"put-up:{weapon}", card=weapon) for weapon in weapons]
    assert told_apart(*shown) == told_apart(*shown, "events") == {0, 1, 2}


def test_an_interrogation_that_shows_nothing_gives_no_loyalty_away():
    states = [
        interrogation(loyalties=["red", a, "blue", b])
        for a, b in [("red", "blue"), ("blue", "red")]
    ]
    assert told_apart(*[outcome(s, "put-up:knife", card="neutral") for s in states]) == {1, 3}


def test_a_hack_is_seen_by_the_hacker_alone():
    state = play(arrange(["kitchen", "computer", "vault", "security"], knocked_out=[2]), "go:radio")
    states = [
        after
        for _, after in state.outcomes("call:red")
        if events(after, "hacked")[1]["card"] == "neutral"
    ]
    assert_learned_by({1}, *states)


@pytest.mark.parametrize("walk", ["go:helipad", "go-past-xray:ballroom"])
def test_the_xray_room_alone_sees_the_items_that_cross(walk):
    states = [arrange(WATCHED, items={0: ["key", "vest", item]}) for item in ["bomb", "goggles"]]
    assert told_apart(*states) == {0}
    states = [play(state, walk) for state in states]
    assert told_apart(*states) == told_apart(*states, "observation") == {0, 3}
    scan = events(states[0], "scanned", 3)[0]
    assert {scan["first"], scan["second"], scan["third"]} == {"key", "vest", "bomb"}


def test_neither_the_xray_nor_the_holder_sees_into_a_briefcase():
    items = {0: ["red-briefcase"]}
    states = [arrange(WATCHED, items=items, briefcases={"red": item}) for item in ["bomb", "key"]]
    assert told_apart(*[play(state, "go:helipad") for state in states]) == set()


def test_a_thief_does_not_see_into_a_briefcase():
    states = [
        fight("knife", "neutral", WATCHED, items={1: ["red-briefcase"]}, briefcases={"red": item})
        for item in ["bomb", "key"]
    ]
    assert told_apart(*[play(state, "steal") for state in states]) == set()


def test_whoever_opens_a_briefcase_alone_sees_the_content():
    items = {0: ["red-briefcase", "code-breaker"]}
    states = [arrange(WATCHED, items=items, briefcases={"red": item}) for item in ["bomb", "key"]]
    assert_learned_by({0}, *[play(state, "open:red") for state in states])
    assert_learned_by({0}, play(states[0], "pack:bomb"), play(states[1], "pack:key"))


def test_whoever_filled_a_briefcase_is_not_told_what_the_next_opener_leaves_in_it():
    def repacked(item):
        items = {0: ["red-briefcase", "code-breaker"], 1: ["code-breaker", "key"]}
        state = arrange(["kitchen", "office"], items=items, briefcases={"red": "bomb"})
        play(state, "open:red", "pack:bomb", "go:office", "show:friendly", "show:neutral")
        play(state, "give:red-briefcase", "pass", "go:vault", "pass")
        return play(state, "open:red", f"pack:{item}")

    assert_learned_by({1}, repacked("bomb"), repacked("key"))


def test_holding_no_goggles_looks_like_not_using_them():
    states = [arrange(WATCHED, dark=True, items={1: [item]}) for item in ["goggles", "key"]]
    assert told_apart(*[play(state, "go:office") for state in states]) == {1}
    assert told_apart(*[play(state, "pass") for state in states]) == {1}


def test_holding_no_combat_item_looks_like_not_using_one():
    states = [meeting("knife", "neutral", WATCHED, items={1: [item]}) for item in ["vest", "key"]]
    assert told_apart(*states) == {1}
    assert told_apart(*[play(state, "pass") for state in states]) == {1}


def arrest(*loyalties):
    loyalties = ["interpol", *loyalties]
    return play(
        fight("knife", "neutral", WATCHED, mission="interpol", loyalties=loyalties), "arrest"
    )


@pytest.mark.parametrize("kind", ["wanted-{}", "{}"])
def test_an_arrest_shows_the_nation_to_interpol_and_the_security_room_only(kind):
    others = ["red", "blue"] if kind != "{}" else ["wanted-red", "wanted-blue"]
    one = arrest(kind.format("red"), *others, kind.format("blue"))
    other = arrest(kind.format("blue"), *others, kind.format("red"))
    assert told_apart(one, other) == told_apart(one, other, "observation") == {0, 1, 2, 4}
    assert ["loyalty" in events(one, "arrested", seat)[0] for seat in (0, 2, 3, 4)] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("victim", "last"), [("wanted-red", "red"), ("red", "wanted-red")])
def test_an_arrest_shows_everyone_interpol_and_whether_the_victim_is_wanted(victim, last):
    state = arrest(victim, "wanted-blue", "blue", last)
    assert events(state, "arrested", 3)[0]["wanted"] == (victim == "wanted-red")
    suspects = seen(state, 3)["suspects"]  # seat 0 is two after seat 3, and seat 1 three
    assert suspects[2].tolist() == [0, 0, 1, 0]
    assert suspects[3][3] == (victim == "wanted-red")


def test_interpol_is_unknown_until_it_arrests():
    orders = [["interpol", "red", "blue", "wanted-red", "wanted-blue"]]
    orders += [["wanted-blue", "red", "blue", "wanted-red", "interpol"]]
    states = [fight("knife", "neutral", WATCHED, mission="interpol", loyalties=o) for o in orders]
    assert told_apart(*states) == {0, 4}


def test_a_guards_weapon_is_seen_by_the_fighter_alone():
    state = play(
        arrange(["kitchen", "security"], mission="danger-zone", guards=["office"]), "go:office"
    )
    states = [outcome(state, "show:neutral", other=card) for card in ["knife", "garrote"]]
    assert_learned_by({0}, *states)


def test_an_objective_is_seen_by_whoever_looks():
    states = [
        play(arrange(mission="danger-zone", objective=("office", item)), "go:office")
        for item in ["floppy", "dossier"]
    ]
    assert told_apart(*states) == set()
    assert_learned_by({0}, *[play(state, "look") for state in states])
    taken = [outcome(state, "take", kind="alarm", room="jammer", noise=0) for state in states]
    assert_learned_by({0}, *taken)


def test_nobody_sees_the_letter_set_aside():
    states = [arrange(WATCHED[:3], mission="pact", loner=loner) for loner in ["red", "green"]]
    assert told_apart(*states) == set()


def test_nobody_sees_the_deck():
    states = [arrange(WATCHED, deck=[item, "vest"]) for item in ["key", "bomb"]]
    assert told_apart(*states) == set()


def test_boarding_shows_the_hand_and_opens_its_briefcases():
    position = {"items": {0: ["red-briefcase"]}, "briefcases": {"red": "bomb", "blue": "key"}}
    state = play(arrange(["helipad"], helicopter="red", **position), "board")
    assert events(state, "boarded", 1)[0]["first"] == "red-briefcase"
    assert [event["item"] for event in events(state, "unpacked", 1)] == ["bomb"]


def test_the_loner_is_shown_when_the_pact_is_won():
    state = play(arrange(mission="pact", helicopter="red"), "go:helipad", "board")
    assert [events(state, "pact", seat)[0]["loner"] for seat in range(3)] == ["green"] * 3


def test_without_recall_the_latest_events_keep_their_secrets():
    state = interrogation(recall=False)
    states = [outcome(state, "put-up:knife", card=card) for card in ["blue", "neutral"]]
    assert_learned_by({0, 2}, *states)
