"""What a ladder and a chute look like, and the line that a marble takes along each."""

import math
from functools import lru_cache

from boardkit.drawing import trails
from boardkit.drawing.colors import HUES, INK, WHITE
from boardkit.drawing.materials import WALNUT, darker, faded, lighter, polygon
from boardkit.drawing.shapes import Box, Look, Path, Point, Text, placed

UP, DOWN = HUES["green"], HUES["rust"]
# Chutes that cross are easier to follow when their colors differ. All are dark enough to print.
CHUTE_COLORS = [HUES[it] for it in ("red", "purple", "blue", "teal", "magenta", "maroon", "indigo")]
SHADE = faded(INK, 0.2)
RAIL, RUNG = 8.5, 15  # half of a ladder's width, and the gap between its rungs
BOWS, MOST_HIDDEN = (0, 44, -44), 0.45  # A chute bows when more than this share of it is hidden.


def slide(top: Point, foot: Point, bow: float = 0) -> tuple[Point, ...]:
    """A chute's line. It swings to each side in turn, or makes one `bow` to one side."""
    length = math.dist(top, foot)
    bends, swing = max(2, round(length / 130)), min(15, length / 11) / length
    across, down = foot.x - top.x, foot.y - top.y
    shares = [step / (9 * bends) for step in range(9 * bends + 1)]
    if bow:
        bends, swing = 1, bow / length
    sways = ((it, swing * math.sin(math.pi * bends * it)) for it in shares)
    return tuple(
        Point(top.x + across * share - down * sway, top.y + down * share + across * sway)
        for share, sway in sways
    )


@lru_cache(maxsize=128)
def bow_round(
    ladders: tuple[tuple[Point, Point], ...], top: Point, foot: Point, corner: Point
) -> float:
    """The bow that brings a chute out from under the ladders, and keeps it inside the `corner`."""

    def hidden(bow: float) -> float:
        line = slide(top, foot, bow)
        if bow and not all(
            RUNG < x < corner.x - RUNG and RUNG < y < corner.y - RUNG for x, y in line
        ):
            return 1
        return sum(any(_is_under(it, *ends) for ends in ladders) for it in line) / len(line)

    return min(BOWS, key=hidden) if hidden(0) > MOST_HIDDEN else 0


def _is_under(point: Point, foot: Point, top: Point) -> bool:
    across, down = top.x - foot.x, top.y - foot.y
    share = ((point.x - foot.x) * across + (point.y - foot.y) * down) / (across**2 + down**2)
    nearest = foot.x + across * share, foot.y + down * share
    return 0 <= share <= 1 and math.dist(point, nearest) < 2 * RAIL


@lru_cache(maxsize=128)
def ladder(foot: Point, top: Point) -> Look:
    length = math.dist(foot, top)
    across, down = (top.x - foot.x) / length, (top.y - foot.y) / length

    def at(along: float, side: float, drop: float = 0) -> Point:
        x, y = foot.x + across * along - down * side, foot.y + down * along + across * side
        return Point(x + drop * 0.6, y + drop)

    count = round(length / RUNG)
    # One line makes all the rungs. It gets from each to the next underneath a rail.
    rungs = tuple(
        at(length * n / count, side * (-1) ** n) for n in range(count) for side in (-RAIL, RAIL)
    )
    rails = [(at(-4, side), at(length - 4, side)) for side in (-RAIL, RAIL)]
    edge, wood = darker(WALNUT, 0.3), HUES["amber"]
    return (
        *(
            Path((at(0, it, 4), at(length - 4, it, 4)), stroke=SHADE, line=6)
            for it in (-RAIL, RAIL)
        ),
        Path(rungs, stroke=edge, line=4.6),
        Path(rungs, stroke=lighter(wood, 0.35), line=2.2),
        *(Path(it, stroke=edge, line=6) for it in rails),
        *(Path(it, stroke=darker(wood, 0.12), line=3.2) for it in rails),
    )


@lru_cache(maxsize=128)
def ladder_top(foot: Point, top: Point) -> Look:
    """An arrowhead where a marble steps off. Nothing may cross over it."""
    neck = trails.along((top, foot), 6)
    tip = Point(top.x + 1.5 * (top.x - neck.x), top.y + 1.5 * (top.y - neck.y))
    return (Path((tip, *trails.barbs(neck, tip)), fill=UP, stroke=WHITE, line=1.4),)


@lru_cache(maxsize=128)
def chute(top: Point, foot: Point, number: int, bow: float) -> Look:
    """A trough with raised sides. It stops short, to leave room for its `mouth`."""
    color, line = _color(number), slide(top, foot, bow)
    edge, end = darker(color, 0.5), trails.along(line, trails.length(line) - 16)
    body = (*(it for it in line if math.dist(it, foot) > 17), end)
    return (
        Path(tuple((x + 2.4, y + 4) for x, y in body), stroke=SHADE, line=19),
        Path(body, stroke=edge, line=19),
        Path(body, stroke=color, line=16),
        Path(body, stroke=darker(color, 0.25), line=10.5),
        Path(body, stroke=lighter(color, 0.55), line=8.5),
        Path(tuple((x - 1, y - 1) for x, y in body), stroke=faded(WHITE, 0.6), line=1.6),
    )


@lru_cache(maxsize=128)
def mouth(top: Point, foot: Point, number: int, bow: float) -> Look:
    """The arrowhead where a chute lets a marble out. Nothing may cross over it."""
    color, line = _color(number), slide(top, foot, bow)
    neck = trails.along(line, trails.length(line) - 14)
    tip = Point(1.5 * foot.x - neck.x / 2, 1.5 * foot.y - neck.y / 2)
    return (Path((tip, *trails.barbs(neck, tip)), fill=color, stroke=darker(color, 0.5), line=1.6),)


def _color(number: int) -> str:
    return CHUTE_COLORS[number % len(CHUTE_COLORS)]


@lru_cache(maxsize=128)
def signpost(at: Point, target: int, is_up: bool) -> Look:
    """Where a jump begins it says where it leads, so nobody need trace it through a tangle."""
    way, width = 1 if is_up else -1, 20 + 10 * max(2, len(str(target)))
    pointer = tuple((x - width / 2 + 10, (y + 1.5) * way) for x, y in polygon(3, 6.5))
    look = (
        Box(-width / 2, -11, width, 22, 9, fill=UP if is_up else DOWN, stroke=WHITE, line=1.5),
        Path(pointer, fill=WHITE),
        Text(6.5, 0, str(target), 16, WHITE),
    )
    return placed(look, at.x - 2, at.y + 3)
