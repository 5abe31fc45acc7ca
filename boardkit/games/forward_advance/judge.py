"""Win chances in Forward Advance, from how far each side has to go. Importing this loads NumPy."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files

from boardkit.engine.dice import Dice
from boardkit.engine.judge import Worth, trust_in_estimates
from boardkit.engine.state import Move
from boardkit.games.forward_advance import advice
from boardkit.games.forward_advance.expert import best_move, placements
from boardkit.games.forward_advance.grid import NUMBERS, OPPONENT
from boardkit.games.forward_advance.outlook import distances
from boardkit.games.forward_advance.planning import Hop, Plan, Planner
from boardkit.games.forward_advance.state import END, ForwardAdvanceState

RIVALS = 3  # how many promising moves a review compares with the one that was played
FURTHEST = 15.0  # A way that is longer than this will open up before it is taken.
STEEPNESS = 1.5  # With 1, the likely winner of a late race is given too small a chance.
SUREST = 8.0  # the log of the odds that stands for a win, in sums


@cache
def learned_weights() -> list[float]:
    """Fitted by training/forward_advance.py, one for each of the `features`."""
    text = (files(__package__) / "judge.json").read_text(encoding="utf-8")
    return [float(weight) for weight in json.loads(text)]


def features(state: ForwardAdvanceState) -> list[float]:
    """How the player to roll stands against the other. More is better, in each."""
    ours, theirs = (2 + _steps_left(state, color) for color in (state.turn, OPPONENT[state.turn]))
    # A lead is soon lost to a capture, so it counts for little until the end is near.
    lead, having_the_dice = ours**-STEEPNESS - theirs**-STEEPNESS, (ours + theirs) ** -0.5
    return [lead, having_the_dice]


def _steps_left(state: ForwardAdvanceState, color: str) -> float:
    """For the nearer marker of each number, allowing for blocks and danger."""
    distance = distances(state.rules, color, state.pieces)
    index = state.rules.grid.index
    nearer = dict.fromkeys(set(state.pieces[color].values()) - set(state.scored[color]), FURTHEST)
    for square, number in state.pieces[color].items():
        if number in nearer:
            nearer[number] = min(nearer[number], distance.item(number - 1, index[square]))
    return sum(nearer.values())


def _lacking(state: ForwardAdvanceState) -> list[str]:
    """The colors that can never win, since they play with only part of a set."""
    waiting = {OPPONENT[state.turn]: [state.captured]}
    return [
        color
        for color, own in state.pieces.items()
        if not {*own.values(), *state.scored[color], *waiting.get(color, ())} >= set(NUMBERS)
    ]


@lru_cache(maxsize=256)  # The steps of one turn ask about the same endings.
def log_odds(state: ForwardAdvanceState, color: str) -> float:
    if state.winner:
        return math.inf if state.winner == color else -math.inf
    if len(lacking := _lacking(state)) == 1:
        return -SUREST if color in lacking else SUREST
    total = sum(w * x for w, x in zip(learned_weights(), features(state), strict=True))
    return total if color == state.turn else -total


class ForwardAdvanceJudge:
    def trust(self, state: ForwardAdvanceState) -> str:
        if _lacking(state):
            return "With part of a set a side can never win, so these figures only rank the moves."
        return trust_in_estimates(is_checked=state.rules == type(state.rules)(), points=3)

    def worth(self, state: ForwardAdvanceState) -> Worth:
        return _chances(log_odds(state, "red"))

    def after_rolls(self, state: ForwardAdvanceState) -> Mapping[Dice, Worth]:
        """Planning all 56 rolls would be slow, so add up a plan for each number alone."""
        planner = Planner(state)

        def after(dice: Dice) -> float:
            end = _follow(replace(state, dice=dice), planner.moves(planner.best(dice).hops))
            return max(-SUREST, min(SUREST, log_odds(end, "red")))

        idle = after(())
        # A triple is rare, and the slowest to plan, so it counts as a double unless it could win.
        needed = state.needed(state.turn)
        most = {n: 3 if needed == (n,) else 2 for n in NUMBERS}
        gains = {(n, k): after((n,) * k) - idle for n in NUMBERS for k in range(1, most[n] + 1)}
        return {
            dice: _chances(idle + sum(gains[n, min(most[n], dice.count(n))] for n in set(dice)))
            for dice in state.rules.roll_chances
        }

    def after_moves(
        self, state: ForwardAdvanceState, played: Move | None = None
    ) -> Mapping[Move, Worth]:
        ends = self._ends(state, played).items()
        return {move: _chances(log_odds(end, "red")) for move, end in ends}

    def _ends(
        self, state: ForwardAdvanceState, played: Move | None
    ) -> dict[Move, ForwardAdvanceState]:
        """Where the turn would end, after each move and the best plan for the other dice.

        The expert's favorites come first, and so win any tie.
        """
        if state.captured is not None:
            harm = placements(state)
            ranked = sorted(harm, key=harm.__getitem__, reverse=True)
            chosen = [ranked[0], played] if played else ranked
            return {move: _finished(state.after_move(move), state.turn) for move in chosen}
        planner, legal = Planner(state), {str(move): move for move in state.moves()}
        if played:
            plans = _rivals(planner, state.dice, played)
        else:
            plans = _plans(planner, state.dice, planner.first_hops(state.dice))
        return {legal[str(it[0])]: _follow(state, it) for it in plans}

    def reason(self, state: ForwardAdvanceState, move: Move) -> str:
        after = state.after_move(move)
        return advice.reason(state, move, _rest_of_turn(after, state.turn))


def _plans(planner: Planner, dice: Dice, firsts: Iterable[tuple[float, Hop]]) -> list[list[Move]]:
    """The best plan that starts with each of these moves, and ending the turn. Best first."""
    plans = [planner.starting_with(hop, dice, gain) for gain, hop in firsts]
    return [planner.moves(it.hops) or [END] for it in sorted([*plans, Plan(0.0)], reverse=True)]


def _rivals(planner: Planner, dice: Dice, played: Move) -> list[list[Move]]:
    """A review has no time for every move: only the one played, and the most promising."""
    favorite = planner.best(dice).hops[:1]
    firsts = [
        (gain, hop)
        for rank, (gain, hop) in enumerate(planner.first_hops(dice))
        if rank < RIVALS or hop in favorite or str(*planner.moves([hop])) == str(played)
    ]
    plans = _plans(planner, dice, firsts)
    return plans[:RIVALS] + [it for it in plans[RIVALS:] if str(it[0]) == str(played)]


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


def _chances(reds_log_odds: float) -> Worth:
    red = 1 / (1 + math.exp(-reds_log_odds))
    return [red, 1 - red]
