"""Deleting a class and taking in homework, in a real browser."""

from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.writing import code_for
from tests.browser.playing import LAPTOP, PHONE, button, unlock

CODE = (Path(__file__).parents[1] / "homework/code-v1.txt").read_text().strip()
QUIZ_CODE = (Path(__file__).parents[1] / "sets/code-v2.txt").read_text()


def test_no_second_click_deletes_a_class_and_the_question_names_it(open_page, teacher):
    page = open_page(teacher.server.teacher_url, **PHONE)
    button(page, "Classes").click()
    expect(page.get_by_role("heading", name=": 0 pupils")).to_be_visible()
    name = page.get_by_label("Class", exact=True).locator("option:checked").inner_text()
    # As the last button appears, before anyone could have read it, a finger comes down on it.
    page.evaluate("""() => new MutationObserver(() => {
        const final = document.querySelector(".bk-final");
        if (!final?.offsetParent || "isHit" in window) return;
        final.scrollIntoView();
        const { x, y, width, height } = final.getBoundingClientRect();
        window.isHit = document.elementFromPoint(x + width / 2, y + height / 2) === final;
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    button(page, "Delete this class").click()
    expect(page.get_by_text(f"Delete the class “{name}”?")).to_be_visible()
    assert page.wait_for_function("'isHit' in window && [isHit]").json_value() == [False]
    button(page, "Delete for good").click()
    expect(page.get_by_label("Class", exact=True)).not_to_contain_text(name)


def test_homework_is_kept_though_she_leaves_before_it_is_marked(open_page, site_url):
    work = read_code(CODE)
    codes = " ".join(code_for(replace(work, author=f"a{n}", name=f"Seat {n}")) for n in range(80))
    page = unlock(open_page(f"{site_url}#/collect", **LAPTOP))
    page.get_by_label("Or paste codes here").fill(codes)
    button(page, "Read the codes").click()
    expect(page.locator(".bk-receipts")).to_contain_text("80 items: 80 new.")
    page.evaluate("location.hash = '#/practice'")
    expect(page.get_by_role("heading", name="Practice")).to_be_visible()
    page.go_back()

    unlock(page).get_by_label("Or paste codes here").fill(QUIZ_CODE)
    button(page, "Read the codes").click()
    expect(page.locator(".bk-receipts")).to_contain_text("1 item: 1 new.")
    button(page, "Term").click()
    expect(page.get_by_role("row", name="Seat 79").first).to_contain_text("%", timeout=90_000)
