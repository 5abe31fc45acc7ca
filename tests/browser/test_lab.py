"""The real `boardkit lab`, and a board inside it."""

import pytest
from playwright.sync_api import expect

import boardkit as bk
from tests import launch
from tests.browser.playing import button, expect_drawn, log, picture, set_options, status, type_dice


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with launch.serve_lab(tmp_path_factory.mktemp("notebooks")) as server:
        yield server


def test_lab_asks_no_other_host(lab, open_page):
    page = open_page(f"{lab.url}&reset")
    expect(page.get_by_text("app.ipynb", exact=True)).to_be_visible()
    # These are the features for which Lab's server, not its page, would go out.
    options = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text)")
    assert options["news"]["disabled"]
    assert not options["extensionManager"]["can_install"]


def test_in_lab_cells_and_clicks_drive_one_game_before_and_after_a_reload(open_page, lab):
    cells = [
        "import boardkit as bk\ngame = bk.Game(bk.Wahoo(players=2))\nbk.Board(game)",
        "game.roll(6); game.play('enter');",
        "print('last step:', game.history[-1].text)",
        "bk.Board(game)",
    ]
    launch.write_notebook(lab.folder / "mine.ipynb", cells)
    page = open_page(lab.notebook_url("mine.ipynb"), viewport={"width": 1366, "height": 1100})

    twin = bk.Game(bk.Wahoo(players=2))

    def run_cell(number):
        page.locator(".jp-Cell .cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")

    def expect_saved(roll, move):
        twin.roll(roll)
        twin.play(move)
        wanted = bk.Board(twin)._repr_mimebundle_()["image/png"]
        expect(pictures.first).to_have_attribute("src", f"data:image/png;base64,{wanted}")
        button(page, "Options").press("Control+s")
        launch.wait_until(lambda: wanted in (lab.folder / "mine.ipynb").read_text(), "the file")

    expect(page.locator(".jp-StatusBar-Widget, #jp-main-statusbar").last).to_contain_text("Idle")
    run_cell(0)
    expect_drawn(canvas := page.locator(".bk canvas"))
    at_start = picture(canvas)
    run_cell(1)
    expect(log(page).first).to_have_text("Red brought a marble in and rolls again.")
    launch.wait_until(lambda: picture(canvas) != at_start, "the marble")

    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    expect(pictures := page.locator(".jp-RenderedImage img")).to_be_hidden()
    expect_saved(6, "enter")
    page.reload()
    expect_drawn(canvas)
    set_options(page, real_dice=True)
    type_dice(page, "4")
    expect(status(page)).to_have_text("Yellow to roll")
    expect_saved(4, "0-4")
    run_cell(2)
    expect(page.get_by_text("last step: Red moved 4 holes from 0 to 4.")).to_be_visible()
    button(page, "Roll").focus()
    page.keyboard.press("Enter")
    expect(log(page).filter(has_text="Yellow rolled").first).to_be_visible()

    run_cell(3)
    expect(canvas).to_have_count(2)
    expect(page.locator(".bk style")).to_have_count(0)
    sheets = page.locator(".bk-styles > style").all_text_contents()
    assert len(sheets) == len(set(sheets)) == 3  # the tokens, the controls and the board
    page.locator(".jp-Cell .cm-content").first.fill("")
    run_cell(0)
    expect(canvas).to_have_count(1)
    expect(page.locator(".bk-layout")).to_have_css("justify-content", "center")

    page.get_by_role("button", name="Restart the kernel", exact=True).click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(pictures).to_be_visible()
    expect(page.locator(".bk-board")).to_be_hidden()
    run_cell(2)  # Lab is slow to stop while a kernel is starting.
    expect(page.get_by_text("is not defined")).to_be_visible()
