"""Walking every state that a game can reach, and giving up early where there are too many."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.dice import require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import Move, State
from boardkit.engine.step import ends_turn
from boardkit.odds.chance import CERTAIN

MAX_STATES = 60_000
# A game's own count is only an upper bound, so a position near the end still gets a short look.
SHORT_LOOK = 400


class Edge(NamedTuple):
    """One way in which play can go on from a state."""

    after: State
    chance: Fraction
    ends_turn: bool


def move_edge(state: State, move: Move, chance: Fraction = CERTAIN) -> Edge:
    after = state.after_move(move)
    return Edge(after, chance, ends_turn(state, move, after))


def roll_edges(state: State) -> Iterator[Edge]:
    require_known(state.next_device())
    for dice, chance in state.chances().items():
        after = state.after_roll(dice)
        yield Edge(after, chance, ends_turn(state, dice, after))


class Walk:
    """Numbers states as they are found. Looping over it also visits those found on the way."""

    def __init__(self, start: State, purpose: str) -> None:
        bound = start.rules.position_bound(start)
        self._looks_large = bound is not None and bound > MAX_STATES
        self.heeds_bound = True
        self._purpose = purpose
        self._numbers = {start: 0}
        self.states = [start]

    def __iter__(self) -> Iterator[tuple[int, State]]:
        return enumerate(self.states)

    def number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            if number >= (SHORT_LOOK if self._looks_large and self.heeds_bound else MAX_STATES):
                raise self._too_large()
            self.states.append(state)
        return number

    def _too_large(self) -> BoardkitError:
        return BoardkitError(
            f"{self.states[0].rules!r} can reach too many positions {self._purpose}: the limit is "
            f"{MAX_STATES:,}. Use simulate() to estimate the answer, or make the game smaller, "
            "with fewer players or pieces."
        )


def ways_out(ends: Iterable[int], links: Iterable[tuple[int, int]]) -> dict[int, int]:
    """For each state that can reach one of `ends`, its next state on a shortest way there."""
    leading_to = defaultdict(list)
    for source, target in links:
        leading_to[target].append(source)
    onward = {end: end for end in ends}
    queue = list(onward)
    for target in queue:
        for source in leading_to[target]:
            if source not in onward:
                onward[source] = target
                queue.append(source)
    return onward
