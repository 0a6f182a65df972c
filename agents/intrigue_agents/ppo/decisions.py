"""`Decisions`: what the learner saw and did, one row for each decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from intrigue_agents.ppo.kernels.sparse import Sparse

_SPARSE = ("observation", "legal")


@dataclass
class Decisions:
    observation: Sparse
    legal: Sparse
    notes: dict[str, np.ndarray]
    """Columns by name, such as `choice`: which of the row's legal actions was played."""
    lengths: Sequence[int] | None = None
    """For a recurrent network: how many rows are sequences' first steps, their second..."""

    def __len__(self) -> int:
        return len(self.legal)

    def __getitem__(self, rows: np.ndarray) -> "Decisions":
        notes = {name: column[rows] for name, column in self.notes.items()}
        return Decisions(self.observation[rows], self.legal[rows], notes)

    @classmethod
    def joined(cls, parts: Sequence["Decisions"]) -> "Decisions":
        return cls(
            Sparse.joined([part.observation for part in parts]),
            Sparse.joined([part.legal for part in parts]),
            {name: np.concatenate([p.notes[name] for p in parts]) for name in parts[0].notes},
        )

    def arrays(self) -> dict[str, np.ndarray]:
        sparse = {name: vars(getattr(self, name)) for name in _SPARSE}
        return grouped(**sparse, notes=self.notes)

    @classmethod
    def of_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Decisions":
        observation, legal = (Sparse(**group(arrays, name)) for name in _SPARSE)
        return cls(observation, legal, group(arrays, "notes"))


def grouped(**groups: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Several sets of named arrays as one, to save."""
    return {f"{top}/{name}": a for top, arrays in groups.items() for name, a in arrays.items()}


def group(arrays: Mapping[str, np.ndarray], top: str) -> dict[str, np.ndarray]:
    """One of the sets that `grouped` put together."""
    prefix = f"{top}/"
    return {name.removeprefix(prefix): a for name, a in arrays.items() if name.startswith(prefix)}
