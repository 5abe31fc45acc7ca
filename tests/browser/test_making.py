"""From the front page to the marks of a five-question quiz, with no code in sight."""

import re

import pytest
from openpyxl import load_workbook
from PIL import Image
from playwright.sync_api import expect

from tests import launch
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, PHONE, button, joined, unlock
from tests.browser.test_site import choose, downloaded, expect_saved

# Her second entry is made before Python has heard of her first.
IN_ONE_GO = """([box, menu]) => {
    box.value = "4";
    menu.selectedIndex = [...menu.options].findIndex((it) => /^Both.are$/.test(it.text));
    for (const it of [box, menu]) it.dispatchEvent(new Event("change", { bubbles: true }));
}"""

# A tablet may not count them as a double click.
TWO_TAPS = "(button) => [button.focus(), button.click(), button.click()]"
# She chooses from the list as it was before an option came into it.
FROM_AN_OLD_LIST = """(menu) => {
    const [first] = menu.options;
    first.remove();
    menu.value = "A spinner";
    menu.dispatchEvent(new Event("change", { bubbles: true }));
    menu.prepend(first);
}"""


@pytest.fixture
def app_url():
    """An app for each test, since its browsers all share one class book."""
    with launch.serve_app() as server:
        yield server.url


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def answer(page):
    return page.locator(".bk-exact-answer")


def finish_the_quiz(page):
    """After one question of the teacher's own, four that are ready-made."""
    button(page, "Add to the set").click()
    expect(page.get_by_text("The set has 1 question")).to_be_visible()
    button(page, "← Back to the set").click()
    page.get_by_label("Title").fill("Friday <b>quiz</b>")
    button(page, "Exit quiz").click()
    button(page, "Add practice questions").click()
    page.get_by_label("Complements").check()
    page.get_by_label("Questions in all").select_option("4")
    button(page, "Add them").click()
    button(page, "Set it").click()
    expect(page.get_by_text("Exit quiz · 5 questions · 5 marks")).to_be_visible()


def sit_the_quiz(pupil, first_answer):
    expect(pupil.get_by_role("heading", name="Friday <b>quiz</b>")).to_be_visible()
    pupil.get_by_label("Your answer").first.fill("2")
    expect(pupil.locator(".bk-reply").first).to_contain_text("Type the probability as a fraction")
    pupil.get_by_label("Your answer").first.fill(first_answer)
    button(pupil, "Finish the quiz").click()
    expect(pupil.get_by_text("no answer to question 2, 3, 4 or 5")).to_be_visible()
    expect(pupil.get_by_text("Step by step")).to_have_count(0)
    button(pupil, "Yes, finish").click()
    expect(pupil.get_by_text("You got 1 of 5.").last).to_be_visible()
    expect(pupil.get_by_text("Step by step")).to_have_count(5)
    expect_saved(pupil)


def marks(page):
    sheet = load_workbook(downloaded(page, "Download marks").open("rb")).active
    return [*sheet.values]


def test_a_position_from_the_odds_lab_becomes_homework_with_marks(open_page, either_url):
    page = open_page(either_url, **LAPTOP, **CALM)
    for name in ("Forward Advance", "Odds lab", "Empty board", "6", "Put on e4", "Green", "2"):
        button(page, name).click()
    button(page, "Put on e5").click()
    expect(page.get_by_role("button", name="Lift green")).to_be_visible()
    link(page, "Ask the class").click()
    unlock(page)
    page.get_by_label("Event: what").select_option("capture")
    expect(answer(page)).to_contain_text("91 of 216")
    finish_the_quiz(page)
    expect_saved(page)
    page.reload()
    if "#/" in page.url:  # The site holds its key only in the page.
        unlock(page)
    address = page.get_by_label("Link", exact=True).input_value()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect_no_barriers(page)

    pupil = open_page(address, **PHONE, **CALM)
    sit_the_quiz(pupil, "91 out of 216")
    expect(button(pupil, "Get my file or code")).to_be_in_viewport()
    pupil.get_by_label("Your name or number").fill("Seat 4")
    button(pupil, "Get my file or code").click()
    work = downloaded(pupil, "Download the file")

    link(page, "Collect work").first.click()
    choose(page, "Choose files", work)
    button(page, "Marks").click()
    expect(page.get_by_role("row", name="Seat 4").get_by_title("right first time")).to_have_count(1)
    assert marks(page)[1][1] == "Seat 4"  # under "name or seat"
    assert page.errors == pupil.errors == []


def test_a_quiz_on_a_bag_goes_to_a_live_class(open_page, teacher, tmp_path):
    pupil = joined(open_page(teacher.link, **PHONE, **CALM))
    page = open_page(teacher.server.teacher_url, **LAPTOP, **CALM)
    link(page, "Make a lesson").click()
    button(page, "Add my own question").click()
    page.get_by_label("Set-up").evaluate(FROM_AN_OLD_LIST)
    expect(chosen(page.get_by_label("Stage 1", exact=True))).to_have_text("A spinner")
    page.get_by_label("Set-up").select_option("A bag")
    expect(answer(page)).to_contain_text("18 of 20")
    boxes = [page.get_by_label(it, exact=True) for it in ("Stage 1: number 1", "Event")]
    page.evaluate(IN_ONE_GO, [it.element_handle() for it in boxes])
    expect(answer(page)).to_contain_text("12 of 30")
    button(page, "Add a table").click()
    page.get_by_label("Row 1, column 3").fill("Bag <b>")
    expect(page.get_by_label("Row 1, column 4")).to_be_visible()
    expect(page.get_by_label("Row 1, column 3")).to_be_focused()
    Image.effect_noise((1600, 1200), 40).save(photo := tmp_path / "photo.png")  # of over 1 MB
    choose(page, "Add a picture", photo)
    page.get_by_label("What it shows").fill("The bag")
    button(page, "← Back to the set").click()
    button(page, "Keep editing").click()
    expect(button(page, "Keep editing")).to_have_count(0)
    expect_no_barriers(page)
    finish_the_quiz(page)
    page.get_by_role("button", name=re.compile("Send to")).click()
    expect(pupil.get_by_role("img", name="The bag", exact=True)).to_be_visible()
    expect(pupil.get_by_role("table").get_by_text("Bag <b>")).to_be_visible()
    sit_the_quiz(pupil, "0.4")

    link(page, "See the marks").click()
    nickname = pupil.locator(".bk-nickname b").inner_text()
    expect(page.get_by_role("row", name=nickname).get_by_title("right first time")).to_have_count(1)
    assert any(nickname in row for row in marks(page))
    button(page, "Projector").click()
    page.get_by_label("Lesson", exact=True).select_option("None: play the games")
    expect(button(pupil, "Roll")).to_be_visible()
    page.get_by_label("Lesson", exact=True).select_option("Yours: Friday <b>quiz</b>")
    expect(pupil.get_by_text("You got 1 of 5.").last).to_be_visible()
    assert page.locator(".bk-controls").bounding_box()["height"] < 70  # one line
    button(page, "Classes").click()
    page.get_by_label("Name", exact=True).fill("Twice")
    button(page, "Add the class").evaluate(TWO_TAPS)
    expect(page.get_by_role("heading", name="Twice: 0 pupils")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    link(page, "Make a lesson").click()
    expect(page.get_by_label("Title")).to_have_value("Friday <b>quiz</b>")
    assert page.errors == pupil.errors == []


def chosen(menu):
    return menu.locator("option:checked")


def test_sets_are_chosen_renamed_deleted_and_opened_again(open_page, either_url):
    page = open_page(either_url, stays_home=True, **LAPTOP, **CALM)
    link(page, "Teach").first.click()
    page.get_by_role("heading", name="Make a lesson").first.click()
    unlock(page)
    sets, title = page.get_by_label("Your sets"), page.get_by_label("Title")
    for name in ("Monday", "Tuesday <b>"):
        expect(title).to_have_value("")
        title.fill(name)
        expect(chosen(sets)).to_have_text(name)
        button(page, "New").click()
    expect(title).to_have_value("")
    for name in ("Monday", "Tuesday <b>", "Monday"):
        expect_saved(page)  # The next change begins a save, which must not move the menu.
        sets.select_option(name)
        expect(title).to_have_value(name)
        expect(chosen(sets)).to_have_text(name)

    button(page, "Add text").click()
    page.get_by_label("Text", exact=True).fill("Work alone.\nGive fractions.")
    button(page, "Add practice questions").click()
    page.get_by_label("Complements").check()
    button(page, "Add them").click()
    expect(page.locator(".bk-item .bk-drilled").first).to_contain_text("Answer:")
    expect_no_barriers(page)
    button(page, "Set it").click()
    saved = downloaded(page, "Download the file")
    with page.expect_popup() as sheets:
        button(page, "Print A and B sheets").click()
    expect(sheets.value.locator("body")).to_contain_text("Give fractions.")
    sheets.value.close()
    button(page, "← Back to the set").click()

    button(page, "Delete").click()
    expect(page.get_by_role("alert")).to_contain_text("Delete “Monday”?")
    sets.select_option("Tuesday <b>")
    expect(button(page, "Delete for good")).to_have_count(0)
    sets.select_option("Monday")
    expect(title).to_have_value("Monday")
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(sets).not_to_contain_text("Monday")
    expect(sets).to_contain_text("Tuesday")
    choose(page, "Open a file", saved)
    expect(chosen(sets)).to_have_text("Monday")
    expect(page.get_by_label("Text", exact=True)).to_have_value("Work alone.\nGive fractions.")

    expect_saved(page)
    link(page, "Teach").first.click()
    link(page, "Copy and edit: Which total will I roll?").click()
    unlock(page)
    expect(title).to_have_value("Which total will I roll?")
    page.wait_for_url(lambda it: "copy=" not in it)
    button(page.locator(".bk-item").nth(1), "Edit").click()
    page.get_by_label("Words").fill("Roll <b>and</b> add.")
    expect(page.locator(".bk-item").nth(1)).to_contain_text("reworded")
    button(page, "Try it as a pupil").click()
    expect(page.locator(".bk-prompt")).to_contain_text("Roll <b>and</b> add.")
    expect(page.locator(".bk-passage strong").first).to_have_text("total")
    assert page.errors == []
