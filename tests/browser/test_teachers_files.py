"""Deleting a class and taking in homework, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from boardkit.lessons.hand_in.envelope import sealed, unsealed
from tests.browser.playing import LAPTOP, PHONE, button

CODE = (Path(__file__).parents[1] / "homework/code-v1.txt").read_text().strip()
QUIZ_CODE = (Path(__file__).parents[1] / "sets/code-v2.txt").read_text()


def test_no_second_click_deletes_a_class_and_the_question_names_it(open_page, teacher):
    page = open_page(teacher.server.teacher_url, **PHONE)
    button(page, "Classes and files").click()
    oldest = page.locator(".bk-answer:has(button:text-is('View'))").last
    name = oldest.locator("b").inner_text()
    # As the last button appears, before anyone could have read it, a finger comes down on it.
    page.evaluate("""() => new MutationObserver(() => {
        const final = document.querySelector(".bk-final");
        if (!final?.offsetParent || "isHit" in window) return;
        final.scrollIntoView();
        const { x, y, width, height } = final.getBoundingClientRect();
        window.isHit = document.elementFromPoint(x + width / 2, y + height / 2) === final;
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    button(oldest, "Delete").click()
    expect(page.get_by_text(f"Delete the class “{name}”?")).to_be_visible()
    assert page.wait_for_function("'isHit' in window && [isHit]").json_value() == [False]
    button(page, "Delete for good").click()
    expect(page.locator(".bk-answer b").get_by_text(name, exact=True)).to_have_count(0)


def test_collect_work_goes_on_reading_after_she_has_left(open_page, site_url):
    _, _, *work = unsealed(CODE)
    codes = " ".join(sealed([f"a{n}", f"Seat {n}", *work]) for n in range(80))
    page = open_page(f"{site_url}#/collect", **LAPTOP)
    page.get_by_label("Or paste codes here").fill(codes)
    button(page, "Read the codes").click()
    expect(page.get_by_text("of 80 done")).to_be_visible()
    page.evaluate("location.hash = '#/practice'")
    expect(page.get_by_role("heading", name="Practice")).to_be_visible()
    page.go_back()
    expect(page.locator(".bk-receipts")).to_contain_text("80 items", timeout=90_000)
    expect(page.get_by_text("Work from 80 pupils")).to_be_visible()

    page.get_by_label("Or paste codes here").fill(QUIZ_CODE)
    button(page, "Read the codes").click()
    expect(page.locator(".bk-receipts")).to_contain_text("1 item: 1 new.")
    button(page, "Projector").click()
    page.get_by_label("Lesson").select_option(index=1)
    expect(page.locator(".bk-finished")).to_contain_text(" of 81 finished")
