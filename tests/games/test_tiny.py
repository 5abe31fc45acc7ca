"""The tiny games give published figures through the contract, and a faulty game is told why."""

import sys
from dataclasses import dataclass

import pytest

import boardkit as bk
from boardkit.engine.saving import dumps
from boardkit.engine.state import Move
from tests.games.tiny import Pig, PigState, SnakesAndLadders


def test_one_turn_of_pig_holding_at_20_scores_as_neller_gives():
    turn = bk.Future(Pig().start(), turns=1, bots="hold at 20")
    scores = turn.distribution(lambda state: state.scores[0])
    chances = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert list(scores) == [0, *range(20, 26)]
    assert list(map(float, scores.values())) == pytest.approx(chances, abs=1e-6)


def test_snakes_and_ladders_lasts_as_althoen_king_and_schilling_give():
    rules = SnakesAndLadders(players=1)
    assert float(bk.markov(rules).expected_turns) == pytest.approx(39.2251223, abs=1e-7)
    assert bk.solve(rules).expected_turns(rules.start()) == pytest.approx(39.2251223, abs=1e-7)


def test_a_saved_game_opens_only_with_its_class(tmp_path):
    game = bk.Game(Pig(goal=25), bots={"Ann": "hold at 20", "Ben": "random"}, seed=1)
    game.finish()
    game.save(path := tmp_path / "pig.json")
    loaded = bk.load(path, Pig)
    assert (loaded.rules, loaded.bots, loaded.history) == (game.rules, game.bots, game.history)
    with pytest.raises(bk.BoardkitError, match=r"not 'Pig'.*bk\.load\(path, YourRules\)"):
        bk.load(path, SnakesAndLadders)
    with pytest.raises(bk.BoardkitError, match="no parentheses"):
        bk.load(path, Pig())


def test_a_file_imports_nothing(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(dumps(bk.Game(Pig())).replace('"Pig"', '"colorsys.Pig"'))
    sys.modules.pop("colorsys", None)
    with pytest.raises(bk.BoardkitError):
        bk.load(path)
    assert "colorsys" not in sys.modules


def pig_state(kind):
    return kind(rules=Pig(), turn="Ann", scores=(0, 0))


def test_a_game_that_lists_no_move_is_told_so():
    @dataclass(frozen=True, kw_only=True, repr=False)
    class Stuck(PigState):
        def legal_moves(self):
            return []

    with pytest.raises(bk.BoardkitError, match=r"Pig offers no move in Stuck.*at least one"):
        pig_state(Stuck).moves()


def test_notations_that_differ_only_in_case_stay_apart():
    @dataclass(frozen=True, kw_only=True, repr=False)
    class Cased(PigState):
        def legal_moves(self):
            return Move("b"), Move("B")

    assert pig_state(Cased).find_move("B") == Move("B")


def test_a_game_without_positions_saves_only_from_its_start():
    with pytest.raises(bk.BoardkitError, match="only a game from its start"):
        dumps(bk.Game(Pig(), start=Pig().start().play("roll")))
