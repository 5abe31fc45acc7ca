"""A whole class on one computer: real kernels, a few real browsers, and the rest by protocol.

Run from the top of the checkout: python -m benchmarks.classroom [PUPILS]
"""

import os
import random
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright

from tests import launch
from tests.classroom.steps import exported
from tests.protocol import NEWCOMER, Visitor

BROWSERS = 3
THINKING = (2, 6)  # seconds between one pupil's actions
LESSON = "Is a six harder"
# Lesson 2 from the prediction on: a box and its text if any, a button, and what shows it is done.
STEPS = [
    ("Your guess", "{guess}%", "Lock it in", "Locked in"),
    ("Your rolls", "{first_rolls}", "Add", "6 of 12"),
    ("Your rolls", "{more_rolls}", "Add", "12 of 12"),
    (None, None, "Get the class's rolls", "The others have"),
    (None, None, "Roll 100 more", 'aria-label="The computer'),
    (None, None, "Continue", "No trials yet"),
    (None, None, "10", "Mean of 10 trials"),
    (None, None, "1,000", "Mean of 1,010 trials"),
    (None, None, "Continue", "probability of a six on one roll"),
    ("Your answer", "1/2", "Check", "not equally likely"),
    ("Your answer", "1/6", "Check", "Right: 1 of 6"),
    ("Your answer", "2", "Check", "Right: 2 sixes"),
    ("Your answer", "5/6", "Check", "Right: <span"),  # which is stacked
]


class ByProtocol:
    def __init__(self):
        self._visitor, self._answered = Visitor(), set()

    def join(self, link):
        self._visitor.join(link)
        self._draw_the_board()

    def _draw_the_board(self):
        self._visitor.control("Roll")
        for name, state in list(self._visitor.models.items()):
            if state["_model_name"] == "CanvasModel":  # as a browser does, to get the board drawn
                self._visitor.tell(name, {"method": "custom", "content": {"event": "client_ready"}})

    def follow(self, origin):
        while not self._visitor.ending():
            time.sleep(2)
        self._visitor.open(origin)
        self._draw_the_board()

    def _picture(self):
        return [(it.get("value"), it.get("disabled"), name) for name, it in self._visitor.shown()
                if not {"bk-saved", "bk-field"} & {*it.get("_dom_classes", ())}]  # fmt: skip

    def act(self, box, text, button, done):
        """The seconds until something other than "Saving" changes, and until all is done."""
        visitor = self._visitor
        # On a page that lags, the last Check button may still be that of the question before.
        visitor.until(lambda: {*visitor.usable(button)} - self._answered, "the next question")
        target, before = visitor.control(button), self._picture()
        if done.startswith("Right"):
            self._answered.add(target)
        if box:
            visitor.set(visitor.control(box), value=text)
        began = time.monotonic()
        visitor.click(target)
        visitor.until(lambda: self._picture() != before, "an answer")
        answered = time.monotonic() - began
        visitor.until(lambda: any(done in str(it[0]) for it in self._picture()), done)
        return answered, time.monotonic() - began

    def has_rolled_a_six(self):
        time.sleep(1)
        return "rolled a 6" in self._visitor.words()

    def nickname_once_saved(self):
        return self._visitor.reads(r"You are (\w+ \w+) Not you. ✓ Saved")[1]

    def close(self):
        self._visitor.close()


class InBrowser:
    """Not timed action by action: its drawing competes with the server for the same cores."""

    def __init__(self, page):
        self._page = page
        page.set_default_timeout(90_000)

    def _button(self, name):
        return self._page.get_by_role("button", name=name, exact=True).last

    def join(self, link):
        self._page.goto(link)
        self._button(NEWCOMER).click()
        self._button("Roll").wait_for()

    def follow(self, _):
        self._page.locator(".bk-step .bk-board").wait_for()

    def act(self, box, text, button, done):
        if box:
            self._page.get_by_label(box, exact=True).last.fill(text)
        self._button(button).click()
        try:
            # A key word is a button of its own, which parts it from its sentence.
            is_done = "it => (document.body.innerHTML + document.body.textContent).includes(it)"
            self._page.wait_for_function(is_done, arg=done, polling=500)
        except Exception:
            raise TimeoutError(f"{done!r} in {self._page.inner_text('body')[-300:]!r}") from None

    def has_rolled_a_six(self):
        time.sleep(2)
        return "rolled a 6" in self._page.locator(".bk-log").text_content()

    def nickname_once_saved(self):
        self._page.get_by_text("✓ Saved").wait_for()
        return self._page.locator(".bk-nickname b").inner_text()

    def close(self):
        self._page.close()


@contextmanager
def device(number):
    if number >= BROWSERS:
        yield ByProtocol()
        return
    with sync_playwright() as playwright, launch.launch_chromium(playwright) as browser:
        yield InBrowser(browser.new_page(reduced_motion="reduce"))


def put_browsers_last():
    """They stand for other devices, so the server and its kernels come first."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            for thread in process.threads() if process.name() in ("chromium", "node") else ():
                os.setpriority(os.PRIO_PROCESS, thread.id, 5)


def attend(number, server, bell):
    """One pupil joins, follows the teacher to the lesson, and does its first half."""
    rng, report = random.Random(number), {"times": []}
    rolls = [" ".join(rng.choices("123456", k=6)) for _ in range(2)]
    given = {"guess": rng.randrange(100), "first_rolls": rolls[0], "more_rolls": rolls[1]}

    def act(box, text, button, done):
        time.sleep(rng.uniform(*THINKING))
        report["times"].append(pupil.act(box, text and text.format(**given), button, done))

    with device(number) as pupil:
        for stage, go in (("joined", pupil.join), ("followed", pupil.follow)):
            bell.wait()
            began = time.monotonic()
            go(server.url if stage == "joined" else server.origin)
            report[stage] = time.monotonic() - began
            bell.wait()
        for _ in range(5):
            act(None, None, "Roll", "rolled a")
            if pupil.has_rolled_a_six():  # Its moves would need choosing.
                act(None, None, "Put the pieces back", "Everything is ready")
        act(None, None, "Continue", "exactly two sixes")
        for step in STEPS:
            act(*step)
        report["nickname"] = pupil.nickname_once_saved()
        pupil.close()
    return report | given


def gigabytes(server):
    total, top = 0, psutil.Process(server.process.pid)
    for process in (top, *top.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e9


def wait_for_preheating(server):
    def is_quiet():
        kernels = server.kernels()
        used = [sum(kernel.cpu_times()[:2]) for kernel in kernels]
        time.sleep(1.5)
        now = server.kernels()
        return now == kernels and sum(sum(it.cpu_times()[:2]) for it in now) - sum(used) < 0.3

    began = time.monotonic()
    launch.wait_until(is_quiet, "the kernels", seconds=600)
    print(f"{len(server.kernels())} kernels were ready after {time.monotonic() - began:.0f} s")


def count_lost(teacher, reports):
    found = [(it["pupil"], it["what"], it["value"]) for it in exported(teacher)]
    sent = [
        (it["nickname"], what, value)
        for it in reports
        for what, value in [
            ("prediction", f"{it['guess']}%"),
            ("my rolls", f"{it['first_rolls']} {it['more_rolls']}"),
            ("try 2", "1/6"),
            *(("try 1", answer) for answer in ("1/2", "2", "5/6")),
        ]
    ]
    print(f"Submissions lost or doubled: {sum(found.count(it) != 1 for it in sent)} of {len(sent)}")


def print_times(reports):
    for stage, title in (("joined", "On their first page"), ("followed", "Moved to the lesson")):
        seconds = [report[stage] for report in reports]
        print(f"{title}: median {median(seconds):.1f} s, last {max(seconds):.1f} s")
    times = [pair for report in reports for pair in report["times"] if pair]
    for title, seconds in zip(("answered", "finished"), zip(*times, strict=True), strict=True):
        print(
            f"{len(seconds)} actions {title}: median {median(seconds) * 1000:.0f} ms, "
            f"95% within {quantiles(seconds, n=20)[-1] * 1000:.0f} ms, "
            f"{sum(it <= 0.25 for it in seconds) / len(seconds):.1%} within 250 ms"
        )


def run_class(server, pupils):
    teacher = Visitor().open(server.teacher_url)
    wait_for_preheating(server)
    bell, peak = threading.Barrier(pupils + 1, timeout=400), 0
    with ThreadPoolExecutor(pupils) as threads:
        work = [threads.submit(attend, number, server, bell) for number in range(pupils)]
        launch.wait_until(lambda: bell.n_waiting == pupils, "the browsers", seconds=200)
        put_browsers_last()
        bell.wait()
        bell.wait()
        put_browsers_last()
        time.sleep(3)
        teacher.choose("Lesson", LESSON)
        bell.wait()
        bell.wait()
        while not all(it.done() for it in work):
            time.sleep(15)
            peak = max(peak, gigabytes(server))
    reports = [it.result() for it in work if not it.exception()]
    for stuck in (it.exception() for it in work if it.exception()):
        print(f"A pupil got stuck: {stuck}")
    print_times(reports)
    print(f"The projector: {teacher.reads('[0-9,]+ trials pooled')[0]}, of {1010 * pupils:,}")
    print(f"Server and kernels, at most: {peak:.2f} GB (PSS)")
    count_lost(teacher, reports)


def main(pupils=30):
    with tempfile.TemporaryDirectory() as data:
        with launch.serve_classroom(Path(data), pupils=pupils) as server:
            run_class(server, pupils)
            kernels = server.kernels()
        print(f"Kernels left after stopping: {sum(kernel.is_running() for kernel in kernels)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
