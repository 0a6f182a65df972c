"""A stored game for each variant, so that any change of behaviour shows in a diff.

After a deliberate change: `pytest tests/suite/test_playthroughs.py -k NAME --update-playthroughs`.
"""

import hashlib
import random
import re
from pathlib import Path

import numpy as np
import pytest

import intrigue
from tests.suite.variants import SPECS

FOLDER = Path(__file__).with_name("playthroughs")
DECISIONS = 1000
NARRATED = 30
BLOCK = 100


def file_of(spec):
    return FOLDER / (re.sub(r"\W+", "-", spec) + ".txt")


def short(content):
    return hashlib.sha256(content).hexdigest()[:10]


def choose(state, rng):
    """A verb and then its object, so that verbs with many objects don't crowd out the rest."""
    by_verb = {}
    for action in state.legal_actions():
        by_verb.setdefault(state.game.action_names[action].partition(":")[0], []).append(action)
    actions = list(by_verb.values())[int(rng.random() * len(by_verb))]
    return actions[int(rng.random() * len(actions))]


def opening(game):
    """The first decisions of one game, in words."""
    state, rng, told = game.new_state(0), random.Random(0), 0
    for _ in range(NARRATED):
        sentences = state.transcript().splitlines()
        yield from (f"    {sentence}" for sentence in sentences[told:])
        told = len(sentences)
        if state.is_over:
            yield f"returns {state.returns()}"
            return
        action = choose(state, rng)
        legal = len(state.legal_actions())
        yield f"player {state.player}, of {legal} actions: {game.action_names[action]}"
        state.apply(action)


def digests(game):
    """Hashes of what the movers saw and the games paid, over a longer stretch."""
    rng, seed, state = random.Random(0), 0, game.new_state(0)
    for first in range(0, DECISIONS, BLOCK):
        seen = {"keys": b"", "masks": b"", "observations": b"", "returns": b""}
        for _ in range(BLOCK):
            while state.is_over:
                seen["returns"] += np.round(state.returns(), 6).tobytes()
                seed += 1
                state = game.new_state(seed)
            view = state.view(state.player)
            seen["keys"] += view.information_key.to_bytes(8, "little")
            seen["masks"] += view.action_mask.tobytes()
            seen["observations"] += np.rint(view.observation * 9973).astype("<i2").tobytes()
            state.apply(choose(state, rng))
        yield f"{first:4}  " + "  ".join(f"{name} {short(each)}" for name, each in seen.items())


def playthrough(game):
    pieces = game.pieces(np.zeros(game.observation_size))
    layout = repr([(name, piece.shape) for name, piece in pieces.items()])
    lines = [
        game.spec,
        f"{len(game.action_names)} actions {short(' '.join(game.action_names).encode())}",
        f"{game.observation_size} observed values {short(layout.encode())}",
        "",
        *opening(game),
        "",
        *digests(game),
    ]
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("spec", SPECS)
def test_playthrough_is_unchanged(spec, request):
    played = playthrough(intrigue.load(spec))
    if request.config.getoption("--update-playthroughs"):
        FOLDER.mkdir(exist_ok=True)
        file_of(spec).write_text(played, encoding="utf-8")
    assert file_of(spec).exists(), "Store it with --update-playthroughs."
    assert played.splitlines() == file_of(spec).read_text(encoding="utf-8").splitlines()


def test_every_stored_playthrough_has_a_variant():
    assert set(FOLDER.iterdir()) <= set(map(file_of, SPECS))
