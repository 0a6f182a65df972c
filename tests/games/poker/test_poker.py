import numpy as np
import pytest

import intrigue
from intrigue.games.poker import leduc

JACK, QUEEN, KING, ACE = 0, 2, 4, 6  # of hearts; the spade is one more


def hand(cards, board, moves, **options):
    """A hand of Leduc with given cards. `moves` has a letter for each: fold, call or raise."""
    game = intrigue.load("leduc_v0", players=len(cards), **options)
    (state,) = (s for _, s in game.initial_states() if s.secrets()["card"].tolist() == cards)
    for move in moves:
        outcomes = [after for _, after in state.outcomes("fcr".index(move))]
        (state,) = (s for s in outcomes if len(outcomes) == 1 or s._table.public.board == board)
    return state


@pytest.mark.parametrize(
    ("cards", "board", "moves", "returns"),
    [
        ([JACK, KING], QUEEN, "rf", [1, -1]),
        ([JACK, KING], QUEEN, "cccc", [-1, 1]),
        ([JACK, KING], JACK + 1, "rcrc", [7, -7]),
        ([KING, KING + 1], JACK, "rrcrrc", [0, 0]),
        ([KING, QUEEN], QUEEN + 1, "crrccrrc", [-13, 13]),
        ([KING, QUEEN], JACK, "rcrrf", [-7, 7]),
        ([ACE, KING, KING + 1], JACK, "crcfcc", [-1, 0.5, 0.5]),
    ],
)
def test_leduc_payoffs(cards, board, moves, returns):
    state = hand(cards, board, moves)
    assert state.is_over
    assert state.returns() == returns


@pytest.mark.parametrize(
    ("moves", "labels"),
    [
        ("", ["check", "raise to 3"]),
        ("r", ["fold", "call 2", "raise to 5"]),
        ("rr", ["fold", "call 2"]),
        ("rrc", ["check", "raise to 9"]),
    ],
)
def test_leduc_allows_folding_only_when_behind_and_two_raises_a_round(moves, labels):
    state = hand([JACK, KING], QUEEN, moves)
    view = state.view(state.player)
    assert [view.action_label(action) for action in state.legal_actions()] == labels


def test_the_first_seat_still_in_opens_the_second_round():
    assert hand([ACE, KING, JACK], QUEEN, "crcf").player == 1
    assert hand([ACE, KING, JACK], QUEEN, "crfc").player == 0


def test_only_a_showdown_shows_cards():
    assert "king" not in hand([JACK, KING], QUEEN, "rccrf").view(0).transcript()
    assert "shows the king of hearts" in hand([JACK, KING], QUEEN, "rccc").view(0).transcript()
    assert "ace" not in hand([ACE, KING, JACK], QUEEN, "crcfcc").view(1).transcript()


def test_without_recall_only_the_last_three_moves_show():
    state = hand([JACK, KING], QUEEN, "crrcr", recall=False)
    moves = state.game.pieces(state.view(1).observation)["moves"]
    expected = [[0, 2, leduc.Verb.RAISE], [0, 3, leduc.Verb.CALL], [1, 0, leduc.Verb.RAISE]]
    assert np.argwhere(moves).tolist() == expected


@pytest.mark.parametrize(("spec", "count"), [("kuhn_v0:players=3", 48), ("leduc_v0", 936)])
def test_observations_tell_all_information_states_apart(spec, count):
    seen, states = set(), [state for _, state in intrigue.load(spec).initial_states()]
    while states:
        if not (state := states.pop()).is_over:
            seen.add(state.view(state.player).observation.tobytes())
            states += [after for a in state.legal_actions() for _, after in state.outcomes(a)]
    assert len(seen) == count


@pytest.mark.parametrize(
    ("cards", "moves", "returns"),
    [
        ([0, 2], "pp", [-1, 1]),
        ([0, 2], "bp", [1, -1]),
        ([0, 2], "pbb", [-2, 2]),
        ([3, 1, 2], "pbbp", [-1, -2, 3]),
    ],
)
def test_kuhn_payoffs(cards, moves, returns):
    game = intrigue.load("kuhn_v0", players=len(cards))
    (state,) = (s for _, s in game.initial_states() if s.secrets()["card"].tolist() == cards)
    for move in moves:
        state.apply("pb".index(move))
    assert state.is_over
    assert state.returns() == returns
