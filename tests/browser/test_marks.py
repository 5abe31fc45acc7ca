"""Marks in a real browser: typing names while pupils work, and the grid on a phone."""

from playwright.sync_api import expect

from tests.browser.playing import CALM, LAPTOP, PHONE, button
from tests.browser.test_classroom import do_steps
from tests.lessons.keys import LESSONS, activities


def test_names_are_typed_during_a_lesson_and_a_wrong_answer_is_projected(open_page, teacher):
    lesson = LESSONS[4]
    steps = [type(it).__name__ for it in activities(lesson)].index("Question") + 1
    page = open_page(teacher.server.teacher_url, **PHONE)
    page.get_by_label("Lesson").select_option(f"5. {lesson.title}")
    pupil = open_page(teacher.link, **LAPTOP, **CALM)
    nickname = pupil.locator(".bk-nickname b").inner_text()
    button(page, "Marks").click()
    button(page, "Names and class list").click()
    page.get_by_label("Class name").fill("7B")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Class list")).to_be_focused()
    page.keyboard.insert_text("Seat 1\nSeat 2")
    page.get_by_label(nickname).press_sequentially("Seat")
    do_steps(pupil, lesson, steps)  # Its updates must take neither the text nor the focus.
    page.keyboard.type(" 2")
    button(page, "Back to the grid").click()
    row = page.get_by_role("row", name=f"Seat 2 {nickname}")
    expect(row.get_by_title("right later")).to_be_visible()

    page.reload()
    button(page, "Marks").click()
    expect(page.get_by_role("row", name="Seat 1")).to_contain_text("no work")
    cell, heading = row.get_by_title("right later").bounding_box(), button(page, "1").bounding_box()
    assert abs(cell["x"] - heading["x"]) < 2
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with page.expect_download() as saved:
        button(page, "Download marks").click()
    assert saved.value.suggested_filename == "boardkit-marks-7b.xlsx"

    page.locator(".bk-wrong-answers button").first.click()
    expect(page.get_by_text("1 pupil answered")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text("Seat")
    expect(pupil.locator("body")).not_to_contain_text("Seat 2")
    button(page, "Back to the marks").click()  # Other tests share this projector.
    teacher.reads("and type")
    assert page.errors == []
