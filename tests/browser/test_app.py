"""The app under Voilà, as a player meets it."""

import pytest
from playwright.sync_api import expect

import boardkit as bk
from tests.browser.playing import (
    CALM,
    LAPTOP,
    MOST_ACTIONS,
    PHONE,
    button,
    expect_drawn,
    log,
    open_game,
    play_on,
    press_and_wait,
    set_options,
    start_game,
    status,
    type_dice,
)


def download_game(page):
    button(page, "Save or open").click()
    with page.expect_download() as download:
        button(page, "Download this game").click()
    return bk.load(download.value.path())


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        button(page, "Open a saved game").click()
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_page_shows_a_sharp_board_and_roll_without_scrolling(open_page, app_url, device):
    page = open_page(app_url, **device)
    canvas = page.locator("canvas")
    expect_drawn(canvas)
    expect(button(page, "Roll")).to_be_enabled()
    expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
    expect(canvas).to_be_in_viewport(ratio=1)
    assert canvas.evaluate("canvas => canvas.width / canvas.clientWidth") >= 2
    assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
    for width, height in ((1024, 700), (768, 950)):  # a tablet, held each way
        page.set_viewport_size({"width": width, "height": height})
        expect(button(page, "Roll")).to_be_in_viewport(ratio=1)
        expect(canvas).to_be_in_viewport(ratio=1)
        assert canvas.bounding_box()["width"] > 550
    assert page.errors == []


def test_a_whole_game_of_wahoo_by_touch(open_page, app_url):
    page = open_page(app_url, **PHONE)
    set_options(page, pace="Instant")
    start_game(page, "Short: two marbles", players="2")
    page.locator(".bk-header").scroll_into_view_if_needed()
    winner = play_on(page, page.touchscreen.tap)
    assert winner, "The game did not end."
    assert download_game(page).state.winner == winner.lower()
    assert page.errors == []


def test_forward_advance_is_arranged_and_played_by_mouse(open_page, app_url):
    page = open_page(app_url, **LAPTOP)
    button(page, "Forward Advance").click()
    expect(status(page)).to_have_text("Red to arrange")
    set_options(page, pace="Instant")
    start_game(page, "Sprint: short board")
    button(page, "Pick the 1 on b1").click()
    button(page, "Swap with the 6 on g2").click()
    expect(button(page, "Pick the 6 on b1")).to_be_visible()
    button(page, "Keep red").click()
    expect(status(page)).to_have_text("Red to roll")
    play_on(page, page.mouse.click, presses=20)
    game = download_game(page)
    assert game.state.pieces["red"] != game.start.pieces["red"]
    assert game.start.pieces["red"]["b1"] == 6
    assert page.errors == []


def test_a_game_needs_no_key_but_enter_once_roll_has_the_focus(open_page, app_url, tmp_path):
    rules = bk.Wahoo(players=2, marbles=2)
    start = rules.position({"red": [30, 40], "yellow": [30]})
    page = open_page(app_url, **LAPTOP)
    set_options(page, pace="Instant")
    game = bk.Game(rules, start=start, bots={"yellow": "greedy"}, seed=1)
    open_game(page, game, tmp_path / "game.json")
    expect(page.locator(".bk-players")).not_to_contain_text("Blue")
    expect(button(page, "Roll")).to_be_enabled()
    button(page, "Roll").focus()  # As after a click or from a screen reader, with no focus ring.
    for _ in range(MOST_ACTIONS):
        page.locator(".bk-banner, button:enabled:focus").first.wait_for()
        if page.locator(".bk-banner").count():
            break
        press_and_wait(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".bk-banner")).to_contain_text("wins!")


def test_a_saved_game_opens_and_a_huge_file_loses_nothing(open_page, app_url, tmp_path):
    saved = bk.Game(bk.ForwardAdvance(size=(7, 9)), seed=1)
    saved.roll(2, 2, 5)
    saved.save(tmp_path / "game.json")
    data = (tmp_path / "game.json").read_bytes()
    page = open_page(app_url, **LAPTOP, **CALM)
    set_options(page, real_dice=True)
    type_dice(page, "6")
    expect(log(page).first).to_contain_text("Red brought a marble in")

    button(page, "Save or open").click()
    upload(page, "<b>mine</b>.json", b" " * 12_000_000)  # more than a websocket message may hold
    expect(page.get_by_role("alert")).to_contain_text("2 MB")
    expect(page.get_by_role("alert")).to_contain_text("<b>mine</b>.json")
    expect(log(page).first).to_contain_text("Red brought a marble in")

    upload(page, "game.json", data)
    expect(status(page)).to_have_text("Red to play 2, 2 and 5")
