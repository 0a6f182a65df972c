"""Attacks in Illuminati, with each sum worked out from the rules and not from the code."""

import pytest

from tests.games.illuminati.arrange import (
    act,
    arrange,
    commit,
    destroyed,
    end_turn,
    events,
    finish_attack,
    group,
    group_cards,
    illuminati,
    legal,
    pass_to,
    phase,
    placed,
    play,
    player,
    plot,
    plots,
    roll_dice,
    structure,
    totals,
    traits,
)

CARDS = [
    # Seat 0: Boss > Raider, and three that stand apart.
    group("Boss", 3, 1, alignments="weird violent", arrows=2),
    group("Raider", 7, alignments="weird violent fanatic"),
    group("Friend", 5, 2, alignments="violent"),
    group("Zealot", 6, 1, alignments="fanatic"),
    group("Idler", 4, alignments="criminal"),
    # Seat 1: Lord > Mark > Child > Grandchild, and two that stand apart.
    group("Lord", 3, 1, 1, alignments="weird peaceful", arrows=2),
    group("Mark", 4, 1, 6, alignments="weird peaceful fanatic", copies=4),
    group("Child", 2, 1, 3, alignments="criminal"),
    group("Grandchild", 5, 3, 2, alignments="liberal"),
    group("Cousin", 6, 2, alignments="peaceful"),
    group("Believer", 7, 1, alignments="fanatic"),
    # Seat 2.
    group("Alike", 5, 1, alignments="weird"),
    group("Unlike", 6, 2, alignments="violent"),
    group("Fanatic", 7, 3, alignments="fanatic"),
    group("Famous", 1, 4, alignments="weird"),
    plot("Push", "boost amount=10", copies=4),
    plot("Hush", "privilege"),
    plot("Veto", "cancel", copies=3),
    plot("Again", "reroll"),
    plot("Tilt", "nudge"),
    plot("Convert", "align alignment=peaceful"),
    plot("Grow", "raise-power amount=3"),
]
STRUCTURES = [
    {"Boss": "illuminati", "Raider": "Boss"}
    | dict.fromkeys(["Friend", "Zealot", "Idler"], "illuminati"),
    {"Lord": "illuminati", "Mark": "Lord", "Child": "Mark", "Grandchild": "Child"}
    | dict.fromkeys(["Cousin", "Believer"], "illuminati"),
    dict.fromkeys(["Alike", "Unlike", "Fanatic", "Famous"], "illuminati"),
]
# Raider against Mark: they share weird; violent opposes peaceful, and fanatic fanatic.
OPENING = {"control": (7 + 4, 6 + 5), "destroy": (7 + 4 + 4, 4 + 5)}


def table(hands=(), **keys):
    hands = dict(hands)
    players = [player(structure=s, hand=hands.get(seat, [])) for seat, s in enumerate(STRUCTURES)]
    return arrange(CARDS, *players, **keys)


def attack(aim, hands=(), **keys):
    state = table(hands, **keys)
    act(state, aim, "Raider", "Mark")
    return state


def helpers(state, seat, verb):
    """{card: what it adds} for all that a seat can commit to one side."""
    pass_to(state, seat)
    added = {}
    for card in legal(state, verb) if verb in legal(state) else ():
        after = state.clone()
        commit(after, seat, verb, card)
        side = verb == "defend"
        assert totals(after)[not side] == totals(state)[not side]
        added[card] = totals(after)[side] - totals(state)[side]
    return added


def duel(attacker, target, *cards, hands=((), ()), **keys):
    """Two players, with a group each: `A` and `T`."""
    players = [
        player(structure={n: "illuminati"}, hand=list(h)) for n, h in zip("AT", hands, strict=True)
    ]
    return arrange([group("A", **attacker), group("T", **target), *cards], *players, **keys)


def strike(effect, *cards, hands=((), ()), kind="place", defender="Plain", **keys):
    """Seat 0 has played a plot against Town: power 3, one group from its Illuminati."""
    town = group("Town", 3, 2, 9, type=kind, attributes="secret", copies=2)
    cards = [
        town,
        group("Mayor", 5, 5),
        group("Suburb"),
        group("A", 5, 5),
        plot("Blow", effect),
        *cards,
    ]
    structure = {"Mayor": "illuminati", "Town": "Mayor", "Suburb": "Town"}
    state = arrange(
        cards,
        player(structure={"A": "illuminati"}, hand=["Blow", *hands[0]]),
        player(defender, structure=structure, hand=list(hands[1])),
        **keys,
    )
    play(state, "Blow", "Town")
    return state


@pytest.mark.parametrize("aim", OPENING)
def test_the_opening_sums(aim):
    assert totals(attack(aim)) == OPENING[aim]


def test_printed_modifiers_take_four_for_each_unhelpful_alignment():
    options = {"printed_modifiers": True}
    assert totals(attack("control", options=options))[0] == 7 + 4 - 4 - 4
    assert totals(attack("destroy", options=options))[0] == 7 + 4 + 4 - 4


@pytest.mark.parametrize(
    ("target", "control", "destroy"),
    [("Lord", 1 + 10, 3 + 10), ("Child", 3, 2), ("Grandchild", 2, 5)],
)
def test_nearness_to_the_illuminati_gives_ten_five_or_nothing(target, control, destroy):
    for aim, defence in [("control", control), ("destroy", destroy)]:
        state = table()
        act(state, aim, "Idler", target)
        assert totals(state)[1] == defence


@pytest.mark.parametrize(("aim", "boss"), [("control", 3 + 4 + 4), ("destroy", 3)])
def test_the_attackers_help(aim, boss):
    # Two fanatics are not alike, so Zealot has only its global power. Idler has none.
    expected = {"illuminati": 8, "Boss": boss, "Friend": 5, "Zealot": 1}
    assert helpers(attack(aim), 0, "aid") == expected


def test_only_illuminati_master_and_direct_puppets_defend_against_control():
    expected = {"illuminati": 8, "Lord": 3 + 4 + 4, "Child": 2}
    assert helpers(attack("control"), 1, "defend") == expected


def test_the_whole_structure_defends_against_destruction():
    expected = {"illuminati": 8, "Lord": 3, "Mark": 2 * 4, "Child": 2}
    expected |= {"Grandchild": 3, "Cousin": 6, "Believer": 1}
    assert helpers(attack("destroy"), 1, "defend") == expected


@pytest.mark.parametrize(
    ("aim", "verb", "alike", "unlike", "fanatic"),
    [
        ("control", "aid", 5, 2, 3),
        ("destroy", "aid", 1, 6, 7),
        ("control", "defend", 5, 2, 3),
        ("destroy", "defend", 5, 2, 3),
    ],
)
def test_interference(aim, verb, alike, unlike, fanatic):
    # Famous may share an alignment, but its global power is the larger sum.
    expected = {"illuminati": 8, "Alike": alike, "Unlike": unlike, "Fanatic": fanatic, "Famous": 4}
    assert helpers(attack(aim), 2, verb) == expected


def test_an_illuminati_that_is_the_master_defends_once():
    state = table()
    act(state, "control", "Raider", "Lord")
    assert helpers(state, 1, "defend") == {"illuminati": 8, "Mark": 4}


def test_only_global_power_helps_an_attacking_illuminati():
    state = table()
    act(state, "destroy", "illuminati", "Mark")
    assert totals(state) == (8, 4 + 5)
    assert helpers(state, 0, "aid") == {"Boss": 1, "Friend": 2, "Zealot": 1}


@pytest.mark.parametrize("aim", OPENING)
def test_each_side_has_one_secret_agent_and_the_others_none(aim):
    state = attack(aim, {0: ["Mark", "Mark"], 1: ["Mark"]})
    commit(state, 0, "agent")
    assert "agent" not in legal(state)
    commit(state, 1, "agent")
    assert totals(state) == (OPENING[aim][0] + 10, OPENING[aim][1] + 6)
    assert (group_cards(state, 0), group_cards(state, 1)) == (["Mark"], [])
    state = attack(aim, {2: ["Mark"]})
    pass_to(state, 2)
    assert "agent" not in legal(state)


def test_commitments_go_round_until_all_have_passed_since_the_last():
    state, asked = attack("control"), []
    commit(state, 2, "aid", "Alike")
    while phase(state) == "commit":
        asked.append(state.player)
        state.apply("pass")
    assert asked == [2, 0, 1]


def test_the_defender_is_asked_before_the_seats_between():
    state = table()
    act(state, "control", "Raider", "Alike", "pass")
    assert state.player == 2


def test_privilege_shuts_out_third_players_and_only_on_declaring():
    state, asked = attack("destroy", {0: ["Hush"]}), set()
    late = state.clone()
    commit(late, 1, "defend", "Child")
    pass_to(late, 0)
    assert "privilege" not in legal(late)
    commit(state, 0, "privilege", "Hush")
    while phase(state) == "commit":
        asked.add(state.player)
        state.apply("pass")
    assert asked == {0, 1}


def test_no_player_uses_two_copies_of_a_plot_in_anyones_turn():
    state = attack("control", {0: ["Push"], 1: ["Push", "Push"]})
    commit(state, 0, "aid", "Push")
    commit(state, 1, "defend", "Push")
    assert totals(state) == (11 + 10, 11 + 10)
    assert "Push" not in helpers(state, 1, "defend")


def test_a_cancel_undoes_the_plot_just_played_and_cannot_be_cancelled():
    state = attack("control", {0: ["Push", "Veto"], 1: ["Veto"], 2: ["Veto"]})
    act(state, "aid", "Push", "play", "Veto")
    assert (totals(state), plots(state, 0), state.player) == ((11, 11), ["Veto"], 0)
    assert "play" not in legal(state)


@pytest.mark.parametrize(("roll", "succeeds"), [(6, True), (7, False)])
def test_the_roll_may_equal_attack_less_defence(roll, succeeds):
    state = attack("destroy")  # 15 - 9
    finish_attack(state, roll)
    assert destroyed(state, 0) == ["Mark"] * succeeds


@pytest.mark.parametrize(("power", "rolls"), [(11, 0), (12, 1)])
def test_below_two_there_is_no_roll(power, rolls):
    state = duel({"power": power}, {})
    act(state, "control", "A", "T")
    finish_attack(state, 2)
    assert (len(events(state, "rolled")), len(events(state, "captured"))) == (rolls, rolls)
    assert placed(state, "A").tokens == 0


@pytest.mark.parametrize(
    ("printed", "roll", "succeeds"), [(False, 12, True), (True, 10, True), (True, 11, False)]
)
def test_eleven_and_twelve_fail_only_with_printed_modifiers(printed, roll, succeeds):
    state = duel({"power": 30}, {}, options={"printed_modifiers": printed})
    act(state, "control", "A", "T")
    finish_attack(state, roll)
    assert bool(events(state, "captured")) == succeeds


def test_a_changed_roll_decides():
    state = attack("destroy", {2: ["Tilt"]})
    roll_dice(state, 8)
    commit(state, 2, "aid", "Tilt")
    finish_attack(state)
    assert destroyed(state, 0) == ["Mark"]


def test_a_capture_takes_the_branch_without_its_tokens():
    state = attack("control")
    commit(state, 0, "aid", "illuminati")
    finish_attack(state, 8)
    branch = {"Mark": "Raider", "Child": "Mark", "Grandchild": "Child"}
    assert structure(state, 0) == STRUCTURES[0] | branch
    assert [placed(state, name).tokens for name in branch] == [0, 0, 0]
    assert (placed(state, "Raider").free_arrows, placed(state, "Lord").free_arrows) == (0, 2)


def test_all_puppets_of_a_destroyed_group_go_back_and_lose_what_plots_gave():
    state = table({0: ["Grow", "Convert"]})
    play(state, "Grow", "Grandchild")
    play(state, "Convert", "Grandchild")
    act(state, "destroy", "Raider", "Mark")
    finish_attack(state, 2)
    assert sorted(group_cards(state, 1)) == ["Child", "Grandchild"]
    end_turn(state)
    while phase(state) != "attach":
        state.apply("pass")
    act(state, "attach", "Grandchild", "Lord")
    assert placed(state, "Grandchild").power == 5
    assert "peaceful" not in traits(state, "Grandchild")


def test_an_alignment_from_a_plot_replaces_its_opposite_in_the_sums():
    state = table({0: ["Convert"]})
    play(state, "Convert", "Raider")
    act(state, "control", "Raider", "Mark")
    assert totals(state)[0] == 7 + 4 + 4
    assert helpers(state, 0, "aid") == {"illuminati": 8, "Boss": 3 + 4, "Friend": 2, "Zealot": 1}


def test_only_an_attack_to_control_needs_a_free_arrow():
    state = duel({"arrows": 0}, {})
    assert legal(state, "control") == {"illuminati"}
    assert legal(state, "destroy") == {"illuminati", "A"}


@pytest.mark.parametrize(("attributes", "attackers"), [("", set()), ("secret", {"A"})])
def test_a_secret_group_is_attacked_by_secret_groups_and_the_illuminati(attributes, attackers):
    state = duel({"attributes": attributes, "global_power": 2}, {"attributes": "secret"})
    assert legal(state, "control") == legal(state, "destroy") == {"illuminati", *attackers}
    act(state, "control", "illuminati", "T")
    assert helpers(state, 0, "aid") == {"A": 2}


def test_only_groups_of_rivals_who_have_had_a_turn_are_targets():
    assert not {"control", "destroy"} & legal(table(round=1))
    assert legal(table(round=1, turn=1), "destroy", "Lord") == set(STRUCTURES[0])


@pytest.mark.parametrize(
    ("effect", "kind"), [("disaster power=20", "place"), ("assassination power=20", "personality")]
)
def test_only_plots_change_a_disaster_or_an_assassination(effect, kind):
    cards = plot("Push", "boost amount=10"), illuminati("Wary", effect="defence-bonus amount=5")
    state = strike(effect, *cards, hands=(["Blank"], ["Town", "Push"]), kind=kind, defender="Wary")
    assert totals(state) == (20, 3 + 5)
    assert (state.player, legal(state)) == (0, {"pass"})
    assert helpers(state, 1, "defend") == {"Push": 10}
    assert "agent" not in legal(state)


@pytest.mark.parametrize(
    ("roll", "left"), [(5, {"Mayor"}), (6, {"Mayor", "Town"}), (10, {"Mayor", "Town"}), (11, None)]
)
def test_a_disaster_destroys_at_its_margin_and_else_devastates(roll, left):
    state = strike("disaster power=18 margin=5")  # 18 - 8 - 5 is the margin
    finish_attack(state, roll)
    assert set(structure(state, 1)) == (left or {"Mayor", "Town", "Suburb"})
    assert group_cards(state, 1) == (["Suburb"] if left else [])


def test_a_devastated_place_keeps_its_token_and_its_arrow():
    state = strike("disaster power=30")
    finish_attack(state, 2)
    town = placed(state, "Town")
    assert (town.tokens, town.free_arrows, town.power) == (1, 1, 3)


def test_an_assassination_destroys_at_no_cost_in_tokens():
    state = strike("assassination power=10", kind="personality")
    finish_attack(state, 2)
    assert (destroyed(state, 0), placed(state, 0).tokens) == (["Town"], 1)


def test_a_disaster_waits_until_its_victim_has_had_a_turn():
    blow = plot("Blow", "disaster power=20")
    for number, playable in [(1, False), (2, True)]:
        state = duel({}, {"type": "place"}, blow, hands=(["Blow"], []), round=number)
        assert ("play" in legal(state)) == playable


def test_everyone_remembers_the_puppets_that_went_back_to_a_hand():
    state = attack("destroy")
    finish_attack(state, 2)
    for seat in (0, 2):
        assert {event["card"] for event in events(state, "returned", seat)} == {
            "Child",
            "Grandchild",
        }
        assert state.game.pieces(state.view(seat).observation)["known"].nonzero()[0].size == 2
