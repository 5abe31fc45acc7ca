"""Finding a judge for a game, and saying its figures."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from boardkit.coaching.survey import MOST_STEPS
from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.judge import Judge, Worth, as_seen
from boardkit.engine.rules import Rules, teams_of
from boardkit.engine.state import Move, State
from boardkit.engine.step import Step, move_step, roll_step

if TYPE_CHECKING:
    from boardkit.solving.solve import Solution

EXACT = "These are exact, for best play."
SHARED = "In ranking moves, a game with no winner counts as a win shared equally."
ROUNDING = 1e-9


class Yardstick(NamedTuple):
    """A judge, and whether its worths are minus the turns left, and not chances to win."""

    judge: Judge
    in_turns: bool

    def drawn(self, worth: Worth, rules: Rules) -> float:
        """The chance that rivals end with no winner, which only an exact judge can tell."""
        if not isinstance(self.judge, Solved) or len(teams_of(rules)) == 1:
            return 0.0
        rest = 1 - sum(worth[rules.seats.index(team[0])] for team in teams_of(rules))
        return rest if rest > ROUNDING else 0.0

    def merit(self, worth: Worth, state: State) -> float:
        """What the player to move wants most of. A draw is better than a loss."""
        rules = state.rules
        share = self.drawn(worth, rules) / len(teams_of(rules))
        return worth[rules.seats.index(state.turn)] + share


def yardstick_for(state: State, others: Iterable[State] = ()) -> Yardstick:
    """The game's own judge, or else its exact solution.

    A lone player who is sure to win, from the start and in all these states, is judged by turns.
    """
    rules = as_seen(state).rules
    is_alone = len(rules.seats) == 1
    if judge := _own_judge(rules):
        return Yardstick(judge, is_alone)
    solution, states = _solution(rules), map(as_seen, (rules.start(), state, *others))
    in_turns = is_alone and all(solution.win_chance(it)[it.turn] > 1 - ROUNDING for it in states)
    return Yardstick(Solved(solution, in_turns), in_turns)


@lru_cache(maxsize=8)
def _own_judge(rules: Rules) -> Judge | None:
    return rules.judge()


@lru_cache(maxsize=4)
def _solution(rules: Rules) -> "Solution":
    from boardkit.solving.solve import solve  # here, because it loads NumPy

    try:
        return solve(rules, max_states=MOST_STEPS, progress=False)
    except BoardkitError as error:
        refusal = f"{rules.title} has no coach or review, since its best play cannot be worked out."
        raise BoardkitError(refusal, in_code=str(error)) from None


class Solved:
    def __init__(self, solution: "Solution", in_turns: bool) -> None:
        self._solution, self._in_turns = solution, in_turns

    def trust(self, state: State) -> str:
        return EXACT

    def worth(self, state: State) -> Worth:
        if state.is_over:  # perhaps by a resignation, which no solution has met
            return [float(it in state.winners and not self._in_turns) for it in state.rules.seats]
        if not self._in_turns:
            # Rounded, so that a sure win reads 100%, and moves that are as good tie.
            return [round(it, 12) for it in self._solution.win_chance(state).values()]
        is_sure = self._solution.win_chance(state)[state.turn] > 1 - ROUNDING
        return [-self._solution.expected_turns(state) if is_sure else float("-inf")]

    def after_rolls(self, state: State) -> Mapping[Dice, Worth]:
        return {dice: self._after(roll_step(state, dice)) for dice in state.chances()}

    def after_moves(self, state: State, played: Move | None = None) -> Mapping[Move, Worth]:
        return {move: self._after(move_step(state, move)) for move in state.moves()}

    def reason(self, state: State, move: Move) -> str:
        return " ".join(f"You would {feat}." for feat in state.feats(move))

    def _after(self, step: Step) -> Worth:
        if not self._in_turns:
            return self.worth(step.after)
        is_lost = step.after.is_over and not step.after.winner
        return [float("-inf") if is_lost else self.worth(step.after)[0] - step.ends_turn]


def as_level(worth: float, in_turns: bool = False) -> str:
    """ "62%" or "14.2 turns". Only a game that is decided gets 0% or 100%."""
    if in_turns:
        return f"{abs(worth):.1f} turns"
    if 0 < worth < 0.001 or 0.999 < worth < 1:
        return "under 0.1%" if worth < 0.5 else "over 99.9%"
    return f"{worth:.1%}"


def in_units(worth: float, in_turns: bool) -> float:
    """In percentage points, or in turns, of which fewer are better."""
    return -worth if in_turns else 100 * worth


def as_change(change: float, in_turns: bool) -> str:
    """ "Gained 3.1 points" or "Saved 0.4 turns". The opposite is "Cost"."""
    gain, unit = ("Saved", "turns") if in_turns else ("Gained", "points")
    size = abs(in_units(change, in_turns))
    amount = "under 0.1" if 0 < size < 0.05 else f"{size:.1f}"
    return f"{'Cost' if change < 0 else gain} {amount} {unit}"
