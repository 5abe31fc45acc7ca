"""`simulate`: check what was asked, choose the engine that suits it, and gather the results."""

import contextlib
import sys
import time
from concurrent.futures import Executor
from dataclasses import replace

from tqdm.auto import tqdm

from boardkit.engine.bots import BotChoice, BotChoices, opponent_for, seated_bots
from boardkit.engine.checks import true_or_false, whole_number
from boardkit.engine.devices import Bag, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import DEFAULT_MAX_TURNS, HIGHEST_MAX_TURNS, checked_rules, checked_start
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.streams import series_seed
from boardkit.engine.words import listed, shown
from boardkit.sampling import workers as playing
from boardkit.sampling.job import GameRows, Job, blank_table
from boardkit.sampling.results import Results

COMPILED_BOTS = ("random", "greedy")
MAX_GAMES = 100_000_000
MAX_WORKERS = 1_024
SMALL_JOB_SECONDS = 2.0  # loading Numba would save little of this, and costs 57 MB
TRIAL_SECONDS = 0.05
QUIET_SECONDS = 1.0  # a shorter run shows no progress bar


def simulate(
    rules: Rules,
    *,
    bots: BotChoices = None,
    games: int = 1_000,
    seed: int | None = None,
    workers: int = 1,
    start: State | None = None,
    rotate: bool = False,
    max_turns: int = DEFAULT_MAX_TURNS,
    executor: Executor | None = None,
    progress: bool = True,
) -> Results:
    """Let bots play many games. The seed decides them, however and wherever they are played.

    `bots` is one bot for all or a dict by seat: by default "greedy", or "random" in a game that has
    no greedy. With `rotate` they move round one seat each game. An interrupt returns the games that
    have finished. Each game of `rules` begins at `start`, and is left unfinished after `max_turns`.
    They are shared among `workers` cores, or sent to an `executor`. `progress` shows a bar.

    A dict of bots needs every seat. With no `seed`, one is drawn from `random`. If a bot fails, the
    error gives the game's number.

    >>> import boardkit as bk
    >>> bk.simulate(bk.Wahoo(players=2), bots="random", games=10, seed=1).games
    10
    """
    job = Job(
        rules=checked_rules(rules),
        start=checked_start(rules, start),
        entrants=_entrants(rules, bots),
        seed=series_seed(seed),
        rotate=true_or_false(rotate, "rotate"),
        max_turns=whole_number(max_turns, "max_turns", 1, HIGHEST_MAX_TURNS),
    )
    games = whole_number(games, "games", 1, MAX_GAMES)
    workers = whole_number(workers, "workers", 1, MAX_WORKERS)
    _check_executor(executor)
    hidden = not true_or_false(progress, "progress")
    table, played = _room_for(games), 0
    with (
        contextlib.suppress(KeyboardInterrupt),
        tqdm(total=games, unit=" games", delay=QUIET_SECONDS, leave=False, disable=hidden) as bar,
        contextlib.closing(_batches(job, games, workers, executor)) as batches,
    ):
        for batch in batches:
            table[played : played + len(batch)] = batch
            played += len(batch)
            bar.update(len(batch))
    return Results(job, table[:played], games)


def _entrants(rules: Rules, bots: BotChoices) -> tuple[BotChoice, ...]:
    if bots is None:
        bots = opponent_for(rules)
    seated = seated_bots(rules, bots)
    if empty := [seat for seat in rules.seats if seat not in seated]:
        raise BoardkitError(
            f"simulate() needs a bot in every seat, and there is none for {listed(empty)}. "
            "Name one for each, or one for all, as in bots='random'."
        )
    return tuple(seated.values())


def _check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        raise BoardkitError(
            "executor must be a concurrent.futures executor, such as ProcessPoolExecutor() "
            f"or a Dask client.get_executor(), not {shown(executor)}."
        )


def _room_for(games: int) -> GameRows:
    try:
        return blank_table(games)
    except MemoryError:
        raise BoardkitError(f"There is not the memory for {games:,} games. Play fewer.") from None


def _batches(job: Job, games: int, workers: int, executor: Executor | None) -> playing.Batches:
    simulator = _simulator_for(job)
    # A simulator that is already loaded costs nothing more.
    small = simulator is not None and simulator not in sys.modules and _is_small(job, games)
    job = replace(job, simulator=None if small else simulator)
    if executor is not None:
        yield from playing.on_executor(job, games, workers, executor)
    elif small or workers == 1:
        yield from playing.right_here(job, games)
    elif playing.loaded_simulator(job):
        yield from playing.on_threads(job, games, workers)
    else:
        yield from playing.on_processes(job, games, workers)


def _simulator_for(job: Job) -> str | None:
    """The module of a simulator that plays this very job, if the rules offer one."""
    if job.start.is_over or type(job.rules.die) not in (Die, Spinner, Bag):
        return None
    known = all(isinstance(bot, str) and bot in COMPILED_BOTS for bot in job.entrants)
    return job.rules.simulator() if known else None


def _is_small(job: Job, games: int) -> bool:
    """Time the first few games to see whether the readable engine would soon be through."""
    began = time.process_time()
    for number in range(games):
        if any(time.process_time() - began > SMALL_JOB_SECONDS for _ in job.steps(number)):
            return False
        if (spent := time.process_time() - began) > TRIAL_SECONDS:
            return spent / (number + 1) * games < SMALL_JOB_SECONDS
    return True
