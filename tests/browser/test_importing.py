"""Results from paper in a real browser: the template, a doubtful sheet and a correction."""

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.playing import PHONE, button
from tests.lessons.keys import LESSONS

PASTED = "Name\tYes\tNo\n<b>A</b>\t9\t11\nB\t12\t8\nBoth\t21\t19"


def paste(page, text):
    page.get_by_label("Or paste cells here").fill(text)
    button(page, "Read the pasted cells").click()


def test_a_template_is_filled_in_and_then_corrected(open_page, teacher, tmp_path):
    page = open_page(teacher.server.teacher_url, **PHONE)
    page.get_by_label("Lesson").select_option(f"{LESSONS[4].number}. {LESSONS[4].title}")
    button(page, "Collect work").click()
    page.get_by_label("Template for").select_option(worksheet := "Worksheet: Is there a 6?")
    with page.expect_download() as saved:
        button(page, "Download the template").click()
    saved.value.save_as(path := tmp_path / saved.value.suggested_filename)
    book = load_workbook(path)
    book.active.append(["A", 7, 13])
    book.save(path)
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files(path)
    expect(page.locator(".bk-import-counts li")).to_have_text(["Yes7", "No13"])
    button(page, "Import 20 results").dblclick()
    expect(button(page, "Undo import")).to_have_count(1)

    paste(page, "Name,Roll 1,Roll 2\nA,6,1")
    button(page, "Change how it is read").click()
    page.get_by_label("What is in column C").select_option("Something else: leave it out")
    expect(button(page, "Import 1 roll")).to_be_enabled()
    button(page, "Cancel").click()

    paste(page, PASTED)
    page.get_by_label("What are these?").select_option(worksheet)
    (total := page.get_by_label("Row 4 ('Both') is the sum")).focus()
    expect(total).to_have_value("Choose…")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_text("40 results, from <b>A</b> and B.")).to_be_visible()
    expect(total).to_be_focused()
    expect(replaces := page.get_by_label("replace an earlier one?")).to_have_value("Choose…")
    expect(button(page, "Import")).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    replaces.select_option(index=2)
    button(page, "Import 40 results").click()
    expect(page.locator(".bk-report").first).to_contain_text("in place of boardkit-template-r")
    button(page, "Undo import").click()
    expect(button(page, "Undo import")).to_have_count(0)
    button(page, "Projector").click()
    assert page.errors == []
