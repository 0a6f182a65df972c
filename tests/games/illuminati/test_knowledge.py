"""Who sees what, and what a resample keeps."""

from intrigue.games.illuminati.game import RULES
from intrigue.games.illuminati.piles import listed
from tests.games.illuminati import arrange as t
from tests.games.illuminati.arrange import act, arrange, group, play, player, plot

TOP = "illuminati"
CARDS = [plot("Spy", "spy"), plot("Steal", "steal"), plot("Gem", "reroll"), plot("No", "cancel")]


def resamples(state, seat):
    for seed in range(20):
        twin = state.view(seat).resample(seed)
        RULES.check(twin._table, twin.game._edition)
        yield twin


def known(state, seat):
    view = state.view(seat)
    marks = state.game.pieces(view.observation)["known"]
    return [state.game._edition.axes["cards"][index] for index in marks.nonzero()[0]]


def spied_on():
    state = arrange(CARDS, player(hand=["Spy"]), player(hand=["Steal"]), player(hand=["Gem"]))
    play(state, "Spy", "rival:2")
    return state


def test_spied_plots_stay_known_to_the_spy_alone():
    state = spied_on()
    assert (known(state, 0), known(state, 1)) == (["gem"], [])
    assert all(t.plots(twin, 2) == ["Gem"] for twin in resamples(state, 0))
    assert any(t.plots(twin, 2) != ["Gem"] for twin in resamples(state, 1))


def test_a_resample_gives_the_spy_a_memory_that_matches():
    for seat in (1, 2):
        for twin in resamples(spied_on(), seat):
            assert listed(twin._table.seats[0].known[2]) == listed(twin._table.seats[2].plots)


def test_a_stolen_plot_is_followed_by_those_who_knew_it():
    state = spied_on()
    t.end_turn(state)
    act(state, "pass", "pass")
    play(state, "Steal", "rival:1")
    for seat in (0, 2):
        assert t.events(state, "stole", seat)[0]["card"] == "Gem"
        assert all("Gem" in t.plots(twin, 1) for twin in resamples(state, seat))


def test_a_stolen_plot_is_hidden_from_the_others():
    state = arrange(CARDS, player(hand=["Steal"]), player(hand=["Gem"]), player())
    play(state, "Steal", "rival:1")
    assert "card" not in t.events(state, "stole", 2)[0] and known(state, 2) == []


def test_puppets_are_followed_into_the_hand_until_they_leave_it():
    cards = [group("Top"), group("Under")]
    rival = player(structure={"Filler 1": TOP, "Top": "Filler 1", "Under": "Top"})
    for recall in (False, True):
        state = arrange(cards, player(), rival, options={"recall": recall})
        act(state, "destroy", TOP, "Top")
        t.finish_attack(state, 2)
        assert known(state, 0) == ["under"] * recall
        assert ("Known to hold: Under" in state.view(0).describe()) == recall
    assert all(t.group_cards(twin, 1) == ["Under"] for twin in resamples(state, 0))
    t.end_turn(state)
    act(state, "pass", "attach", "Under", TOP)
    assert known(state, 0) == []


def test_a_player_is_asked_to_cancel_whether_or_not_they_can():
    for held, options in (("No", {"pass", "play"}), ("Blank", {"pass"})):
        state = arrange(CARDS, player(hand=["Spy"]), player(hand=[held]))
        act(state, "play", "Spy", "rival:1")
        assert (state.player, t.legal(state)) == (1, options)


def test_an_unfinished_chain_is_private():
    state = arrange([], player(structure={"Filler 1": TOP}), player(structure={"Filler 2": TOP}))
    one, other = state.clone(), state.clone()
    act(one, "control", TOP)
    act(other, "destroy", "Filler 1")
    assert bytes(one.view(1)._table) == bytes(other.view(1)._table)


def test_a_resample_gives_no_rival_a_goal_card_that_would_have_won_or_been_discarded():
    goals = [plot("Met", goal="total-power power=1", copies=99)]
    goals.append(plot("Far", goal="total-power power=99", copies=99))
    rival = player(structure={"Filler 1": TOP}, hand=["Blank"] * 4)
    hands = [t.plots(twin, 1) for twin in resamples(arrange(goals, player(), rival, round=3), 0)]
    assert {hand.count("Met") for hand in hands} == {0}
    assert max(hand.count("Far") for hand in hands) == 1
