"""Saving a solution, loading it, and every kind of file that must be refused."""

import pickle
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from pathlib import Path

import pytest

import boardkit as bk
from boardkit.engine.frozen import FrozenDict
from boardkit.solving.digests import spelled
from tests.games import tiny
from tests.games.tiny import Pig, SnakesAndLadders
from tests.odds.test_points import Box, fewest_left, less_the_tiles_left

VERSION_1 = Path(__file__).with_name("box-v1.solution")
PIG = Pig(goal=7)


@pytest.fixture(scope="module")
def solution():
    return bk.solve(PIG)


@pytest.fixture
def path(solution, tmp_path):
    solution.save(tmp_path / "pig.solution")
    return tmp_path / "pig.solution"


@pytest.fixture
def no_solving(solution, monkeypatch):
    monkeypatch.setattr("boardkit.solving.explored.best_play", None)


def test_a_file_of_version_1_still_opens(no_solving):
    rules = Box(tiles=4)
    loaded = bk.load_solution(rules, VERSION_1, score=less_the_tiles_left)
    assert loaded.expected_score(rules.start()) == pytest.approx(-fewest_left(rules.start().up))


@pytest.mark.parametrize("rows_held", [0, 100_000])
def test_a_loaded_solution_has_the_same_answers(solution, path, rows_held, monkeypatch):
    states = bk.markov(PIG, bots=solution.bot).states
    monkeypatch.setattr("boardkit.solving.stored.MOST_ROWS_HELD", rows_held)
    monkeypatch.setattr("boardkit.solving.explored.best_play", None)
    loaded = pickle.loads(pickle.dumps(bk.load_solution(PIG, path)))
    assert repr(loaded) == repr(solution)
    for state in states:
        assert loaded.win_chance(state) == solution.win_chance(state)
        assert not state.moves() or loaded.best_move(state) == solution.best_move(state)
    loaded.save(path.with_name("again"))
    assert path.with_name("again").read_bytes() == path.read_bytes()


def test_a_state_that_is_not_in_the_file_is_worked_out(path):
    state = replace(PIG.start(), scores=(1, 1))
    expected = bk.solve(PIG).win_chance(state)
    assert bk.load_solution(PIG, path).win_chance(state) == pytest.approx(expected)


def test_rules_may_give_a_loaded_solution(solution, path, no_solving, monkeypatch):
    monkeypatch.setattr(Pig, "solved", lambda rules: bk.load_solution(PIG, path))
    assert bk.solve(PIG, max_states=1).win_chance(PIG.start()) == solution.win_chance(PIG.start())
    with pytest.raises(bk.BoardkitError, match="solution of"):
        bk.solve(Pig(goal=8))


@pytest.mark.parametrize(
    ("rules", "score", "advice"),
    [
        (SnakesAndLadders(), None, "solution of 'Pig'"),
        (Pig(goal=8), None, "other house rules.*goal"),
        (Pig(goal=7, players=3), None, "other house rules.*players"),
        (Pig(goal=7, die=bk.Die([2, 1, 1, 1, 1, 1])), None, "other house rules.*die"),
        (PIG, len, "no score"),
    ],
)
def test_another_games_file_is_refused(path, rules, score, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.load_solution(rules, path, score=score)


@pytest.mark.parametrize(("score", "advice"), [(None, "same score"), (lambda s: 0, "its score")])
def test_another_score_is_refused(score, advice):
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.load_solution(Box(tiles=4), VERSION_1, score=score)


def test_a_file_is_refused_once_the_code_has_changed(tmp_path, monkeypatch):
    rules = SnakesAndLadders(players=1)
    bk.solve(rules).save(tmp_path / "snakes")
    monkeypatch.setitem(tiny.SNAKES, 98, 77)
    with pytest.raises(bk.BoardkitError, match="code has changed"):
        bk.load_solution(rules, tmp_path / "snakes")


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda data: b"", "not a solution"),
        (lambda data: pickle.dumps(data), "not a solution"),
        (lambda data: data[:-9], "damaged"),
        (lambda data: data[:-9] + b"\xff" + data[-8:], "damaged"),
        (lambda data: data.replace(b'"rules"', b'"other"'), "damaged"),
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "Upgrade"),
    ],
)
def test_a_spoiled_file_is_refused(path, spoil, advice):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(bk.BoardkitError, match=advice):
        bk.load_solution(PIG, path)


def test_a_large_file_that_changes_while_in_use(path, monkeypatch):
    monkeypatch.setattr("boardkit.solving.stored.MOST_ROWS_HELD", 0)
    loaded = bk.load_solution(PIG, path)
    bk.solve(Pig(goal=6)).save(path)
    with pytest.raises(bk.BoardkitError, match="Load it again"):
        loaded.win_chance(PIG.start())
    path.unlink()
    with pytest.raises(bk.BoardkitError, match="Cannot open"):
        loaded.win_chance(PIG.start())


def test_equal_values_are_spelled_alike_and_others_are_not():
    @dataclass(frozen=True)
    class Tile:
        number: int

    assert spelled(frozenset([0, 8])) == spelled(frozenset([8, 0]))
    assert spelled(FrozenDict(a=1, b=2)) == spelled(FrozenDict(b=2, a=1))
    assert spelled((1, 0.5)) == spelled((True, Fraction(1, 2))) == spelled((1.0, 0.5))
    colors = Enum("Color", "RED BLUE")
    values = [1, "1", (1,), ((1,),), frozenset([1]), None, "None", Tile(1), Tile(2), *colors]
    assert len(set(map(spelled, values))) == len(values)
    with pytest.raises(bk.BoardkitError, match="may hold numbers"):
        spelled(object())


def test_a_games_own_solver_is_not_saved(tmp_path):
    with pytest.raises(bk.BoardkitError, match="solver of its own"):
        bk.solve(bk.Wahoo(players=1, marbles=1)).save(tmp_path / "wahoo")
