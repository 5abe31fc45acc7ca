"""How soon an edit to a race shows its exact figures in the site, against the served app.

Run from the top of the checkout: python -m benchmarks.designing
"""

import time

from playwright.sync_api import sync_playwright

import boardkit as bk
from benchmarks.pages import WINDOW, button
from benchmarks.static_site import report
from boardkit.lessons.designs.design import Design, design_file
from tests import launch, sites

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
# Each makes a race that has not been counted before.
EDITS = [(99, 2), (3, 57), (89, 12), (23, 66), (97, 33), (40, 82), (69, 17), (94, 8), (30, 59)]

EDIT = """(square) => new Promise((resolve) => {
    const figures = () => document.querySelector('.bk-live').innerText;
    const [before, tapped] = [figures(), performance.now()];
    const painted = () => setTimeout(() => resolve(performance.now() - tapped));
    const look = () => figures() === before ? setTimeout(look, 2) : requestAnimationFrame(painted);
    square.click();
    look();
})"""


def open_classic_race(context, url):
    """Go through the studio as far as Run, as a pupil does."""
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.goto(url)
    file = design_file(Design("Classic", bk.Race(jumps=LADDERS | CHUTES))).encode()
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files({"name": "race.json", "mimeType": "application/json", "buffer": file})
    for name in ("Make my own copy", "Next: play it", "Roll", "Next: predict", "Red"):
        button(page, name).click()
    page.get_by_label("Your guess").fill("50")
    for name in ("Lock it in", "Next: run many games", "Run 10", "Run 1,000"):
        button(page, name).click()
    button(page, "Run 1,000 again").wait_for()
    return page


def run_ms(page, name):
    page.bring_to_front()
    began = time.perf_counter()
    button(page, name).click()
    button(page, f"{name} again").wait_for()
    return (time.perf_counter() - began) * 1e3


def edit_ms(page, start, end):
    """From the tap that places a ladder or a chute, until the new figures are painted."""
    page.bring_to_front()
    page.locator(f".bk-track button[value='{start}']").click()
    page.wait_for_timeout(500)
    milliseconds = page.locator(f".bk-track button[value='{end}']").evaluate(EDIT)
    assert "These figures are exact" in page.locator(".bk-live").inner_text()
    return milliseconds


def main():
    with (
        sites.served_site() as site,
        launch.serve_app() as app,
        sync_playwright() as playwright,
        launch.launch_chromium(playwright) as browser,
    ):
        context = browser.new_context(viewport=WINDOW)
        pages = [
            open_classic_race(context, it) for it in (f"{app.url}design.ipynb", f"{site}#/design")
        ]
        report("10,000 games", [[run_ms(it, "Run 10,000") for it in pages]])
        for page in pages:
            page.bring_to_front()
            button(page, "Next: the exact answer").click()
            button(page, "Next: change it").click()
        pairs = [[edit_ms(page, *edit) for page in pages] for edit in EDITS]
        report("Edit to exact figures", pairs)
        report("The slowest of those edits", [[*map(max, zip(*pairs, strict=True))]])


if __name__ == "__main__":
    main()
