"""Wahoo's track: how places are counted, and the routes that a roll offers.

A place counts from its owner's start hole, so the same hole is a different place to each color.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from boardkit.engine.state import Move, Place

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

COLORS = ("red", "blue", "yellow", "green")
HOLES = 56
ARM = 14
START = 0
FIRST_HOME, LAST_HOME = 55, 58
CORNERS = (5, 19, 33, 47)
JUMP_ROLL = 6
CENTER_EXIT_ROLL = 1
MOST_ROUTES = 2  # for one marble and one roll: along the track, and one short cut

# Two places that are off the track get numbers too, so that marbles sort. Users write "c".
HOLDING = -1
CENTER = 59

PASS = Move("pass")


Crossings = tuple[tuple[int, int], ...]  # other seats, and what each calls the same hole


@dataclass(frozen=True, slots=True)
class Route:
    """A way for one marble to spend a roll, if none of its own color is `in_the_way`."""

    target: int
    in_the_way: frozenset[int]
    move: Move
    capture: Move


@dataclass(frozen=True, slots=True)
class Lane:
    """The track as one color sees it, worked out once because every roll needs it."""

    seat: int
    next_turn: str
    routes: Mapping[int, Mapping[int, tuple[Route, ...]]]  # by roll, then by place
    crossings: tuple[Crossings, ...]  # by place


def hole(color: str, place: int) -> int | None:
    """The hole that a place stands for, counted from red's start. None where it is private."""
    if place == CENTER:
        return CENTER
    return (ARM * COLORS.index(color) + place) % HOLES if START <= place < FIRST_HOME else None


def is_home(place: int) -> bool:
    return FIRST_HOME <= place <= LAST_HOME


def is_corner_jump(move: Move) -> bool:
    return move.source in CORNERS and move.target in CORNERS


def written(place: int) -> Place:
    return "c" if place == CENTER else place


# The number behind a move's source or target.
NUMBERS: dict[Place | None, int] = {None: HOLDING, **{written(n): n for n in range(CENTER + 1)}}


def lanes(rules: "Wahoo") -> dict[str, Lane]:
    seats = rules.seats
    table = {
        roll: {place: tuple(_routes(rules, place, roll)) for place in NUMBERS.values()}
        for roll in range(1, 7)
    }
    return {
        color: Lane(seat, seats[(seat + 1) % len(seats)], table, _crossings(seats, seat))
        for seat, color in enumerate(seats)
    }


def _crossings(seats: tuple[str, ...], seat: int) -> tuple[Crossings, ...]:
    holes = [[hole(color, place) for place in range(CENTER + 1)] for color in seats]
    return tuple(
        tuple(
            (other, theirs.index(ours))
            for other, theirs in enumerate(holes)
            if other != seat and ours is not None and ours in theirs
        )
        for ours in holes[seat]
    )


def _routes(rules: "Wahoo", place: int, roll: int) -> Iterator[Route]:
    """Every route from a place, as if the board were empty."""
    if place == HOLDING:
        if roll in rules.enter_on:
            yield _route(HOLDING, (START,))
    elif place == CENTER:
        if roll == CENTER_EXIT_ROLL:
            yield _route(CENTER, (CORNERS[-1],))
    else:
        yield from _routes_along_track(rules, place, roll)


def _routes_along_track(rules: "Wahoo", place: int, roll: int) -> Iterator[Route]:
    if place + roll <= LAST_HOME:
        yield _route(place, tuple(range(place + 1, place + roll + 1)))
    if rules.corner_jump and roll == JUMP_ROLL and place in CORNERS[:-1]:
        skipped = range(0) if rules.jump_overtakes else range(place + 1, place + ARM)
        yield _route(place, (place + ARM,), skipped)
    if rules.center and place + roll == CORNERS[0] + 1:
        yield _route(place, (*range(place + 1, CORNERS[0] + 1), CENTER))


@cache  # The track has only a few hundred, and every game shares them.
def _route(source: int, path: tuple[int, ...], skipped: range = range(0)) -> Route:
    start, end = None if source == HOLDING else written(source), written(path[-1])
    move = Move("enter" if start is None else f"{start}-{end}", start, end, (*map(written, path),))
    return Route(path[-1], frozenset([*path, *skipped]), move, replace(move, captures=True))
