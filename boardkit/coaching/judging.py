"""Finding a judge for a game, and saying its figures."""

from collections.abc import Mapping
from functools import lru_cache

from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.judge import Judge, Worth
from boardkit.engine.rules import Rules, teams_of
from boardkit.engine.state import Move, State
from boardkit.engine.step import Step, move_step, roll_step

EXACT = "These are exact, for best play."


@lru_cache(maxsize=8)
def judge_for(rules: Rules) -> Judge:
    """The game's own judge, or else its exact solution."""
    return rules.judge() or Solved(rules)


class Solved:
    def __init__(self, rules: Rules) -> None:
        from boardkit.solving.solve import solve  # here, because it loads NumPy

        try:
            self._solution = solve(rules)
        except BoardkitError as error:
            raise BoardkitError(f"{rules.title} has no coach or review. {error}") from None

    def trust(self, state: State) -> str:
        return EXACT

    def worth(self, state: State) -> Worth:
        by_seat = self._solution.win_chance(state)
        chances, decided = [*by_seat.values()], sum(by_seat[it[0]] for it in teams_of(state.rules))
        if decided < 1 - 1e-6:  # Then a win chance or a count of turns cannot rank the moves.
            raise BoardkitError(
                "There is no coach or review for a game that can end with no winner. "
                "bk.solve(rules) gives its best play."
            )
        return chances if len(chances) > 1 else [-self._solution.expected_turns(state)]

    def after_rolls(self, state: State) -> Mapping[Dice, Worth]:
        return {dice: self._after(roll_step(state, dice)) for dice in state.chances()}

    def after_moves(self, state: State, played: Move | None = None) -> Mapping[Move, Worth]:
        return {move: self._after(move_step(state, move)) for move in state.moves()}

    def reason(self, state: State, move: Move) -> str:
        return " ".join(f"You would {feat}." for feat in state.feats(move))

    def _after(self, step: Step) -> Worth:
        worth = self.worth(step.after)
        return [worth[0] - step.ends_turn] if len(worth) == 1 else worth


def as_level(worth: float, rules: Rules) -> str:
    """ "62%", or for a lone player "14.2 turns". Only a game that is decided gets 0% or 100%."""
    if len(rules.seats) == 1:
        return f"{abs(worth):.1f} turns"
    if 0 < worth < 0.001 or 0.999 < worth < 1:
        return "under 0.1%" if worth < 0.5 else "over 99.9%"
    return f"{worth:.1%}"


def in_units(worth: float, rules: Rules) -> float:
    """In percentage points, or for a lone player in turns, of which fewer are better."""
    return -worth if len(rules.seats) == 1 else 100 * worth


def as_change(change: float, rules: Rules) -> str:
    """ "Gained 3.1 points", or for a lone player "Saved 0.4 turns". The opposite is "Cost"."""
    gain, unit = ("Saved", "turns") if len(rules.seats) == 1 else ("Gained", "points")
    size = abs(in_units(change, rules))
    amount = "under 0.1" if 0 < size < 0.05 else f"{size:.1f}"
    return f"{'Cost' if change < 0 else gain} {amount} {unit}"
