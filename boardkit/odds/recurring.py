"""Many rolls of a game that keeps coming back to the same few states, such as a count of sixes.

What follows a state is worked out once, and chances are whole numbers over one total. That is
dozens of times quicker than following each line, and just as exact.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.state import State

ADDITIONS_IN_A_STEP = 40  # that many small ones take about as long as one step of a game
BITS_IN_AN_ADDITION = 2_000


class Fork(NamedTuple):
    """Where one roll and its moves lead. Lines that never come to a roll are left out."""

    chances: Mapping[State, Fraction]
    cases: int


class Flow:
    """The chance of each state, a roll at a time. States go by number, since hashing is slow."""

    def __init__(
        self, chances: Mapping[State, Fraction], cases: int, fork_at: Callable[[State], Fork]
    ) -> None:
        self.cases, self._fork_at = cases, fork_at
        self._states: list[State] = []
        self._numbers: dict[State, int] = {}
        self._forks: dict[int, tuple[list[tuple[int, int]], int, int]] = {}
        weights, self._total = self._in_whole_numbers(chances.items())
        self._weights = dict(weights)

    @property
    def chance(self) -> Fraction:
        """Of all the states that are still in it."""
        return Fraction(sum(self._weights.values()), self._total)

    def roll(self) -> int:
        """Move every state's chance on by one roll. Gives the work that it took, in steps."""
        for number in self._weights.keys() - self._forks.keys():
            chances, cases = self._fork_at(self._states[number])
            self._forks[number] = (*self._in_whole_numbers(chances.items()), cases)
        forks = [self._forks[number] for number in self._weights]
        common = math.lcm(*{total for _, total, _ in forks})
        after: dict[int, int] = {}
        for weight, (ways, total, _) in zip(self._weights.values(), forks, strict=True):
            for number, times in ways:
                after[number] = after.get(number, 0) + weight * (times * common // total)
        self._weights, self._total = after, self._total * common
        self.cases *= math.lcm(*{cases for _, _, cases in forks})
        size = 1 + self._total.bit_length() / BITS_IN_AN_ADDITION
        return math.ceil(size * sum(len(ways) for ways, _, _ in forks) / ADDITIONS_IN_A_STEP)

    def take(self, ends: Callable[[State], bool]) -> Iterator[tuple[State, Fraction]]:
        """Remove the states at which play ends. Any that has a fork is known not to be one."""
        for number in sorted(self._weights.keys() - self._forks.keys()):
            if ends(state := self._states[number]):
                yield state, Fraction(self._weights.pop(number), self._total)

    def rest(self) -> Iterator[tuple[State, Fraction]]:
        for number, weight in self._weights.items():
            yield self._states[number], Fraction(weight, self._total)

    def _in_whole_numbers(
        self, chances: Iterable[tuple[State, Fraction]]
    ) -> tuple[list[tuple[int, int]], int]:
        numbered = [(self._number(state), chance) for state, chance in chances]
        total = math.lcm(*(chance.denominator for _, chance in numbered))
        return [(number, int(chance * total)) for number, chance in numbered], total

    def _number(self, state: State) -> int:
        if state not in self._numbers:
            self._numbers[state] = len(self._states)
            self._states.append(state)
        return self._numbers[state]
