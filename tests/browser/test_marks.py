"""A class book in a real browser: a list, tapping a name, the grids, and putting a row right."""

from playwright.sync_api import expect

from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, LAPTOP, PHONE, button, joined, unlock
from tests.browser.pupil import enter
from tests.browser.test_classroom import do_steps
from tests.lessons.keys import LESSONS, activities

ROSTER = "First name,Last name,Email address\r\nAna,Silva,a@school.test\r\nBen,Okoro,b@school.test"


def open_file(page, label, path):
    with page.expect_file_chooser() as chooser:
        button(page, label).click()
    chooser.value.set_files(path)


def download(page, label):
    with page.expect_download() as saved:
        button(page, label).click()
    return saved.value


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_listed_class_joins_works_and_has_its_rows_put_right(open_page, teacher, tmp_path):
    lesson = LESSONS[4]
    steps = [type(it).__name__ for it in activities(lesson)].index("Question") + 1
    page = open_page(teacher.server.teacher_url, **PHONE)
    page.get_by_label("Lesson").select_option(f"{lesson.number}. {lesson.title}")
    button(page, "Classes").click()
    (roster := tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8-sig")
    open_file(page, "Open a roster file", roster)
    button(page, "Use this list").click()
    button(page, "Ana Silva").click()
    pupil = open_page(teacher.link, **PHONE, **CALM)
    assert fits(pupil)
    expect_no_barriers(pupil)
    joined(pupil, "Ana S.")

    page.get_by_label("Name", exact=True).fill("Ana Silva")
    do_steps(pupil, lesson, steps)  # Its updates must take neither the text nor the focus.
    page.keyboard.type("-Reis")
    button(page, "Save the names").click()
    expect(page.get_by_role("heading", name="Ana Silva-Reis")).to_be_visible()
    expect_no_barriers(page)
    expect(pupil.locator("body")).not_to_contain_text("Silva")

    button(page, "Move to another pupil").click()
    page.get_by_label("Who really did this?").select_option("Ben Okoro")
    button(page, "Move it").click()
    expect(pupil.get_by_role("heading", name="Who are you?")).to_be_visible()
    expect(joined(pupil, "Ben O.").get_by_text("Right: ")).to_be_visible()

    button(page, "Marks").click()
    expect(page.get_by_role("row", name="Ana Silva")).to_contain_text("no work")
    cell = page.get_by_role("row", name="Ben Okoro").get_by_title("right later").bounding_box()
    heading = button(page, str(steps)).bounding_box()
    assert cell["x"] <= heading["x"] + heading["width"] / 2 <= cell["x"] + cell["width"]
    expect_no_barriers(page)
    assert fits(page)
    page.get_by_label("Count", exact=True).select_option("The last attempt")
    button(page, "Leave it out of the totals").last.click()
    expect(button(page, "It is left out. Count it again")).to_have_count(1)
    page.get_by_label("as", exact=True).select_option(index=1)
    marks = download(page, "Download marks").path().read_text("utf-8-sig")
    assert "Ben,Okoro,b@school.test,0" in marks

    page.locator(".bk-wrong-answers button").first.click()
    expect(page.get_by_text("1 pupil answered")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text("Ben")
    expect_no_barriers(page)
    button(page, "Back to the marks").click()  # Other tests share this projector.
    button(page, "Term").click()
    expect(page.get_by_role("row", name="Ben Okoro").first).to_contain_text("0%")
    expect_no_barriers(page)
    assert fits(page)

    button(page, "Projector").click()
    button(page, "Who is missing?").click()
    expect(page.locator(".bk-missing")).to_have_text("Ana S.")
    expect_no_barriers(page)
    button(page, "Close joining").click()
    button(page, "Sign everyone out").click()
    expect(pupil.get_by_text("Joining is closed")).to_be_visible()
    button(page, "Open joining").click()
    expect(button(pupil, "Ben O.")).to_be_visible()
    button(page, "Close joining").click()
    expect(pupil.get_by_text("Joining is closed")).to_be_visible()  # The names go by themselves.
    button(page, "Open joining").click()
    expect(button(page, "Close joining")).to_be_visible()
    assert page.errors == pupil.errors == []


def test_the_apps_class_book_is_locked_copied_and_opened_again(open_page, app_url, tmp_path):
    page = unlock(open_page(f"{app_url}teacher", **LAPTOP))
    button(page, "Classes").click()
    enter(page, "Name", "9Z")
    expect(page.get_by_role("heading", name="9Z: 0 pupils")).to_be_visible()
    page.get_by_label("Paste names here").fill("Ana Silva\nBen Okoro")
    button(page, "Read the names").click()
    button(page, "Use this list").click()
    download(page, "Download a copy").save_as(copy := tmp_path / "book.sqlite3")
    expect(button(page, "Download a copy")).to_be_hidden()
    button(page, "Delete this class").click()
    button(page, "Delete for good").click()
    expect(classes := page.get_by_label("Class", exact=True)).not_to_contain_text("9Z")
    open_file(page, "Open a class book", copy)
    classes.select_option("9Z")
    expect(button(page, "Ben Okoro")).to_be_visible()
    expect_no_barriers(page)

    button(page, "Ben Okoro").click()
    expect(page).to_have_title("A pupil · Classes · Class book")
    page.get_by_role("link", name="Lock").click()
    expect(page.get_by_role("heading", name="Play", exact=True)).to_be_visible()
    page.go_back()
    expect(unlock(page, "a wrong one").get_by_role("alert")).to_have_text(
        "That is not the password."
    )
    place = page.url
    button(page, "I have forgotten it").click()
    expect(page.get_by_text("now shows a link")).to_be_visible()
    page.goto("about:blank")
    page.goto(place)
    expect(unlock(page).get_by_role("heading", name="Ben Okoro")).to_be_visible()
    expect_no_barriers(page)
    assert page.errors == []
