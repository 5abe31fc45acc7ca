"""The fair on a pupil's phone, over the lesson that they were in."""

from playwright.sync_api import expect

from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, PHONE, button, joined
from tests.classroom.steps import choose_lesson
from tests.lessons.keys import LESSONS, activities


def test_a_pupil_plays_at_the_fair_and_comes_back_to_their_work(open_page, teacher, visit):
    [lesson] = (it for it in LESSONS if it.title == "Design your own game")
    choose_lesson(teacher, lesson.title)
    last = len(activities(lesson))
    teacher.reads(f"Step {last} Waiting")  # and no longer the strip of the lesson before
    teacher.pick(f"Step {last} <b></b>")
    teacher.press(f"Bring everyone to step {last}")
    designer = visit(teacher.link)
    designer.press("Make a stall", "Next: play it")
    teacher.press("Game room", "Let it in", "Open the game room")

    page = joined(open_page(teacher.link, **PHONE, **CALM))
    button(page, "Go to the game room").click()
    button(page, "Play").click()
    expect(button(page, "Make a stall")).to_be_hidden()
    button(page, "Play once").click()
    expect(page.get_by_text("You have sent 1 result.")).to_be_in_viewport()
    designer.reads("Your game in the game room: 1 play by 1 classmate")
    button(page, "Pick another game").click()
    expect(page.get_by_text("You have played it 1 time.")).to_be_in_viewport()
    expect_no_barriers(page)
    teacher.press("Close the game room")
    expect(button(page, "Make a stall")).to_be_visible()
