"""What only a browser shows: its address and Back, two taps, and the edge of a phone's screen."""

import re
import time

from playwright.sync_api import expect

import boardkit as bk
from boardkit.engine.links import link_to, linked_position
from tests.browser.playing import CALM, LAPTOP, PHONE, button, expect_saved, log, open_game, status

COVERED = """() => {
    const saved = document.querySelector('.bk-saved p'), text = document.createRange();
    text.selectNodeContents(saved);
    const a = text.getBoundingClientRect();
    return [...document.querySelectorAll('.bk-app :is(button, a, canvas)')].filter((it) => {
        const b = it.getBoundingClientRect();
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }).map((it) => it.outerHTML);
}"""


def reload_once_saved(page):
    expect_saved(page)
    page.reload()


def tap_twice(page, x, y, seconds):
    """Each tap says when it was made, so a busy machine cannot put them further apart."""
    browser, first = page.context.new_cdp_session(page), time.time()
    for when in (first, first + seconds):
        time.sleep(max(0, when - time.time()))
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": when}
            browser.send("Input.dispatchTouchEvent", touch)


def test_a_link_and_back_and_reload(open_page, either_url):
    chase = bk.Wahoo(players=2).position({"red": [8], "yellow": [38]})
    page = open_page(link_to(chase, either_url), **LAPTOP, **CALM)
    button(page, "Set up").click()
    button(page, "Put on hole 20").click()
    button(page, "Experiment").click()
    button(page, "10").click()
    expect(page.locator(".bk-summary")).to_contain_text("of 10")
    assert 20 in linked_position(page.url, [bk.Wahoo]).pieces["red"]
    button(page, "Odds lab").click()
    expect(page).to_have_url(re.compile(r"/(app\.ipynb|#/app)$"))
    button(page, "Roll").click()
    expect(log(page).last).to_contain_text("Red rolled")
    reload_once_saved(page)
    expect(log(page).last).to_contain_text("Red rolled")
    page.go_back()
    expect(page.locator(".bk-summary")).to_contain_text("of 10")
    page.go_forward()
    expect(log(page).last).to_contain_text("Red rolled")
    button(page, "Odds lab").click()
    expect(page.locator(".bk-summary")).to_contain_text("of 10")
    expect(page).to_have_url(re.compile("#position="))
    page.go_back()
    expect(log(page).last).to_contain_text("Red rolled")
    assert page.errors == []


def test_a_phone_takes_two_taps_for_one_and_shows_what_was_asked_for(
    open_page, either_url, tmp_path
):
    page = open_page(either_url, **PHONE, **CALM)
    rules = bk.ForwardAdvance(size=(6, 6))
    start = rules.position({"red": {f"{file}2": n for n, file in enumerate("abcdef", 1)}})
    open_game(page, bk.Game(rules, start=start), tmp_path / "game.json")
    expect(page.locator(".bk-players")).not_to_contain_text("Blue")
    expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
    box = button(page, "Roll").bounding_box()
    finger = (box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    tap_twice(page, *finger, seconds=0.4)
    button(page, "Coach").tap()
    expect(page.locator(".bk-coach li").first).to_be_in_viewport(ratio=1)
    expect(status(page)).to_contain_text("Red to play")
    assert page.evaluate(COVERED) == []
    button(page, "End turn").tap()
    expect(status(page)).to_have_text("Green to roll")

    for name in ("Odds lab", "Experiment", "1,000"):
        button(page, name).tap()
    expect(page.locator(".bk-chart").first).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".bk-summary")).to_be_in_viewport(ratio=1)
    assert page.errors == []
