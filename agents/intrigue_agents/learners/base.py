"""`NetworkLearner`: all that learning the network by play takes, but for the algorithm."""

import abc
import collections
import contextlib
import copy
import functools
import math
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

import intrigue
from intrigue import Game, IntrigueError
from intrigue_agents.core.agent import Agent
from intrigue_agents.core.checkpoints import group, grouped
from intrigue_agents.core.registry import load
from intrigue_agents.core.rollout import OPEN, Rollout
from intrigue_agents.core.runner import Runner
from intrigue_agents.core.sitting import Moment
from intrigue_agents.learners import assembly
from intrigue_agents.learners.hardware import Hardware
from intrigue_agents.learners.keeping import from_format_1, kept, restored
from intrigue_agents.learners.muon import Muon
from intrigue_agents.learners.plugins import Losses, Plugin
from intrigue_agents.learners.settings import NetworkSettings, fade
from intrigue_agents.learners.variants import variants_of
from intrigue_agents.nn import recurrent
from intrigue_agents.nn.custom import CustomTorso, TrainedTorso
from intrigue_agents.nn.fitting import tempered
from intrigue_agents.nn.network import Network, Output, weights_of
from intrigue_agents.players.network import NetworkAgent
from intrigue_agents.training.distributed import Group
from intrigue_agents.training.learner import Learner, Snapshot

_FINAL_RATE = 0.05
_AT_ONCE = 2048


class NetworkLearner(Learner):
    """Subclass it and write `learn`. Modules, arrays, numbers and generators that you keep as
    attributes are saved with the run, and those modules learn with the network.

    So are torch optimizers, tensors, and lists and dicts of all those. Make them in `__init__`.
    """

    settings_type: type[NetworkSettings] = NetworkSettings
    distributed = True
    witnesses = False
    """Whether the runners keep the opponents' decisions, as `witnessed`."""
    plugins: dict[str, Plugin]
    network: Network
    runners: list[Runner]

    def __init__(
        self, game: Game, settings: Any, seed: int, given: Mapping[str, Agent] | None = None
    ) -> None:
        """`given` holds agents that are already loaded, by the names that the settings use."""
        super().__init__(game, settings, seed)
        self.games, self._given = variants_of(game, settings.variants), given or {}
        self.spent, self._hardware = 0.0, Hardware(settings)
        self._group = Group(self._hardware.device)
        self.leads = self._group.rank == 0
        self.rng = np.random.default_rng([seed, self._group.rank])
        self._dice = [self.rng.spawn(1)[0]]
        """The generators of the network at play, and of the other agents."""
        self._ahead: Rollout | None = None
        self._logs: dict[str, list[Tensor]] = collections.defaultdict(list)
        self._thread = ThreadPoolExecutor(1)
        with torch.random.fork_rng(devices=[]), self._hardware.in_use():
            torch.default_generator.manual_seed(seed)  # the same weights in every process
            assembly.build(self, self._hardware, intrigue.game_seed(seed, self._group.rank, 0))

    @abc.abstractmethod
    def learn(self, rollout: Rollout, spent: float) -> Mapping[str, float] | None:
        """Change the network by one iteration's play. It may give more figures to log.

        `self.network(minibatch)` gives an `Output`.
        """

    def step(self, spent: float, most: int) -> dict[str, float]:
        settings = self.settings
        self.spent = (
            min(self.decisions / settings.anneal_decisions, 1)
            if settings.anneal_decisions
            else spent
        )
        self._logs.clear()
        with self._hardware.in_use():
            for each in self.optimizer.param_groups:
                each["lr"] = settings.learning_rate * fade(1, _FINAL_RATE, self.spent)
            for plugin in self.plugins.values():
                plugin.starting(self.spent)
            with self._playing() as rollout:
                for plugin in self.plugins.values():
                    plugin.collected(rollout)
                if settings.secret_critic:  # which compiled code doesn't have
                    rollout.value = self.evaluated(self.network, rollout)[1]
                more = self.learn(rollout, self.spent)
            if not isinstance(more, Mapping | None):
                raise IntrigueError(f"learn must give a dict of figures or None, not {more!r:.60}.")
            self.iterations += 1
            self.decisions += sum(self._group.gathered(int(rollout.figures["decisions"])))
            for plugin in self.plugins.values():
                plugin.updated()
        games = rollout.figures["games"]
        figures = {"games": games, "unfinished": rollout.figures["truncated"] / max(games, 1)}
        figures |= {name: torch.stack(terms).mean().item() for name, terms in self._logs.items()}
        return figures | dict(more or {})

    @contextlib.contextmanager
    def _playing(self) -> Iterator[Rollout]:
        """An iteration's moves. With `overlap`, a thread plays the next while the block runs.

        Those moves are one update old. The threads share nothing that changes and meet once an
        iteration, so a run is repeatable, and slows no more than it must when a core is taken.
        """
        play = functools.partial(self._play, self.player(self.network))
        if not self.settings.overlap:
            yield play()
            return
        rollout = self._ahead or play()
        playing = self._thread.submit(self._hardware.in_use()(play))
        try:
            yield rollout
        finally:
            self._ahead = playing.result()

    def _play(self, agent: Agent) -> Rollout:
        noting = [
            p for p in self.plugins.values() if p.takes_notes and type(p).note is not Plugin.note
        ]

        def note(moment: Moment) -> dict[str, np.ndarray]:
            notes = [plugin.note(moment) for plugin in noting]
            if not all(isinstance(each, Mapping) for each in notes):
                raise IntrigueError("A plugin's note must give a dict of arrays by name.")
            return {name: column for each in notes for name, column in each.items()}

        parts = [
            r.collect(
                agent, self.settings.steps, note=note if noting else None, witness=self.witnesses
            )
            for r in self.runners
        ]
        return Rollout.joined(parts) if parts[1:] else parts[0]

    def minibatches(self, rollout: Rollout, chances: np.ndarray | None = None) -> Iterator[Rollout]:
        """The decisions whose outcome is known, shuffled. With memory, whole sequences are.

        With `chances`, there are as many minibatches, but each decision is in one only by its
        chance. Sequences and losses that don't weigh rows need every decision, and overrule that.
        """
        finished, memory = np.flatnonzero(rollout.next != OPEN), self.settings.memory
        units = recurrent.first_rows(rollout.next) if memory else finished
        if memory or not self._plugins_weigh_rows():
            chances = None
        if chances is not None:
            units = units[self.rng.random(len(units)) < chances[units]]
        wanted = min(math.ceil(len(finished) / self.settings.minibatch), len(units))
        count = min(self._group.gathered(wanted))
        for rows in np.array_split(self.rng.permutation(units), count) if count else []:
            rows = rows if memory else np.sort(rows)
            some = recurrent.in_sequence(rollout, rollout.next, rows) if memory else rollout[rows]
            weight = np.ones(len(some), np.float32) if chances is None else 1 / chances[rows]
            some.weight = (weight / weight.sum()).astype(np.float32)
            yield some

    def _plugins_weigh_rows(self) -> bool:
        """Whether all that add a loss do. Only then may decisions be drawn unevenly."""
        adding = (p for p in self.plugins.values() if type(p).losses is not Plugin.losses)
        return all(p.weighs_rows for p in adding)

    def descend(self, output: Output | None, losses: Losses) -> None:
        """Take a gradient step down these losses and the plugins', all of which are logged."""
        terms: dict[str, Any] = {}
        added = [p.losses(output.decisions, output) for p in self.plugins.values() if output]
        for some in (losses, *added):
            if not isinstance(some, Mapping):
                raise IntrigueError(f"Losses are a dict of tensors by name, not {some!r:.60}.")
            terms |= some
        weighted = {
            k: term if isinstance(term, tuple) and len(term) == 2 else (1.0, term)
            for k, term in terms.items()
        }
        for name, (_, term) in weighted.items():
            if not isinstance(term, Tensor) or term.ndim:
                raise IntrigueError(
                    f"The loss {name} must be a tensor with one number, such as a mean, alone or "
                    "after its weight."
                )
            self._logs[name].append(term.detach())
        parameters = self.optimizer.param_groups[0]["params"]
        for parameter in parameters:
            parameter.grad = None
        counted = [
            (term, term.new_full((), w))
            for w, term in weighted.values()
            if w and term.requires_grad
        ]
        if not counted:
            raise IntrigueError("No loss has both a weight and a gradient, so nothing can learn.")
        torch.autograd.backward(*zip(*counted, strict=True))  # type: ignore[arg-type]
        self._group.average_gradients(parameters)
        norm = nn.utils.clip_grad_norm_(parameters, self.settings.max_grad_norm, foreach=True)
        self._logs["gradient_norm"].append(norm)
        self.optimizer.step()

    @functools.cached_property
    def optimizer(self) -> torch.optim.Optimizer:
        """Adam or Muon, for the network and any other modules. Its rate falls over the run."""
        owners = [self, *self.plugins.values()]
        modules = [
            each for owner in owners for each in vars(owner).values() if isinstance(each, nn.Module)
        ]
        whole = nn.ModuleList([self.network, *modules]).to(self._hardware.device)
        parameters = [p for p in whole.parameters() if p.requires_grad]
        if self.settings.optimizer == "muon":
            return Muon(parameters, self._hardware.bfloat16, eps=1e-6, fused=True)
        return torch.optim.Adam(parameters, eps=1e-6, fused=True)

    def tensor(self, array: np.ndarray) -> Tensor:
        """An array on the network's device."""
        return torch.as_tensor(array, device=self._hardware.device)

    @torch.no_grad()
    def evaluated(self, network: Network, rollout: Rollout) -> tuple[np.ndarray, np.ndarray]:
        """A network's `log_probabilities` and `value` for a whole rollout."""
        outputs = (network(rollout[i : i + _AT_ONCE]) for i in range(0, len(rollout), _AT_ONCE))
        logs, values = zip(*((each.log_probabilities, each.value) for each in outputs), strict=True)
        return torch.cat(logs).cpu().numpy(), torch.cat(values).cpu().numpy()

    def player(self, network: Network) -> Agent:
        """A network as it is now, compiled."""
        torso = (
            TrainedTorso(copy.deepcopy(network.torso))
            if isinstance(network.torso, CustomTorso)
            else None
        )
        agent = NetworkAgent(self.game, 0, weights_of(network), torso=torso)
        agent.rng = self._dice[0]
        return agent

    def cast(self, name: str) -> list[Agent]:
        """The agent of that name, for each of `games`. Its dice are saved with the run."""
        source = self._given.get(name, name)
        agents = [load(source, game, int(self.rng.integers(2**63))) for game in self.games]
        self._dice += [agent.rng for agent in agents]
        return agents

    def saved_network(self) -> Network:
        """The one that is saved as the player."""
        return getattr(self.plugins.get("average"), "trailing", self.network)

    def policy(self) -> Snapshot:
        weights = tempered(weights_of(self.saved_network()), self.settings.temperature)
        if self.settings.store_float16:
            weights |= {k: a.astype(np.float16) for k, a in weights.items() if a.dtype.kind == "f"}
        beliefs = getattr(self.plugins.get("belief"), "layout", [])
        return Snapshot(weights, {"player": "network", "beliefs": beliefs})

    def _own(self) -> dict[str, Any]:
        """What may differ between processes, with a plugin's attributes under its key."""
        own = {k: v for k, v in vars(self).items() if k not in _NOT_OWN}
        return own | {"plugins": {name: vars(each) for name, each in self.plugins.items()}}

    def state(self) -> Snapshot:
        shared = kept({"network": self.network, "optimizer": self.optimizer})
        own = kept(self._own()) | grouped(_ahead=self._ahead.arrays() if self._ahead else {})
        ranks = {f"rank{rank}": each for rank, each in enumerate(self._group.gathered(own))}
        return Snapshot(shared | grouped(**ranks), {"processes": self._group.size})

    def restore(self, state: Snapshot) -> None:
        older, rank = state.details.get("generators"), self._group.rank
        if (processes := len(older) if older else state.details["processes"]) != self._group.size:
            raise IntrigueError(
                f"This run was made by {processes} processes, and takes as many to resume."
            )
        for name in ("network", "optimizer"):
            restored(getattr(self, name), group(state.arrays, name))
        arrays = from_format_1(state.arrays, rank) if older else group(state.arrays, f"rank{rank}")
        self._ahead = Rollout.of_arrays(ahead) if (ahead := group(arrays, "_ahead")) else None
        own = {key: array for key, array in arrays.items() if not key.startswith("_ahead/")}
        vars(self).update(restored(self._own(), own) | {"plugins": self.plugins})
        for k, runner in enumerate(self.runners if older else ()):
            self.rng.bit_generator.state = state.details["generators"][rank][0]
            runner.tables.slots["deals"] = state.arrays[f"rank{rank}/actor/tables/{k}/games"] + 1

    def agree(self, seconds: float, stop: bool) -> tuple[float, bool]:
        every = self._group.gathered((seconds, stop))
        return every[0][0], any(stop for _, stop in every)

    def close(self) -> None:
        self._thread.shutdown()
        self._group.close()


_NOT_OWN = ("network", "optimizer", "iterations", "decisions", "leads", "_logs")
