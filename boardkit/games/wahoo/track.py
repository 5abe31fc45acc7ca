"""Wahoo's track: how places are counted, and the routes that a roll offers.

A place counts from its owner's start hole, so the same hole is a different place to each color.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from boardkit.engine.state import Move, Place

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

COLORS = ("red", "blue", "yellow", "green", "orange", "purple")
ARM = 14  # track holes from one start to the next
HOME_ROW = 4
START, FIRST_CORNER = 0, 5
HOLDING = -1  # off the track, but with a number so that marbles sort
JUMP_ROLL = 6
CENTER_EXIT_ROLL = 1
MOST_ROUTES = 2  # for one marble and one roll: along the track, and one short cut

PASS = Move("pass")


@dataclass(frozen=True)
class Track:
    """A board's geometry, all of which follows from its number of arms."""

    arms: int

    @cached_property
    def colors(self) -> tuple[str, ...]:
        return COLORS[: self.arms]

    @cached_property
    def holes(self) -> int:
        return ARM * self.arms

    @cached_property
    def corners(self) -> tuple[int, ...]:
        return tuple(range(FIRST_CORNER, self.holes, ARM))

    @cached_property
    def first_home(self) -> int:
        return self.holes - 1  # A marble turns home one hole short of a lap.

    @cached_property
    def last_home(self) -> int:
        return self.first_home + HOME_ROW - 1

    @cached_property
    def center(self) -> int:
        """The center hole's number, which is the highest. Users write "c"."""
        return self.last_home + 1

    @cached_property
    def numbers(self) -> Mapping[Place | None, int]:
        """The number behind a move's source or target."""
        return {None: HOLDING, **{self.written(n): n for n in range(self.center + 1)}}

    def written(self, place: int) -> Place:
        return "c" if place == self.center else place

    def hole(self, color: str, place: int) -> int | None:
        """The hole that a place stands for, counted from red's start. None where it is private."""
        if START <= place < self.first_home:
            return (ARM * COLORS.index(color) + place) % self.holes
        return place if place == self.center else None

    def is_home(self, place: int) -> bool:
        return self.first_home <= place <= self.last_home

    def is_corner_jump(self, move: Move) -> bool:
        return move.source in self.corners and move.target in self.corners


FOUR_ARMS, SIX_ARMS = Track(4), Track(6)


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
    color: str
    next_turn: str
    partner: str | None
    routes: Mapping[int, Mapping[int, tuple[Route, ...]]]  # by roll, then by place
    crossings: tuple[Crossings, ...]  # by place
    first_home: int  # These two are the track's, kept here for speed.
    numbers: Mapping[Place | None, int]


def lanes(rules: "Wahoo") -> dict[str, Lane]:
    seats, track = rules.seats, rules.track
    table = {
        roll: {place: tuple(_routes(rules, place, roll)) for place in track.numbers.values()}
        for roll in range(1, 7)
    }

    def lane(seat: int, color: str) -> Lane:
        partner = next((other for other in rules.team_of(color) if other != color), None)
        next_turn = seats[(seat + 1) % len(seats)]
        crossings = _crossings(track, seats, seat)
        return Lane(
            seat, color, next_turn, partner, table, crossings, track.first_home, track.numbers
        )

    return {color: lane(seat, color) for seat, color in enumerate(seats)}


@cache  # There are only six seatings.
def _crossings(track: Track, seats: tuple[str, ...], seat: int) -> tuple[Crossings, ...]:
    holes = [[track.hole(color, place) for place in range(track.center + 1)] for color in seats]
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
    track = rules.track
    if place == HOLDING:
        if roll in rules.enter_on:
            yield _route(track, HOLDING, (START,))
    elif place == track.center:
        if roll == CENTER_EXIT_ROLL:
            yield _route(track, place, (track.corners[-1],))
    else:
        yield from _routes_along_track(rules, place, roll)


def _routes_along_track(rules: "Wahoo", place: int, roll: int) -> Iterator[Route]:
    track = rules.track
    if place + roll <= track.last_home:
        yield _route(track, place, tuple(range(place + 1, place + roll + 1)))
    if rules.corner_jump and roll == JUMP_ROLL and place in track.corners[:-1]:
        skipped = range(0) if rules.jump_overtakes else range(place + 1, place + ARM)
        yield _route(track, place, (place + ARM,), skipped)
    if rules.center and place + roll == FIRST_CORNER + 1:
        yield _route(track, place, (*range(place + 1, FIRST_CORNER + 1), track.center))


@cache  # A track has only a few hundred, and every game shares them.
def _route(track: Track, source: int, path: tuple[int, ...], skipped: range = range(0)) -> Route:
    written = track.written
    start, end = None if source == HOLDING else written(source), written(path[-1])
    move = Move("enter" if start is None else f"{start}-{end}", start, end, (*map(written, path),))
    return Route(path[-1], frozenset([*path, *skipped]), move, replace(move, captures=True))
