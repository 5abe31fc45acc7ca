"""The table of best play that `solve` makes for any game."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from boardkit.engine.state import Move, State
from boardkit.solving.decisions import Decisions
from boardkit.solving.effort import Effort
from boardkit.solving.goal import Goal
from boardkit.solving.linear import Array
from boardkit.solving.policy_iteration import best_play
from boardkit.solving.walk import walking


class Answer(NamedTuple):
    worth: Array
    choice: int  # which of the goal's options is best


class Answers(Protocol):
    """What is known to begin with: the work of a search, or a saved file."""

    def __len__(self) -> int: ...

    def get(self, state: State) -> Answer | None: ...


class Searched:
    """The answers for every state that can follow `start`, as far as those that are `known`."""

    def __init__(
        self, start: State, goal: Goal, effort: Effort, known: "Explored | None" = None
    ) -> None:
        with walking(start, "to solve", effort) as walk:
            self.worths, self.choices = best_play(
                Decisions(walk, goal, None if known is None else known.known_worth), walk.progress
            )
        self.numbers = walk.numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[tuple[State, Answer]]:
        return zip(self.numbers, map(Answer, self.worths, self.choices.tolist()), strict=True)

    def get(self, state: State) -> Answer | None:
        number = self.numbers.get(state)
        return None if number is None else Answer(self.worths[number], int(self.choices[number]))


class Explored:
    """A table that grows whenever it is asked about a state that it has not met."""

    def __init__(self, first: Answers, goal: Goal, effort: Effort) -> None:
        self.first, self.goal, self.effort = first, goal, effort
        self._later: dict[State, Answer] = {}

    def __len__(self) -> int:
        return len(self.first) + len(self._later)

    def worth(self, state: State) -> Array:
        return self._answer(state).worth

    def best_move(self, state: State) -> Move:
        moves = [move for move, _ in self.goal.options(state)]
        # Not just any move of equal worth, which might put off a sure win forever.
        return moves[self._answer(state).choice if len(moves) > 1 else 0]

    def known_worth(self, state: State) -> Array | None:
        answer = self._known(state)
        return answer.worth if answer else None

    def _known(self, state: State) -> Answer | None:
        return self.first.get(state) or self._later.get(state)

    def _answer(self, state: State) -> Answer:
        if answer := self._known(state):
            return answer
        found = Searched(state, self.goal, self.effort, self)
        self._later.update({it: answer for it, answer in found if not self._known(it)})
        return self._later[state]
