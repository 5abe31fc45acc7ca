"""Tapping marbles that are smaller than a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import CALM, PHONE, button, log


@pytest.mark.cells(
    "import boardkit as bk\n"
    "rules = bk.Wahoo(players=6)\n"
    "bk.Board(bk.Game(rules, start=rules.position({'red': [0, 2]}, dice=[1])))"
)
def test_a_tap_goes_to_the_nearest_spot_within_reach(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)

    def tap(name, right, down):
        box = button(page, name).bounding_box()
        assert box["width"] < 20
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.wait_for_timeout(600)  # or two taps so close would be one double tap
        page.touchscreen.tap(x + right, y + down)

    # Each of these is beside its marble, and within reach of another spot too.
    tap("Pick hole 2", -16, 13)
    expect(button(page, "Picked: hole 2")).to_be_visible()
    tap("Pick the start hole", 16, -13)
    expect(button(page, "Picked: the start hole")).to_be_visible()
    tap("Move to hole 1", 20, 0)
    expect(log(page)).to_contain_text("Red moved 1 hole")
