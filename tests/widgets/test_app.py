"""The app's menus and files, and whole games played through it."""

import json
import re

import pytest

import boardkit as bk
from boardkit.engine import replaying, saving
from boardkit.games.registry import GAMES, LEAFLETS
from tests.widgets.looking import control, everything, labels, press, words


def game_in(app):
    return next(part for part in everything(app) if isinstance(part, bk.Board)).game


def upload(app, name, data):
    app._ui.browser._handle_custom_msg({"upload": name}, [data])


def downloaded_game(app):
    files = []
    app._ui.browser.send = lambda message, buffers=(): files.extend(buffers)
    press(app, "Save or open", "Download this game")
    [data] = files
    return replaying.loads(data, GAMES, "the download")


def race(app):
    """Press the furthest target, or else the hindmost piece, or else the first action."""

    def rank(button):
        return int((re.findall(r"\d+", button.description) or [0])[-1])

    def offered(widget, style):
        usable = (it for it in everything(widget) if not getattr(it, "disabled", True))
        return sorted((it for it in usable if style in (None, *it._dom_classes)), key=rank)

    [actions] = (it for it in everything(app) if "bk-actions" in it._dom_classes)
    buttons = [*offered(app, "bk-target")[::-1], *offered(app, "bk-source")]
    [*buttons, *offered(actions, None)][0].click()


@pytest.mark.parametrize(
    ("title", "length"),
    [("Wahoo", "Short: two marbles"), ("Forward Advance", "Sprint: short board")],
)
def test_a_whole_game_against_the_usual_bots(title, length, caplog):
    app = bk.App()
    press(app, title, "New game")
    control(app, "Length").value = length
    press(app, "Start the game")
    game = game_in(app)
    upload(app, "seeded.json", saving.dumps(bk.Game(game.rules, bots=game.bots, seed=1)).encode())
    if "Keep red" in labels(app):
        press(app, "Keep red")
    for _ in range(3_000):
        if game_in(app).state.is_over:
            break
        race(app)
    assert f"{downloaded_game(app).state.winner.title()} wins!" in words(app)
    assert caplog.text == ""


def test_a_saved_game_opens_and_a_bad_file_loses_nothing():
    saved = bk.Game(bk.ForwardAdvance(size=(7, 9)), seed=1)
    saved.roll(2, 2, 5)
    data = saving.dumps(saved).encode()
    too_new = json.dumps(json.loads(data) | {"version": 99}).encode()
    app = bk.App()
    press(app, "Options")
    control(app, "Type in real dice").value = True
    control(app, "Real dice").value = "6"
    press(app, "Use these dice")
    for bad, reason in [(data[:-30], "cut short"), (too_new, "newer")]:
        upload(app, "<b>mine</b>.json", bad)
        assert reason in words(app._ui.alert)
        assert "Red brought a marble in" in words(app)

    upload(app, "game.json", data)
    assert "Red to play 2, 2 and 5" in words(app)
    press(app, "New game")
    assert control(app, "Board").label == "As in this game"
    press(app, "Wahoo")
    assert "Red brought a marble in" in words(app)


def test_the_form_sets_the_seats_and_house_rules():
    app = bk.App()
    press(app, "New game")
    control(app, "Length").value = "Short: two marbles"
    control(app, "Players").label = "3"
    control(app, "Center shortcut").label = "Yes"
    control(app, "Yellow").label = "Person"
    control(app, "Blue").value = "random"
    assert control(app, "Length").value == "Your own rules"
    press(app, "Start the game")
    assert game_in(app).rules == bk.Wahoo(players=3, marbles=2, center=True)
    assert game_in(app).bots == {"blue": "random"}


def test_a_replaced_game_can_be_had_back():
    app = bk.App()
    first = game_in(app)
    press(app, "Roll", "New game", "Start the game")
    assert game_in(app) is not first
    press(app, "Save or open", "Go back to the last game")
    assert game_in(app).history == first.history


@pytest.mark.parametrize("leaflet", LEAFLETS.values(), ids=lambda leaflet: leaflet.game.__name__)
def test_everything_on_the_menu_can_be_played(leaflet):
    for rule in leaflet.house_rules:
        for value in rule.choices.values():
            chosen = value() if callable(value) else value
            assert leaflet.game(**{rule.keyword: chosen}).start().needs_roll
    offered = {rule.keyword: rule.choices.values() for rule in leaflet.house_rules}
    for version in leaflet.versions.values():
        assert all(value in offered[keyword] for keyword, value in version.items())
