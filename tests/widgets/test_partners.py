"""Partners, and five or six players, as the app shows them."""

import pytest

import boardkit as bk
from boardkit.games.registry import LEAFLETS
from boardkit.games.rules_sheet import rules_sheet
from tests.widgets.looking import control, labels, press, words
from tests.widgets.test_app import game_in
from tests.widgets.test_players import part


def test_the_form_explains_a_clash_and_lets_the_next_choice_mend_it():
    app = bk.App()
    press(app, "New game")
    control(app, "Partners").label = "Yes"
    assert control(app, "Length").value == "Partners: two pairs"
    control(app, "Players").label = "5"
    assert "takes 4 or 6 players, not 5" in words(app)
    assert "Start the game" not in labels(app)
    control(app, "Players").label = "6"
    assert "takes 4 or 6" not in words(app)
    control(app, "Who starts").label = "Purple"
    control(app, "Purple").label = "Person"
    press(app, "Start the game")
    assert game_in(app).rules == bk.Wahoo(players=6, partners=True)
    assert "Purple to roll" in words(app)
    press(app, "New game")
    control(app, "Length").value = "Two players"
    press(app, "Start the game")
    assert game_in(app).rules == bk.Wahoo(players=2)


@pytest.mark.parametrize(("players", "partner", "home"), [(4, "Yellow", 55), (6, "Green", 83)])
def test_a_finished_player_moves_the_partners_marbles_and_both_win(players, partner, home):
    rules = bk.Wahoo(players=players, partners=True, marbles=2)
    pieces = {"red": [home, home + 1], partner.lower(): [home - 2, home + 1]}
    board = bk.Board(bk.Game(rules, start=rules.position(pieces, dice=[2])))
    assert f"Red is home, and moves {partner}'s marbles." in words(part(board, "bk-status"))
    assert f'aria-label="with {partner}"' in part(board, "bk-players").children[0].value
    hole = rules.track.hole(partner.lower(), home - 2)
    press(board, f"Pick hole {hole}", "Move to home hole H1")
    assert words(board).count(f"Red and {partner} win!") == 2


@pytest.mark.parametrize(
    ("rules", "standing"),
    [
        (bk.Wahoo(partners=True, marbles=1), "Red and Yellow 100.0% · Blue and Green 0.0%"),
        (bk.Wahoo(players=1, marbles=1), "finished in 1 turn"),
    ],
    ids=["partners", "alone"],
)
def test_the_review_says_how_each_side_stands_once(rules, standing):
    pieces = {"red": [53], "yellow": [58]} if rules.partners else {"red": [53]}
    game = bk.Game(rules, start=rules.position(pieces))
    game.roll(2)
    game.play("53-55")
    assert f"Step 2: {standing} Red moved" in " ".join(words(bk.Review(game)).split())


def test_the_editor_finds_a_finished_partners_own_marbles():
    rules = bk.Wahoo(players=6, partners=True, marbles=1)
    editor = bk.Editor(rules.position({"red": [83], "green": [7]}))
    press(editor, "Green")
    assert "Put on home hole H1" in labels(editor)  # Green's own is free
    press(editor, "Lift red: home hole H1", "Purple", "Put on hole 68")
    assert editor.state == rules.position({"green": [7], "purple": [82]})


def test_the_rules_name_the_teams():
    sheet = rules_sheet(LEAFLETS[bk.Wahoo], bk.Wahoo(players=6, partners=True))
    assert "Red with Green, Blue with Orange and Yellow with Purple" in sheet
