"""A pointer head: one small network scores every card, room or slot by what is observed of it.

A plain policy layer must learn for each card apart that a weak target is worth attacking. This
learns it once (after Vinyals et al., 2015).
"""

import numpy as np
import torch
from torch import Tensor, nn

from intrigue import Game
from intrigue_agents.ppo.decisions import Decisions
from intrigue_agents.ppo.layers import ObservationLayer, PaddedLinear, indices


def traits_of(game: Game) -> np.ndarray:
    """(actions, traits): where the observation describes each action's object, then -1.

    A piece describes a verb's objects if one of its axes lists them, or the first of them. A trait
    is one line of such a piece. Verbs with the same objects have the same traits.
    """
    axes, described = game._edition.axes, {}
    places = game.pieces(np.arange(game.observation_size))
    for axis in {verb.axis for verb in game._rules.verbs if verb.axis}:
        objects, lines = list(axes[axis]), []
        for piece in game._rules.pieces:
            for number, name in enumerate(piece.shape):
                listed = list(axes[name])[: len(objects)] if isinstance(name, str) else []
                if listed and listed == objects[: len(listed)]:
                    along = np.moveaxis(places[piece.name.lower()], number, -1)[..., : len(listed)]
                    lines += along.reshape(-1, len(listed)).tolist()
                    break
        described[axis] = sorted(lines, key=len, reverse=True)  # so that each -1 comes last
    table = np.full((len(game.action_names), max([1, *map(len, described.values())])), -1, np.int32)
    for verb in game._rules.verbs:
        first = game._edition.setup.first_action[verb]
        for trait, line in enumerate(described.get(verb.axis or "", ())):
            table[first : first + len(line), trait] = line
    return table


class Pointer(nn.Module):
    def __init__(self, game: Game, features: int, width: int) -> None:
        super().__init__()
        self._size, self._table = game.observation_size, traits_of(game)
        self.register_buffer("table", torch.from_numpy(self._table))
        self.traits = ObservationLayer(self._table.shape[1], width)
        self.context = PaddedLinear(features, 2 * width)

    def forward(self, features: Tensor, decisions: Decisions) -> Tensor:
        """A logit for each legal action; 0 where nothing is observed of its object."""
        legal, device = decisions.legal, features.device
        traits, entries = decisions.observation.looked_up(legal, self._table, self._size)
        context = self.context(features).index_select(0, indices(legal.rows()[entries], device))
        shift, query = context.float().chunk(2, dim=1)
        scores = ((self.traits(traits) + shift).relu() * query).sum(1)
        return scores.new_zeros(len(legal.columns)).index_copy(0, indices(entries, device), scores)
