"""Finding a judge for a game."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from boardkit.coaching.measures import Measure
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
    """A judge, and what its worths measure."""

    judge: Judge
    measure: Measure

    def drawn(self, worth: Worth, rules: Rules) -> float:
        """The chance that rivals end with no winner, which only an exact judge can tell."""
        is_exact_chance = isinstance(self.judge, Solved) and self.measure is Measure.CHANCE
        if not is_exact_chance or len(teams_of(rules)) == 1:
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
        return Yardstick(judge, Measure.TURNS if is_alone else Measure.CHANCE)
    solution, states = _solution(rules), map(as_seen, (rules.start(), state, *others))
    measure = Measure.SCORE if solution._goal.for_points else Measure.CHANCE
    if is_alone and measure is Measure.CHANCE and all(_is_sure(solution, it) for it in states):
        measure = Measure.TURNS
    return Yardstick(Solved(solution, measure), measure)


def _is_sure(solution: "Solution", state: State) -> bool:
    return solution.win_chance(state)[state.turn] > 1 - ROUNDING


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
        advice = "If it is only too large, have the rules' solved() return a saved solution."
        raise BoardkitError(refusal, in_code=f"{error} {advice}") from None


class Solved:
    def __init__(self, solution: "Solution", measure: Measure) -> None:
        self.solution, self._measure = solution, measure

    def trust(self, state: State) -> str:
        return EXACT

    def worth(self, state: State) -> Worth:
        solution = self.solution
        if self._measure is Measure.TURNS:
            return [-solution.expected_turns(state) if _is_sure(solution, state) else float("-inf")]
        look_up = solution.expected_score if self._measure is Measure.SCORE else solution.win_chance
        found = look_up(state)
        # Rounded, so that a sure win reads 100%, and moves that are as good tie.
        return [round(it, 12) for it in (found.values() if isinstance(found, dict) else [found])]

    def after_rolls(self, state: State) -> Mapping[Dice, Worth]:
        return {dice: self._after(roll_step(state, dice)) for dice in state.chances()}

    def after_moves(self, state: State) -> Mapping[Move, Worth]:
        return {move: self._after(move_step(state, move)) for move in state.moves()}

    def reason(self, state: State, move: Move) -> str:
        return " ".join(f"You would {feat}." for feat in state.feats(move))

    def _after(self, step: Step) -> Worth:
        worth = self.worth(step.after)
        return [worth[0] - step.ends_turn] if self._measure is Measure.TURNS else worth
