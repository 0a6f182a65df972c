import pytest

import intrigue
import intrigue_agents
from tests.games.spion.arrange import UNREAD, arrange, play, reveal


def choice(state):
    agent = intrigue_agents.load("scripted", state.game, seed=0)
    return state.game.action_names[agent.choose(state.view(state.player))]


@pytest.mark.parametrize("spec", intrigue.variants("spion_v0"))
def test_it_beats_random_and_finishes_its_own_games(spec):
    game = intrigue.load(spec)
    assert intrigue_agents.match(game, "scripted", "random", games=240, seed=0).win_rate >= 0.95
    assert intrigue_agents.match(game, "scripted", "scripted", games=240, seed=0).unfinished < 0.02


def test_it_enters_the_embassy_that_has_a_card():
    state = arrange(spies={0: "i3"}, embassies={"sweden": UNREAD}, dice=(2, 3))
    assert choice(state) == "go:sweden"


def test_it_keeps_its_own_kind_and_what_a_rival_needs():
    holders = {0: ["atom", "space", "physics", "atom"], 1: ["space"] * 3}
    state = arrange(spies={0: "g3"}, holders=holders, embassies={"norway": "atom"})
    for slot in (1, 2, 3):
        reveal(state, 0, 1, slot)
    assert choice(play(state, "go:norway")) == "keep:3"


def test_it_challenges_for_the_card_that_it_remembers():
    holders = {0: ["atom", "atom"], 1: ["space"], 2: ["space", "physics", "atom"]}
    state = arrange(spies={1: "e3", 2: "k3"}, holders=holders, dice=(2, 2))
    reveal(state, 0, 2, 3)
    assert choice(state) == "challenge:2"
    assert choice(play(state, "challenge:2")) == "guess:3-atom"
