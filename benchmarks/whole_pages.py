"""Whether every load of a lesson ends in a whole page, on a busy machine and a slow tablet.

Run from the top of the checkout: python -m benchmarks.whole_pages [LOADS [BUSY_PROCESSES]]
"""

import os
import random
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from statistics import mean

from playwright.sync_api import TimeoutError as TookTooLong
from playwright.sync_api import sync_playwright

from boardkit.server.notebooks import bundled_notebooks
from tests import launch
from tests.protocol import NEWCOMER, Visitor

LESSONS = sorted(it.stem for it in (bundled_notebooks() / "lessons").glob("*.ipynb"))
PUPILS, SLOWDOWN = 2, 2
SECONDS_ALLOWED = 90

# A card is made only when it is due, so each of the later ones is whole when its slot is there.
FAULTS = """() => {
    const places = [...document.querySelectorAll('.boardkit-activity')];
    const faults = {
        'an error': /Error displaying widget|Click to show javascript error/.test(
            document.getElementById('rendered_cells')?.textContent),
        'no status bar': !document.querySelector('.bk-nickname'),
        'no Pause cover': !document.querySelector('.bk-pause [role]')?.offsetHeight,
        'no first card': !places[0]?.querySelector('.bk-card'),
        'a missing card': places.some((place) => !place.querySelector('.bk-step')),
    };
    return Object.keys(faults).filter((name) => faults[name]);
}"""
IS_SETTLED = f"() => [undefined, 'an error'].includes(({FAULTS})()[0])"


@contextmanager
def busy_processes(count):
    with ExitStack() as stack:
        for _ in range(count):
            process = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while 1: pass"]))
            stack.callback(process.kill)
        yield


def slow_tablet(browser, server):
    page = browser.new_page()
    page.set_default_timeout(SECONDS_ALLOWED * 1000)
    page.goto(server.url)
    with page.expect_navigation():
        page.get_by_role("button", name=NEWCOMER).click()
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page


def load_together(pages, url, teacher, rng):
    """Each page's faults. The teacher pauses the class while the widgets are on their way."""
    with pages[0].expect_websocket():
        for page in pages:
            page.goto(url, wait_until="commit")
    pages[0].wait_for_timeout(rng.uniform(0, 2000))
    teacher.press("Pause all screens")
    for page in pages:
        with suppress(TookTooLong):
            page.wait_for_function(IS_SETTLED, polling=250)
    faults = [page.evaluate(FAULTS) for page in pages]
    teacher.press("Resume")
    return faults


def main(loads=200, busy=10):
    rng, results, queues = random.Random(1), [], []
    with (
        launch.serve_small_class() as server,
        sync_playwright() as playwright,
        launch.launch_chromium(playwright) as browser,
    ):
        teacher = Visitor().open(server.teacher_url)
        pages = [slow_tablet(browser, server) for _ in range(PUPILS)]
        with busy_processes(busy):
            for lesson in islice(cycle(LESSONS), loads // PUPILS):
                results += load_together(pages, server.lesson_url(lesson), teacher, rng)
                queues.append(os.getloadavg()[0])
                said = "; ".join(", ".join(faults) or "whole" for faults in results[-PUPILS:])
                print(f"{len(results)}. {lesson}: {said} (load {queues[-1]:.1f})", flush=True)
        teacher.close()
    print(f"Not whole: {sum(map(bool, results))} of {len(results)}")
    print(f"Load average: {mean(queues):.0f}, from {min(queues):.0f} to {max(queues):.0f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
