"""What a seat remembers, what it is told without recall, and what a resample keeps."""

import random

import numpy as np
import pytest

from tests.games.spion.arrange import (
    KINDS,
    UNREAD,
    arrange,
    holder,
    known_holder,
    known_lying,
    load,
    pieces,
    play,
    reveal,
    roll,
)

MEMORY = ("rival_cards", "rival_hand", "embassy_cards", "seen_by", "unseen")
CHANCES = ("embassy_promise", "rival_promise", "opponent_promise", "opponent_cards")


def test_a_card_is_followed_through_an_embassy_into_a_rivals_slot():
    full = ["atom", "atom", "space", "physics"]
    state = arrange(spies={0: "g3", 1: "k3"}, holders={0: full}, embassies={"norway": "atom"})
    play(state, "go:norway", "keep:3", "put:sweden", then=(1, 2))
    assert (known_lying(state, 0), known_lying(state, 1)) == ({"sweden": "space"}, {})
    play(state, "go:sweden")
    assert pieces(state, 0)["rival_hand"].tolist() == [0, 0, 0, 1]
    play(state, "keep:2")
    assert known_holder(state, 0, 1) == [None, "space", None, None]
    assert known_holder(state, 2, 1) == [None] * 4
    assert pieces(state, 1)["seen_by"][1].tolist() == [1, 0, 0, 1]


def test_a_guess_shows_its_card_to_all_and_a_pick_does_not():
    state = arrange(spies={1: "e3"}, holders={0: ["atom"], 1: ["space"]}, dice=(3, 3))
    play(state, "challenge:1", "guess:1-atom", "pick:1", "keep:2")
    assert known_holder(state, 0, 1) == ["space", "atom", None, None]
    assert known_holder(state, 2, 1) == ["space", None, None, None]


def test_chances_come_from_the_cards_not_seen():
    holders = {0: ["atom", "atom"], 1: ["atom", "space"]}
    state = arrange(spies={1: "e3"}, holders=holders, dice=(3, 3))
    reveal(state, 0, 1, 2)
    shown = pieces(play(state, "challenge:1"), 0)
    assert shown["opponent_cards"][0] == pytest.approx(np.array([2, 4, 4, 3]) / 13)
    assert shown["opponent_cards"][1].tolist() == [0, 0, 0, 1]
    assert shown["opponent_promise"] == pytest.approx([2 / 13, 0, 0, 0])
    assert shown["embassy_promise"][0] == pytest.approx(2 / 13)


def test_reached_shows_the_embassies_of_this_roll():
    state = arrange(spies={0: "i3"}, dice=(1, 3))
    assert pieces(state, 0)["reached"].nonzero()[0].tolist() == [1, 2]
    assert not pieces(state, 1)["reached"].any()


def test_progress_grows_with_cards_and_with_nearness_to_one():
    def progress(square, cards):
        state = arrange(spies={0: square}, holders={0: cards}, embassies={"norway": UNREAD})
        return state.view(0).progress

    assert progress("i15", ["atom"]) < progress("g3", ["atom"]) < progress("i15", ["atom"] * 2)
    assert progress("g3", ["atom", "space"]) < progress("g3", ["atom"] * 2)


def test_without_recall_what_was_seen_earlier_changes_nothing():
    position = {"holders": {0: ["atom"], 1: ["space"]}, "recall": False}
    plain, told = arrange(**position), arrange(**position)
    reveal(told, 0, 1, 1)
    reveal(told, 1, 0, 1)
    assert np.array_equal(plain.view(0).observation, told.view(0).observation)
    assert plain.view(0).describe() == told.view(0).describe()


class Follower:
    """Rebuilds what recall would show from observations without it."""

    def __init__(self):
        self.known = {}  # by embassy, or by seat and slot

    def read(self, shown):
        def index(row):
            return int(row.argmax()) if row.any() else None

        for age in reversed(range(len(shown["news_seats"]))):
            taker, giver = map(index, shown["news_seats"][age])
            left, entered, revealed = map(index, shown["news_slots"][age])
            kind, revealed_kind = map(index, shown["news_kinds"][age])
            source, refilled = (shown["news_embassies"][age] @ 2 ** np.arange(5) - 1).astype(int)
            if revealed is not None:
                self.known[taker, revealed] = revealed_kind
            in_my_hand = age == 0 and shown["cards"][4].any()
            if in_my_hand or (entered is None and refilled < 0):
                continue  # the row comes again once it is complete
            card = self.known.pop(source if giver is None else (giver, left), None)
            card = card if kind is None else kind
            if entered is not None:
                card, self.known[taker, entered] = self.known.get((taker, entered)), card
            if refilled >= 0:
                self.known[refilled] = card


@pytest.mark.parametrize("players", [2, 3, 4])
def test_news_is_enough_to_follow_every_card(players):
    with_recall = load(players=players, skip_forced=True, max_rounds=60)
    without = load(players=players, skip_forced=True, max_rounds=60, recall=False)
    rng, followed = random.Random(0), 0
    for seed in range(4):
        remembering, forgetting = with_recall.new_state(seed), without.new_state(seed)
        follower = Follower()
        while not remembering.is_over:
            if remembering.player == 0:
                truth, shown = pieces(remembering, 0), pieces(forgetting, 0)
                assert not any(shown[name].any() for name in MEMORY + CHANCES)
                follower.read(shown)
                if shown["phase"][0]:
                    expected = dict(np.argwhere(truth["embassy_cards"]).tolist())
                    for rival, slot, kind in np.argwhere(truth["rival_cards"]).tolist():
                        expected[rival + 1, slot] = kind
                    followed += len(expected)
                    expected |= {(0, slot): kind for slot, kind in np.argwhere(truth["cards"])}
                    assert {at: k for at, k in follower.known.items() if k is not None} == expected
            actions = remembering.legal_actions()
            action = rng.choice([each for each in actions if each < 16] or actions)
            remembering.apply(action)
            forgetting.apply(action)
    assert followed > 500


def test_a_resample_keeps_what_was_seen_and_gives_rivals_memories_to_match():
    state = arrange(holders={0: ["atom"], 1: ["space", "physics"], 2: ["atom"]})
    reveal(state, 0, 1, 1)
    reveal(state, 2, 1, 2)
    unseen = set()
    for seed in range(40):
        sample = state.view(0).resample(seed)
        assert holder(sample, 1)[0] == "space"
        assert known_holder(sample, 2, 1) == [None, holder(sample, 1)[1], None, None]
        unseen.add(holder(sample, 1)[1])
    assert unseen == set(KINDS)


def test_a_resample_never_makes_a_win_of_a_holder_that_was_once_full():
    holders = {0: ["chemistry"], 1: ["atom", "atom", "atom"]}
    state = arrange(spies={1: "g3"}, holders=holders, embassies={"norway": "space"}, turn=1)
    for slot in (1, 2, 3):
        reveal(state, 0, 1, slot)
    play(state, "go:norway", "keep:4")
    state._table.public.spies[1] = state.game.action_names.index("go:g3")
    roll(state, 1, 1, seat=0)
    play(state, "challenge:1", "guess:1-atom", "keep:2")
    kinds = {holder(state.view(0).resample(seed), 1)[3] for seed in range(100)}
    assert kinds == set(KINDS) - {"atom"}
