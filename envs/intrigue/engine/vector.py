"""`VectorEnv`: many tables of one game, stepped in one compiled call."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numba.core import config

from intrigue.engine import stepping
from intrigue.engine.actions import refusal
from intrigue.engine.chance import MAX_SEED, game_seed
from intrigue.engine.entries import DEAL
from intrigue.engine.game import Game, checked_seed
from intrigue.engine.history import History, Origin, Step
from intrigue.engine.options import whole_number
from intrigue.engine.state import State
from intrigue.engine.stepping import Schedule, Turn
from intrigue.errors import IllegalAction, IntrigueError

MAX_TABLES = 1_000_000
MAX_THREADS = 256


class VectorEnv:
    """A batch of tables. Get one from `intrigue.vector`.

    `reset` and `step` return the same `Turn` and overwrite its arrays: copy what you keep.
    """

    def __init__(
        self,
        game: Game,
        num_envs: int,
        seed: int | None = None,
        threads: int = 1,
        history: bool = False,
        restart: bool = True,
    ) -> None:
        self.game = game
        self.num_envs = count = whole_number("num_envs", num_envs, 1, MAX_TABLES)
        self._threads = min(whole_number("threads", threads, 1, MAX_THREADS), count)
        if config.DISABLE_JIT:
            self._threads = 1  # in Python, two threads could claim the same tables
        self._restart = bool(restart)
        self._histories: list[History] | None = [Step(0, DEAL)] * count if history else None
        self._tables = game._new_tables(count)
        self._every = np.arange(count, dtype=np.int64)
        self._seed = checked_seed(seed)
        self._schedule = Schedule(
            roots=np.full(count, self._seed, np.int64),
            places=np.arange(count, dtype=np.int64),
            games=np.full(count, -1, np.int64),
            seeds=np.zeros(count, np.int64),
        )
        self._turn = Turn(
            player=np.zeros(count, np.int64),
            observation=np.zeros((count, game.observation_size), np.float32),
            action_mask=np.zeros((count, len(game.action_names)), np.int8),
            information_key=np.zeros(count, np.uint64),
            progress=np.zeros(count, np.float32),
            rewards=np.zeros((count, game.num_players), np.float32),
            terminated=np.zeros(count, np.bool_),
            truncated=np.zeros(count, np.bool_),
        )
        self._dice = np.array([[game_seed(self._seed, -1, 0), 0]], np.int64)
        self._pool: tuple[int, ThreadPoolExecutor] | None = None
        self._step_tables: Any = None

    def reset(self, seeds: Sequence[int] | np.ndarray | None = None) -> Turn:
        """Start every table's next game, or the games `new_state(seeds[k])`.

        After those, game j of table k has the seed `game_seed(seeds[k], 0, j)`.
        """
        schedule = self._schedule
        if seeds is None:
            stepping.plan_next_games(schedule)
        else:
            if _as_array(seeds, object).shape != (self.num_envs,):
                raise IntrigueError(f"seeds must hold one seed for each of {self.num_envs} tables.")
            checked = [whole_number("A seed", seed, 0, MAX_SEED) for seed in seeds]
            schedule.seeds[:] = schedule.roots[:] = checked
            schedule.places[:] = schedule.games[:] = 0
        self._deal_at(self._every)
        return self._turn

    def step(self, actions: Sequence[int] | np.ndarray) -> Turn:
        """Play one action at every table. If one is illegal, no table moves."""
        self._require_reset()
        given = _as_array(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise IllegalAction(
                f"actions must be {self.num_envs} integers, one for each table, "
                f"not {given.dtype} in the shape {given.shape}."
            )
        chosen = np.array(given, np.int64)
        k = stepping.first_illegal(self._tables, chosen)
        if k >= 0:
            raise refusal(self.game, self._table(k), int(given[k]), f"Table {k}: ")
        self._step_at(self._every, chosen)
        return self._turn

    def random_actions(self) -> np.ndarray:
        """A legal action for every table, each equally likely, from a generator of its own."""
        self._require_reset()
        actions = np.empty(self.num_envs, np.int64)
        stepping.pick_at_random(self._tables, self._dice, actions)
        return actions

    def state(self, k: int) -> State:
        """A copy of table k. Its events start here, unless the batch has `history=True`."""
        self._require_reset()
        table = self._table(whole_number("The table", k, 0, self.num_envs - 1))
        history = self._histories[k] if self._histories else Origin(bytes(table))
        return State(self.game, table, history)

    def secrets(self) -> dict[str, np.ndarray]:
        """`State.secrets` of every table, stacked."""
        self._require_reset()
        return self.game._secrets(self._tables)

    def sides(self) -> np.ndarray:
        """`State.sides` of every table: (n, players)."""
        self._require_reset()
        tables = np.frombuffer(self._tables, self.game._table_dtype)
        return np.array(tables["core"]["sides"][:, : self.game.num_players], np.int64)

    def __getstate__(self) -> dict[str, Any]:
        histories: Any = self._histories
        histories = histories and [
            State(self.game, self._table(k), h) for k, h in enumerate(histories)
        ]
        return vars(self) | {"_pool": None, "_step_tables": None, "_histories": histories}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._histories = saved["_histories"] and [state._history for state in saved["_histories"]]

    def _arrays(self) -> dict[str, np.ndarray]:
        """All that changes in play. Writing saved copies back into these resumes the batch."""
        changing = {"tables": self._tables, "dice": self._dice}
        return changing | self._schedule._asdict() | self._turn._asdict()

    def _views(self, which: np.ndarray) -> np.ndarray:
        """Some tables as their movers know them, one to a row, for compiled agents."""
        views = self.game._new_tables(len(which))
        stepping.copy_views(self.game._machine, self._tables, np.array(which, np.int64), views)
        return views

    def _table(self, k: int) -> Any:
        return self.game._rules.table.from_buffer_copy(self._tables[k])

    def _require_reset(self) -> None:
        if self._schedule.games[0] < 0:
            raise IntrigueError("Call reset() first.")

    def _deal_at(self, which: np.ndarray) -> None:
        """Start the games in `_schedule.seeds` at some tables. The others stay as they are."""
        self._run(which, np.zeros(self.num_envs, np.int64), deal=True)
        if self._histories is not None:
            for k in which.tolist():
                self._histories[k] = Step(int(self._schedule.seeds[k]), DEAL)

    def _step_at(self, which: np.ndarray, actions: np.ndarray) -> None:
        """Play `actions[k]`, which must be legal, at each table k of `which`."""
        histories = self._histories
        playing = [] if histories is None else which[self._turn.player[which] >= 0].tolist()
        self._run(which, actions, deal=False)
        if histories is not None:
            restarted = (self._turn.terminated | self._turn.truncated) & self._restart
            for k in playing:
                if restarted[k]:
                    histories[k] = Step(int(self._schedule.seeds[k]), DEAL)
                else:
                    histories[k] = Step(histories[k], int(actions[k]))

    def _run(self, which: np.ndarray, actions: np.ndarray, deal: bool) -> None:
        machine, claimed = self.game._machine, np.zeros(1, np.int64)
        work = (
            machine,
            self._tables,
            which,
            actions,
            self._turn,
            self._schedule,
            deal,
            self._restart,
            claimed,
        )
        if self._step_tables is None:
            self._step_tables = stepping.step_tables.for_types_of(*work)
        helpers = [
            self._helpers().submit(self._step_tables, *work) for _ in range(self._threads - 1)
        ]
        try:
            self._step_tables(*work)
        finally:
            for helper in [each for each in helpers if not each.cancel()]:
                helper.result()

    def _helpers(self) -> ThreadPoolExecutor:
        if self._pool is None or self._pool[0] != os.getpid():  # threads die in a fork
            self._pool = os.getpid(), ThreadPoolExecutor(self._threads - 1)
        return self._pool[1]


def _as_array(given: Any, dtype: Any = None) -> np.ndarray:
    try:
        return np.asarray(given, dtype)
    except ValueError:  # it is ragged
        return np.asarray(None)
