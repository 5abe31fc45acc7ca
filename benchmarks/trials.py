"""The CPU time of an experiment's "1,000" button, charts and all, against its trials alone.

Run `python benchmarks/trials.py`. The two take turns, so that a busy machine slows both alike.
"""

import statistics
import time

import boardkit as bk
from boardkit.lessons import Counting, FirstOut

ROUNDS = 5

THREAT = {"red": {"b4": 6, "i2": 1}, "green": {"b5": 2, "i8": 3}}
EXPERIMENTS = {
    "lesson 2, twelve rolls": (
        bk.Future(Counting().start(), rolls=12),
        lambda state: state.count,
    ),
    "lesson 7, a race to get in": (
        bk.Future(FirstOut(wahoo=bk.Wahoo(players=2)).start(), turns=200),
        lambda state: state.winner == "red",
    ),
    "lesson 10, one roll of three dice": (
        bk.Future(bk.ForwardAdvance().position(THREAT), steps=1),
        lambda state: 6 in state.dice,
    ),
    "lesson 15, the last marble home": (
        bk.Future(bk.Wahoo(players=1).position({"red": [49, 56, 57, 58]}), rolls=500),
        lambda roll_count: roll_count,
    ),
}


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def seconds_for(action):
    began = time.process_time()
    action()
    return time.process_time() - began


def measure(future, quantity):
    """Outside a kernel, a click runs to its end."""
    experiment = bk.Experiment(future, quantity, seed=1)
    [button] = [it for it in parts(experiment) if getattr(it, "description", "") == "1,000"]

    def trials_alone():
        return [experiment._measure(seed) for seed in range(1_000)]

    rounds = [(seconds_for(trials_alone), seconds_for(button.click)) for _ in range(ROUNDS)]
    assert sum("bk-chart" in str(getattr(it, "value", "")) for it in parts(experiment)) >= 2
    return map(statistics.median, zip(*rounds, strict=True))


if __name__ == "__main__":
    for name, experiment in EXPERIMENTS.items():
        alone, press = measure(*experiment)
        print(f"| {name} | {alone * 1e3:.0f} ms | {press * 1e3:.0f} ms | {press / alone:.1f} |")
