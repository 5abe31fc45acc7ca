"""The coach and the review, in the app."""

import re

import pytest
from playwright.sync_api import expect

import boardkit as bk
from tests.browser.axe import expect_no_barriers
from tests.browser.playing import (
    CALM,
    LAPTOP,
    PHONE,
    button,
    expect_saved,
    log,
    open_game,
    picture,
    status,
)


def test_the_coach_and_then_the_review(open_page, either_url, tmp_path):
    rules = bk.Wahoo(players=2, marbles=2)
    page = open_page(either_url, **LAPTOP, **CALM)
    expect(page.locator(".bk-players")).to_contain_text("hard bot")
    start = rules.position({"red": [35, 50], "yellow": [20, 57]}, dice=[5])
    open_game(page, bk.Game(rules, start=start), tmp_path / "position.json")
    expect(status(page)).to_have_text("Red to play a 5")
    expect(page.locator(".bk-coach")).to_be_hidden()
    plain = picture(page.locator("canvas"))
    button(page, "Coach").click()
    best = page.locator(".bk-coach li").first
    expect(best).to_contain_text(re.compile(r"home hole H1\d+\.\d%.*Yellow hits about 1 time in 5"))
    assert picture(page.locator("canvas")) != plain
    button(page, "Show odds").click()
    expect(page.locator(".bk-tag", has_text="%").first).to_be_visible()
    expect(page.locator(".bk-tag", has_text="#1")).to_be_visible()
    expect_no_barriers(page)
    button(page, "Show odds").click()
    expect(page.locator(".bk-tag")).to_have_text(["#2", "#1"])
    button(page, "Pick hole 50").click()
    button(page, "Move to home hole H1").click()
    expect(log(page).first).to_be_visible()
    expect(page.locator(".bk-coach")).to_be_hidden()

    game = bk.Game(rules, bots="random", seed=3)
    game.finish()
    review = bk.review(game)
    open_game(page, game, tmp_path / "game.json")
    button(page, "Review the game").click()
    expect(page.get_by_role("heading", name="Were the dice fair?")).to_be_visible()
    story, at_the_end = page.locator(".bk-story"), picture(page.locator("canvas"))
    plot = page.locator(".bk-graph .noUi-base")
    plot.click(position={"x": plot.bounding_box()["width"] / 2, "y": 20})
    expect(story).not_to_contain_text(f"Step {len(game.history)}:")
    shown = int(re.match(r"Step (\d+)", story.inner_text())[1])
    assert abs(shown - len(game.history) / 2) <= 2
    expect(story).to_contain_text(f"Red\u00a0{review.chances['red'][shown]:.1%}")
    assert picture(page.locator("canvas")) != at_the_end

    worst = review.costliest()[0]
    row = page.locator(".bk-moment", has_text=worst.step.before.renumbered(repr(worst))).first
    row.locator("p").click()
    expect(story).to_contain_text(f"Step {worst.number}:")
    expect(page.locator(".bk-tag")).to_have_text(["played", "better"])
    expect_no_barriers(page)
    button(row, "Try this position again").click()
    expect(status(page)).to_have_text(worst.step.before.status().rstrip("."))
    button(page, "Back to the review").click()
    expect(row).to_be_visible()
    assert page.errors == []


CROWD = {
    "red": [40, 41, 3, 9],
    "blue": [29, 31, 25, 1],
    "yellow": [0, 2, 18],
    "green": [0, 2, 6, 13],
}
# For each tag: how many others it touches, and whether its text fits inside it.
TAGS = """tags => tags.map((tag) => {
    const one = tag.getBoundingClientRect();
    const touched = tags.map((it) => it.getBoundingClientRect()).filter((other) =>
        Math.min(one.right, other.right) - Math.max(one.left, other.left) > 0.2
        && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 0.2);
    return [touched.length - 1, tag.scrollWidth <= tag.clientWidth];
})"""


@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
@pytest.mark.cells(
    "import boardkit as bk",
    f"start = bk.Wahoo().position({CROWD}, turn='blue', dice=[6])",
    "bk.Board(bk.Game(start.rules, start=start), odds=True)",
)
def test_a_line_marks_its_marble_with_no_help_from_python(open_page, cells_url, screen):
    page = open_page(cells_url, **screen, **CALM)
    tags, mark = page.locator(".bk-tag"), page.locator(".bk-mark.bk-core")
    expect(tags).to_have_count(15)
    assert tags.evaluate_all(TAGS) == [[0, True]] * 15

    page.evaluate("WebSocket.prototype.send = () => {}")
    line = page.locator("[data-mark]", has_text="Blue, hole 15, by Red")
    line.tap() if screen is PHONE else line.hover()
    ring, marble = mark.bounding_box(), button(page, "Pick hole 15").bounding_box()
    for side, size in (("x", "width"), ("y", "height")):
        assert ring[side] + ring[size] / 2 == pytest.approx(marble[side] + marble[size] / 2, abs=2)
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.9)
    expect(line).to_be_in_viewport()

    page.keyboard.press("Tab")
    page.get_by_title("Show the rolls: Green, hole 44, by Red").focus()
    other = page.locator("[data-mark]", has_text="Green, hole 44, by Red")
    expect(mark).to_have_attribute("d", other.get_attribute("data-mark"))
    button(page, "Options").focus()
    expect(mark).to_have_attribute("d", "")
    assert page.errors == []


@pytest.mark.cells(
    "import boardkit as bk",
    "game = bk.Game(bk.Wahoo(players=6)); game.roll(6); game.play('enter')",
    "bk.Review(game)",
)
def test_six_players_accounts_fit_a_phone(open_page, cells_url):
    page = open_page(cells_url, **PHONE, **CALM)
    accounts = page.locator(".bk-accounts [tabindex]")
    expect(accounts).to_contain_text("Purple")
    assert accounts.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert min(cell.bounding_box()["width"] for cell in accounts.locator("td").all()) > 40


SAYS_SAVED_AFTER_A_PRESS = """(it) => {
    it.click();
    return document.querySelector('.bk-saved').checkVisibility({ visibilityProperty: true });
}"""


def test_the_review_and_show_odds_are_there_after_a_reload(open_page, either_url, tmp_path):
    game = bk.Game(bk.Wahoo(players=2, marbles=1))
    game.roll(6)
    page = open_page(either_url, **LAPTOP, **CALM)
    open_game(page, game, tmp_path / "game.json")
    expect(status(page)).to_have_text("Red to play a 6")
    button(page, "Show odds").click()
    button(page, "Review").click()
    expect_saved(page)
    assert not page.get_by_label("Number the holes").evaluate(SAYS_SAVED_AFTER_A_PRESS)
    expect_saved(page)
    page.reload()
    expect(page.get_by_label("Number the holes")).to_be_checked()
    button(page, "Review").click()
    expect(page.locator(".bk-odds")).to_contain_text("Red has already rolled")
    assert page.errors == []
