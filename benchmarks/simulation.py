"""The speed of `simulate`: against OpenSpiel's `maedn` in C++, on two cores, and as a job grows.

Run `python benchmarks/simulation.py`, which takes about a minute and a half. Rivals take turns in
short bursts, so that a busy machine slows both alike: trust only the ratios. All times are CPU time
except those for two cores, which need an idle machine.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

import pyspiel

import boardkit as bk

WAHOO, FORWARD_ADVANCE = bk.Wahoo(), bk.ForwardAdvance()
MAEDN = pyspiel.load_game("maedn", {"players": 4})
MAEDN_GAMES = 400

FIRST_CALL = """
import time
import boardkit as bk
from boardkit.sampling.job import Job
from importlib import import_module

rules = bk.{game}()
bots = ("random",) * len(rules.seats)
job = Job(rules=rules, start=rules.start(), entrants=bots, seed=1, rotate=False, max_turns=1)
began = time.process_time()
import_module(rules.simulator()).play(job, range(1))
print(time.process_time() - began)
"""


def simulated_rolls(rules, bots, games, workers=1):
    results = bk.simulate(rules, bots=bots, games=games, seed=1, workers=workers, progress=False)
    return int(results.rolls.sum())


def maedn_bots():
    return [pyspiel.make_uniform_random_bot(player, player) for player in range(4)]


def maedn_rolls():
    """Count the rolls of the games that `play_maedn` plays, so that timing them need not."""
    bots, rolls = maedn_bots(), 0
    for seed in range(MAEDN_GAMES):
        state = MAEDN.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        rolls += sum(step.player == pyspiel.PlayerId.CHANCE for step in state.full_history())
    return rolls


def play_maedn(rolls):
    bots = maedn_bots()
    for seed in range(MAEDN_GAMES):
        pyspiel.evaluate_bots(MAEDN.new_initial_state(), bots, seed)
    return rolls


def speed(play, clock=time.process_time):
    began = clock()
    return play() / (clock() - began)


def compare(name, ours, theirs, *, rounds, clock=time.process_time):
    speeds = [(speed(ours, clock), speed(theirs, clock)) for _ in range(rounds)]
    ratios = [first / second for first, second in speeds]
    first, second = map(statistics.median, zip(*speeds, strict=True))
    print(
        f"{name}: ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}); "
        f"{first:,.0f} against {second:,.0f} rolls a second",
        flush=True,
    )


def first_calls(game):
    """Load a simulator in two new processes: one that compiles it, and one that finds it cached."""
    command = [sys.executable, "-c", FIRST_CALL.format(game=game)]
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"NUMBA_CACHE_DIR": cache}
        cold, warm = (float(subprocess.check_output(command, env=settings)) for _ in range(2))
    print(f"{game}'s first call: {cold:.1f} s to compile, {warm:.1f} s once cached", flush=True)


def forward_advance(name, games):
    # A bot given as a function, not by name, keeps to the readable engine.
    bot = FORWARD_ADVANCE.bots().get(name, lambda state, rng: rng.choice(state.moves()))
    simulator = partial(simulated_rolls, FORWARD_ADVANCE, name, 200 * games)
    readable = partial(simulated_rolls, FORWARD_ADVANCE, bot, games)
    simulator()
    compare(f"Forward Advance, {name}: simulator against readable", simulator, readable, rounds=3)


def main():
    first_calls("Wahoo")
    first_calls("ForwardAdvance")
    wahoo = partial(simulated_rolls, WAHOO, "random")
    wahoo(10_000)  # loads the simulator
    maedn = partial(play_maedn, maedn_rolls())
    compare("Wahoo against maedn in C++", partial(wahoo, 20_000), maedn, rounds=11)
    two, one = partial(wahoo, 100_000, workers=2), partial(wahoo, 100_000)
    compare("Two cores against one", two, one, rounds=3, clock=time.perf_counter)
    million = partial(wahoo, 1_000_000)
    compare("1,000,000 games against 100,000, where 1 is linear", million, one, rounds=1)
    forward_advance("random", games=1)
    forward_advance("greedy", games=3)


if __name__ == "__main__":
    main()
