"""A bag, a coin and a spinner on the board, and a young pupil's experiment."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, button, expect_drawn, log, status

DEVICES = """
import boardkit as bk
from boardkit.lessons import Lesson, TryIt

bag = bk.Bag({"<i>red</i>": 3, "blue": 2})
bk.Board(bk.Game(bk.Draws(bag, bk.Coin(), bk.Spinner({"win": 1, "lose": 3})), seed=2))
"""
EXPERIMENT = """
future = bk.Future(bk.Draws(bag, bag).start(), rolls=2)
Lesson(intervals=False).add(TryIt("Alike?", future, lambda state: len(set(state.results)) == 1))
"""
FILM = """canvas => {
    window.frames_seen = new Set();
    const look = () => { frames_seen.add(canvas.toDataURL()); requestAnimationFrame(look); };
    look();
}"""


@pytest.mark.cells(DEVICES, EXPERIMENT)
def test_drawing_tossing_spinning_and_estimating(cells_url, open_page):
    page = open_page(cells_url, **PHONE | {"device_scale_factor": 1})
    board, card = page.locator(".bk-board"), page.locator(".bk-activity")
    expect_drawn(board.locator("canvas"))
    board.locator("canvas").evaluate(FILM)
    for use in ("Draw", "Toss", "Spin"):
        button(board, use).tap()
    expect(status(board)).to_have_text("You got <i>red</i>, tails and lose")
    expect(log(board)).to_have_text(["You spun lose.", "You tossed tails.", "You drew <i>red</i>."])
    assert page.evaluate("frames_seen.size") > 4  # the four pictures at rest, and some between

    button(card, "10").tap()
    expect(card.locator(".bk-summary")).to_contain_text("of 10. Estimate: about")
    expect(card).not_to_contain_text("95%")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert page.errors == []
