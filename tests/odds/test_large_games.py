"""The methods for large games against plain ones, and limits, progress and interruption."""

import gc
import sys
from dataclasses import dataclass, replace

import numpy as np
import pytest

import boardkit as bk
from boardkit.solving.equations import solver
from tests.games.tiny import ROLL, Pig, PigState, SnakesAndLadders


def test_pig_in_stages_matches_value_iteration():
    goal = 16
    wins = {(i, j, k): 0.0 for i in range(goal) for j in range(goal) for k in range(goal - i)}
    for _ in range(40):
        for i, j, k in reversed(wins):
            rolled = sum(wins.get((i, j, k + face), 1) for face in range(2, 7))
            wins[i, j, k] = max((1 - wins[j, i, 0] + rolled) / 6, 1 - wins[j, i + k, 0])
    rules = Pig(goal=goal)
    solution = bk.solve(rules)
    for (i, j, k), chance in wins.items():
        state = replace(rules.start(), scores=(i, j), pot=k)
        assert solution.win_chance(state)["Ann"] == pytest.approx(chance, abs=1e-9)


def test_one_large_loop_is_solved_as_closely_as_by_elimination():
    size, rng = 900, np.random.default_rng(1)
    rows, columns = np.arange(size).repeat(4), rng.integers(size, size=4 * size)
    chances, b = np.full(4 * size, 0.249), rng.normal(size=(size, 2))
    matrix = np.eye(size)
    np.subtract.at(matrix, (rows, columns), chances)
    expected = np.linalg.solve(matrix, b)
    assert solver(size, rows, columns, chances)(b) == pytest.approx(expected, abs=1e-10)


def test_a_long_walk_to_and_fro_takes_the_known_time():
    inner = np.arange(1, 5_000)
    rows, columns = np.tile(inner, 2), np.append(inner - 1, inner + 1)
    steps = solver(5_001, rows, columns, np.full(len(rows), 0.5))(np.pad(inner * 0.0 + 1, 1))
    assert steps[inner] == pytest.approx(inner * (5_000 - inner), rel=1e-9)


def test_a_browser_with_no_scipy_gets_the_same_answers(monkeypatch):
    pig, snakes = Pig(goal=8), SnakesAndLadders(players=1)
    expected = bk.solve(pig).win_chance(pig.start()), dict(bk.markov(snakes).turns)
    for name in [it for it in sys.modules if it.startswith("scipy")]:
        monkeypatch.setitem(sys.modules, name, None)
    assert bk.solve(pig).win_chance(pig.start()) == pytest.approx(expected[0], abs=1e-12)
    chain = bk.markov(snakes)
    assert chain.expected_turns == pytest.approx(39.2251223, abs=5e-8)
    assert dict(chain.turns) == pytest.approx(expected[1], abs=1e-12)


@pytest.mark.parametrize("tool", [bk.solve, bk.markov])
def test_a_budget_of_states(tool):
    assert tool(SnakesAndLadders(players=1), max_states=82)
    with pytest.raises(bk.BoardkitError, match="limit is 81"):
        tool(SnakesAndLadders(players=1), max_states=81)
    with pytest.raises(bk.BoardkitError, match="max_states must be a whole number"):
        tool(Pig(), max_states="many")


@pytest.mark.parametrize("tool", [bk.solve, bk.markov])
def test_a_game_is_refused_when_memory_would_run_short(tool, monkeypatch):
    monkeypatch.setattr("boardkit.solving.effort.SLIGHT_BYTES", 100_000)
    monkeypatch.setattr("boardkit.solving.effort.free_memory", lambda: 200_300_000)
    with pytest.raises(bk.BoardkitError, match=r"memory was running short.*simulate"):
        tool(Pig())


@pytest.mark.parametrize("tool", [bk.solve, bk.markov])
def test_only_slow_work_shows_progress(tool, monkeypatch, capsys):
    rules = SnakesAndLadders(players=1)
    monkeypatch.setattr("boardkit.solving.effort.QUIET_SECONDS", 1_000)
    tool(rules)
    monkeypatch.setattr("boardkit.solving.effort.QUIET_SECONDS", 0)
    tool(rules, progress=False)
    assert capsys.readouterr() == ("", "")
    tool(rules)
    shown = capsys.readouterr().err
    assert "Listing" in shown
    assert "Solving" in shown


@dataclass(frozen=True, kw_only=True, repr=False)
class InterruptedPig(Pig):
    def start(self):
        return InterruptedState(rules=self, turn="Ann", scores=(0, 0))


class InterruptedState(PigState):
    def after_move(self, move):
        if self.pot > 30 and move == ROLL:
            raise KeyboardInterrupt
        return super().after_move(move)


@pytest.mark.parametrize("tool", [bk.solve, bk.markov])
def test_an_interrupt_lets_go_of_the_states(tool):
    with pytest.raises(KeyboardInterrupt) as kept:  # as a notebook keeps it
        tool(InterruptedPig())
    assert kept.tb
    assert sum(type(it) is InterruptedState for it in gc.get_objects()) < 10
