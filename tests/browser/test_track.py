"""Making a race with a finger, and with the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import PHONE, button

EDITOR = """
import boardkit as bk
from boardkit.lessons.designs.ui.race_editor import RaceEditor
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI

ui = UI()
heard = ui.html("heard", "<p style='height: 100vh'></p>")
def changed(race):
    heard.value = f"<p style='height: 100vh'>{dict(race.jumps)} {race.miss}</p>"
editor = RaceEditor(ui, bk.Race(squares=30), changed)
ui.box("bk", ui.browser, ui.html("", style_tags("page")), editor.widget, heard)
"""


@pytest.mark.cells(EDITOR)
def test_ladders_and_chutes_are_dragged_tapped_and_typed(open_page, cells_url):
    page = open_page(cells_url, **PHONE)
    screen, heard = page.context.new_cdp_session(page), page.locator(".heard")

    def square(number):
        return page.locator(f".bk-track button[value='{number}']")

    def middle(number):
        box = square(number).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def drag(*numbers):
        first, *rest = map(middle, numbers)
        touch("Start", first)
        for point in rest:
            touch("Move", point)
        expect(page.locator(".bk-sketch text")).to_have_text(str(numbers[-1]))
        assert middle(numbers[0]) == first, "The page scrolled under the finger."
        touch("End")

    expect(square(3)).to_be_visible()
    drag(3, 10, 15, 21)
    expect(heard).to_have_text("{3: 21} ()")
    drag(21, 22, 23)
    expect(heard).to_have_text("{3: 23} ()")
    square(28).tap()
    square(8).tap()
    expect(heard).to_have_text("{3: 23, 28: 8} ()")
    drag(30, 19, 18)
    expect(page.locator(".bk-refused")).to_contain_text("Square 30 is the finish")
    square(1).focus()
    for key in ("Enter", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(heard).to_have_text("{1: 11, 3: 23, 28: 8} ()")
    button(page, "Undo").tap()
    button(page, "Miss a turn").tap()
    square(5).tap()
    expect(heard).to_have_text("{3: 23, 28: 8} (5,)")
    expect(button(page, "Square 3 has a ladder to 23")).to_be_visible()
    assert not page.errors
