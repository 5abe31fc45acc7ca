"""Players' names, and rolling for who starts."""

import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import boardkit as bk
from boardkit.engine.players import roll_off
from boardkit.storage.games import game_record, restored_game
from tests.widgets.looking import control, everything, labels, press, words
from tests.widgets.test_app import downloaded_game, game_in

SAVED = Path(__file__).parent / "named-game-v1.json"


def part(widget, style):
    [found] = (it for it in everything(widget) if style in it._dom_classes)
    return found


def test_names_are_shown_as_text_in_the_status_log_and_banner():
    rules, name = bk.Wahoo(players=2, marbles=1), r"<i>Yellow \1"
    start = rules.position({"red": [53], "yellow": [3]}, turn="yellow")
    game = bk.Game(rules, start=start, names={"red": name, "yellow": "  Bo   Li "})
    board = bk.Board(game)
    assert "Bo Li to roll" in words(part(board, "bk-status"))
    game.roll(2), game.play("3-5"), game.roll(2), game.play("53-55")
    assert f"{name} rolled a 2. Bo Li moved 2 holes" in words(part(board, "bk-log"))
    assert words(board).count(f"{name} wins!") == 2
    assert words(part(board, "bk-players")) == f"{name} red Bo Li yellow"


def test_the_odds_the_coach_and_the_review_call_players_by_name():
    rules, names = bk.Wahoo(players=2, marbles=2, center=True), {"red": "<i>Mo", "yellow": "Dad"}
    start = rules.position({"red": [35, 50], "yellow": [20, 57]})
    game = bk.Game(rules, start=start, names=names)
    board = bk.Board(game, odds=True)
    assert "What <i>Mo's roll would allow" in words(board)
    game.roll(5)
    press(board, "Coach")
    assert "<i>Mo, hole 50, by Dad" in words(board)
    assert "the hole that Dad hits" in words(board)
    game.play("35-40"), game.roll(2), game.play("20-22")
    review = bk.Review(game)
    assert "Chance to win, in % <i>Mo Dad" in words(review)
    assert "not been checked under these house rules" in words(review)
    assert not re.search("Red|Yellow", words(board) + words(review))


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ({"red": "Ada", "yellow": "ada"}, "already means Red. Give Yellow another"),
        ({"red": "yellow"}, "already means Yellow"),
        ({"red": "A" * 21}, "21 characters"),
        ({"red": 7}, "must be text"),
        ({"red": "\ud800"}, "must be text"),
        ({"blue": "Ada"}, "Each seat in names"),
        (["Ada"], "names"),
    ],
)
def test_a_name_that_would_confuse_is_refused(names, reason):
    with pytest.raises(bk.BoardkitError, match=reason):
        bk.Game(bk.Wahoo(players=2), names=names)


def test_names_are_kept_in_files_autosaves_and_the_next_game():
    app = bk.App()
    press(app, "New game")
    assert "Blue's name" not in [getattr(it, "description", "") for it in everything(app)]
    control(app, "Blue").label = "Person"
    control(app, "Red's name").value = control(app, "Blue's name").value = "Zoë"
    press(app, "Start the game")
    assert "Give Blue another name" in words(app)
    control(app, "Blue's name").value = "Bo"
    press(app, "Start the game", "New game", "Start the game")
    names = {"red": "Zoë", "blue": "Bo"}
    assert downloaded_game(app).names == names
    assert restored_game(json.loads(json.dumps(game_record(game_in(app))))).names == names
    assert bk.load(SAVED).names == names


def test_the_highest_roll_starts_and_every_seat_has_the_same_chance():
    rng, starters = Random(1), Counter()
    for _ in range(3_000):
        rounds = list(roll_off("abc", rng))
        best = [[seat for seat in it if it[seat] == max(it.values())] for it in rounds]
        assert [list(it) for it in rounds] == [list("abc"), *best[:-1]]
        [starter] = best[-1]
        starters[starter] += 1
    assert all(900 < starters[seat] < 1_100 for seat in "abc")


def test_whoever_wins_the_roll_starts_and_can_still_arrange(monkeypatch):
    monkeypatch.setattr("boardkit.widgets.app.seating.Random", lambda: Random(1))  # a 2, then a 5
    app = bk.App()
    press(app, "Forward Advance", "New game")
    control(app, "Green").label = "Person"
    control(app, "Green's name").value = "Bo"
    press(app, "Roll for who starts")
    assert "Bo rolled highest, and starts." in words(app)
    press(app, "Start the game", "Keep red")
    assert "Keep green" in labels(app)
    press(app, "Shuffle", "Keep green")
    assert "Bo to roll" in words(app)
    assert downloaded_game(app).state.turn == "green"
