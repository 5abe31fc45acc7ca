"""Win chances in Forward Advance, from the expert's network. Importing this loads NumPy."""

import math
from collections.abc import Mapping

import numpy as np

from boardkit.engine.dice import Dice
from boardkit.engine.judge import Worth, trust_in_estimates
from boardkit.engine.state import Move
from boardkit.games.forward_advance import advice
from boardkit.games.forward_advance.expert import best_move, choices, lacking, planner_for
from boardkit.games.forward_advance.grid import NUMBERS
from boardkit.games.forward_advance.lattice import Positions, counted
from boardkit.games.forward_advance.planning import WIN
from boardkit.games.forward_advance.state import END, ForwardAdvanceState

SUREST = 8.0  # the log of the odds that stands for a win, in sums
BOLDNESS = 1.15  # Leads hold up better between experts than in the games that the network saw.


class ForwardAdvanceJudge:
    def trust(self, state: ForwardAdvanceState) -> str:
        if lacking(state):
            return "With part of a set a side can never win, so these figures only rank the moves."
        return trust_in_estimates(is_checked=state.rules == type(state.rules)(), points=6)

    def worth(self, state: ForwardAdvanceState) -> Worth:
        waiting = state.after_move(END)  # The network speaks for the side that has just played.
        [odds] = planner_for(waiting).log_odds(Positions.of(state))
        return _chances(waiting, _unless_lacking(waiting, odds))

    def after_rolls(self, state: ForwardAdvanceState) -> Mapping[Dice, Worth]:
        """Planning all 56 rolls would be slow, so add up a plan for each number alone."""
        # A triple is rare, and the slowest to plan, so it counts as a double unless it could win.
        needed, planner = state.needed(state.turn), planner_for(state)
        most = {n: 3 if needed == (n,) else 2 for n in NUMBERS}
        parts = [(), *((n,) * k for n in NUMBERS for k in range(1, most[n] + 1))]
        starts = Positions.of(state).take(np.zeros(len(parts), int))._replace(dice=counted(parts))
        ends = planner.best(starts, np.arange(len(parts))).ends
        odds = planner.log_odds(ends).clip(-SUREST, SUREST).tolist()
        gains = {part: it - odds[0] for part, it in zip(parts, odds, strict=True)}

        def after(dice: Dice) -> Worth:
            gain = sum(gains[(n,) * min(most[n], dice.count(n))] for n in set(dice))
            return _chances(state, _unless_lacking(state, odds[0] + gain))

        return {dice: after(dice) for dice in state.rules.roll_chances}

    def after_moves(
        self, state: ForwardAdvanceState, played: Move | None = None
    ) -> Mapping[Move, Worth]:
        """The expert's choice has the network's chance, and the rest what they give up on that.

        What they give up includes the expert's haste and guard, so the two rank moves alike.
        """
        moves, (appeal, ends) = choices(state)
        ranked = np.argsort(-appeal, kind="stable")
        wins = appeal > WIN / 2
        # A win is beyond the network's scale, so the others are measured from the best of them.
        anchor = ranked[min(wins.sum(), len(moves) - 1)]
        [odds] = planner_for(state).log_odds(ends.take(np.array([anchor])))
        shift = _unless_lacking(state, odds) - appeal[anchor]
        return {
            moves[n]: _chances(state, math.inf if wins[n] else appeal[n] + shift) for n in ranked
        }

    def reason(self, state: ForwardAdvanceState, move: Move) -> str:
        after = state.after_move(move)
        return advice.reason(state, move, _rest_of_turn(after, state.turn))


def _unless_lacking(state: ForwardAdvanceState, log_odds: float) -> float:
    """The log odds of the side to play. The network supposes that both sides can win."""
    if len(short := lacking(state)) == 1:
        return -SUREST if state.turn in short else SUREST
    return log_odds


def _rest_of_turn(state: ForwardAdvanceState, player: str) -> list[Move]:
    moves = []
    while state.turn == player and not state.is_over:
        moves.append(best_move(state))
        state = state.after_move(moves[-1])
    return moves


def _chances(state: ForwardAdvanceState, log_odds: float) -> Worth:
    """For each seat, from the log odds of the side to play."""
    chance = 1 / (1 + math.exp(-BOLDNESS * log_odds))
    return [chance, 1 - chance] if state.turn == "red" else [1 - chance, chance]
