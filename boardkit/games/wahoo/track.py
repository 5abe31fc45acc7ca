"""Wahoo's track: how places are counted, and the routes that a roll offers.

A place counts from its owner's start hole, so the same hole is a different place to each color.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from boardkit.engine.dice import Dice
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


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    """A way for one marble to spend a roll, if none of its own color is `in_the_way`."""

    source: int
    target: int
    in_the_way: frozenset[int]
    move: Move
    capture: Move
    # In one color's lane, the bits of its source, of its target, and of all that is in its way.
    leaves: int = 0
    lands: int = 0
    holes: int = 0


Routes = Mapping[int, Mapping[int, tuple[Route, ...]]]  # by roll, then by place


@dataclass(slots=True, eq=False, repr=False)
class Lane:
    """The track as one color sees it, worked out once because every roll needs it."""

    seat: int
    color: str
    partner: str | None
    routes: Routes
    crossings: tuple[Crossings, ...]  # by place
    bits: Mapping[int, int]  # by place
    route_of: Mapping[str, Route]  # by notation
    # The rest repeat the rules, because a slot is quicker to read.
    first_home: int
    marbles: int
    again_on: tuple[int, ...]
    rolls: frozenset[Dice]
    following: "Lane" = field(init=False)


def lanes(rules: "Wahoo") -> dict[str, Lane]:
    places = rules.track.numbers.values()
    table = {roll: {it: tuple(_routes(rules, it, roll)) for it in places} for roll in range(1, 7)}
    found = [_lane(rules, color, table) for color in rules.seats]
    for it in found:
        it.following = found[(it.seat + 1) % len(found)]
    return {it.color: it for it in found}


def _lane(rules: "Wahoo", color: str, table: Routes) -> Lane:
    track, seat = rules.track, rules.seats.index(color)
    bits = _bits(track, color)
    routes = {
        roll: {place: tuple(_for(color, track, it) for it in found) for place, found in row.items()}
        for roll, row in table.items()
    }
    every = (it for row in routes.values() for found in row.values() for it in found)
    return Lane(
        seat=seat,
        color=color,
        partner=next((other for other in rules.team_of(color) if other != color), None),
        routes=routes,
        crossings=_crossings(track, rules.seats, seat),
        bits=bits,
        route_of={it.move.notation: it for it in every},
        first_home=track.first_home,
        marbles=rules.marbles,
        again_on=rules.again_on,
        rolls=frozenset(rules.roll_chances),
    )


@cache
def _bits(track: Track, color: str) -> dict[int, int]:
    """A bit for each hole of the board, by this color's place for it. The holding row has none."""
    home_row = track.center + 1 + HOME_ROW * COLORS.index(color) - track.first_home
    holes = {place: track.hole(color, place) for place in range(track.center + 1)}
    bits = {place: 1 << (home_row + place if it is None else it) for place, it in holes.items()}
    return bits | {HOLDING: 0}


@cache
def _for(color: str, track: Track, route: Route) -> Route:
    bits = _bits(track, color)
    holes = sum(bits[place] for place in route.in_the_way)
    return replace(route, leaves=bits[route.source], lands=bits[route.target], holes=holes)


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
    return Route(source, path[-1], frozenset([*path, *skipped]), move, replace(move, captures=True))
