"""Every kind of card, with wrong answers on the way, and a whole lesson on each device.

tests/lessons/test_whole_lessons.py completes all the lessons, with no browser.
"""

import re
from functools import partial

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from boardkit.cli import main
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, PHONE, button, expect_saved
from tests.browser.pupil import complete
from tests.launch import wait_until
from tests.lessons.keys import LESSONS, activities

WHOLE = {"laptop": (LESSONS[0], LAPTOP), "phone": (LESSONS[9], PHONE)}
SCREENS = {390: {"width": 390, "height": 844}, 1366: {"width": 1366, "height": 768}}
# The cards that those lessons lack, each from a lesson that has it. This Prediction has choices.
SAMPLES = [
    (LESSONS[2], "TreeGrower"),
    (LESSONS[3], "OutcomeGrid"),
    (LESSONS[4], "MoveAndWatch"),
    (LESSONS[5], "Prediction"),
    (LESSONS[5], "Peek"),
    (LESSONS[5], "TwoWayTable"),
    (LESSONS[10], "Scale"),
    (LESSONS[13], "Venn"),
    (LESSONS[14], "FrequencyTree"),
    (LESSONS[15], "Studio"),
]
SAMPLER = """
from pathlib import Path
from ipywidgets import HTML
from boardkit.lessons.lesson import Lesson
from boardkit.lessons.loading import load
from boardkit.notebook_folder.lessons import read_lesson

def sample(path, kind):
    tasks = load(read_lesson(Path(path))).steps
    return lesson.add(next(it for it in tasks if type(it).__name__ == kind))

lesson = Lesson()
HTML("<h1>Every kind of card</h1>")
"""
MAIN_BUTTONS = ".bk-primary, .bk-dock button, .bk-card > .bk-row button"
IS_IN_VIEW = """(it) => {
  const { x, width, top, bottom } = it.getBoundingClientRect();
  const isSeen = (y) => it.contains(document.elementFromPoint(x + width / 2, y));
  return isSeen(top + 8) && isSeen(bottom - 8);
}"""


def samples():
    return [
        next(it for it in activities(lesson) if type(it).__name__ == kind)
        for lesson, kind in SAMPLES
    ]


def expect_in_view(card):
    """Its question and its main button are whole on the screen, and nothing lies over them."""
    for part in (".bk-prompt", MAIN_BUTTONS):
        element = card.locator(part).filter(visible=True).first
        wait_until(partial(element.evaluate, IS_IN_VIEW), f"{part} to be in view")


def work_through(page, steps):
    cards = page.locator(".bk-step")
    for number, activity in enumerate(steps):
        expect(cards.nth(number)).to_contain_text(activity.prompt)
        if activity.holds_up:
            expect(cards.nth(number + 1)).to_be_empty()
        expect_in_view(cards.nth(number))
        complete(cards.nth(number), activity)
        expect(cards.nth(number)).to_have_class(re.compile("bk-done"))
    assert page.evaluate("rendered_cells.scrollWidth <= innerWidth")
    expect_no_barriers(page)


def enlarge_the_text(page):
    button(page, "Look at the step before").click()
    button(page, "Text").click()
    page.get_by_label("largest").check()
    page.get_by_label("wide", exact=True).check()
    button(page, "Text").click()
    expect(page.locator(".bk-counted .bk-prompt").last).to_be_in_viewport()
    assert page.evaluate("rendered_cells.scrollWidth <= innerWidth")


def test_every_kind_of_card_is_tried_here():
    def kinds(tasks):
        return {(type(it), bool(getattr(it, "choices", None))) for it in tasks}

    tried = kinds(samples()).union(*(kinds(activities(lesson)) for lesson, _ in WHOLE.values()))
    assert tried == kinds(it for lesson in LESSONS for it in activities(lesson))


@pytest.mark.cells(
    SAMPLER, *(f"sample({str(it.path)!r}, {kind!r})" for it, kind in SAMPLES), "lesson.end()"
)
def test_a_pupil_completes_the_other_kinds_of_card(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    page.set_viewport_size(SCREENS[390])
    work_through(page, samples())
    enlarge_the_text(page)
    expect(page.locator(".bk-fork").get_by_role("math").first).to_be_visible()
    assert page.errors == []


@pytest.mark.parametrize(("lesson", "device"), WHOLE.values(), ids=WHOLE)
def test_a_pupil_completes_the_lesson(open_page, app_url, lesson, device):
    page = open_page(f"{app_url}lessons/{lesson.path.name}", **device, **CALM)
    page.set_viewport_size(SCREENS[device["viewport"]["width"]])
    expect(page.get_by_role("heading", name=lesson.title)).to_be_visible()
    work_through(page, activities(lesson))
    enlarge_the_text(page)
    if lesson is LESSONS[0]:
        expect(page.locator(".jp-MarkdownOutput").get_by_label("3 over 12")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download my work").click()
    work = download.value.path().read_text(encoding="utf-8-sig")
    assert all(f",{what}," in work for what in ("prediction", "try 1", "try 2", "in my words"))
    assert not re.search(r"import |lesson\.add|Go further in code", page.inner_text("body"))
    assert page.errors == []


@pytest.mark.cells(
    "import boardkit as bk\nfrom boardkit.lessons import *\nlesson, die = Lesson(), bk.Die()",
    "lesson.add(OutcomeGrid('Paint.', bk.Draws(die, die), lambda dice: dice[1] == 2))",
    "lesson.add(TreeGrower('Fill.', bk.Draws(bk.Coin()).start()))",
    "lesson.add(Question('Heads?', 1 / 2))",
)
def test_a_finger_paints_and_unsent_text_survives_a_reload(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    touch = page.context.new_cdp_session(page)
    for kind, square in (("touchStart", "1 2"), ("touchMove", "3 2"), ("touchMove", "6 2")):
        box = button(page, square).bounding_box()
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_text("Painted: 6 of 36")).to_be_visible()
    button(page, "Check my painting").tap()

    for name in ("Heads", "Your answer"):
        box = page.get_by_label(name, exact=True)
        box.press_sequentially("1/")
        page.wait_for_timeout(1_500)  # A pupil's pause, after which it is sent.
        expect_saved(page)
        page.reload()
        expect(box).to_have_value("1/")
        if name == "Heads":
            for blank in page.locator(".bk-blank").all():
                blank.fill("1/2")
            button(page, "Check").tap()


@pytest.mark.cells(
    "import boardkit as bk; from boardkit.lessons import Lesson, TreeGrower; lesson = Lesson()",
    "bag = bk.Bag({'red': 4, 'green': 4})",
    "lesson.add(TreeGrower('Draw.', bk.Draws(*[bag] * 4).start(), depth=4))",
)
def test_a_tree_fits_a_phone_and_a_double_tap_is_one_try(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    page.get_by_label("Red", exact=True).fill("1/3")
    assert page.locator(".bk-wide").evaluate("it => it.scrollWidth <= it.clientWidth")
    button(page, "Check").dblclick()
    expect(page.locator("[data-verdict=wrong]")).to_be_visible()
    page.get_by_label("Red", exact=True).fill("1/2")
    button(page, "Check").click()
    expect(page.get_by_text("1 answer right so far").last).to_be_visible()
    expect(button(page, "Finish it for me")).to_be_hidden()


@pytest.mark.cells(
    "import boardkit as bk; from boardkit.lessons import Lesson, Play; lesson = Lesson()",
    "lesson.add(Play('Roll.', bk.Draws(bk.Die()).start(), rolls=3))",
)
def test_the_page_scrolls_to_what_is_next_but_never_under_a_finger(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    expect(button(page, "Roll")).to_be_enabled()
    page.evaluate("window.scrolls = 0; Element.prototype.scrollIntoView = () => scrolls++; 0")
    button(page, "Roll").tap()
    page.wait_for_function("scrolls")
    button(page, "Try it again").tap()
    expect(button(page, "Roll")).to_be_enabled()
    page.evaluate("scrolls = 0")
    hold = "it => [it.click(), it.dispatchEvent(new PointerEvent('pointerdown'))]"
    button(page, "Roll").evaluate(hold)
    expect(page.get_by_text("so far: 2")).to_be_visible()
    assert page.evaluate("new Promise((go) => setTimeout(() => go(scrolls), 300))") == 0


def test_the_menu_shows_the_rules_and_leads_to_a_lesson_and_back(open_page, app_url):
    page = open_page(app_url, **LAPTOP)
    button(page, "How to play").click()
    expect(page.get_by_role("img", name="Example: Jump from star to star")).to_be_visible()
    expect(button(page, "How to play")).to_have_attribute("aria-expanded", "true")
    expect(button(page, "Roll")).to_be_in_viewport()
    button(page, "Forward Advance").click()
    expect(page.get_by_role("img", name="Example: Shields are safe")).to_be_visible()

    page.get_by_role("link", name="Learn").click()
    links = page.get_by_role("heading", level=3).get_by_role("link")
    expect(links).to_have_count(16)
    page.get_by_role("radiogroup", name="Age").get_by_label("11", exact=True).click()
    expect(links).to_contain_text(["Which marble", "Could a spinner", "Which total"])
    expect(links).to_have_count(3)
    page.get_by_role("radiogroup", name="Age").get_by_label("All ages").click()
    page.get_by_role("link", name="Will my 6 move?").click()
    expect(button(page, "Roll")).to_be_visible()
    expect(page.get_by_text("Work it out backward")).to_be_hidden()
    page.get_by_role("link", name="Learn").first.click()
    expect(page.get_by_role("link", name="Is going first fair?")).to_be_visible()


def test_each_board_and_rules_sheet_prints_on_one_page(open_page, tmp_path):
    assert CliRunner().invoke(main, ["pack", str(tmp_path)]).exit_code == 0
    for path in [*tmp_path.glob("*-board.html"), *tmp_path.glob("*-rules.html")]:
        page = open_page(path.as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, path.name
