"""The odds switch, the editor and the experiment, with no browser."""

import asyncio
import json
import re
import time
from fractions import Fraction
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine import saving
from boardkit.engine.links import link_to, linked_position
from boardkit.games.registry import GAMES
from boardkit.odds.questions import questions_about
from tests.games.tiny import Pig
from tests.widgets.looking import control, everything, labels, press, words

ONE_EACH = bk.Wahoo(players=2, marbles=1)
CHASE = ONE_EACH.position({"red": [8], "yellow": [38]})  # red is two holes behind


def markup(widget):
    return " ".join(str(getattr(part, "value", "")) for part in everything(widget))


def test_the_switch_shows_each_face_and_each_danger_and_the_rolls_behind_it():
    board = bk.Board(bk.Game(ONE_EACH, start=CHASE))
    assert "captured" not in words(board)
    press(board, "Show odds")
    assert "2: move to hole 10 and capture" in words(board)
    assert "Yellow, hole 10, by Red" in words(board)
    press(board, "19.4%")
    assert "7 of 36" in words(board)
    assert 'aria-label="1 then 1"' in markup(board)


def test_three_dice_are_grouped_by_what_they_allow():
    rules = bk.ForwardAdvance()
    state = rules.position({"red": {"b4": 6}, "green": {"b5": 2}})
    board = bk.Board(bk.Game(rules, start=state), odds=True)
    assert all(feat in words(board) for feat in ("Capture", "Jump", "Move a 6"))
    assert labels(board).count("42.1%") == 3  # capture, move a 6, and green's danger


def test_a_move_that_is_only_considered_gets_its_danger_and_is_not_played():
    state = ONE_EACH.position({"red": [30], "yellow": [0]}, dice=[3])
    board = bk.Board(bk.Game(ONE_EACH, start=state), odds=True)
    control(board, "If").label = "you move from hole 30 to corner 33"
    assert "Red, corner 33, by Yellow" in words(board)
    assert f"{float(bk.threats(state.play('30-33'))['red', 33]):.1%}" in labels(board)
    assert board.game.history == ()


def test_a_danger_that_the_search_cannot_rule_out_is_not_called_none():
    rules = bk.Wahoo(players=2, corner_jump=False)
    state = rules.position({"red": [24], "yellow": [0]}, dice=[2])
    assert not bk.threats(state.play("24-26"))["red", 26].is_exact
    board = bk.Board(bk.Game(rules, start=state), odds=True)
    assert "<0.1%" in words(board)
    assert " 0%" not in words(board)


def test_a_board_can_leave_the_switch_out():
    assert "Show odds" not in labels(bk.Board(bk.Game(ONE_EACH), odds=None))


def test_a_mystery_die_shows_nothing_until_it_is_revealed(tmp_path):
    die = bk.Die([7001, 7002, 7003, 7004, 7005, 9006], mystery=True)
    rules = bk.Wahoo(players=2, die=die)
    game = bk.Game(rules, bots="greedy", seed=987654)
    game.finish(max_turns=9)
    game.bots = None
    board, editor = bk.Board(game, odds=True), bk.Editor(game.state)
    experiment = bk.Experiment(bk.Future(game.state, steps=1), lambda state: state.dice[0])
    press(experiment, "10")
    game.save(tmp_path / "game.json")
    told = [repr(game), repr(game.state), saving.dumps(game), *map(markup, (board, editor))]
    assert not re.search("7001|9006|987654", " ".join([*told, words(experiment)]))
    assert not any("%" in label for label in labels(board))
    assert bk.load(tmp_path / "game.json").state.pieces == game.state.pieces

    press(board, "Reveal the die")
    assert "weights are 7001" in words(board)
    assert json.loads(saving.dumps(game))["rules"]["die"]["weights"][-1] == 9006


def test_a_fair_mystery_die_does_not_pass_for_the_default():
    assert "mystery" in repr(bk.Wahoo(die=bk.Die(mystery=True)))


def test_the_editor_puts_lifts_and_moves_pieces_and_gives_code_that_rebuilds_them():
    editor = bk.Editor(bk.ForwardAdvance(die=bk.Die([1, 1, 1, 1, 1, 2])).start())
    press(editor, "Empty board", "6", "Put on e4", "Green", "2", "Put on a8")
    press(editor, "Lift green: the 2 on a8", "Put on e5")
    control(editor, "To play").value = "green"
    control(editor, "Dice").value = "2 2 5"
    press(editor, "Set dice")
    pieces = {"red": {"e4": 6}, "green": {"e5": 2}}
    assert editor.state == editor.state.rules.position(pieces, turn="green", dice=[2, 2, 5])
    assert eval(words(editor).partition("Code ")[2], {"bk": bk}) == editor.state


def test_the_editor_refuses_an_impossible_position_with_the_reason():
    editor = bk.Editor(CHASE)
    press(editor, "Put on hole 20")
    assert "only 1 marble" in words(editor)
    assert editor.state == CHASE


def test_the_editor_needs_pieces():
    with pytest.raises(bk.BoardkitError, match="position with pieces"):
        bk.Editor(Pig().start())


def test_a_link_holds_a_position_and_a_damaged_one_is_refused():
    link = link_to(CHASE, "http://127.0.0.1:8866/#old")
    assert linked_position(link + ").", GAMES) == CHASE
    assert linked_position("http://127.0.0.1:8866/", GAMES) is None
    for cut in range(1, 9):
        with pytest.raises(bk.BoardkitError, match="cut short"):
            linked_position(link[:-cut], GAMES)


def test_a_version_1_link_still_opens():
    link = (Path(__file__).parent / "link-v1.txt").read_text(encoding="utf-8")
    assert linked_position(link, GAMES) == CHASE


def captures(steps):
    return any(step.move and step.move.captures for step in steps)


def test_an_experiment_closes_in_on_the_exact_answer():
    experiment = bk.Experiment(bk.Future(CHASE, turns=1, until=captures), captures, seed=1)
    press(experiment, "1 trial")
    assert f"Result: {'Yes' if experiment.results[0] else 'No'}" in words(experiment)
    press(experiment, "1,000")
    assert len(experiment.results) == 1001
    assert "7/36" not in words(experiment)
    # Three standard errors.
    assert sum(experiment.results) / 1001 == pytest.approx(Fraction(7, 36), abs=0.038)
    assert "95% interval" in words(experiment)
    press(experiment, "Exact answer")
    assert "7/36" in words(experiment)
    assert markup(experiment).count('class="bk-chart"') == 2
    press(experiment, "Reset")
    assert experiment.results == ()


def test_the_seed_decides_the_trials_however_they_are_batched():
    one, other = (
        bk.Experiment(bk.Future(CHASE, rolls=2), lambda state: state.pieces["red"], seed=5)
        for _ in range(2)
    )
    press(one, "10")
    press(other, *["1 trial"] * 2, "10")
    assert other.results[:10] == one.results


def test_trials_that_miss_the_condition_are_set_aside():
    roll = bk.Future(CHASE, steps=1)
    experiment = bk.Experiment(roll, lambda s: s.dice[0], given=lambda s: s.dice[0] > 4, seed=1)
    press(experiment, "1,000")
    assert set(experiment.results) == {5, 6}
    assert f"Kept {len(experiment.results)} of 1,000 trials." in words(experiment)


def test_a_failing_quantity_is_reported_and_stops_the_run():
    experiment = bk.Experiment(bk.Future(CHASE, rolls=1), lambda state: 1 / 0)
    press(experiment, "1,000")
    assert "ZeroDivisionError" in words(experiment)
    assert "Stop" not in labels(experiment)


@pytest.mark.parametrize(
    "state",
    [CHASE, bk.ForwardAdvance().position({"red": {"b4": 6}, "green": {"b5": 2}})],
    ids=["wahoo", "forward"],
)
def test_every_ready_made_question_has_an_exact_answer(state):
    for question in questions_about(state):
        answer = question.future.distribution(question.quantity)
        assert sum(answer.values()) + answer.unexplored == 1
        assert question.future.sample(question.quantity, 1) in answer


@pytest.mark.anyio
async def test_a_second_tap_adds_a_whole_batch_to_the_one_that_is_running():
    def slow(state):
        time.sleep(0.01)  # so that a batch takes several slices
        return True

    experiment = bk.Experiment(bk.Future(CHASE, rolls=1), slow)
    press(experiment, "10")
    while not experiment.results:
        await asyncio.sleep(0)
    press(experiment, "10")
    while "Stop" in labels(experiment):
        await asyncio.sleep(0.01)
    assert len(experiment.results) == 20


def test_after_a_roll_the_movers_captures_are_said_to_use_it():
    rules = bk.Wahoo(players=2, again_on=[])
    game = bk.Game(rules, start=rules.position({"red": [8], "yellow": [39]}))
    board = bk.Board(game, odds=True)
    assert "If that player rolled now" in words(board)
    assert "100%" not in labels(board)
    game.roll(3)
    assert "100%" in labels(board)
    assert "by Red Red has a 3 to play." in words(board)
    assert "Red has already rolled" in words(board)
    assert "rolled now" not in words(board)
