"""Every lesson from its first card to its download, with wrong answers on the way."""

import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from boardkit.cli import main
from tests.browser.playing import CALM, LAPTOP, PHONE, button
from tests.browser.pupil import complete
from tests.lessons.keys import LESSONS, activities, name


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_a_pupil_completes_the_lesson(open_page, app_url, lesson):
    device = PHONE if LESSONS.index(lesson) % 2 else LAPTOP
    page = open_page(f"{app_url}lessons/{lesson.path.name}", **device, **CALM)
    expect(page.get_by_role("heading", name=lesson.title)).to_be_visible()
    steps = activities(lesson)
    cards = page.locator(".bk-step")
    for number, activity in enumerate(steps):
        expect(cards.nth(number)).to_contain_text(activity.prompt)
        expect(cards.nth(number + 1)).to_be_empty()
        complete(cards.nth(number), activity)
        expect(cards.nth(number)).to_have_class(re.compile("bk-done"))
    with page.expect_download() as download:
        button(page, "Download my work").click()
    work = download.value.path().read_text(encoding="utf-8-sig")
    assert all(f",{what}," in work for what in ("prediction", "wrong", "right", "in my words"))
    assert not re.search(r"import |lesson\.add|Go further in code", page.inner_text("body"))
    assert page.evaluate("rendered_cells.scrollWidth <= innerWidth")
    assert page.errors == []


def test_the_app_leads_to_a_lesson_and_the_lesson_leads_back(open_page, app_url):
    page = open_page(app_url, **LAPTOP)
    button(page, "Lessons").click()
    expect(page.get_by_role("link", name=re.compile(r"ages\s\d+\+ · \d+\smin"))).to_have_count(10)
    page.get_by_role("link", name="Will my 6 move?").click()
    expect(button(page, "Roll")).to_be_visible()
    expect(page.get_by_text("Work it out backward")).to_be_hidden()
    page.get_by_role("link", name="All lessons").first.click()
    expect(page.get_by_role("link", name="Is going first fair?")).to_be_visible()
    assert page.request.get(f"{app_url}lessons/none.ipynb").status == 404


def test_each_board_and_rules_sheet_prints_on_one_page(open_page, tmp_path):
    assert CliRunner().invoke(main, ["pack", str(tmp_path)]).exit_code == 0
    for path in [*tmp_path.glob("*-board.html"), *tmp_path.glob("*-rules.html")]:
        page = open_page(path.as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, path.name
