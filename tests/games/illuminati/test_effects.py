"""Every played and every lasting effect."""

import pytest

from tests.games.illuminati import arrange as t
from tests.games.illuminati.arrange import act, commit, group, legal, play, player, plot, totals

TOP = "illuminati"
GROUPS = [
    group("Mob", 9, 0, 3, 2, alignments="violent"),
    group("Club", 2, 0, 3, 1, alignments="straight"),
    group("Town", 3, 0, 1, 2, alignments="peaceful", type="place"),
    group("Mayor", 2, 0, 2, 1, alignments="weird", type="personality", attributes="secret magic"),
    group("Shop", 1, 0, 0, 0),
]


def table(effect, holder=0, more=(), their_hand=(), as_a="plot", **keys):
    """Three players. The card X is a plot in the holder's hand, their resource or Illuminati."""
    make = {"plot": plot, "resource": t.resource, "illuminati": t.illuminati}[as_a]
    players = [
        player(structure={"Mob": TOP, "Club": "Mob"}, spent=["Club"]),
        player(structure={"Town": TOP, "Mayor": "Town", "Shop": "Mayor"}, hand=list(their_hand)),
        player(structure={"Filler 1": TOP}),
    ]
    if as_a == "illuminati":
        players[holder]["illuminati"] = "X"
    else:
        players[holder].setdefault("hand" if as_a == "plot" else "resources", []).append("X")
    return t.arrange([*GROUPS, make("X", effect=effect), *more], *players, **keys)


@pytest.mark.parametrize("as_a", ["plot", "resource"])
@pytest.mark.parametrize(
    ("effect", "holder", "verb", "sums"),
    [
        ("boost amount=10 who=violent", 0, "aid", (9 + 10, 11)),
        ("boost amount=10 who=peaceful", 1, "defend", (9, 11 + 10)),
        ("boost amount=3 who=violent against=place aim=control", 2, "aid", (9 + 3, 11)),
    ],
)
def test_boost(as_a, effect, holder, verb, sums):
    state = table(effect, holder, as_a=as_a)
    act(state, "control", "Mob", "Town")
    commit(state, holder, verb, "X")
    assert totals(state) == sums
    assert verb not in legal(state) or "X" not in legal(state, verb)


@pytest.mark.parametrize("limit", ["who=peaceful", "against=weird", "aim=destroy", "side=defence"])
def test_a_boost_that_does_not_fit_is_not_offered(limit):
    state = table(f"boost amount=10 {limit}")
    act(state, "control", "Mob", "Town")
    assert legal(state, "aid") == {"illuminati"}


@pytest.mark.parametrize(
    ("effect", "as_a", "card"),
    [("privilege", "plot", "X"), ("privilege", "resource", "X"), ("free-privilege", TOP, TOP)],
)
def test_privilege_shuts_the_others_out_once(effect, as_a, card):
    state = table(effect, as_a=as_a)
    act(state, "control", "Mob", "Town", "privilege", card, "pass", "pass")
    assert t.phase(state) == "act"
    act(state, "control", TOP, "Town")
    assert "privilege" not in legal(state)
    t.pass_to(state, 2)


def test_privilege_comes_only_as_the_attack_is_declared():
    state = table("privilege")
    act(state, "control", "Mob", "Town", "aid", TOP)
    assert "privilege" not in legal(state)


def test_reload_gives_tokens_to_one_alignment():
    assert "play" not in legal(table("reload who=violent"))
    state = table("reload who=straight")
    play(state, "X")
    assert [t.placed(state, name).tokens for name in ("Club", "Mob")] == [1, 1]


@pytest.mark.parametrize(
    ("who", "tokens"), [("", [1, 0, 0]), ("who=weird", [1, 1, 0]), ("who=illuminati", [0, 1, 1])]
)
def test_drain(who, tokens):
    state = table(f"drain {who}")
    play(state, "X", "rival:1")
    assert [t.placed(state, card).tokens for card in (1, "Town", "Mayor")] == tokens


def test_raised_power_counts_for_anyones_group():
    state = table("raise-power amount=2")
    play(state, "X", "Shop")
    act(state, "destroy", "Mob", "Shop")
    assert totals(state) == (9, 1 + 2)


def test_raises_last_through_a_capture_and_are_lost_in_the_hand():
    state = table("raise-resistance amount=4")
    play(state, "X", "Shop")
    act(state, "control", "Mob", "Town", "aid", TOP)
    captured, razed = state.clone(), table("raise-resistance amount=4")
    t.finish_attack(captured, 6)
    assert (t.placed(captured, "Shop").owner, t.placed(captured, "Shop").resistance) == (0, 0 + 4)
    play(razed, "X", "Shop")
    act(razed, "destroy", "Mob", "Town", "aid", TOP)
    t.finish_attack(razed, 8)  # 9 + 4 + 8 against 3 + 10
    t.end_turn(razed)
    act(razed, "pass", "attach", "Shop", TOP)
    assert t.placed(razed, "Shop").resistance == 0


def test_an_alignment_replaces_its_opposite():
    state = table("align alignment=violent")
    assert "Mob" not in legal(state, "play", "X")
    play(state, "X", "Town")
    assert t.traits(state, "Town") == {"violent", "place"}
    act(state, "control", "Mob", "Town")
    assert totals(state)[0] == 9 + 4


def test_a_cancel_stops_a_plot_and_cannot_be_cancelled():
    veto = plot("Veto", "cancel", copies=3)
    state = table("raise-power amount=2", more=[veto], their_hand=["Veto", "Veto"])
    act(state, "play", "X", "Mob", "play", "Veto")
    assert (state.player, t.placed(state, "Mob").power, t.plots(state, 0)) == (0, 9, [])
    assert t.plots(state, 1) == ["Veto"]


def test_nobody_plays_two_copies_in_a_turn():
    cards = [plot("Grant", "raise-power amount=1", copies=2)]
    state = t.arrange(cards, player(structure={"Filler 1": TOP}, hand=["Grant"] * 2), player())
    play(state, "Grant", "Filler 1")
    assert "play" not in legal(state)
    t.end_turn(state)
    t.end_turn(state)
    act(state, "pass", "pass")
    assert legal(state, "play") == {"Grant"}


@pytest.mark.parametrize(
    ("effect", "holder", "verb", "rolls", "taken"),
    [
        ("reroll", 0, "play", (9, 6), True),
        ("reroll", 2, "play", (6, 7), False),
        ("nudge", 0, "aid", (8,), True),
        ("nudge", 0, "aid", (9,), False),
        ("nudge", 1, "defend", (5,), False),
    ],
)
def test_changing_the_roll(effect, holder, verb, rolls, taken):
    state = table(effect, holder)
    act(state, "control", "Mob", "Town", "aid", TOP)  # 9 + 8 against 11: 6 or less
    t.roll_dice(state, *rolls)
    commit(state, holder, verb, "X")
    t.finish_attack(state)
    assert ("Town" in t.structure(state, 0)) == taken


def test_spy_shows_the_plots_to_the_spy_alone():
    state = table("spy", their_hand=["Blank"])
    play(state, "X", "rival:1")
    assert [e.get("card") for seat in (0, 2) for e in t.events(state, "spied", seat)] == [
        "Blank",
        None,
    ]


def test_steal():
    state = table("steal", their_hand=["Blank"])
    assert legal(state, "play", "X") == {"rival:1"}
    play(state, "X", "rival:1")
    assert (t.plots(state, 0), t.plots(state, 1)) == (["Blank"], [])


def test_draws_go_on_from_the_closed_deck():
    state = table("draw-groups amount=13", closed_groups=2)
    play(state, "X")
    assert (t.camp(state, 0).group_cards, t.camp(state, 0).group_deck) == (10 + 2, 0)
    state = table("draw-plots amount=2")
    play(state, "X")
    assert (t.camp(state, 0).plots, t.camp(state, 0).plot_deck) == (2, 8)


@pytest.mark.parametrize("sort", ["plot", "group"])
@pytest.mark.parametrize(("own", "closed"), [(0, 0), (1, 0), (0, 1)])
def test_a_draw_can_be_played_while_one_card_is_left(sort, own, closed):
    ours = player(structure={"Mob": TOP}, hand=["X"], **{f"{sort}_deck": own})
    cards = [*GROUPS, plot("X", f"draw-{sort}s amount=2")]
    state = t.arrange(cards, ours, player(structure={"Town": TOP}), **{f"closed_{sort}s": closed})
    assert ("play" in legal(state)) == bool(own + closed)


def test_a_resource_buys_a_plot_in_step_one():
    assert legal(table("buy-plot", as_a="resource"), "buy") == {TOP}
    state = table("buy-plot", as_a="resource", step="buy")
    act(state, "buy", "X")
    assert (t.plots(state, 0), t.placed(state, "X").tokens) == (["Blank"], 0)


@pytest.mark.parametrize(
    ("roll", "left"), [(4, set()), (5, {"Town"}), (7, {"Town"}), (8, {"Town", "Mayor", "Shop"})]
)
def test_a_disaster_devastates_or_destroys_by_its_margin(roll, left):
    state = table("disaster power=20 margin=3")
    assert legal(state, "play", "X") == {"Town"}
    play(state, "X", "Town")
    assert totals(state) == (20, 3 + 10)
    assert legal(state) == {"pass"}  # no token changes it
    t.finish_attack(state, roll)
    assert set(t.structure(state, 1)) == left
    assert t.destroyed(state, 0) == ["Town"] * (not left)


def test_a_disaster_with_a_margin_of_0_destroys_whenever_it_succeeds():
    state = table("disaster power=20 margin=0")
    play(state, "X", "Town")
    t.finish_attack(state, 7)
    assert t.destroyed(state, 0) == ["Town"]


def test_an_assassination_reaches_a_secret_personality_and_plots_defend():
    guard = plot("Guard", "boost amount=1")
    state = table("assassination power=10", more=[guard], their_hand=["Guard"])
    assert legal(state, "play", "X") == {"Mayor"}
    play(state, "X", "Mayor")
    t.rig_dice(state, 2)
    commit(state, 1, "defend", "Guard")
    assert t.events(state, "rolled")[0]["needed"] == 10 - (2 + 5 + 1)
    assert (t.destroyed(state, 0), t.group_cards(state, 1)) == (["Mayor"], ["Shop"])


@pytest.mark.parametrize(("colour", "power"), [("red", 3 + 2), ("blue", 3 + 2 - 1)])
def test_a_world_order_holds_for_all_and_replaces_its_colour(colour, power):
    old = plot("Old", "world-order colour=red; power-bonus amount=-1")
    new = f"world-order colour={colour}; power-bonus amount=2 who=peaceful"
    state = table(new, more=[old], world_orders=["Old"])
    assert t.placed(state, "Town").power == 3 - 1
    play(state, "X")
    assert t.placed(state, "Town").power == power


@pytest.mark.parametrize("as_a", ["illuminati", "resource"])
@pytest.mark.parametrize(
    ("effect", "holder", "to_control", "to_destroy"),
    [
        ("attack-bonus amount=4 aim=destroy", 0, (9, 11), (13 + 4, 13)),
        ("attack-bonus amount=6 against=place", 0, (9 + 6, 11), (13 + 6, 13)),
        ("attack-bonus amount=6 against=magic", 0, (9, 11), (13, 13)),
        ("attack-bonus amount=6", 2, (9, 11), (13, 13)),
        ("defence-bonus amount=5", 1, (9, 11 + 5), (13, 13 + 5)),
        ("power-bonus amount=2 who=peaceful", 1, (9, 11), (13, 13 + 2)),
        ("resistance-bonus amount=-3", 1, (9, 0 + 10), (13, 13)),
    ],
)
def test_lasting_bonuses(as_a, effect, holder, to_control, to_destroy):
    for aim, sums in (("control", to_control), ("destroy", to_destroy)):
        state = table(effect, holder, as_a=as_a)
        act(state, aim, "Mob", "Town")
        assert totals(state) == sums


def test_no_ability_counts_against_a_disaster():
    cards = [
        *GROUPS,
        plot("Flood", "disaster power=20"),
        t.illuminati("X", 8, "defence-bonus amount=5"),
    ]
    state = t.arrange(cards, player(hand=["Flood"]), player("X", structure={"Town": TOP}))
    play(state, "Flood", "Town")
    assert totals(state) == (20, 3 + 10)
    t.finish_attack(state, 2)
    assert t.structure(state, 1) == {"Town": TOP}  # without a margin it never destroys


def test_immunity_bars_attackers_and_their_helpers():
    state = table("immune against=violent", 1, as_a=TOP)
    assert legal(state, "destroy", "Mob") == {"Filler 1"}
    cards = [
        group("Army", 5, 5, alignments="violent"),
        t.illuminati("X", 8, "immune against=violent"),
    ]
    state = t.arrange(
        cards, player(structure={"Army": TOP}), player("X", structure={"Filler 1": TOP})
    )
    act(state, "destroy", TOP, "Filler 1")
    assert legal(state) == {"pass"}


def test_unmask_opens_secret_groups():
    assert "Mayor" not in legal(table("spy"), "destroy", "Mob")
    assert "Mayor" in legal(table("unmask", as_a="resource"), "destroy", "Mob")


def test_free_moves_come_before_the_token():
    state = table("free-moves amount=2", as_a=TOP)
    act(state, "move", "Club", TOP, "move", "Mob", "Club")
    assert t.placed(state, 0).tokens == 1
    act(state, "move", "Mob", TOP)
    assert t.placed(state, 0).tokens == 0 and "move" not in legal(state)


def test_an_extra_plot_is_drawn_in_step_two():
    state = table("extra-plots", as_a=TOP, step="buy")
    act(state, "pass")
    assert (t.camp(state, 0).plots, t.camp(state, 0).group_cards) == (2, 1)


def test_a_kill_draws_a_plot():
    state = table("plots-for-kill", as_a=TOP)
    act(state, "destroy", "Mob", "Shop")
    t.finish_attack(state, 8)
    assert t.plots(state, 0) == ["Blank"]


def test_two_tokens_make_two_attacks_but_act_once_in_each():
    state = table("extra-tokens", as_a=TOP)
    act(state, "destroy", TOP, "Town")
    assert legal(state) == {"pass"}
    t.finish_attack(state)
    assert TOP in legal(state, "destroy")


def test_a_larger_hand_keeps_more_plots():
    cards = [t.illuminati("X", 8, "hand-size amount=2")]
    state = t.arrange(cards, player("X", hand=["Blank"] * 8), player())
    act(state, "pass", "discard", "Blank")
    assert (state.player, t.camp(state, 0).plots) == (1, 7)
