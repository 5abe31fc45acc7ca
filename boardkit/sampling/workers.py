"""Playing a job in batches: right here, on threads, in other processes or on any executor.

Every way yields its batches in the order of the games, so stopping early leaves games 0 to n - 1.
"""

import math
import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from concurrent.futures import wait as wait_for
from functools import partial
from importlib import import_module
from types import ModuleType

from boardkit.engine.errors import BoardkitError
from boardkit.sampling.job import GameRows, Job

Batches = Generator[GameRows, None, None]
Timed = tuple[GameRows, float]  # a batch, and the seconds that it took
BatchPlayer = Callable[[range], Timed]

BATCH_SECONDS = 0.2  # long enough to be worth sending, short enough for progress and interrupts
GROWTH = 16
CLUSTER_WORKERS = 32  # an executor does not say how many it has, so feed at least this many


def loaded_simulator(job: Job) -> ModuleType | None:
    try:
        return import_module(job.simulator) if job.simulator else None
    except ImportError:
        return None


def _play(job: Job, numbers: range) -> Timed:
    simulator, began = loaded_simulator(job), time.perf_counter()
    table = simulator.play(job, numbers) if simulator else job.play(numbers)
    return table, time.perf_counter() - began


def right_here(job: Job, games: int) -> Batches:
    if not loaded_simulator(job):
        # One at a time, so that an interrupt loses only the game that it breaks into.
        yield from (job.play(range(number, number + 1)) for number in range(games))
        return
    played, size = 0, 1
    while played < games:
        table, seconds = _play(job, range(played, min(played + size, games)))
        yield table
        played, size = played + len(table), _next_size(len(table), seconds)


def on_threads(job: Job, games: int, workers: int) -> Batches:
    """For simulators, which let go of Python's global lock."""
    workers = min(workers, os.cpu_count() or 1)
    _play(job, range(0))  # compile in this thread, where an interrupt can reach it
    with ThreadPoolExecutor(workers) as pool:
        yield from _in_order(pool, partial(_play, job), games, workers)


def on_processes(job: Job, games: int, workers: int) -> Batches:
    """For the readable engine. Unlike Python's own pool, loky's never reruns the main script."""
    from loky import ProcessPoolExecutor

    play, workers = _portable(job), min(workers, games, os.cpu_count() or 1)
    # Ctrl-C reaches every process in a terminal, and this one alone should act on it.
    ignore_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(workers, initializer=ignore_interrupts)
    try:
        yield from _in_order(pool, play, games, workers, cancel=False)
    finally:
        pool.shutdown(kill_workers=True)  # this also drops whatever still waits


def on_executor(job: Job, games: int, workers: int, executor: Executor) -> Batches:
    """Borrow an executor, and leave it running."""
    play = partial(_play, job) if isinstance(executor, ThreadPoolExecutor) else _portable(job)
    yield from _in_order(executor, play, games, max(workers, CLUSTER_WORKERS))


def _in_order(
    pool: Executor, play: BatchPlayer, games: int, workers: int, cancel: bool = True
) -> Batches:
    """Keep two batches in hand for each worker, so that none of them waits."""
    pending: deque[Future[Timed]] = deque()
    sent, size, fair_share = 0, 1, math.ceil(games / (2 * workers))
    try:
        while sent < games or pending:
            while sent < games and len(pending) < 2 * workers:
                count = min(size, fair_share, games - sent)
                pending.append(_submit(pool, play, range(sent, sent + count)))
                sent += count
            table, seconds = _result(pending[0])
            pending.popleft()
            yield table
            size = _next_size(len(table), seconds)
    finally:
        if cancel:
            for future in reversed(pending):
                future.cancel()


def _next_size(games: int, seconds: float) -> int:
    """Games differ in cost a millionfold, so learn the size of a batch from the last one."""
    return max(1, int(games * BATCH_SECONDS / max(seconds, BATCH_SECONDS / GROWTH)))


def _submit(pool: Executor, play: BatchPlayer, numbers: range) -> Future[Timed]:
    try:
        return pool.submit(play, numbers)
    except RuntimeError as error:
        raise _lost_worker(error) from error


def _result(future: Future[Timed]) -> Timed:
    while not future.done():
        wait_for([future], timeout=BATCH_SECONDS)  # on Windows, Ctrl-C cannot end an endless wait
    try:
        return future.result()
    except (BrokenExecutor, CancelledError) as error:
        raise _lost_worker(error) from error


def _lost_worker(error: Exception) -> BoardkitError:
    return BoardkitError(
        f"The workers have stopped ({type(error).__name__}: {error}). Use an executor that is "
        "still running, or workers=1 to see whether a bot ends its own process."
    )


def _portable(job: Job) -> BatchPlayer:
    """`_play` in a form that any executor can send, even with a bot from a notebook cell."""
    import cloudpickle

    try:
        return partial(_play_packed, cloudpickle.dumps(job))
    except Exception as error:  # pickling runs the user's code, which may raise anything
        raise _cannot_send(error) from error


def _play_packed(packed: bytes, numbers: range) -> Timed:
    try:
        job: Job = pickle.loads(packed)
    except Exception as error:
        raise _cannot_send(error) from error
    return _play(job, numbers)


def _cannot_send(error: Exception) -> BoardkitError:
    return BoardkitError(
        f"The bots and rules cannot be sent to another process ({error}). Keep open files, locks "
        "and widgets out of them and install what they import there, or use workers=1."
    )
