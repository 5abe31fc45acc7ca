"""Walking every state that a game can reach, and giving up early where there are too many."""

import traceback
from collections.abc import Iterator, Sized
from contextlib import closing, contextmanager
from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.dice import require_known
from boardkit.engine.state import Move, State
from boardkit.engine.step import ends_turn
from boardkit.odds.chance import CERTAIN
from boardkit.solving.effort import ADVICE, Effort, Progress, TooLarge, require_room
from boardkit.solving.growth import CHECK_AT, Onward, endless_fields

# A game's own count is only an upper bound, so a position near the end still gets a short look.
SHORT_LOOK = 400
LOOK_UP_EVERY = 1_024  # states, to show progress and to check on memory
# What the arithmetic will need, on top of what the walk holds.
BYTES_A_STATE, BYTES_AN_EDGE = 80, 40
ENDLESS = (
    "{rules!r} has too many positions {purpose}, because {name!r} in its states keeps growing. "
    "If play does not depend on {name!r}, declare it with dataclasses.field(compare=False). "
    "Otherwise stop it at a limit, in the rules or in the bots, or use simulate() to estimate the "
    "answer. If it does have a limit, say so by giving the rules a position_bound()."
)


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
    """Numbers states as they are found."""

    def __init__(self, start: State, purpose: str, effort: Effort) -> None:
        bound = start.rules.position_bound(start)
        self._looks_large = bound is not None and bound > effort.max_states
        if self._looks_large and start._rolls_left() is not None:
            raise TooLarge(
                f"{start.rules!r} can reach too many positions {purpose}. Ask the Draws itself, "
                "as in dice.total(), or estimate the answer from dice.sample(10_000)."
            )
        self.heeds_bound = True
        self._purpose, self._limit = purpose, effort.max_states
        self.progress = Progress(effort.progress)
        self.numbers = {start: 0}
        self.states = [start]

    def visit(self, edges: Sized, onward: Onward) -> Iterator[State]:
        """Each state in order, with those found on the way.

        `edges` is what the caller collects, and `onward` tells where it goes on from a state.
        """
        is_checked = False
        for number, state in enumerate(self.states):
            if not is_checked and len(self.states) >= CHECK_AT:
                is_checked = True
                self._refuse_if_endless(onward)
            if number % LOOK_UP_EVERY == 0:
                self.progress.show("Listing", len(self.states))
                require_room(BYTES_A_STATE * len(self.states) + BYTES_AN_EDGE * len(edges))
            yield state

    def _refuse_if_endless(self, onward: Onward) -> None:
        start = self.states[0]
        for name in filter(None, endless_fields(start, onward)):
            raise TooLarge(ENDLESS.format(rules=start.rules, purpose=self._purpose, name=name))

    def number(self, state: State) -> int:
        count = len(self.states)
        number = self.numbers.setdefault(state, count)
        if number == count:
            if count >= self._limit or (
                self._looks_large and self.heeds_bound and count >= SHORT_LOOK
            ):
                raise TooLarge(
                    f"{state.rules!r} can reach too many positions {self._purpose}: the limit is "
                    f"{self._limit:,}. {ADVICE}"
                )
            self.states.append(state)
        return number


@contextmanager
def walking(start: State, purpose: str, effort: Effort) -> Iterator[Walk]:
    """However a search ends, its bar goes. If it fails or is interrupted, so do its states."""
    walk = Walk(start, purpose, effort)
    try:
        with closing(walk.progress):
            yield walk
    except BaseException as error:
        # A notebook keeps the last traceback, and with it all that its functions held.
        count = len(walk.states)
        walk.numbers.clear()
        walk.states.clear()
        if isinstance(error, KeyboardInterrupt | MemoryError | TooLarge):
            traceback.clear_frames(error.__traceback__)
        if isinstance(error, MemoryError):
            raise TooLarge(
                f"{start.rules!r} can reach too many positions {purpose}: memory was running short "
                f"after {count:,}. {ADVICE}"
            ) from None
        raise
