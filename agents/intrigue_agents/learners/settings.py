"""The settings that all learners of the network have."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from intrigue_agents.core.checkpoints import Checkpoint
from intrigue_agents.training.settings import Settings

_LARGEST_ITERATION = 2**24
_OF_THE_NETWORK = ("hidden", "memory", "readout", "network", "ignore", "temperature")

Width = Annotated[int, Field(ge=1, le=8192)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0)]


class NetworkSettings(Settings):
    """What every learner of the network can be told. Subclass it to add your own."""

    names_code = ("network", "teacher", "pool", "plugins")
    names_agents = ("teacher", "pool", "init")

    hidden: tuple[Width, ...] = Field(default=(128, 128), min_length=1, max_length=16)
    """The widths of the hidden layers. The network of init grows to more or wider ones."""
    num_envs: int = Field(default=256, ge=1, le=65_536)
    """Tables played at once."""
    steps: int = Field(default=64, ge=1, le=4096)
    """Moves at each table in one iteration."""
    minibatch: int = Field(default=1024, ge=1)
    """Decisions in one gradient step."""
    learning_rate: float = Field(default=3e-3, gt=0)
    """The rate at the start. It falls to a twentieth."""
    optimizer: Literal["adam", "muon"] = "adam"
    """Muon takes longer over a step, and so suits large minibatches."""
    max_grad_norm: float = Field(default=1.0, gt=0)
    """Longer gradients are shortened to this."""
    anneal_decisions: int = Field(default=0, ge=0)
    """Schedules run over so many decisions; with 0, over the run's budget."""

    device: str = "auto"
    """cpu, cuda or cuda:N. With auto, CUDA where there is one."""
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    """With auto, bfloat16 where the processor has it."""
    overlap: bool = False
    """Use a second core: play the next iteration's moves while learning from the last."""
    threads: int = Field(default=1, ge=1, le=256)
    """Torch's own. More than 1 pays only for wide networks, with a core for each."""
    store_float16: bool = False
    """Halve the size of the agent's file."""

    init: str = ""
    """A saved network to start from, such as pretrained or a run's folder."""
    plugins: tuple[str, ...] = ()
    """Your own additions to the learner, as my_module:Class or by their installed names."""
    network: str = ""
    """Your own torch module in place of the hidden layers, as my_module:Class."""
    pointer: int = Field(default=32, ge=0, le=1024)
    """The width of a head that scores each card or room by what is seen of it; 0 for none."""
    memory: int = Field(default=0, ge=0, le=4096)
    """The width of a GRU that remembers each seat's game; 0 for none."""
    readout: bool = False
    """One more layer after the memory, to weigh what it remembers against what it sees."""
    ignore: tuple[str, ...] = ()
    """Pieces of the observation that the hidden layers leave unread."""
    variants: tuple[str, ...] = ()
    """More variants to train on, as options or specs, or "all" for the standard ones."""
    magnet: Weight = 0.0
    """The weight of the KL divergence from a trailing copy of the policy, at the start."""
    final_magnet: Weight = 0.0
    """The same at the end."""
    magnet_lag: Share = 0.25
    """That copy is the average of about this share of the run so far."""
    barrier: Weight = 0.0
    """The weight of a barrier that keeps actions from dying out, at the start."""
    final_barrier: Weight = 0.0
    """The same at the end."""
    mixed: tuple[str, ...] = ()
    """Actions to stay unpredictable among, such as weapons that beat each other in a ring."""
    mixing: Weight = 0.1
    """The weight of the pull toward an even choice among them."""
    average: Share = 0.0
    """Save the average weights of about this share of the run; with 0, the last ones."""
    temperature: float = Field(default=1.0, ge=1e-6, le=100)
    """Below 1, the saved agent keeps closer to its favourite moves than it did in training."""
    pool: tuple[str, ...] = ()
    """Agents to play with and against; "past" is earlier selves. Repeat one to meet it more."""
    pool_share: Share = 0.5
    """The share of games that have one of them in them."""
    partner_share: Share = 0.5
    """In such a game, the chance that it also takes a partner's seat."""
    past_selves: int = Field(default=4, ge=1, le=64)
    """How many earlier selves are kept."""
    past_every: int = Field(default=100, ge=1)
    """Iterations between one earlier self and the next."""
    hardness: float = Field(default=0.0, ge=0, le=100)
    """A past self or exploiter is met by the share of games not won against it, to this power."""
    exploiters: int = Field(default=0, ge=0, le=64)
    """How many networks trained to beat this one are kept. Together they are one of the pool."""
    exploit_every: int = Field(default=400, ge=1)
    """Iterations between one exploiter and the next."""
    exploit_iterations: int = Field(default=40, ge=1)
    """How long each is trained against the network."""
    deaf_share: Share = 0.0
    """The share of games in which one of the network's sides hears nothing."""
    talk_cost: Weight = 0.0
    """What a seat pays for each statement, true or false, so that it speaks only to a purpose."""
    vocabulary: tuple[str, ...] = ()
    """Statements to prefer, true or false, so that it makes no private code of the others."""
    jargon_cost: Weight = 0.05
    """What it then pays on top for each of those others."""
    teacher: str = ""
    """An agent to imitate, such as scripted."""
    taught: tuple[str, ...] = ()
    """If any actions are named, it is imitated only where one of them is legal."""
    imitation: Weight = 2.0
    """The weight of imitating it, at the start."""
    final_imitation: Weight = 0.0
    """The same once it has faded."""
    imitation_until: Share = 0.3
    """The share of the run over which it fades."""
    belief: Weight = 0.0
    """The weight of a head that learns to predict the game's secrets; 0 for none."""
    belief_teaches: bool = True
    """Whether its loss shapes the hidden layers too. That can undo a trained policy."""
    secret_critic: bool = False
    """Let the critic see the game's secrets. The policy never does."""
    secrets: tuple[str, ...] = ()
    """The secrets for those two, by name; by default all."""

    @classmethod
    def going_on_from(cls, saved: Checkpoint) -> Mapping[str, Any]:
        """The network's own shape, and a rate that doesn't undo what it knows."""
        weights, before = saved.arrays, saved.header.settings
        beliefs = [secret["name"] for secret in saved.details.get("beliefs", ())]
        own = {key: before[key] for key in _OF_THE_NETWORK if key in before}
        own |= {"pointer": len(weights.get("pointer.traits.bias", ())), "learning_rate": 3e-4}
        own["secret_critic"] = "critic.value.weight" in weights
        return own | {"belief": before.get("belief", 0), "secrets": before.get("secrets", beliefs)}

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if self.num_envs * self.steps > _LARGEST_ITERATION:
            raise ValueError(f"num_envs times steps can be at most {_LARGEST_ITERATION:,}")
        if self.readout and (self.network or not self.memory):
            raise ValueError("readout needs a memory, and no network of your own")
        return self


def fade(start: float, end: float, spent: float, until: float = 1.0) -> float:
    """A weight that moves evenly from `start` to `end` while `spent` goes from 0 to `until`."""
    return end if spent >= until else start + (end - start) * spent / until
