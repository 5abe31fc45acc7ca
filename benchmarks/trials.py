"""The CPU time of an experiment's "1,000" button, charts and all, against an earlier revision.

Run `python benchmarks/trials.py [REVISION]` in a git checkout. The two versions take turns, each in
a new process, so that a busy machine slows both alike: trust only the ratios.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import boardkit as bk
from boardkit.lessons import Counting, FirstOut

ROOT = Path(__file__).parent.parent
LAST_RELEASE = "7e1da78"
ROUNDS = 5
PRESSES = 4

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


def press(name):
    """Print the seconds that each press takes. Outside a kernel, a click runs to its end."""
    experiment = bk.Experiment(*EXPERIMENTS[name], seed=1)
    [button] = [it for it in parts(experiment) if getattr(it, "description", "") == "1,000"]
    seconds = []
    for _ in range(PRESSES):
        began = time.process_time()
        button.click()
        seconds.append(time.process_time() - began)
    assert sum("bk-chart" in str(getattr(it, "value", "")) for it in parts(experiment)) >= 2
    print(json.dumps([seconds, experiment.results]))


def measure(folder, name):
    """The first press, the median of the later ones, and the trials' results."""
    settings = os.environ | {"PYTHONPATH": str(folder)}
    output = subprocess.check_output([sys.executable, __file__, "--press", name], env=settings)
    (first, *later), results = json.loads(output)
    return first, statistics.median(later), results


def compare(earlier, name):
    rounds = [(measure(earlier, name), measure(ROOT, name)) for _ in range(ROUNDS)]
    assert all(old[2] == new[2] for old, new in rounds), "The same seed gave other results."
    for number, which in enumerate(("first press", "later presses")):
        pairs = [(old[number], new[number]) for old, new in rounds]
        then, now = map(statistics.median, zip(*pairs, strict=True))
        ratios = [new / old for old, new in pairs]
        print(
            f"{name}, {which}: ratio {statistics.median(ratios):.2f} "
            f"({min(ratios):.2f} to {max(ratios):.2f}); {then * 1e3:.0f} ms, now {now * 1e3:.0f} ms"
        )


def main(revision=LAST_RELEASE):
    archive = subprocess.check_output(["git", "archive", revision, "boardkit"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as earlier, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(earlier)
        for name in EXPERIMENTS:
            compare(earlier, name)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--press"]:
        press(sys.argv[2])
    else:
        main(*sys.argv[1:])
