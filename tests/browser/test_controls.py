"""Each kind of control on each page, where no other browser test uses one."""

import pytest
from playwright.sync_api import expect

import boardkit as bk
from boardkit.lessons import OutcomeGrid
from boardkit.lessons.activities.fill_in import FillIn
from boardkit.lessons.sets.writing import set_file
from boardkit.teacher.answers import class_picture
from tests.browser.playing import (
    CALM,
    LAPTOP,
    PHONE,
    button,
    expect_saved,
    from_teach,
    joined,
    open_game,
    picture,
    status,
    unlock,
)
from tests.browser.pupil import enter
from tests.browser.test_classroom import do_steps
from tests.browser.test_making import link
from tests.browser.test_site import choose, route
from tests.lessons.keys import LESSONS, activities
from tests.sets.samples import QUIZ

DROP = """(zone, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "work.txt"));
    zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drag_to_the_start(slider):
    slider.hover()
    slider.page.mouse.down()
    slider.page.mouse.move(0, slider.bounding_box()["y"], steps=3)
    slider.page.mouse.up()


def copied(page, name):
    page.context.grant_permissions(["clipboard-read"])
    button(page, name).first.click()
    return page.evaluate("navigator.clipboard.readText()")


def test_the_app_and_its_drawers(open_page, app_url, tmp_path):
    page = open_page(app_url, **LAPTOP, **CALM)
    button(page, "New game").click()
    page.get_by_label("Who starts", exact=True).select_option("Yellow")
    page.get_by_label("Players").select_option("6")
    expect(page.get_by_label("Who starts", exact=True).locator("option")).to_have_count(6)
    page.get_by_label("Who starts", exact=True).select_option("Purple")
    page.get_by_label("Purple", exact=True).select_option("Person")
    page.get_by_label("Purple's name").fill("Ana")
    button(page, "Start the game").click()
    expect(status(page)).to_have_text("Ana to roll")

    rules = bk.Wahoo(players=2, marbles=2)
    game = bk.Game(rules, start=rules.position({"red": [35, 50], "yellow": [20, 57]}))
    game.roll(5)
    open_game(page, game, tmp_path / "game.json")
    expect(status(page)).to_have_text("Red to play a 5")
    button(page, "Show odds").click()
    considered, odds = page.get_by_label("If", exact=True), page.locator(".bk-odds [data-mark]")
    expect(odds.filter(has_text="Red, hole 50")).to_be_visible()
    considered.select_option("you move from hole 50 to home hole H1")
    expect(odds.filter(has_text="Red, hole 50")).to_have_count(0)
    button(page, "Show odds").click()
    button(page, "Pick hole 35").click()
    button(page, "Move to hole 40").click()
    expect(status(page)).to_have_text("Yellow to roll")
    drag_to_the_start(page.get_by_role("slider", name="History"))
    expect(page.get_by_role("slider", name="History")).to_have_attribute("aria-valuenow", "0.0")
    expect(status(page)).not_to_have_text("Yellow to roll")
    assert page.errors == []


@pytest.mark.cells(
    "import boardkit as bk",
    "game = bk.Game(bk.Wahoo(players=2)); game.roll(6); game.play('enter')",
    "bk.Review(game)",
)
def test_the_review(open_page, cells_url):
    page = open_page(cells_url, **LAPTOP, **CALM)
    expect(page.locator(".bk-story")).to_contain_text("Step 2")
    drag_to_the_start(page.get_by_role("slider", name="Step"))
    expect(page.locator(".bk-story")).not_to_contain_text("Step 2")
    canvas = page.locator("canvas")
    plain = picture(canvas)
    page.get_by_label("Number the holes").check()
    changed = "([canvas, plain]) => canvas.toDataURL() !== plain"
    page.wait_for_function(changed, arg=[canvas.element_handle(), plain])


def test_the_editor_and_the_odds_lab(open_page, app_url):
    page = open_page(app_url, **LAPTOP, **CALM)
    button(page, "Odds lab").click()
    for color in ("Yellow", "Red"):  # The questions are about whoever is to play.
        page.get_by_label("To play").select_option(color)
        button(page, "Experiment").click()
        question = f"How many moves does {color} make this turn?"
        page.get_by_label("Question").select_option(question)
        expect(page.get_by_role("heading", name=question)).to_be_visible()
        button(page, "Set up").click()
    enter(page, "Dice", "6")
    button(page, "See the odds").click()
    expect(status(page)).to_have_text("Red to play a 6")
    assert page.errors == []


def test_the_menus_of_a_question(open_page, app_url):
    page = unlock(open_page(f"{app_url}make.ipynb", **LAPTOP, **CALM))
    answer = page.locator(".bk-exact-answer")
    button(page, "Add my own question").click()
    page.get_by_label("Set-up").select_option("Dice")
    page.get_by_label("Event", exact=True).select_option("The total is")
    page.get_by_label("Event: number").select_option("8")
    expect(answer).to_contain_text("5 of 36")
    page.get_by_label("Given that…").check()
    page.get_by_label("Condition: what").select_option(index=1)
    expect(answer).to_contain_text("2 of 11")
    page.get_by_label("In your words").fill("A 2 shows.\nIs the total 8?")
    button(page, "Add to the set").click()
    button(page, "← Back to the set").click()
    expect(page.locator(".bk-item").last).to_contain_text("Is the total 8?")
    button(page, "Set it").click()
    expect(page.get_by_label("Link", exact=True)).to_be_visible()
    assert copied(page, "Copy the link") == page.get_by_label("Link", exact=True).input_value()
    assert page.errors == []


def test_practice(open_page, app_url, tmp_path):
    page = open_page(f"{app_url}practice.ipynb#topic=single-events", **LAPTOP, **CALM)
    button(page, "All topics").click()
    expect(page).to_have_url(f"{app_url}practice.ipynb")
    button(page, "Easier").first.click()
    enter(page, "Your answer", "999/1000")
    expect(page.get_by_label("Your latest first tries")).to_contain_text("✗")
    button(page, "All topics").click()
    (tmp_path / "set.json").write_text(set_file(QUIZ), encoding="utf-8")
    choose(page, "Open a file from your teacher", tmp_path / "set.json")
    link(page, "Start “Friday”").click()
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()


FAULTS_IN = """(panel, html) => {
  const before = panel.innerHTML;
  panel.innerHTML = `<h2>A</h2><p class="bk-note">B</p><div class="bk-answers">${html}</div>`;
  const box = (it) => it.getBoundingClientRect();
  const lines = [...panel.querySelectorAll(".bk-fork > svg")];
  const frames = [...panel.querySelectorAll(".bk-answers, .bk-wide")];
  const faults = {
    "too tall": box(panel.lastChild).bottom + scrollY > innerHeight,
    "too wide": frames.some((it) => it.scrollWidth > it.clientWidth + 1),
    "lines astray": lines.some((it) => Math.abs(box(it).left - box(it.parentNode).left) > 1),
  };
  panel.innerHTML = before;
  return Object.keys(faults).filter((it) => faults[it]);
}"""


def expect_every_diagram_to_fit(panel):
    for step in (it for lesson in LESSONS for it in activities(lesson)):
        if isinstance(step, FillIn | OutcomeGrid):
            own = (
                {"answers": step.answers}
                if isinstance(step, FillIn)
                else {"painted": [*step.squares]}
            )
            picture = class_picture(step, [step.record_type(**own)] * 24, shows_key=True)
            assert panel.evaluate(FAULTS_IN, picture) == [], step.prompt


def test_the_projector_and_the_teachers_tabs(open_page, teacher):
    page = open_page(teacher.server.teacher_url, **LAPTOP, **CALM)
    page.get_by_label("Lesson").select_option(f"2. {LESSONS[0].title}")
    pupil = joined(open_page(teacher.link, **LAPTOP, **CALM))
    nickname = pupil.locator(".bk-nickname b").inner_text()
    do_steps(pupil, LESSONS[0], 3)
    page.get_by_label("Follow").select_option("3")
    expect(page.locator(".bk-total")).to_contain_text("Share of 3s, estimated: 25.0%")
    page.get_by_label("Pool", exact=True).select_option(index=1)
    expect(page.get_by_label("Follow")).to_be_hidden()
    page.locator(".bk-step-strip").get_by_text("Step 1").first.click()
    expect(page.locator(".bk-one-step")).to_be_visible()
    page.set_viewport_size({"width": 1920, "height": 1080})
    expect_every_diagram_to_fit(page.locator(".bk-one-step > .widget-html-content"))
    page.locator(".bk-step-strip").get_by_text("Overview").click()

    button(page, "Marks").click()
    button(page, nickname).click()
    button(page, "Set aside").first.click()
    expect(button(page, "Restore")).to_be_visible()
    expect(page).to_have_title("A pupil · Marks · Class book")
    assert nickname.split()[-1] not in page.url
    page.reload()
    expect(button(page, "Restore")).to_be_visible()
    page.go_back()
    expect(button(page, "Download marks")).to_be_visible()
    expect(page).to_have_title("Marks · Class book")
    button(page, "Projector").click()
    expect(page).to_have_title("Projector · Class book")
    page.go_back()
    expect(button(page, "Show the names")).to_be_visible()
    expect(page).to_have_url(f"{teacher.origin}/teacher#projector")
    expect(page.get_by_role("main")).not_to_contain_text(nickname)
    button(page, "Show the names").click()
    expect(button(page, nickname)).to_be_visible()

    button(page, "Classes").click()
    enter(page, "New name", "8C")
    expect(page.get_by_role("heading", name="8C: 1 pupil")).to_be_visible()
    assert page.errors == pupil.errors == []


def test_a_code_is_copied_and_a_file_of_it_is_dropped(open_page, site_url):
    page = open_page(site_url + route(LESSONS[0]), **LAPTOP, **CALM)
    do_steps(page, LESSONS[0], 1)
    expect(page.locator(".bk-nickname")).to_have_text("Player 1 Not you?")
    page.set_viewport_size(PHONE["viewport"])
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator(".boardkit-statusbar")).not_to_be_in_viewport()
    page.set_viewport_size(LAPTOP["viewport"])
    button(page.locator(".boardkit-statusbar"), "Hand in").click()
    enter(page, "Your name or number", "Seat 9")
    code = copied(page, "Copy the code")
    from_teach(page, "Class book")
    unlock(page).locator(".bk-drop").evaluate(DROP, code)
    expect(page.locator(".bk-receipts")).to_contain_text("1 item: 1 new.")
    button(page, "Classes").click()
    button(page, "Seat 9").click()
    expect(page).to_have_title("A pupil · Classes · Class book")
    expect_saved(page)
    page.reload()
    expect(unlock(page).get_by_role("heading", name="Seat 9")).to_be_visible()
    page.go_back()
    expect(button(page, "Delete this class")).to_be_visible()
