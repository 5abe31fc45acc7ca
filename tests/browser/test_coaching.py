"""The coach and the review, in the app."""

import re

from playwright.sync_api import expect

import boardkit as bk
from tests.browser.playing import CALM, LAPTOP, button, log, open_game, picture, status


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
    expect(best).to_contain_text(re.compile(r"home hole 55\d+\.\d%.*Yellow hits about 1 time in 5"))
    assert picture(page.locator("canvas")) != plain
    button(page, "Show odds").click()
    expect(page.locator(".bk-tag", has_text="%").first).to_be_visible()
    expect(page.locator(".bk-tag", has_text="#1")).to_be_visible()
    button(page, "Show odds").click()
    expect(page.locator(".bk-tag")).to_have_text(["#2", "#1"])
    button(page, "Pick hole 50").click()
    button(page, "Move to home hole 55").click()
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
    button(row, "Try this position again").click()
    expect(status(page)).to_have_text(worst.step.before.status().rstrip("."))
    button(page, "Back to the review").click()
    expect(row).to_be_visible()
    assert page.errors == []
