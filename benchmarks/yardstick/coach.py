"""The blocker: it takes whichever of the planner's plans most lengthens the other side's way.

This is the first choice of the coach that went with the planner. Two of them seldom finish.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from benchmarks.yardstick.expert import best_move, placements
from benchmarks.yardstick.outlook import distances
from benchmarks.yardstick.planning import Hop, Plan, Planner
from boardkit.engine.dice import Dice
from boardkit.engine.state import Move
from boardkit.games.forward_advance.grid import OPPONENT
from boardkit.games.forward_advance.state import END, ForwardAdvanceState

FURTHEST, STEEPNESS = 15.0, 1.5
LEAD, HAVING_THE_DICE = 35.37988, 0.43901


def blocker(state, rng):
    if state.captured is not None:
        harm = placements(state)
        ranked = sorted(harm, key=harm.__getitem__, reverse=True)
        ends = {move: _finished(state.after_move(move), state.turn) for move in ranked}
    else:
        search = Planner(state)
        plans = _plans(search, state.dice, search.first_hops(state.dice))
        ends = {plan[0]: _follow(state, plan) for plan in plans}
    return state.find_move(max(ends, key=lambda move: _log_odds(ends[move])))


def _log_odds(end):
    """For the side whose turn has just ended."""
    if end.winner:
        return math.inf
    theirs, ours = (2 + _steps_left(end, color) for color in (end.turn, OPPONENT[end.turn]))
    return (
        LEAD * (ours**-STEEPNESS - theirs**-STEEPNESS) - HAVING_THE_DICE * (ours + theirs) ** -0.5
    )


def _steps_left(state: ForwardAdvanceState, color: str) -> float:
    """For the nearer marker of each number, allowing for blocks and danger."""
    distance = distances(state.rules, color, state.pieces)
    index = state.rules.grid.index
    nearer = dict.fromkeys(set(state.pieces[color].values()) - set(state.scored[color]), FURTHEST)
    for square, number in state.pieces[color].items():
        if number in nearer:
            nearer[number] = min(nearer[number], distance.item(number - 1, index[square]))
    return sum(nearer.values())


def _plans(planner: Planner, dice: Dice, firsts: Iterable[tuple[float, Hop]]) -> list[list[Move]]:
    """The best plan that starts with each of these moves, and ending the turn. Best first."""
    plans = [planner.starting_with(hop, dice, gain) for gain, hop in firsts]
    return [planner.moves(it.hops) or [END] for it in sorted([*plans, Plan(0.0)], reverse=True)]


def _rest_of_turn(state: ForwardAdvanceState, player: str) -> list[Move]:
    moves = []
    while state.turn == player and not state.is_over:
        moves.append(best_move(state))
        state = state.after_move(moves[-1])
    return moves


@lru_cache(maxsize=256)
def _finished(state: ForwardAdvanceState, player: str) -> ForwardAdvanceState:
    for move in _rest_of_turn(state, player):
        state = state.after_move(move)
    return state


def _follow(state: ForwardAdvanceState, plan: Sequence[Move]) -> ForwardAdvanceState:
    """Play a plan to the end of the turn. A capture changes the board, so it is planned anew."""
    player = state.turn
    for move in plan:
        state = state.after_move(move)
        if state.captured is not None or state.is_over:
            return _finished(state, player)
    return state.after_move(END) if state.turn == player else state
