"""The static site's size and speed, against the served app in the same run.

Run from the top of the checkout: python -m benchmarks.static_site
"""

import gzip
import time
from statistics import median
from urllib.parse import unquote, urlsplit

from playwright.sync_api import sync_playwright

from benchmarks.pages import (
    CAN_ROLL,
    CLICKS,
    LOADS,
    WINDOW,
    button,
    click_ms,
    control_ms,
    load_ms,
    open_page,
    take_back,
)
from tests import launch, sites

SECONDS_FOR_A_KERNEL = 4  # so that the server has one ready, as it usually does
PRESSES = 7
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
TRIALS = """([button, total]) => new Promise((resolve) => {
    const clicked = performance.now();
    const isShown = () => document.querySelector('.bk-summary').textContent.includes(total);
    const look = () => isShown() ? resolve(performance.now() - clicked) : setTimeout(look, 2);
    button.click();
    look();
})"""


def report(title, pairs):
    served, site = map(median, zip(*pairs, strict=True))
    print(f"{title}: served {served:.0f} ms, site {site:.0f} ms, ratio {site / served:.2f}")


def megabytes(paths):
    """As a host that compresses would send them."""
    files = {path / "index.html" if path == sites.built("maths") else path for path in paths}
    return sum(len(gzip.compress(it.read_bytes())) for it in files if it.is_file()) / 1e6


def report_first_visit(context, url):
    asked = []
    context.on(
        "request", lambda request: request.url.startswith("http") and asked.append(request.url)
    )
    page = context.new_page()
    page.goto(url, wait_until="commit")
    ready = page.wait_for_function(CAN_ROLL, polling=20, timeout=90_000).json_value()
    print(f"First visit: text at {page.evaluate(FIRST_PAINT):.0f} ms, Roll at {ready:.0f} ms")
    folder = sites.built("maths")
    fetched = (folder.parent / unquote(urlsplit(it).path[1:]) for it in asked)
    print(f"Fetched before the first roll: {megabytes(fetched):.2f} MB")
    print(f"The whole site: {megabytes(folder.rglob('*')):.2f} MB")
    page.wait_for_timeout(3_000)
    page.close()


def compare_visits(context, served, site):
    def pair():
        board = load_ms(context, served, SECONDS_FOR_A_KERNEL)
        time.sleep(SECONDS_FOR_A_KERNEL)
        return board, control_ms(context, site)

    report("Request to drawn board, against first roll", [pair() for _ in range(LOADS + 1)][1:])


def compare_clicks(pages):
    for game in ("Wahoo", "Forward Advance"):
        for page in pages:
            button(page, game).click()
            page.get_by_role("img", name=f"{game} board").wait_for(state="attached")
        pairs = []
        for _ in range(CLICKS):
            pairs.append([click_ms(page) for page in pages])
            for page in pages:
                take_back(page)
        report(f"Click to pixel, {game}", pairs)


def compare_trials(pages):
    def trials_ms(page, presses):
        page.bring_to_front()
        page.wait_for_timeout(500)
        return page.evaluate(TRIALS, [button(page, "1,000").element_handle(), f"{presses},000"])

    for page in pages:
        for name in ("Wahoo", "Odds lab", "Experiment"):
            button(page, name).click()
        page.get_by_label("Question").select_option("How many moves does Red make this turn?")
        page.get_by_role("heading", name="How many moves").wait_for()
    report("1,000 trials", [[trials_ms(it, n + 1) for it in pages] for n in range(PRESSES)])


def report_lesson(page):
    began = time.perf_counter()
    page.evaluate("location.hash = '#/lessons/02-is-a-six-harder'")
    page.locator(".bk-step").get_by_role("button", name="Roll").wait_for()
    print(f"From the game to lesson 2: {(time.perf_counter() - began) * 1e3:.0f} ms")


def main():
    with (
        sites.served_site() as site,
        sync_playwright() as playwright,
        launch.launch_chromium(playwright) as browser,
    ):
        context = browser.new_context(viewport=WINDOW)
        report_first_visit(context, site := f"{site}#/app")
        with launch.serve_app() as app:
            compare_visits(context, f"{app.url}app.ipynb", site)
            pages = [open_page(context, url)[0] for url in (f"{app.url}app.ipynb", site)]
            compare_clicks(pages)
            compare_trials(pages)
            report_lesson(pages[1])


if __name__ == "__main__":
    main()
