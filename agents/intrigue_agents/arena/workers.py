"""Playing chunks here, in other processes, or on any executor."""

import concurrent.futures
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Mapping

from intrigue import IntrigueError
from intrigue_agents.arena.chunks import Chunk, play_chunk
from intrigue_agents.arena.played import Played

MAX_WORKERS = 256
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def as_played(
    chunks: Mapping[int, Chunk], workers: int | concurrent.futures.Executor
) -> Generator[tuple[int, Played], None, None]:
    """Each chunk's number and result, as they become ready. Closing this drops the rest."""
    if workers == 1:
        for number, chunk in chunks.items():
            yield number, play_chunk(chunk)
        return
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(_processes(workers)) if isinstance(workers, int) else workers
        futures = {pool.submit(play_chunk, chunk): number for number, chunk in chunks.items()}
        try:
            for future in concurrent.futures.as_completed(futures):
                yield futures[future], future.result()
        except concurrent.futures.BrokenExecutor as error:
            raise IntrigueError(
                "A worker process died. It may have run out of memory, or a script may have "
                "started workers outside `if __name__ == '__main__':`."
            ) from error
        finally:
            if isinstance(workers, int) and not all(future.done() for future in futures):
                for process in list((getattr(pool, "_processes", None) or {}).values()):
                    process.terminate()
            else:
                for future in futures:
                    future.cancel()


@contextlib.contextmanager
def _processes(count: int) -> Generator[concurrent.futures.Executor, None, None]:
    unset = [name for name in _THREAD_SETTINGS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))  # workers inherit these as they start
    context = multiprocessing.get_context("spawn")
    try:
        with concurrent.futures.ProcessPoolExecutor(count, context, _serve_parent) as pool:
            yield pool
    finally:
        for name in unset:
            del os.environ[name]


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
