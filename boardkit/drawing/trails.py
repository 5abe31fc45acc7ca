"""The line that a move takes across the board, and the arrow that marks it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from boardkit.drawing.shapes import Circle, Path, Point, Shape

LEAP = 3.2  # in piece radii: beyond a diagonal step, so the piece must have left the board
ARC_POINTS = 8


def flight(stops: Sequence[Point], radius: float) -> tuple[Point, ...]:
    """The line through a move's stops: straight between neighbors, and bowed for a leap."""
    points = [stops[0]]
    for start, end in pairwise(stops):
        points += _bow(start, end) if math.dist(start, end) > LEAP * radius else [end]
    return tuple(points)


def _bow(start: Point, end: Point) -> list[Point]:
    across, down = end.x - start.x, end.y - start.y
    swell = min(0.3, 34 / math.dist(start, end))
    shares = (step / ARC_POINTS for step in range(1, ARC_POINTS + 1))
    lifts = ((share, swell * 4 * share * (1 - share)) for share in shares)
    return [
        Point(start.x + across * share - down * lift, start.y + down * share + across * lift)
        for share, lift in lifts
    ]


def length(line: Sequence[Point]) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(line))


def along(line: Sequence[Point], distance: float) -> Point:
    """The point so far along a line."""
    for start, end in pairwise(line):
        stretch = math.dist(start, end)
        if distance < stretch:
            share = distance / stretch
            return Point(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share)
        distance -= stretch
    return line[-1]


def barbs(neck: Point, tip: Point) -> tuple[Point, Point]:
    """The two back corners of an arrowhead."""
    wing = Point((neck.y - tip.y) * 0.7, (tip.x - neck.x) * 0.7)
    return Point(neck.x + wing.x, neck.y + wing.y), Point(neck.x - wing.x, neck.y - wing.y)


def arrow(line: Sequence[Point], radius: float, color: str, gap: float) -> tuple[Shape, ...]:
    """A dot where a piece stood, and an arrow that stops `gap` short of where it lands."""
    head = radius * 0.55
    to_tip = max(length(line) - gap, head)
    tip, neck = along(line, to_tip), along(line, to_tip - head)
    shaft = [point for n, point in enumerate(line) if length(line[: n + 1]) < to_tip - head]
    return (
        Path((*(shaft or line[:1]), neck), stroke=color, line=radius * 0.2),
        Path((tip, *barbs(neck, tip)), fill=color),
        Circle(*line[0], radius * 0.26, fill=color),
    )
