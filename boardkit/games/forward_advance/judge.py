"""Win chances in Forward Advance, from the expert's network. Importing this loads NumPy.

Every figure is the network's own, for a position in which a turn ends. The expert's charges for
the steps that are left are not chances, so they are not counted here.
"""

import math
from collections.abc import Mapping

import numpy as np

from boardkit.engine.dice import Dice
from boardkit.engine.judge import Worth, trust_in_estimates
from boardkit.engine.state import Move
from boardkit.games.forward_advance import advice
from boardkit.games.forward_advance.expert import choices, lacking, planner_for
from boardkit.games.forward_advance.grid import NUMBERS
from boardkit.games.forward_advance.lattice import Positions, counted
from boardkit.games.forward_advance.planning import WIN, Planner
from boardkit.games.forward_advance.state import END, ForwardAdvanceState

SUREST = 8.0  # the log of the odds that stands for a win, in sums


class ForwardAdvanceJudge:
    def trust(self, state: ForwardAdvanceState) -> str:
        if lacking(state):
            return "With part of a set a side can never win, so these figures only rank the moves."
        return trust_in_estimates(is_checked=state.rules == type(state.rules)(), points=2)

    def worth(self, state: ForwardAdvanceState) -> Worth:
        waiting = state.after_move(END)  # The network speaks for the side that has just played.
        [odds] = _planner(waiting).weigh(Positions.of(state))
        return _chances(waiting, odds)

    def after_rolls(self, state: ForwardAdvanceState) -> Mapping[Dice, Worth]:
        """Planning all 56 rolls would be slow, so add up a plan for each number alone."""
        # A triple is rare, and the slowest to plan, so it counts as a double unless it could win.
        needed, planner = state.needed(state.turn), _planner(state)
        most = {n: 3 if needed == (n,) else 2 for n in NUMBERS}
        parts = [(), *((n,) * k for n in NUMBERS for k in range(1, most[n] + 1))]
        starts = Positions.of(state).take(np.zeros(len(parts), int))._replace(dice=counted(parts))
        odds = planner.best(starts, np.arange(len(parts))).appeal.clip(-SUREST, SUREST).tolist()
        gains = {part: it - odds[0] for part, it in zip(parts, odds, strict=True)}

        def after(dice: Dice) -> Worth:
            gain = sum(gains[(n,) * min(most[n], dice.count(n))] for n in set(dice))
            return _chances(state, odds[0] + gain)

        return {dice: after(dice) for dice in state.rules.roll_chances}

    def after_moves(self, state: ForwardAdvanceState) -> Mapping[Move, Worth]:
        return {move: _chances(state, odds) for move, odds in _ranked(state)}

    def reason(self, state: ForwardAdvanceState, move: Move) -> str:
        after = state.after_move(move)
        return advice.reason(state, move, _rest_of_turn(after, state.turn))


def _planner(state: ForwardAdvanceState) -> Planner:
    return planner_for(state).unhurried()


def _ranked(state: ForwardAdvanceState) -> list[tuple[Move, float]]:
    """Each move with its log odds. Best first, which orders those whose chances come out equal."""
    return sorted(choices(state, _planner(state)).items(), key=lambda it: -it[1])


def _rest_of_turn(state: ForwardAdvanceState, player: str) -> list[Move]:
    moves = []
    while state.turn == player and not state.is_over:
        moves.append(_ranked(state)[0][0])
        state = state.after_move(moves[-1])
    return moves


def _chances(state: ForwardAdvanceState, log_odds: float) -> Worth:
    """For each seat, from the log odds of the side to play."""
    if log_odds < WIN / 2 and len(short := lacking(state)) == 1:
        log_odds = -SUREST if state.turn in short else SUREST  # The network cannot know this.
    chance = 1 / (1 + math.exp(-log_odds))
    return [chance, 1 - chance] if state.turn == "red" else [1 - chance, chance]
