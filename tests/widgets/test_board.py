"""The board's logic. With no kernel to keep time, nothing is animated and bots answer at once."""

import asyncio
import base64

import ipywidgets as widgets
import pytest

import boardkit as bk
from boardkit.widgets.board.autoplay import MOST_UNATTENDED_STEPS
from boardkit.widgets.board.typed_dice import read_roll
from tests.games.tiny import Pig
from tests.widgets.looking import control, everything, labels, press, words


def board_at(rules, pieces, *, bots=None, **position):
    return bk.Board(bk.Game(rules, bots=bots, seed=1, start=rules.position(pieces, **position)))


def test_a_corner_jump_and_a_capture_are_named():
    board = board_at(bk.Wahoo(players=2), {"red": [5], "yellow": [47]}, dice=[6])
    press(board, "Pick corner 5")
    assert {"Move to hole 11", "Jump to corner 19 and capture"} <= {*labels(board)}
    press(board, "Jump to corner 19 and capture")
    assert board.game.state.pieces == {"red": (19,), "yellow": ()}


def test_a_click_on_a_button_that_has_gone_does_nothing():
    board = board_at(bk.Wahoo(players=2), {"red": [1, 20]}, dice=[3])
    press(board, "Pick hole 1")
    target, roll = control(board, "Move to hole 4"), control(board, "Roll")
    roll.click()
    target.click()
    target.click()
    assert [str(step.move) for step in board.game.history] == ["1-4"]


def test_a_forced_move_plays_itself_after_a_click_but_waits_after_a_cell():
    board = bk.Board(game := bk.Game(bk.Wahoo(players=2), seed=1))
    game.roll(3)
    assert "Pass" in labels(board)
    game.play("pass")
    press(board, "Roll")
    assert game.state.needs_roll
    assert len(game.history) == 4


def test_forced_moves_can_be_switched_off():
    board = bk.Board(bk.Game(bk.Wahoo(players=2), seed=1))
    press(board, "Options")
    control(board, "Play forced moves for me").value = False
    press(board, "Roll")
    assert len(board.game.history) == 1


def test_undo_goes_back_over_the_bots_reply_and_redo_restores_it():
    board = board_at(bk.Wahoo(), {"red": [1, 20]}, dice=[3], bots={"blue": "random"})
    press(board, "Pick hole 1", "Move to hole 4")
    played = board.game.history
    assert board.game.state.turn == "yellow"
    press(board, "Undo")
    assert board.game.history == ()
    press(board, "Redo")
    assert board.game.history == played


def test_bots_wait_after_an_undo_in_a_cell():
    board = bk.Board(game := bk.Game(bk.Wahoo(players=2), bots={"yellow": "greedy"}, seed=1))
    game.roll(3)
    game.play("pass")
    played = game.history
    game.undo()
    assert game.history == played[:-1]
    press(board, "Continue")
    assert game.history == played


def test_the_slider_only_looks_until_asked_to_play_from_there():
    game = bk.Game(bk.Wahoo(players=2, marbles=1), bots="greedy", seed=1)
    game.finish()
    game.bots = None
    played = game.history
    board = bk.Board(game)
    control(board, "History").value = 4
    assert f"Step 4 of {len(played)} {played[3].text}" in words(board)
    assert "wins" not in words(board)
    press(board, "Roll")
    assert game.history == played
    press(board, "Play from here")
    assert game.history == played[:4]


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        (("Resign as Red", "Yes, resign"), "Yellow wins!"),
        (("Agree a draw", "Yes, a draw"), "It is a draw."),
    ],
)
def test_a_game_can_be_stopped_and_taken_up_again(ending, result):
    board = board_at(bk.Wahoo(players=2), {"red": [1, 20]}, dice=[3])
    press(board, "Options", *ending)
    assert result in words(board)
    press(board, "Undo")
    assert board.game.state == board.game.start


def test_when_one_of_three_people_resigns_the_others_play_on():
    board = bk.Board(bk.Game(bk.Wahoo(players=3), seed=1))
    press(board, "Options", "Resign as Red", "Yes, resign")
    assert board.game.state.turn == "blue"
    assert list(board.game.bots) == ["red"]


def test_each_person_arranges_in_turn_before_the_first_roll():
    board = bk.Board(game := bk.Game(bk.ForwardAdvance(), seed=1))
    usual = game.start.pieces
    press(board, "Roll", "Pick the 1 on c1", "Swap with a2", "Keep red", "Shuffle", "Roll")
    assert game.start.pieces["red"]["a2"] == 1
    assert game.start.pieces["green"] != usual["green"]
    assert game.start == game.rules.start(game.start.pieces)
    assert [step.dice for step in game.history] == [game.state.dice]


def test_a_game_with_no_picture_is_played_with_buttons():
    board = bk.Board(bk.Game(Pig(), seed=1))
    [first, *_] = board.game.state.moves()
    press(board, board.game.state.label(first))
    assert board.game.history[0].move == first


def test_bots_do_not_play_on_for_ever_unattended():
    def stall(state, rng):
        return "end"

    board = bk.Board(game := bk.Game(bk.ForwardAdvance(size=(6, 6)), seed=1))
    game.bots = stall
    assert len(game.history) == MOST_UNATTENDED_STEPS
    assert "Continue" in labels(board)


def test_a_loop_in_a_cell_does_not_flood_the_page(monkeypatch):
    async def cell():
        board = bk.Board(game := bk.Game(bk.Wahoo(), seed=1))
        monkeypatch.setattr(widgets.Widget, "send", lambda *message, **_: sent.append(message))
        for _ in range(300):
            game.roll(3)
            game.play("pass")
        game.roll(6)
        await asyncio.sleep(0.01)
        return board

    sent = []
    assert "Red to play a 6" in words(asyncio.run(cell()))
    assert 0 < len(sent) < 300


def test_an_unexpected_error_is_shown_and_logged(monkeypatch, caplog):
    board = bk.Board(bk.Game(bk.Wahoo()))
    monkeypatch.setattr(bk.Game, "roll", lambda game: {}["<die>"])
    press(board, "Roll")
    assert "Something went wrong: KeyError: '<die>'" in words(board)
    assert "Traceback" in caplog.text


def test_a_saved_notebook_gets_a_picture():
    bundle = bk.Board(bk.Game(bk.Wahoo()))._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in bundle


def test_a_closed_board_lets_go_of_its_game_and_its_widgets():
    board = bk.Board(game := bk.Game(bk.Wahoo(players=2), bots={"yellow": "random"}))
    parts = list(everything(board))
    board.close()
    game.roll(3)
    game.play("pass")
    assert game.state.turn == "yellow"
    assert all(part.comm is None for part in parts)


def test_a_board_needs_a_game():
    with pytest.raises(bk.BoardkitError, match=r"Board\(Game\(rules\)\)"):
        bk.Board(bk.Wahoo())


@pytest.mark.parametrize("text", ["3 3 5", "3,3,5", " 3-3-5 ", "335", "3, 3 and 5", "(3;3;5)"])
def test_real_dice_are_read_however_they_are_typed(text):
    assert read_roll(text, bk.ForwardAdvance()) == [3, 3, 5]


@pytest.mark.parametrize("text", ["", "three", "3.5", "-3", "3 " * 500])
def test_what_is_not_dice_gets_an_example(text):
    with pytest.raises(bk.BoardkitError, match="such as 6 4 2"):
        read_roll(text, bk.ForwardAdvance())
