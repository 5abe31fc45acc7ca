"""One board's behavior in a real browser."""

import pytest
from playwright.sync_api import expect

from tests import launch
from tests.browser.playing import (
    CALM,
    LAPTOP,
    button,
    expect_drawn,
    log,
    picture,
    set_options,
    status,
    type_dice,
)

IMPORT = "import boardkit as bk"

COUNT_FRAMES = """() => {
    const screen = document.querySelector('canvas').getContext('2d');
    window.frames_shown = 0;
    const draw = screen.drawImage.bind(screen);
    screen.drawImage = (...args) => { window.frames_shown++; draw(...args); };
}"""


@pytest.mark.cells(
    IMPORT,
    "rules = bk.ForwardAdvance()",
    "start = rules.position({'red': {'d3': 5, 'a1': 2}, 'green': {'e3': 3}}, dice=[2, 5, 6])",
    "bk.Board(bk.Game(rules, start=start))",
)
def test_a_capture_by_keyboard_is_announced_and_can_be_looked_back_on(open_page, cells_url):
    page = open_page(cells_url, **LAPTOP)
    expect_drawn(canvas := page.locator("canvas"))
    at_start = picture(canvas)
    page.get_by_role("banner").get_by_role("link").last.focus()
    for keys, lands_on in [
        (["Tab"], "Start over"),
        (["Tab"], "Pick the 2 on a1"),
        (["ArrowUp"], "Pick the 5 on d3"),
        (["Enter"], "Move to d4"),
        (["ArrowRight"], "Move to e3 and capture"),
        (["Enter"], "Put it on a7"),
        (["ArrowUp", "ArrowRight"], "Put it on b8"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect(button(page, lands_on)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".bk-board").get_by_role("log")).to_contain_text(
        "Red put Green's 3 back on b8."
    )
    expect(page.get_by_role("img", name="Green: 3 on b8")).to_be_attached()
    assert picture(canvas) != at_start

    page.get_by_role("slider", name="History").press("ArrowLeft")
    expect(status(page)).to_have_text("Step 1 of 2")
    button(page, "Back to now").click()
    button(page, "Undo").click()
    expect(status(page)).to_have_text("Red to put Green's 3 back")
    button(page, "Undo").click()
    expect(status(page)).to_have_text("Red to play 2, 5 and 6")
    launch.wait_until(lambda: picture(canvas) == at_start, "the first picture")
    assert page.errors == []


@pytest.mark.cells(
    IMPORT,
    "rules = bk.Wahoo()",
    "bk.Board(bk.Game(rules, start=rules.position({'red': [1, 20]}, dice=[5])))",
)
def test_moves_are_animated_unless_the_browser_asks_for_less_motion(open_page, cells_url):
    frames, pictures = [], []
    for motion in ({}, CALM):
        page = open_page(cells_url, **LAPTOP, **motion)
        button(page, "Pick hole 1").click()
        expect(button(page, "Move to hole 6")).to_be_visible()
        page.evaluate(COUNT_FRAMES)
        button(page, "Move to hole 6").click()
        expect(status(page)).to_have_text("Blue to roll")
        page.wait_for_function(f"frames_shown >= {1 if motion else 8}")
        frames.append(page.evaluate("frames_shown"))
        pictures.append(page.locator("canvas"))
    assert frames[1] <= 2 < frames[0]
    launch.wait_until(lambda: picture(pictures[0]) == picture(pictures[1]), "the same last frame")


@pytest.mark.cells(
    IMPORT, "bk.Board(bk.Game(bk.ForwardAdvance(), bots={'green': 'greedy'}, seed=2))"
)
def test_frantic_clicks_take_one_step_each_at_most(open_page, cells_url):
    page = open_page(cells_url, **LAPTOP)
    button(page, "Keep red").click()
    expect(status(page)).to_have_text("Red to roll")
    # A slow double click, on the half of Roll where "End turn" is about to appear.
    box = button(page, "Roll").bounding_box()
    page.mouse.click(box["x"] + box["width"] - 20, box["y"] + 20)
    expect(button(page, "End turn")).to_be_enabled()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator(".bk-source").first.click()
    expect(page.locator(".bk-picked")).to_be_visible()
    expect(log(page)).to_have_count(1)

    button(page, "End turn").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    expect(log(page).filter(has_text="Green rolled")).to_have_count(1)
    expect(status(page)).to_have_text("Red to roll")
    expect(log(page).filter(has_text="Red")).to_have_count(2)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.cells(
    IMPORT,
    "def clumsy(state, rng): return 1 / 0",
    "bk.Board(bk.Game(bk.Wahoo(players=2), bots={'yellow': clumsy}))",
)
def test_errors_appear_on_the_page(open_page, cells_url):
    page = open_page(cells_url, **LAPTOP, **CALM)
    set_options(page, real_dice=True)
    type_dice(page, "7")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 6, not 7")
    expect(page.get_by_label("Real dice", exact=True)).to_have_value("7")
    page.get_by_label("Real dice", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("'clumsy', playing yellow, raised Zero")
    expect(button(page, "Continue")).to_be_visible()


@pytest.mark.cells(
    IMPORT,
    "board = bk.Board(bk.Game(bk.Wahoo(), seed=1)); board",
    "bk.Board(bk.Game(bk.Wahoo(), seed=1))",
    "board",
)
def test_two_boards_keep_apart_and_one_board_shown_twice_keeps_together(open_page, cells_url):
    page = open_page(cells_url, **LAPTOP, **CALM)
    first, other, again = (page.locator("canvas").nth(n) for n in range(3))
    for canvas in (first, other, again):
        expect_drawn(canvas)
    untouched = picture(other)
    button(page, "Roll").last.click()
    expect(page.locator(".bk-log").first).to_contain_text("Red rolled")
    launch.wait_until(lambda: untouched != picture(first) == picture(again), "both views")
    assert picture(other) == untouched
    assert page.errors == []
