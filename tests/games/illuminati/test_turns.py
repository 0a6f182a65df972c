"""The set-up, the steps of a turn, and the five ways to win."""

import pytest

import intrigue
from tests.games.illuminati import arrange as t
from tests.games.illuminati.arrange import act, arrange, group, legal, player, plot

TOP = "illuminati"


def chain(*numbers):
    names = [f"Filler {number}" for number in numbers]
    return dict(zip(names, [TOP, *names], strict=False))


@pytest.mark.parametrize(
    ("players", "length", "groups", "plots", "to_win"),
    [
        (2, "long", 20, 50, 12),
        (3, "long", 17, 30, 10),
        (4, "fast", 13, 20, 8),
        (6, "fast", 11, 15, 6),
    ],
)
def test_leaders_are_picked_backwards_and_decks_dealt(players, length, groups, plots, to_win):
    state = intrigue.load("illuminati_v0", players=players, length=length).new_state(1)
    for taken, seat in enumerate(reversed(range(players))):
        assert (state.player, len(state.legal_actions())) == (seat, 10 - taken)
        state.apply(state.legal_actions()[0])
    last = t.camp(state, players - 1)
    assert (last.group_cards, last.plots, last.groups) == (6, 3, 2)
    assert (last.group_deck, last.plot_deck) == (groups - 6, plots - 3)
    assert (state.player, state.game._edition.setup.groups_to_win) == (0, to_win)


def test_too_few_cards_are_dealt_evenly(tmp_path):
    cards = [t.PLAIN, *(group(name, copies=7) for name in "ABC"), plot("P", "spy", copies=9)]
    (tmp_path / "few.csv").write_text(t.card_file(cards))
    state = intrigue.load("illuminati_v0", players=2, cards=tmp_path / "few.csv").new_state(0)
    for _ in range(2):
        state.apply(state.legal_actions()[0])
    assert (t.camp(state, 1).group_deck, t.camp(state, 1).plot_deck) == (19 // 2 - 6, 9 // 2 - 3)


def test_step_one_sells_a_plot_for_the_illuminatis_token_or_two_groups():
    state = arrange([], player(structure=chain(1, 2, 3)), player(), step="buy")
    act(state, "buy", "Filler 1", "Filler 3")
    assert legal(state, "buy") == {TOP}
    act(state, "buy", TOP)
    assert (t.phase(state), t.camp(state, 0).plots) == ("attach", 2 + 1)


def test_step_five_sells_plots_only_for_the_illuminatis_token_and_from_ones_own_deck():
    assert legal(arrange([], player(structure=chain(1, 2)), player()), "buy") == {TOP}
    assert "buy" not in legal(arrange([], player(plot_deck=0), player()))


def test_step_three_places_one_card_and_step_four_gives_tokens_but_not_at_power_zero():
    cards = [group("Weak", 0), t.resource("Van", "free-moves")]
    first = player(structure=chain(1), spent=[TOP, "Filler 1"], hand=["Weak", "Van", "Filler 2"])
    state = arrange(cards, first, player(), step="attach")
    assert legal(state) == {"pass", "attach", "install"}
    act(state, "attach", "Weak", "Filler 1")
    assert [t.placed(state, card).tokens for card in (0, "Filler 1", "Weak")] == [1, 1, 0]
    act(state, "install", "Van")
    assert (t.resources(state, 0), t.placed(state, 0).tokens) == (["Van"], 0)


def test_a_hand_that_cannot_be_attached_discards_one_and_draws_three():
    first = player(hand=["Filler 1"], group_deck=1)
    state = arrange([], first, player(structure=chain(1)), step="attach")
    assert legal(state) == {"discard"}
    act(state, "discard", "Filler 1")
    assert (t.phase(state), t.camp(state, 0).group_cards) == ("act", 3)


def test_an_agent_is_exchanged_for_two_cards_of_ones_own_deck():
    hand, rival = ["Filler 1", "Filler 2"], player(structure=chain(1))
    assert "exchange" not in legal(arrange([], player(hand=hand, group_deck=1), rival))
    state = arrange([], player(hand=hand, group_deck=2), rival)
    assert legal(state, "exchange") == {"Filler 1"}
    act(state, "exchange", "Filler 1")
    assert (t.camp(state, 0).group_cards, t.camp(state, 0).group_deck) == (3, 0)


def test_a_group_moves_with_its_puppets_to_a_master_outside_its_branch():
    state = arrange([], player(structure=chain(1, 2) | chain(3)), player())
    assert legal(state, "move", "Filler 1") == {"Filler 3"}
    act(state, "move", "Filler 1", "Filler 3")
    assert t.structure(state, 0) == chain(3, 1, 2) and t.placed(state, 0).tokens == 0


@pytest.mark.parametrize(("goal", "kept"), [("", 1), ("keep-goals amount=3", 3)])
def test_step_six_keeps_five_plots_and_one_goal_card(goal, kept):
    cards = [plot("Aim", goal="total-power power=99", copies=4), t.illuminati("X", goal=goal)]
    state = arrange(cards, player("X", hand=["Aim"] * 4 + ["Blank"] * 2), player())
    assert legal(state, "pass", "discard") == {"Aim", "Blank"}
    act(state, "pass", "discard", "Blank")
    for _ in range(4 - kept):
        assert legal(state) == {"discard"} and legal(state, "discard") == {"Aim"}
        act(state, "discard", "Aim")
    assert legal(state) == {"pass"}


def ending(*players, cards=(), **keys):
    state = arrange(list(cards), *players, **keys)
    t.end_turn(state)
    return state


def test_the_number_of_groups_wins_for_anyone_but_not_in_the_first_round():
    players = player(), player(structure=chain(1, 2, 3)), player(structure=chain(4, 5))
    assert not ending(*players, groups_to_win=4, round=1, turn=2).is_over
    state = ending(*players, groups_to_win=4)
    assert (t.winners(state), state.returns()) == ({1: "groups"}, [-0.5, 1, -0.5])


CARDS = [
    group("A", 5, arrows=3, alignments="peaceful weird", attributes="bank"),
    group("B", 3, alignments="peaceful liberal", attributes="bank"),
    group("C", 2, alignments="criminal", attributes="bank"),
    group("D", 1, attributes="bank"),
    group("Dead", alignments="violent"),
    t.resource("Wand", "spy", attributes="magic"),
    t.resource("Van", "spy"),
]
HOLDINGS = {
    "structure": {"A": TOP, "B": "A", "C": "A", "D": "A"} | chain(1, 2, 3, 4),
    "destroyed": ["Dead", "Filler 9", "Filler 9"],
    "resources": ["Wand", "Van"],
}
"""Nine groups with the Illuminati, of power 8 + 5 + 3 + 2 + 1 + 4 = 23, and three kills."""


@pytest.mark.parametrize("on_card", [False, True])
@pytest.mark.parametrize(
    ("met", "missed", "to_win"),
    [
        ("total-power power=23", "total-power power=24", 12),
        ("total-power power=27", "total-power power=28", 10),  # 22.5 and 23.3, rounded up
        ("total-power power=8 who=peaceful", "total-power power=9 who=peaceful", 12),
        ("count-twice who=bank", "count-twice who=peaceful", 12),
        ("count-twice who=bank most=4", "count-twice who=bank most=3", 13),
        ("count-twice who=bank least=2", "count-twice who=bank least=3", 12),
        ("count-twice who=bank", "count-twice who=bank most=2", 11),  # 2.75 and 1.8, rounded down
        ("count-kills", "count-kills against=violent", 12),
        ("count-resources", "count-resources who=magic", 11),
        ("every-alignment alignments=4 power=23", "every-alignment alignments=5 power=23", 12),
        ("every-alignment alignments=4 power=23", "every-alignment alignments=4 power=24", 12),
        (
            "destroy-and-control destroyed=3 controlled=9",
            "destroy-and-control destroyed=2 controlled=10",
            12,
        ),
        (
            "destroy-and-control destroyed=1 against=violent controlled=2 who=peaceful",
            "destroy-and-control destroyed=2 against=violent controlled=1 who=peaceful",
            12,
        ),
    ],
)
def test_goals(on_card, met, missed, to_win):
    for goal, wins in ((met, True), (missed, False)):
        card = plot("X", goal=goal) if on_card else t.illuminati("X", goal=goal)
        holder = player(hand=["X"], **HOLDINGS) if on_card else player("X", **HOLDINGS)
        state = ending(player(), holder, cards=[*CARDS, card], groups_to_win=to_win)
        assert t.winners(state) == ({1: "goal-card" if on_card else "special-goal"} if wins else {})
        assert len(t.events(state, "showed", 0)) == (wins and on_card)


def test_a_player_without_puppets_is_out_after_three_turns():
    players = player(structure=chain(1)), player(), player(structure=chain(2))
    assert not t.camp(ending(*players, round=3), 1).out
    state = ending(*players, round=3, turn=1)
    assert t.camp(state, 1).out and not t.placed(state, 1).in_play
    t.end_turn(state)
    t.end_turn(state)
    assert state.player == 2


def test_the_last_player_wins_and_the_last_to_go_out_share():
    assert t.winners(ending(player(structure=chain(1)), player(), round=4)) == {0: "last-player"}
    assert ending(player(), player(), round=4).returns() == [0, 0]


@pytest.mark.parametrize("deck", ["group_deck", "plot_deck"])
def test_an_empty_deck_gives_the_game_to_the_most_groups(deck):
    players = [player(structure=chain(1, 2)), player(structure=chain(3), **{deck: 0})]
    state = ending(*players, player(structure=chain(4, 5)), player())
    t.end_turn(state)
    assert t.winners(state) == {0: "most-groups", 2: "most-groups"}
    assert state.returns() == pytest.approx([1 / 3, -1 / 3, 1 / 3, -1 / 3])
