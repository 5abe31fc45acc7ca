"""Games from outside the package, on the board."""

from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from boardkit.server.notebooks import bundled_notebooks
from tests.browser.playing import LAPTOP, button, expect_drawn, log, picture, status


def own_games():
    notebook = nbformat.read(bundled_notebooks() / "make-your-own-game.ipynb", 4)
    snakes = [it.source for it in notebook.cells if "the-game" in it.metadata.get("tags", ())]
    pig = (Path(__file__).parents[1] / "games" / "tiny.py").read_text(encoding="utf-8")
    return [
        *snakes,
        "bk.Board(bk.Game(SnakesAndLadders(), bots={'blue': 'random'}, seed=1))",
        pig,
        "bk.Board(bk.Game(Pig(), bots={'Ben': 'hold at 20'}, seed=1))",
    ]


@pytest.mark.cells(*own_games())
def test_snakes_and_ladders_and_pig(cells_url, open_page):
    page = open_page(cells_url, **LAPTOP)
    board, table = page.locator(".bk-board").first, page.locator(".bk-board").last

    expect_drawn(board.locator("canvas"))
    at_start = picture(board.locator("canvas"))
    button(board, "Roll").click()
    expect(log(board)).to_have_count(2)
    assert picture(board.locator("canvas")) != at_start
    button(board, "Show odds").click()
    expect(board.locator(".bk-figure")).to_have_count(6)
    button(board, "Undo").click()
    expect(button(board, "Redo")).to_be_enabled()

    button(table, "Roll").click()  # One press both chooses to roll, and rolls.
    expect(log(table).first).to_have_text("Ann rolled a 5.")
    expect(table.get_by_role("img", name="Pot: 5")).to_be_attached()
    button(table, "Undo").click()
    expect(log(table)).to_have_text(["Each roll and move will be listed here."])
    button(table, "Hold").click()
    expect(log(table).first).to_contain_text("Ben")
    expect(status(table)).to_have_text("Ann to play")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert page.errors == []
