"""Present, as a teacher drives it from the front of a room."""

from fractions import Fraction

from playwright.sync_api import expect

import boardkit as bk
from boardkit.lessons import LookBack, Prediction, Question, TreeGrower, TryIt
from boardkit.lessons.loading import Content
from boardkit.lessons.printing.showing import present_page, preview_page, shown_parts
from tests.browser.playing import LAPTOP, button


def opened(open_page, tmp_path, make):
    start = bk.Draws(bk.Die(), bk.Coin()).start()
    futures = {name: bk.Future(start, steps=1) for name in ("Told", "Kept back")}
    guess = Prediction("Is a <six> likely?", Fraction(1, 6))
    trials = TryIt("Roll.", futures, lambda steps: 6 in steps[0].dice, asked_later=["Kept back"])
    question = Question("And a five?", Fraction(1, 6), slips={Fraction(5, 6): "That is the rest."})
    tree = TreeGrower("Grow it.", bk.Draws(bk.Coin(), bk.Coin()).start())
    content = Content("Sixes", [guess, trials, question, tree, LookBack("Why?", guess, trials)])
    (path := tmp_path / "page.html").write_text(make(content, shown_parts(content)), "utf-8")
    return open_page(path.as_uri(), **LAPTOP)


def test_a_clicker_reveals_and_goes_on_and_no_answer_comes_early(open_page, tmp_path):
    page = opened(open_page, tmp_path, lambda it, parts: present_page(it.title, parts))

    def click(times=1):
        for _ in range(times):
            page.keyboard.press("PageDown")
        return page.locator("main").inner_text().replace("\n/\n", "/")  # a stacked fraction

    assert "Is a <six> likely?" in click(0)
    assert "Roll." in click()  # A prediction has nothing to reveal.
    expect(button(page, "Watch 1 trial")).to_be_visible()
    assert "The result of this trial:" in click()
    assert "10 trials of each" in click()
    assert "1,000 trials of each" in (seen := click())
    assert "Exact" not in seen
    assert "And a five?" in (seen := click())
    assert "1/6" not in seen
    assert "1/6" in click()
    assert "1/4" not in click()
    assert click().count("1/4") == 4
    page.reload()
    assert "Grow it." in (seen := click(0))
    assert "1/4" not in seen
    button(page, "Next").click()
    assert "Exact" not in click(0)
    button(page, "Reveal").click()
    assert "1/6" in click(0)
    expect(page.locator(".shown .bk-chart use")).to_have_count(2)  # the key's diamond, and Told's
    page.go_back()
    expect(page.get_by_text("Grow it.")).to_be_visible()
    assert page.errors == []


def test_the_preview_shows_every_key_and_mistake_at_once(open_page, tmp_path):
    page = opened(open_page, tmp_path, lambda it, parts: preview_page(it, parts, {"aim": "Count."}))
    expect(page.locator("details")).to_contain_text("Count.")
    expect(page.locator("#step-1")).to_contain_text("1/6")
    expect(page.locator("#step-2")).to_contain_text("look back, in step 5")
    expect(page.locator("#step-3")).to_contain_text("5/6 That is the rest.")
    expect(page.locator("#step-4")).to_contain_text("1/4")
