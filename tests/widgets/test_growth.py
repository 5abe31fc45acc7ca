"""A page that is used all day holds no more than one that has been used twice."""

import gc

import ipywidgets as widgets
import pytest

import boardkit as bk
from tests.widgets.looking import control, press


def alive(kind):
    gc.collect()
    return sum(issubclass(type(it), kind) for it in gc.get_objects())


def two_players_then_four(app):
    for players in ("2", "4"):
        press(app, "New game")
        control(app, "Players").label = players
        press(app, "Start the game")


def review_and_experiment(app):
    for game in ("Wahoo", "Forward Advance"):
        press(app, game, "New game", "Start the game", "Roll", "Review")
        press(app, "Odds lab", "Experiment", "10", "Odds lab")


@pytest.fixture(autouse=True)
def only_new_objects():
    """Going through all that other tests have left would take most of a minute."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.mark.parametrize("use", [two_players_then_four, review_and_experiment])
def test_the_app_lets_go_of_what_it_no_longer_shows(use):
    app, counts = bk.App(), []
    for _ in range(3):
        use(app)
        counts.append([alive(kind) for kind in (bk.Game, bk.Board, widgets.Dropdown)])
    app.close()
    assert counts[2] == counts[1]


def test_games_of_wahoo_share_their_moves():
    [one], [other] = (bk.Wahoo(players=n).position({"red": [9]}).roll(3).moves() for n in (2, 4))
    assert one is other
