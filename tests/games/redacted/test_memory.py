"""What a seat remembers of the cards, as it shows in observations and resamples."""

from collections import Counter

from tests.games.redacted.arrange import ITEMS, arrange, hand, outcome, play, seen

SEEDS = range(300)


def holders(state, seat, item):
    """How often resamples from `seat` put the item in each hand."""
    view = state.view(seat)
    worlds = [view.resample(seed).secrets()["items"] for seed in SEEDS]
    return Counter(int(s) for items in worlds for s in items[:, ITEMS.index(item)].nonzero()[0])


def scanned_then_robbed():
    """Seat 3 sees seat 0's hand in the X-ray. Then seat 1 takes one of the two items."""
    state = arrange(
        ["storeroom-roof", "stairs-roof", "vault", "xray"], items={0: ["red-dossier", "key"]}
    )
    play(state, "go:helipad", "pass")
    assert holders(state, 3, "red-dossier") == {0: len(SEEDS)}
    play(state, "go:helipad", "show:knife", "show:neutral", "pass")
    return outcome(state, "steal", item="key")


def test_an_unseen_theft_splits_the_odds_between_the_two_hands():
    state = scanned_then_robbed()
    odds = seen(state, 3)["whereabouts"][:, ITEMS.index("red-dossier")]
    assert odds.tolist() == [0, 0.5, 0.5, 0, 0, 0, 0, 0]
    found = holders(state, 3, "red-dossier")
    assert set(found) == {0, 1}
    assert abs(found[0] - found[1]) < 60


def test_a_resample_keeps_the_two_seen_items_in_different_hands():
    view = scanned_then_robbed().view(3)
    for seed in range(50):
        world = view.resample(seed)
        assert sorted(hand(world, 0) + hand(world, 1)) == ["key", "red-dossier"]


def test_the_victim_knows_where_its_item_went():
    state = scanned_then_robbed()
    assert holders(state, 0, "key")[1] == len(SEEDS)
    assert seen(state, 0)["whereabouts"][1, ITEMS.index("key")] == 1


def test_an_unseen_card_is_as_likely_in_each_unseen_hand():
    state = arrange(items={1: ["key"], 2: ["vest"], 3: ["bomb"]}, deck=["red-dossier"])
    found = holders(state, 0, "red-dossier")
    assert set(found) == {1, 2, 3}
    assert all(50 < count < 100 for count in found.values())


def test_seeing_a_partner_gives_the_other_two_away():
    state = arrange(["kitchen", "vault", "office"])
    play(state, "go:office", "show:knife", "show:neutral", "interrogate")
    state = outcome(state, "put-up:knife", card="red")
    assert seen(state, 0)["known"][:4].tolist() == [[0, 0], [0, 1], [1, 0], [0, 1]]
    assert {tuple(state.view(0).resample(seed).sides()) for seed in range(20)} == {(0, 1, 0, 1)}
