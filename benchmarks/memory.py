"""The memory of real served kernels, on Linux: python -m benchmarks.memory [PART ...]

The parts are lesson, loads, coach and app. Megabytes are millions of bytes.
"""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks import classroom
from benchmarks.threats import MELEE, SPREAD
from tests import launch
from tests.classroom.steps import play_through
from tests.protocol import Visitor

PUPILS, WHOLE_CLASS = 4, 61  # sixty pupils and their teacher
LOADS, PRESSES, ROUNDS = 30, 8, 6
CROWDED = {
    "Wahoo": f"bk.Wahoo().position({SPREAD})",
    "Wahoo, loaded die": f"bk.Wahoo(die=bk.Die([1, 1, 1, 1, 1, 3])).position({SPREAD})",
    "Forward Advance": f"bk.ForwardAdvance().position({MELEE})",
}
# Each board is one step further into a game, so that every press is about a new position.
BOARDS = """
import boardkit as bk, ipywidgets
start = {position}
game, boards = bk.Game(start.rules, start=start, bots="random", seed=1), []
while len(boards) < {count}:
    game.step()
    if len(game.state.moves()) > 1:
        boards.append(bk.Board(bk.Game(start.rules, start=game.state)))
ipywidgets.VBox(boards)
"""


def rss(kernel):
    return kernel.memory_info().rss / 1e6


def peak_rss(kernel):
    status = Path(f"/proc/{kernel.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def kernel_of(server, visitor):
    """Its connection file is named after it."""
    name = visitor.config["kernelId"]
    return next(it for it in server.kernels() if name in " ".join(it.cmdline()))


def wait_for_rest(kernel):
    def is_resting():
        before = sum(kernel.cpu_times()[:2])
        time.sleep(0.3)
        return sum(kernel.cpu_times()[:2]) == before

    launch.wait_until(is_resting, "the kernel to finish", seconds=600)


@contextmanager
def a_class(pupils):
    with (
        tempfile.TemporaryDirectory() as data,
        launch.serve_classroom(Path(data), pupils=pupils) as server,
    ):
        teacher = Visitor().open(server.teacher_url)
        teacher.choose("Lesson", classroom.LESSON)
        teacher.reads("predictions?")
        yield server


def do_lesson_one(server):
    """The steps of benchmarks/classroom.py, without the pauses."""
    pupil = classroom.ByProtocol()
    pupil.join(server.url)
    play_through(pupil._visitor, 5)
    given = {"guess": 20, "first_rolls": "1 2 3 4 5 6", "more_rolls": "6 5 4 3 2 1"}
    for box, text, button, done in classroom.STEPS:
        done = "" if button.startswith("Fetch") else done  # The first pupil has no classmates.
        pupil.act(box, text and text.format(**given), button, done)
    return pupil._visitor


def lesson():
    with a_class(PUPILS) as server:
        pupils = [do_lesson_one(server) for _ in range(PUPILS)]
        used = kernel_of(server, pupils[-1]).memory_full_info()
        own, shared = used.uss / 1e6, (used.rss - used.uss) / 1e6
        print(
            f"After lesson 2: {own:.1f} MB of its own, {shared:.1f} MB shared, "
            f"PSS {used.pss / 1e6:.1f} MB among {len(server.kernels())} kernels, "
            f"and so {own + shared / WHOLE_CLASS:.1f} MB among {WHOLE_CLASS}"
        )
        print(f"The server: RSS {rss(psutil.Process(server.process.pid)):.0f} MB")


def loads():
    with a_class(1) as server:
        pupil, sizes = do_lesson_one(server), {}
        for _ in range(LOADS):
            kernel = kernel_of(server, pupil)
            sizes.setdefault(kernel.pid, []).append(rss(kernel))
            pupil.close()
            wait_for_rest(kernel)  # It is cleared, and so is first in line for the next page.
            pupil.open(server.origin)
        settled = max(sizes.values(), key=len)[5:]
        growth = (settled[-1] - settled[0]) / (len(settled) - 1)
        print(f"Loading lesson 2 again: {growth:.2f} MB a load, over {len(settled) - 1} loads")


def coach():
    for title, position in CROWDED.items():
        with launch.serve_cells([BOARDS.format(position=position, count=PRESSES)]) as server:
            pupil = Visitor().open(server.url)
            kernel = kernel_of(server, pupil)
            print(f"{title}: RSS {rss(kernel):.0f} MB", end="")
            for label, count in (("Coach", PRESSES), ("Show odds", 2)):
                for button in pupil.controls(label)[:count]:
                    pupil.click(button)
                    wait_for_rest(kernel)
                print(f", {rss(kernel):.0f} after {label} {count} times", end="")
            print(f", peak {peak_rss(kernel):.0f}")


def use_the_app(pupil, kernel):
    """A new game of each kind with its odds and review, and 1,000 trials."""
    for game in ("Wahoo", "Forward Advance"):
        pupil.press(game)
        for labels in (
            ["New game", "Start the game"],
            ["Show odds"],
            ["Roll"],
            ["Review"],
            ["Odds lab", "Experiment", "1,000"],
            ["Odds lab"],
        ):
            wait_for_rest(kernel)
            pupil.press(*labels)
    wait_for_rest(kernel)


def app():
    with launch.serve_app() as server:
        pupil, sizes = Visitor().open(server.url), []
        kernel = kernel_of(server, pupil)
        for _ in range(ROUNDS):
            use_the_app(pupil, kernel)
            sizes.append(f"{rss(kernel):.1f}")
        print(f"The app, round after round: RSS {', '.join(sizes)} MB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (lesson, loads, coach, app)}
    for name in sys.argv[1:] or parts:
        parts[name]()
