"""The app's menus."""

import pytest

import boardkit as bk
from boardkit.games.registry import LEAFLETS
from tests.widgets.looking import control, everything, press


def game_in(app):
    return next(part for part in everything(app) if isinstance(part, bk.Board)).game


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
    assert game_in(app) is first


@pytest.mark.parametrize("leaflet", LEAFLETS.values(), ids=lambda leaflet: leaflet.game.__name__)
def test_everything_on_the_menu_can_be_played(leaflet):
    for rule in leaflet.house_rules:
        for value in rule.choices.values():
            chosen = value() if callable(value) else value
            assert leaflet.game(**{rule.keyword: chosen}).start().needs_roll
    offered = {rule.keyword: rule.choices.values() for rule in leaflet.house_rules}
    for version in leaflet.versions.values():
        assert all(value in offered[keyword] for keyword, value in version.items())
