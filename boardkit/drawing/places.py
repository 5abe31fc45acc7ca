"""Finding a place on a board: its number, and the mark that a line of text puts on it."""

from collections.abc import Iterable
from functools import lru_cache

from boardkit.drawing import trails
from boardkit.drawing.colors import INK, PAPER
from boardkit.drawing.materials import WALNUT
from boardkit.drawing.scene import Scene, spots_of
from boardkit.drawing.shapes import Circle, Look, Point, Stamp, Text
from boardkit.engine.state import Move, State

RING = 1.05  # in radii


def numbers_of(state: State) -> dict[Point, str]:
    """The number of every place that has one."""
    spots = (spot for seat in state.rules.seats for spot in spots_of(state, seat).values())
    return {spot.at: spot.number for spot in spots if spot.number}


def number_stamp(number: str, at: Point, radius: float) -> Stamp:
    return Stamp(_disc(number), *at, radius / 20)


@lru_cache(maxsize=128)
def _disc(number: str) -> Look:
    return Circle(0, 0, 14, fill=PAPER, stroke=WALNUT), Text(0, 0, number, 17, INK)


def ring(scene: Scene, at: Point) -> str:
    """An SVG path around a place."""
    x, y, radius = round(at.x), round(at.y), round(scene.radius * RING)
    return f"M{x} {y - radius}a{radius} {radius} 0 1 0 .1 0"


def route(scene: Scene, move: Move) -> str:
    """An SVG path that rings where a move starts, and points to where it ends."""
    line = scene.line(move)
    if len(line) < 2:
        return ring(scene, line[0]) if line else ""
    # It starts from the ring and stops short of a victim, so that it hides no marker's number.
    radius, length = scene.radius, trails.length(line)
    to_tip = length - radius * 0.5 * move.captures
    to_neck = to_tip - radius * 0.45
    to_tail = min(radius * RING, to_neck)
    bends = (at for n, at in enumerate(line) if to_tail < trails.length(line[: n + 1]) < to_neck)
    tail, neck, tip = (trails.along(line, it) for it in (to_tail, to_neck, to_tip))
    left, right = trails.barbs(neck, tip)
    shaft = _through([tail, *bends, neck, tip])
    return ring(scene, line[0]) + shaft + _through([left, tip, right])


def _through(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
