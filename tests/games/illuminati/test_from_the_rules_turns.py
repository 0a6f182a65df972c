"""Illuminati's set-up, turn, endings and secrets, worked out from the rules alone."""

import pytest

import intrigue
from tests.games.illuminati.arrange import (
    act,
    arrange,
    camp,
    end_turn,
    events,
    group,
    illuminati,
    legal,
    phase,
    placed,
    play,
    player,
    plot,
    resource,
    resources,
    rig_dice,
    structure,
    winners,
)

CARDS = [
    *(group(name, 2, arrows=2, copies=3) for name in "ABCDEFGH"),
    group("Leaf", arrows=0),
    group("Weak", 0),
    group("Bank", attributes="bank"),
    resource("Tool", "attack-bonus amount=1"),
    plot("Banker", goal="count-twice who=bank"),
    plot("Far", goal="total-power power=99", copies=2),
    plot("Veto", "cancel"),
    plot("Push", "boost amount=10"),
    plot("Again", "reroll"),
    plot("Hush", "privilege"),
    plot("Peek", "spy"),
    plot("Filch", "steal"),
    plot("Gather", "draw-groups amount=2"),
    illuminati("Mighty", goal="total-power power=12"),
]


def puppets(*names, **keys):
    return player(structure=dict.fromkeys(names, "illuminati"), **keys)


def table(*players, **keys):
    return arrange(CARDS, *players, **keys)


def finish_turn(state):
    end_turn(state)
    return state


def told_apart(one, other):
    def impression(view):
        arrays = view.observation.tolist(), view.action_mask.tolist()
        return arrays, view.information_key, view.events(), view.describe()

    seats = range(one.game.num_players)
    return {seat for seat in seats if impression(one.view(seat)) != impression(other.view(seat))}


@pytest.mark.parametrize(
    ("length", "players", "groups", "plot_cards"),
    [
        ("long", 2, 20, 50),
        ("long", 4, 15, 25),
        ("fast", 2, 17, 30),
        ("fast", 3, 15, 25),
        ("fast", 6, 11, 15),
    ],
)
def test_leaders_are_picked_in_reverse_order_and_decks_dealt_by_the_table(
    length, players, groups, plot_cards
):
    state = intrigue.load(
        "illuminati_v0", players=players, length=length, skip_forced=False
    ).new_state(0)
    for seat in reversed(range(players)):
        assert (state.player, len(legal(state))) == (seat, 10 - (players - 1 - seat))
        state.apply(state.legal_actions()[0])
    last = camp(state, players - 1)
    assert (last.group_cards, last.group_deck) == (6, groups - 6)
    assert (last.plots, last.plot_deck) == (3, plot_cards - 3)
    assert (state.player, len(structure(state, 0))) == (0, 1)


def test_step_1_buys_plots_with_last_turns_tokens():
    state = table(puppets("A", "B", "C"), puppets("D"), step="buy")
    act(state, "buy", "illuminati", "buy", "A", "B")
    if phase(state) == "buy":
        assert legal(state) == {"pass"}  # one group's token buys nothing
        state.apply("pass")
    assert (camp(state, 0).plots, camp(state, 0).group_cards) == (2 + 1, 1)


def test_in_step_5_only_the_illuminati_buys_and_only_from_its_own_deck():
    assert legal(table(puppets("A", "B"), puppets("D")), "buy") == {"illuminati"}
    assert "buy" not in legal(table(puppets("A", plot_deck=0), puppets("D"), closed_plots=5))


def test_step_3_is_one_optional_group_or_resource_and_then_tokens_come():
    mine = puppets("A", "Weak", hand=["B", "C", "Tool"], spent=["A", "Weak", "illuminati"])
    state = table(mine, puppets("D"), step="attach")
    assert legal(state) == {"pass", "attach", "install"}
    act(state, "attach", "B", "A")
    assert "attach" not in legal(state)
    assert [placed(state, card).tokens for card in [0, "A", "B", "Weak"]] == [1, 1, 1, 0]


def test_tokens_do_not_pile_up():
    state = table(puppets("A"), puppets("D"), step="attach")
    state.apply("pass")
    assert (placed(state, 0).tokens, placed(state, "A").tokens) == (1, 1)


def test_a_group_in_play_is_not_attached_again_but_a_destroyed_one_is():
    state = table(puppets("A", hand=["B", "D"]), puppets("D", destroyed=["B"]), step="attach")
    assert legal(state, "attach") == {"B"}


def test_a_hand_of_groups_that_cannot_be_attached_trades_one_for_three():
    state = table(
        puppets("A", hand=["D", "Tool"], group_deck=1), puppets("D"), step="attach", closed_groups=5
    )
    assert legal(state) == {"discard"}
    assert legal(state, "discard") == {"D"}
    act(state, "discard", "D")
    assert (camp(state, 0).group_cards, camp(state, 0).group_deck, phase(state)) == (
        1 + 3,
        0,
        "act",
    )


def test_a_hand_without_groups_trades_nothing():
    state = table(puppets("A", hand=["Tool"]), puppets("D"), step="attach")
    assert legal(state) == {"pass", "install"}


def test_a_bonus_draws_from_the_closed_deck_once_ones_own_is_empty():
    state = table(puppets("A", hand=["Gather"], group_deck=1), puppets("D"), closed_groups=5)
    play(state, "Gather")
    assert (camp(state, 0).group_cards, camp(state, 0).group_deck) == (2, 0)


def test_a_move_takes_the_branch_to_another_master_outside_it():
    tree = {"A": "illuminati", "B": "A", "C": "B", "E": "illuminati", "Leaf": "illuminati"}
    state = table(player(structure=tree), puppets("D"))
    assert legal(state, "move", "B") == {"illuminati", "E"}
    act(state, "move", "B", "E")
    assert structure(state, 0) == tree | {"B": "E"}
    assert [placed(state, card).tokens for card in [0, "B", "C"]] == [0, 1, 1]
    assert "move" not in legal(state)


def test_a_resource_in_step_5_costs_the_illuminatis_token():
    state = table(puppets("A", hand=["Tool"]), puppets("D"))
    act(state, "install", "Tool")
    assert (resources(state, 0), placed(state, 0).tokens) == (["Tool"], 0)


def test_an_agent_is_exchanged_for_two_cards_of_ones_own_deck():
    state = table(puppets("A", hand=["A", "B", "D"], group_deck=3), puppets("D"), closed_groups=9)
    assert legal(state, "exchange") == {"A", "D"}
    act(state, "exchange", "D")
    assert (camp(state, 0).group_cards, camp(state, 0).group_deck) == (2 + 2, 1)
    assert "exchange" not in legal(state)


@pytest.mark.parametrize(
    ("hand", "choices"),
    [(["Blank"] * 5 + ["Far"], {"Blank", "Far"}), (["Blank", "Banker", "Far"], {"Banker", "Far"})],
)
def test_step_6_leaves_five_plots_and_one_goal_card(hand, choices):
    state = finish_turn(table(puppets("A", hand=hand), puppets("D")))
    assert (legal(state), legal(state, "discard")) == ({"discard"}, choices)


@pytest.mark.parametrize(("number", "won"), [(1, {}), (2, {1: "groups"})])
def test_any_player_wins_at_a_turns_end_with_the_illuminati_counted_but_not_in_round_1(number, won):
    state = table(puppets("A"), puppets("B", "C", "D"), groups_to_win=4, round=number)
    assert not state.is_over
    assert winners(finish_turn(state)) == won


def test_nobody_wins_at_the_end_of_the_first_rounds_last_turn():
    state = table(puppets("A"), puppets("B", "C", "D"), groups_to_win=4, round=1, turn=1)
    assert not finish_turn(state).is_over


def test_resources_are_no_groups():
    state = table(puppets("A", "B", resources=["Tool"]), puppets("D"), groups_to_win=4)
    assert not finish_turn(state).is_over


@pytest.mark.parametrize(("names", "won"), [("A", {}), ("AB", {0: "special-goal"})])
def test_a_special_goal(names, won):
    assert winners(finish_turn(table(puppets(*names, illuminati="Mighty"), puppets("D")))) == won


def test_a_goal_card_wins_from_the_hand_in_anothers_turn_and_is_then_shown():
    state = finish_turn(table(puppets("A"), puppets("Bank", "D", hand=["Banker"]), groups_to_win=4))
    assert winners(state) == {1: "goal-card"}
    assert [event["card"] for event in events(state, "showed", 0)] == ["Banker"]


def test_two_winners_among_four_split_the_win():
    players = puppets("A", "B"), puppets("C"), puppets("D", "E"), puppets("F")
    state = finish_turn(table(*players, groups_to_win=3))
    assert list(state.returns()) == pytest.approx([(4 / 2 - 1) / 3, -1 / 3] * 2)


@pytest.mark.parametrize(
    ("number", "turn", "out"), [(2, 1, False), (3, 0, False), (3, 1, True), (4, 0, True)]
)
def test_a_player_with_no_puppets_is_out_after_their_third_turn(number, turn, out):
    state = finish_turn(table(puppets("A"), puppets(), round=number, turn=turn))
    assert winners(state) == ({0: "last-player"} if out else {})


def test_a_player_who_is_out_is_skipped_and_their_cards_leave():
    state = table(puppets("A"), puppets(resources=["Tool"], group_deck=0), puppets("D"), round=4)
    finish_turn(state)
    assert (state.player, resources(state, 1), state.is_over) == (2, [], False)


@pytest.mark.parametrize("deck", ["group_deck", "plot_deck"])
def test_an_empty_deck_at_step_2_ends_the_game_with_no_group_counted_twice(deck):
    mine = puppets("Bank", hand=["Banker"], **{deck: 0})
    state = table(
        mine, puppets("B", "C"), puppets("D"), step="buy", closed_groups=5, closed_plots=5
    )
    assert winners(finish_turn(state)) == {1: "most-groups"}
    assert list(state.returns()) == pytest.approx([-1 / 2, 1, -1 / 2])


def test_buying_the_last_plot_in_step_1_ends_the_game():
    state = table(puppets("A", "B", plot_deck=1), puppets("D"), step="buy")
    act(state, "buy", "illuminati")
    assert winners(finish_turn(state)) == {0: "most-groups"}


def test_drawing_the_last_cards_in_step_2_does_not():
    assert not finish_turn(
        table(puppets("A", plot_deck=1, group_deck=1), puppets("D"), step="buy")
    ).is_over


@pytest.mark.parametrize("seat", [0, 1, 2])
@pytest.mark.parametrize(
    "pair", [("D", "E"), ("Veto", "Blank"), ("Again", "Blank"), ("Hush", "Blank"), ("Far", "Blank")]
)
def test_an_unused_card_shows_nowhere_in_an_attack(seat, pair):
    def attacking(card):
        hands = [["Push"], [], []]
        hands[seat].append(card)
        state = table(*[puppets(name, hand=hand) for name, hand in zip("ADF", hands, strict=True)])
        act(state, "control", "illuminati", "D", "aid", "Push")  # 8 + 10 against 0 + 10
        rig_dice(state, 9)
        return state

    one, other = map(attacking, pair)
    while phase(one) != "act":
        assert (one.player, told_apart(one, other)) == (other.player, {seat})
        one.apply("pass")
        other.apply("pass")
    assert told_apart(one, other) == {seat}


def test_a_second_goal_card_is_secret_until_one_is_discarded():
    states = [table(puppets("A", hand=["Far", card]), puppets("D")) for card in ["Banker", "Blank"]]
    for state in states:
        state.apply("pass")
    assert told_apart(*states) == {0}


def test_a_spy_sees_the_plots_and_no_group_cards():
    def spied(*hand):
        state = table(puppets("A", hand=["Peek"]), puppets("D", hand=list(hand)), puppets("F"))
        play(state, "Peek", "rival:1")
        return state

    assert told_apart(spied("Far", "B"), spied("Veto", "B")) == {0, 1}
    assert told_apart(spied("Far", "B"), spied("Far", "C")) == {1}


def test_a_stolen_plot_is_seen_by_thief_and_victim_only():
    states = [
        table(puppets("A", hand=["Filch"]), puppets("D", hand=[card]), puppets("F"))
        for card in ["Far", "Push"]
    ]
    for state in states:
        play(state, "Filch", "rival:1")
    assert told_apart(*states) - {1} == {0}


def test_a_drawn_card_is_seen_by_its_holder_only():
    states = [table(puppets("A", hand=["D"]), puppets("D"), seed=seed) for seed in range(2)]
    for state in states:
        act(state, "exchange", "D")
    assert told_apart(*states) == {0}


def test_nobody_knows_a_deck_not_even_ones_own():
    assert told_apart(*[table(puppets("A"), puppets("D"), seed=seed) for seed in range(2)]) == set()
