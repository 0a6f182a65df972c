"""From a learner's settings to its network, its plugins and its runners."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

import intrigue
from intrigue import IntrigueError
from intrigue.engine.memory import require_memory
from intrigue.talk.hearing import bits_heard
from intrigue_agents.core.asking import Asker, Conduct
from intrigue_agents.core.runner import Runner, checked_weights
from intrigue_agents.learners.hardware import Hardware
from intrigue_agents.learners.plugins import Plugin
from intrigue_agents.learners.plugins.belief import Belief
from intrigue_agents.learners.plugins.ignoring import Ignoring
from intrigue_agents.learners.plugins.imitation import Imitation
from intrigue_agents.learners.plugins.league import EXPLOITERS, PAST, Exploiters, PastSelves
from intrigue_agents.learners.plugins.mixing import Mixing
from intrigue_agents.learners.plugins.reticence import Reticence
from intrigue_agents.learners.plugins.secret_critic import SecretCritic
from intrigue_agents.learners.plugins.secrets import Secrets
from intrigue_agents.learners.plugins.sides import SideShaping
from intrigue_agents.learners.plugins.steadying import Average, Barrier, Magnet
from intrigue_agents.nn import trust
from intrigue_agents.nn.fitting import fitted, tempered
from intrigue_agents.nn.growing import grown
from intrigue_agents.nn.network import Network, weights_of
from intrigue_agents.training.extensions import class_named, users_code

_COPIES = 9
"""Of the weights: with their gradients, Adam's moments, the compiled form and a file's bytes."""
_MOST_WEIGHTS = 250_000_000


def build(learner: Any, hardware: Hardware, seed: int) -> None:
    plugins: dict[str, Plugin] = {}
    settings, learner.plugins = learner.settings, plugins
    _require_room(learner)
    start = settings.start
    weights = fitted(start, learner.game, to_learn=True) if start else {}
    shape = settings.network or settings.hidden, settings.memory, settings.pointer
    table = weights.get("pointer.table")
    network = Network(learner.game, *shape, hardware.bfloat16, table, settings.readout)
    learner.network = network
    if start and not settings.network and not settings.memory:
        weights = grown(weights, weights_of(network))
    if settings.belief or settings.secret_critic:
        plugins["secrets"] = secrets = Secrets(learner)
        if settings.secret_critic:
            network.critic = SecretCritic(network.width, secrets)
        if settings.belief:
            plugins["belief"] = belief = Belief(learner, secrets)
            if start and start.details.get("beliefs"):
                belief.take_over(weights, start.details["beliefs"])
    if start:  # it learns as it did, and gets its temperature when saved
        _take_over(network, tempered(weights, 1 / start.header.settings.get("temperature", 1)))
    trust.grant(settings.network)
    network.to(hardware.device)
    wanted: dict[str, tuple[Any, type[Plugin]]] = {
        "ignoring": (settings.ignore, Ignoring),
        "imitation": (settings.teacher, Imitation),
        "magnet": (settings.magnet or settings.final_magnet, Magnet),
        "barrier": (settings.barrier or settings.final_barrier, Barrier),
        "mixing": (settings.mixed, Mixing),
        "sides": (getattr(settings, "side_shaping", 0), SideShaping),
        "reticence": (settings.talk_cost or settings.vocabulary, Reticence),
        "average": (settings.average, Average),
        PAST: (PAST in settings.pool, PastSelves),
        EXPLOITERS: (settings.exploiters, Exploiters),
    }
    plugins |= {name: kind(learner) for name, (is_on, kind) in wanted.items() if is_on}
    for number, name in enumerate(settings.plugins):  # by number, so that a class can be renamed
        kind = class_named(name, Plugin, "plugin", "intrigue.plugins", {})
        with users_code(f"Making the plugin {name}"):
            plugins[str(number)] = kind(learner)
        vars(plugins[str(number)]).setdefault("learner", learner)
    learner.runners = _runners(learner, seed)


def _require_room(learner: Any) -> None:
    settings, game = learner.settings, learner.game
    widths = [
        game.observation_size,
        *settings.hidden,
        len(game.action_names) + 2 * settings.pointer,
    ]
    count = sum(a * b for a, b in itertools.pairwise(widths))
    count += settings.memory * (3 * (settings.memory + widths[-2]) + widths[-1])
    what = f"A network with hidden={list(settings.hidden)} and memory={settings.memory}"
    if count > _MOST_WEIGHTS:
        raise IntrigueError(f"{what} has {count:,} weights; the limit is {_MOST_WEIGHTS:,}.")
    copies = _COPIES + 3 * settings.past_selves * (PAST in settings.pool)
    copies += (_COPIES + 3 * settings.exploiters) * bool(settings.exploiters)
    rows = min(settings.minibatch, settings.num_envs * settings.steps)
    require_memory(
        4 * (count * copies + 3 * rows * (sum(settings.hidden) + 8 * settings.memory)), what
    )


def _take_over(network: Network, weights: Mapping[str, np.ndarray]) -> None:
    """A head that only one of the two has starts afresh or is dropped. The rest must agree."""
    own = network.state_dict()
    for name in sorted({*own, *weights}):
        fits = name in own and name in weights and own[name].shape == weights[name].shape
        if fits and not name.startswith("belief."):
            own[name].copy_(torch.tensor(weights[name]))
        elif not name.startswith(("belief.", "critic.")):
            raise IntrigueError(
                f"The network of init doesn't fit these settings, at {name}. Leave memory, pointer "
                "and network to it. Its hidden layers can only grow, and only without a memory."
            )


def _runners(learner: Any, seed: int) -> list[Runner]:
    """Each variant has an equal share of the tables."""
    settings, games = learner.settings, learner.games
    if settings.num_envs < len(games):
        raise IntrigueError(f"num_envs must be at least {len(games)}: one for each variant.")
    casts = {name: learner.cast(name) for name in dict.fromkeys(settings.pool) if name != PAST}
    weights: list[float] = [settings.pool.count(name) for name in casts]
    members: list[Asker] = []
    counts = {PAST: settings.pool.count(PAST), EXPLOITERS: min(settings.exploiters, 1)}
    for name, count in counts.items():
        if league := learner.plugins.get(name):
            league.first, league.share = (
                len(weights),
                count / (len(settings.pool) + counts[EXPLOITERS]),
            )
            members += league.askers
            weights += [count / len(league.askers)] * len(league.askers)
    can_be_deaf = [bits_heard(game) is not None for game in games]
    sizes = np.diff([settings.num_envs * k // len(games) for k in range(len(games) + 1)]).tolist()
    shares, runners = {"share": settings.pool_share, "partner_share": settings.partner_share}, []
    for k, (game, size) in enumerate(zip(games, sizes, strict=True)):
        askers = [Asker(name, cast[k], Conduct()) for name, cast in casts.items()] + members
        shares["deaf_share"] = settings.deaf_share * (can_be_deaf[k] or not any(can_be_deaf))
        runners.append(Runner(game, size, intrigue.game_seed(seed, k, 0), askers, **shares))
        runners[-1].weights = checked_weights(weights)
    return runners
