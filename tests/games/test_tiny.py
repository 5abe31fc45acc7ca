"""The tiny games give published figures through the contract, and a faulty game is told why."""

from collections import Counter
from dataclasses import dataclass

import pytest

import boardkit as bk
from boardkit.engine.saving import dumps
from boardkit.engine.state import Move
from tests.games.tiny import Pig, PigState, SnakesAndLadders, hold_at_20


def advanced(spread):
    """Where one more step leads from a spread of states, with Pig holding at 20."""
    after = Counter()
    for state, weight in spread.items():
        for dice, chance in state.chances().items():
            after[state.roll(*dice)] += weight * float(chance)
        if state.moves():
            after[state.play(hold_at_20(state, None))] += weight
    return after


def test_one_turn_of_pig_holding_at_20_scores_as_neller_gives():
    spread, scores = {Pig().start(): 1.0}, Counter()
    while spread:
        after = advanced(spread)
        spread = {state: weight for state, weight in after.items() if state.turn == "Ann"}
        for state in after.keys() - spread.keys():
            scores[state.scores[0]] += after[state]
    chances = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173]
    assert scores == pytest.approx(dict(zip([0, *range(20, 26)], chances, strict=True)), abs=1e-6)


def test_snakes_and_ladders_lasts_as_althoen_king_and_schilling_give():
    rules = SnakesAndLadders(players=1)
    leads_to = {}
    for square in range(100):
        after = advanced({rules.position({"Ann": square}): 1.0})
        leads_to[square] = [(state.squares[0], chance) for state, chance in after.items()]
    turns = [0.0] * 101
    for _ in range(300):
        for square in reversed(leads_to):
            turns[square] = 1 + sum(turns[to] * chance for to, chance in leads_to[square])
    assert turns[0] == pytest.approx(39.2251223, abs=1e-6)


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
