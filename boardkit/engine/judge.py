"""What the coach and the review ask of a game: how good a position is for each seat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from boardkit.engine.dice import Dice, Die
from boardkit.engine.state import Move, State

# Each seat's chance to win, which partners share.
# A lone player is sure to win, so theirs is minus the turns left.
Worth = Sequence[float]

S = TypeVar("S", bound=State)


class Judge(Protocol):
    def trust(self, state: Any) -> str:
        """A sentence on how far its figures can be relied on."""

    def worth(self, state: Any) -> Worth:
        """Of a state that waits for a roll."""

    def after_rolls(self, state: Any) -> Mapping[Dice, Worth]:
        """What each roll would make of such a state, if it were played well."""

    def after_moves(self, state: Any) -> Mapping[Move, Worth]:
        """What each move would leave."""

    def reason(self, state: Any, move: Move) -> str:
        """What a move does, in a sentence or two."""


def final_worth(state: State) -> Worth:
    """Of a game that is over."""
    seats = state.rules.seats
    return [float(seat in state.winners and len(seats) > 1) for seat in seats]


def as_seen(state: S) -> S:
    """The state as a player knows it: a mystery die is taken to be fair."""
    if not state.rules.die.mystery:
        return state
    rules = state.rules._with_dice(lambda it: Die([1] * len(it.weights)) if it.mystery else it)
    return replace(state, rules=rules)


def trust_in_estimates(*, is_checked: bool, points: int) -> str:
    """`points` is the largest gap that benchmarks/calibration.py finds, rounded up."""
    if is_checked:
        return (
            "These are estimates, for players as good as the hard bot. "
            f"In test games they were right to within {points} points either way, on average."
        )
    return (
        "These are estimates. They have not been checked under these house rules, "
        "so trust their order more than their size."
    )
