"""A pupil's place in a lesson, the aids to reading, and the keyboard."""

import pytest
from playwright.sync_api import expect

from boardkit.lessons.sets.parts import Drill, Passage, QuestionSet
from boardkit.lessons.sets.writing import served_link
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import CALM, PHONE, button, expect_saved

LESSON = (
    "import ipywidgets; ipywidgets.HTML('<h1>A lesson</h1>')",
    "import boardkit as bk\nfrom boardkit.lessons import *\nlesson = Lesson()",
    "lesson.add(Play('Toss once.', bk.Draws(bk.Coin()).start(), rolls=1))",
    "lesson.add(Prediction('Which outcome?', 'Heads', choices=['Heads', 'Tails', 'Each 1/2']))",
    "lesson.add(Question('The probability of rain is 1/4. And of no rain?', 3 / 4))",
    "lesson.end()",
)
VOICES = """(isLocal) => {
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  const voices = [{ name: "far", lang: "en-US", localService: false, default: true }];
  if (isLocal) voices.push({ name: "near", lang: "en-GB", localService: true });
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = (it) => said.push(`${it.voice.name}: ${it.text}`);
}"""
# As Chrome does it: each text is taken out, and another put in its place inside two <font>s.
TRANSLATE = """() => {
  const translate = () => {
    const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      const kept = "font, style, script, svg, textarea, option, [translate=no]";
      if (!text.data.trim() || text.parentElement.closest(kept)) continue;
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).append(text.data.toUpperCase());
      text.replaceWith(font);
    }
  };
  new MutationObserver(translate).observe(document.body, { subtree: true, childList: true });
  translate();
}"""


def tab_to(page, control, key="Enter"):
    expect(control).to_be_visible()
    for _ in range(12):
        if control.evaluate("it => it === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    pytest.fail(f"The Tab key did not reach {control}.")


@pytest.mark.cells(*LESSON)
def test_a_pupil_finishes_by_keyboard_with_each_aid(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    page.set_viewport_size({"width": 390, "height": 600})
    expect(button(page, "Step 1 of 3")).to_be_visible()
    tab_to(page, button(page, "Toss"))
    expect(page.locator(".bk-log")).to_contain_text("tossed")
    tab_to(page, button(page, "Continue"))
    expect(button(page, "Step 2 of 3")).to_be_visible()
    expect(button(page, "Lock it in")).to_be_in_viewport(ratio=1)
    tab_to(page, button(page, "outcome"))
    expect(page.locator(".bk-meaning")).to_contain_text("Outcome: One possible result.")
    page.keyboard.press("Escape")
    expect(button(page, "Each 1 over 2")).to_be_visible()
    tab_to(page, button(page, "Tails"))
    tab_to(page, button(page, "Lock it in"))
    expect(button(page, "Step 3 of 3")).to_be_visible()

    page.evaluate(VOICES, False)
    button(page, "Read aloud").click()
    expect(page.locator(".bk-meaning")).to_contain_text("no voice of its own")
    assert page.evaluate("said") == []
    button(page, "Close").click()
    page.evaluate(VOICES, True)
    button(page, "Read aloud").click()
    said = ["near: The probability of rain is 1 over 4.", "near: And of no rain?"]
    assert page.evaluate("said") == said

    button(page, "Look at the step before").click()
    button(page, "Look at the step before").click()
    expect(page.get_by_text("Toss once.")).to_be_in_viewport()
    expect(button(page, "Step 1 of 3")).to_be_visible()

    size = "it => parseFloat(getComputedStyle(it).fontSize)"
    prompt = page.locator(".bk-prompt p + p").last
    usual = prompt.evaluate(size)
    button(page, "Text").click()
    page.get_by_label("largest").check()
    page.get_by_label("wide").check()
    expect_no_barriers(page)
    expect_saved(page)
    page.reload()
    expect(button(page, "Step 3 of 3")).to_be_visible()
    assert prompt.evaluate(size) > 1.4 * usual
    expect(prompt).not_to_have_css("letter-spacing", "normal")
    expect(button(page, "Check")).to_be_in_viewport()
    page.get_by_label("Your answer").focus()
    page.keyboard.type("3/4\n")
    expect(button(page, "The end")).to_be_visible()
    assert page.errors == []


@pytest.mark.cells(*LESSON)
def test_a_lesson_works_while_the_browser_translates_it(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    expect(button(page, "Step 1 of 3")).to_be_visible()
    page.evaluate(TRANSLATE)
    button(page, "TOSS").click()
    expect(page.locator(".bk-log")).to_contain_text("TOSSED")
    for label in ("CONTINUE", "TAILS", "LOCK IT IN", "PROBABILITY"):
        button(page, label).click()
    expect(page.locator(".bk-meaning")).to_contain_text("A NUMBER FROM 0 TO 1")
    expect(button(page, "STEP 3 OF 3")).to_be_visible()
    page.get_by_label("YOUR ANSWER").fill("1/2")
    button(page, "CHECK").dblclick()
    expect(page.locator(".bk-wrong")).to_be_visible()
    page.get_by_label("YOUR ANSWER").fill("3/4")
    expect(button(page, "SHOW ME")).to_be_hidden()  # The double click was one try.
    button(page, "CHECK").click()
    expect(button(page, "THE END")).to_be_visible()
    assert page.errors == []


def test_practice_and_a_set_shut_nobody_out(open_page, app_url):
    page = open_page(f"{app_url}practice.ipynb", **PHONE, **CALM)
    expect(button(page, "Read aloud")).to_be_visible()
    expect_no_barriers(page)
    page.locator(".bk-topic button").first.click()
    expect(page.locator(".bk-prompt")).to_be_visible()
    expect_no_barriers(page)

    items = (Passage("Take your time."), Drill("sample spaces", 1, 3, 5))
    page.goto(app_url + served_link(QuestionSet("0123456789ab", "Friday", items=items)))
    expect(button(page, "Step 1 of 3")).to_be_visible()
    expect_no_barriers(page)
