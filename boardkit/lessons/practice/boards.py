"""Positions from the two games, each with the words that a pupil who has not played will need."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from boardkit.engine.state import State
from boardkit.engine.streams import Stream
from boardkit.engine.words import a_face, listed
from boardkit.games.registry import GAMES
from boardkit.lessons.activities.problem import Trial
from boardkit.lessons.practice.choosing import between, pick, some
from boardkit.odds.future import Future, Quantity

_GAMES: dict[str, Any] = {game.__name__: game for game in GAMES}

YELLOW_START = 28  # as red counts places
ENTRY_RULES = ((1, 6), (6,), (1,), (5, 6), (1, 2, 6), (1, 5, 6), (4, 5, 6))


@cache
def wahoo(players: int = 2, enter_on: tuple[int, ...] = (1, 6)) -> Any:
    return _GAMES["Wahoo"](players=players, enter_on=enter_on, corner_jump=False)


def any_of(faces: Sequence[int]) -> str:
    return listed(map(a_face, faces), "or")


def after_the_roll(state: State, title: str, event: Quantity) -> Trial:
    return Trial(title, Future(state, steps=1), event)


def can_capture(state: State) -> bool:
    return any(move.captures for move in state.moves())


def can_come_in(state: State) -> bool:
    return any(move.path and move.source is None for move in state.moves())


def can_move(state: State) -> bool:
    return any(move.path for move in state.moves())


class Pursuit(NamedTuple):
    """One red marble, with yellow ones a few holes ahead."""

    state: Any
    gaps: list[int]

    @property
    def in_reach(self) -> list[int]:
        return [gap for gap in self.gaps if gap <= 6]

    @property
    def intro(self) -> str:
        return (
            f"In this game of Wahoo, yellow marbles are {listed(self.gaps)} holes ahead of Red's "
            "marble. Red rolls a fair six-sided die, and moves that many holes. A marble is "
            "captured when another lands exactly on it."
        )

    @property
    def entry(self) -> str:
        return f"Red can bring a new marble in with {any_of(self.state.rules.enter_on)}."

    @property
    def captures(self) -> str:
        return f"Red can capture with {any_of(self.in_reach)}."


def pursuit(rng: Stream, furthest: int, enter_on: tuple[int, ...] = (1, 6)) -> Pursuit:
    """At least one is in reach."""
    near = between(rng, 1, 6)
    others = some(rng, (it for it in range(1, furthest + 1) if it != near), between(rng, 1, 3))
    gaps, ahead_of_start = sorted([near, *others]), between(rng, 1, 16)
    pieces = {
        "red": [YELLOW_START + ahead_of_start],
        "yellow": [ahead_of_start + gap for gap in gaps],
    }
    return Pursuit(wahoo(2, enter_on).position(pieces), gaps)


class Lineup(NamedTuple):
    """A few red markers in Forward Advance, each with room to move."""

    state: State
    numbers: list[int]

    @property
    def intro(self) -> str:
        markers = f"markers are {listed(map(a_face, self.numbers))}"
        has = markers if self.numbers[1:] else f"marker is {a_face(self.numbers[0])}"
        return (
            f"In this game of Forward Advance, Red's only {has}. On each turn Red rolls three "
            "fair six-sided dice, and can move a marker if any die shows its number."
        )


@cache
def _forward_advance() -> Any:
    return _GAMES["ForwardAdvance"]()


def lineup(rng: Stream, count: int) -> Lineup:
    numbers = sorted(some(rng, range(1, 7), count))
    squares = (f"{file}{between(rng, 2, 4)}" for file in some(rng, "bdfh", count))
    red = dict(zip(squares, numbers, strict=True))
    green = {f"{pick(rng, 'cegi')}7": between(rng, 1, 6)}
    return Lineup(_forward_advance().position({"red": red, "green": green}), numbers)
