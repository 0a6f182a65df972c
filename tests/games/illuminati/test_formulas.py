"""Each term of the four formulas, and the course of an attack."""

import pytest

from tests.games.illuminati import arrange as t
from tests.games.illuminati.arrange import act, arrange, commit, group, legal, player, totals

CARDS = [
    group("Boss", 5, 2, 3, 3, alignments="violent weird"),
    group("Raider", 4, 1, 2, 2, alignments="violent weird liberal", copies=2),
    group("Cousin", 3, 1, alignments="liberal"),
    group("Stranger", 6, 2),
    group("Local", 7, 0),
    group("Master", 5, 1, 3, 3, alignments="weird peaceful"),
    group("Target", 3, 1, 2, 2, alignments="weird peaceful conservative", copies=4),
    group("Puppet", 2, 0, 6, 1),
    group("Grandpuppet", 9, 1, 1, 0),
    group("Friend", 4, 1, alignments="conservative"),
    group("Bystander", 6, 2),
    group("Alike", 5, 1, alignments="peaceful"),
    group("Opposite", 6, 2, alignments="violent"),
    group("Neutral", 7, 3),
    group("Idle", 7, 0),
]
TOP = "illuminati"
OURS = {"Boss": TOP, "Raider": "Boss", "Cousin": TOP, "Stranger": TOP, "Local": TOP}
THEIRS = {"Master": TOP, "Target": "Master", "Puppet": "Target", "Grandpuppet": "Puppet"}
THEIRS |= {"Friend": TOP, "Bystander": TOP}
THIRD = dict.fromkeys(["Alike", "Opposite", "Neutral", "Idle"], TOP)


def attack(aim, attacker="Raider", target="Target", **options):
    state = arrange(
        CARDS,
        player(structure=OURS, hand=["Target", "Target"]),
        player(structure=THEIRS, hand=["Target"]),
        player(structure=THIRD),
        options=options,
    )
    act(state, aim, attacker, target)
    return state


def test_control_starts_from_power_and_shared_alignments_against_resistance():
    assert totals(attack("control")) == (4 + 4 * 1, 2 + 5)


def test_destroy_starts_from_power_and_opposite_alignments_against_power():
    assert totals(attack("destroy")) == (4 + 4 * 2, 3 + 5)


def test_printed_modifiers_take_four_for_each_alignment_that_works_against():
    assert totals(attack("control", printed_modifiers=True))[0] == 4 + 4 * 1 - 4 * 2
    assert totals(attack("destroy", printed_modifiers=True))[0] == 4 + 4 * 2 - 4 * 1


@pytest.mark.parametrize(("target", "defence"), [("Master", 3 + 10), ("Puppet", 6 + 0)])
def test_closeness_to_the_illuminati_defends(target, defence):
    assert totals(attack("control", target=target))[1] == defence


@pytest.mark.parametrize(
    ("seat", "verb", "card", "to_control", "to_destroy"),
    [
        (0, "aid", "illuminati", 8, 8),
        (0, "aid", "Cousin", 3, 3),
        (0, "aid", "Stranger", 2, 2),
        (0, "aid", "Local", 0, 0),
        (0, "aid", "Boss", 5 + 4 * 2, 5),
        (1, "defend", "illuminati", 8, 8),
        (1, "defend", "Master", 5 + 4 * 2, 5),
        (1, "defend", "Puppet", 2, 2),
        (1, "defend", "Grandpuppet", 0, 1),
        (1, "defend", "Target", 0, 2 * 3),
        (1, "defend", "Friend", 0, 4),
        (1, "defend", "Bystander", 0, 2),
        (2, "aid", "illuminati", 8, 8),
        (2, "aid", "Alike", 5, 1),
        (2, "aid", "Opposite", 2, 6),
        (2, "aid", "Neutral", 3, 3),
        (2, "aid", "Idle", 0, 0),
        (2, "defend", "Alike", 5, 5),
        (2, "defend", "Opposite", 2, 2),
    ],
)
def test_what_a_token_adds(seat, verb, card, to_control, to_destroy):
    for aim, adds in (("control", to_control), ("destroy", to_destroy)):
        state = attack(aim)
        t.pass_to(state, seat)
        if adds == 0:
            assert card not in legal(state, verb)
            continue
        strength, defence = totals(state)
        act(state, verb, card)
        assert totals(state) == (
            (strength + adds, defence) if verb == "aid" else (strength, defence + adds)
        )
        assert t.placed(state, seat if card == "illuminati" else card).tokens == 0


def test_each_side_has_one_secret_agent():
    state = attack("control")
    commit(state, 0, "agent")
    assert "agent" not in legal(state)
    commit(state, 1, "agent")
    assert totals(state) == (8 + 10, 7 + 6)
    assert (t.group_cards(state, 0), t.group_cards(state, 1)) == (["Target"], [])


def test_the_parties_help_only_their_own_side():
    state = attack("control")
    assert legal(state) == {"pass", "aid", "agent"}
    t.pass_to(state, 1)
    assert legal(state) == {"pass", "defend", "agent"}


def test_fanatics_oppose_and_are_never_alike():
    cards = [group(name, 3, alignments="fanatic criminal") for name in "AB"]
    for aim, expected in (("control", 3 + 4), ("destroy", 3 + 4)):
        state = arrange(cards, player(structure={"A": TOP}), player(structure={"B": TOP}))
        act(state, aim, "A", "B")
        assert totals(state)[0] == expected


def test_the_order_is_attacker_defender_others_until_all_pass():
    players = [player(structure={f"Filler {seat + 1}": TOP}) for seat in range(4)]
    state = arrange([], *players, turn=1)
    act(state, "control", "Filler 2", "Filler 4")
    asked = []
    for move in ("pass", "pass", "pass", "aid", "illuminati", "pass", "pass", "pass", "pass"):
        asked.append(state.player)
        act(state, move)
        assert len(asked) > 6 or t.phase(state) == "commit"
        if t.phase(state) != "commit":
            break
    assert asked == [1, 3, 2, 0, 0, 1, 3, 2]  # seat 0 has nothing left, so it passes unasked


@pytest.mark.parametrize(("roll", "taken"), [(9, True), (10, False)])
def test_the_roll_must_be_at_most_the_difference(roll, taken):
    state = attack("control")
    commit(state, 0, "aid", "illuminati")
    t.finish_attack(state, roll)  # 8 + 8 against 7
    assert ("Target" in t.structure(state, 0)) == taken


def test_below_two_there_is_no_roll():
    state = attack("control")
    t.finish_attack(state)  # 8 against 7
    assert t.events(state, "rolled") == [] and len(t.events(state, "failed")) == 1


@pytest.mark.parametrize(("printed", "roll", "taken"), [(0, 12, 1), (1, 10, 1), (1, 11, 0)])
def test_eleven_fails_only_with_printed_modifiers(printed, roll, taken):
    state = attack("control", printed_modifiers=printed)
    for move in (["agent"], ["aid", "Boss"]):
        commit(state, 0, *move)
    t.finish_attack(state, roll)
    assert ("Target" in t.structure(state, 0)) == taken


def test_a_captured_branch_moves_under_the_attacker_without_tokens():
    state = attack("control")
    commit(state, 0, "agent")
    t.finish_attack(state, 2)
    branch = {"Target": "Raider", "Puppet": "Target", "Grandpuppet": "Puppet"}
    assert t.structure(state, 0) == OURS | branch
    assert [t.placed(state, name).tokens for name in branch] == [0, 0, 0]


def test_a_destroyed_group_sends_its_puppets_back_and_frees_its_copy():
    state = attack("destroy")
    t.finish_attack(state, 4)
    assert t.destroyed(state, 0) == ["Target"]
    assert t.group_cards(state, 1) == ["Grandpuppet", "Puppet", "Target"]
    t.end_turn(state)
    act(state, "pass")
    assert "Target" in legal(state, "attach")


def test_control_needs_a_free_arrow():
    cards = [group("Full", arrows=0)]
    state = arrange(cards, player(structure={"Full": TOP}), player(structure={"Filler 1": TOP}))
    assert legal(state, "control") == {"illuminati"}
    assert legal(state, "destroy") == {"illuminati", "Full"}


def test_only_secret_groups_and_illuminati_attack_a_secret_group():
    cards = [group("Lodge", attributes="secret"), group("Cabal", attributes="secret")]
    ours = player(structure={"Lodge": TOP, "Filler 1": TOP})
    state = arrange(cards, ours, player(structure={"Cabal": TOP}))
    assert legal(state, "destroy") == {"illuminati", "Lodge"}


def test_only_a_rival_who_has_had_a_turn_is_attacked():
    players = [player(structure={f"Filler {seat + 1}": TOP}) for seat in range(3)]
    state = arrange([], *players, round=1, turn=1)
    assert legal(state, "destroy", "illuminati") == {"Filler 1"}
