"""The shapes that a picture is made of. y grows downward."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from boardkit.drawing.colors import BLACK
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True, kw_only=True)
class Painted:
    fill: str | None = None
    stroke: str | None = None
    line: float = 1  # the width of the stroke


@dataclass(frozen=True)
class Circle(Painted):
    x: float
    y: float
    radius: float

    def __post_init__(self) -> None:
        _settle(self, anywhere=("x", "y"), sizes=("radius", "line"))


@dataclass(frozen=True)
class Box(Painted):
    """A rectangle from its top left, with corners rounded to the radius `corner`."""

    x: float
    y: float
    width: float
    height: float
    corner: float = 0

    def __post_init__(self) -> None:
        _settle(self, anywhere=("x", "y"), sizes=("width", "height", "corner", "line"))


@dataclass(frozen=True)
class Path(Painted):
    """Straight lines through points. With a fill, it is a closed polygon."""

    points: tuple[tuple[float, float], ...]

    def __post_init__(self) -> None:
        points = tuple(Point(_plain(x, "x"), _plain(y, "y")) for x, y in self.points)
        if len(points) < (3 if self.fill else 2):
            raise BoardkitError("A Path needs two points, or three if it is filled.")
        object.__setattr__(self, "points", points)
        _settle(self, anywhere=(), sizes=("line",))


@dataclass(frozen=True)
class Text:
    """One bold line, centered on its point."""

    x: float
    y: float
    text: str
    size: float = 16
    fill: str = BLACK

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", str(self.text))
        _settle(self, anywhere=("x", "y"), sizes=("size",))


Outline = Circle | Box | Path | Text
Look = tuple[Outline, ...]


@dataclass(frozen=True)
class Stamp:
    """A look, drawn around (0, 0), set down at a point. Renderers draw each look only once."""

    look: Look
    x: float
    y: float
    scale: float = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "look", tuple(self.look))
        _settle(self, anywhere=("x", "y"), sizes=("scale",))

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)


Shape = Outline | Stamp

_SIZES = ("radius", "width", "height", "corner", "size", "line")
FONT = "system-ui, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
BASELINE = 0.35  # digits and capitals look centered when the baseline is this far below the point


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, shape: Shape) -> bool:
        left, top, right, bottom = _bounds(shape)
        across = self.left - 2 < right and left < self.right + 2
        return across and self.top - 2 < bottom and top < self.bottom + 2


def bounds(shapes: Iterable[Shape]) -> Bounds:
    """A rectangle that holds all of these shapes, of which there must be at least one."""
    lefts, tops, rights, bottoms = zip(*map(_bounds, shapes), strict=True)
    return Bounds(min(lefts), min(tops), max(rights), max(bottoms))


@lru_cache(maxsize=256)
def reach(look: Look) -> float:
    """Half the side of a square around (0, 0) that holds the whole look."""
    return max(map(abs, bounds(look))) + 1 if look else 1


def placed(look: Look, x: float, y: float, scale: float = 1) -> Look:
    """What a stamp of this look would show, for a look that is not worth remembering."""

    def moved(shape: Outline) -> Outline:
        if isinstance(shape, Path):
            points = tuple((x + a * scale, y + b * scale) for a, b in shape.points)
            return replace(shape, points=points, line=shape.line * scale)
        sizes = {name: value * scale for name, value in vars(shape).items() if name in _SIZES}
        return replace(shape, x=x + shape.x * scale, y=y + shape.y * scale, **sizes)

    return tuple(map(moved, look))


def _bounds(shape: Shape) -> Bounds:
    def around(x: float, y: float, across: float, down: float) -> Bounds:
        return Bounds(x - across, y - down, x + across, y + down)

    match shape:
        case Circle(x, y, radius):
            return around(x, y, radius + shape.line, radius + shape.line)
        case Box(x, y, width, height):
            line = shape.line
            return Bounds(x - line, y - line, x + width + line, y + height + line)
        case Path(points):
            xs, ys, line = [x for x, _ in points], [y for _, y in points], shape.line
            return Bounds(min(xs) - line, min(ys) - line, max(xs) + line, max(ys) + line)
        case Text(x, y, text, size):
            return around(x, y, size * len(text) * 0.55, size * 0.7)
        case Stamp(look, x, y, scale):
            half = reach(look) * scale + 1
            return around(x, y, half, half)


def _settle(shape: object, anywhere: tuple[str, ...], sizes: tuple[str, ...]) -> None:
    """Check here, because in the browser one bad number silently stops all later drawing."""
    for name in (*anywhere, *sizes):
        value = _plain(getattr(shape, name), name)
        if value < 0 and name in sizes:
            raise BoardkitError(f"A shape's {name} cannot be negative, as {value} is.")
        object.__setattr__(shape, name, value)
    for name in ("fill", "stroke"):
        if (color := getattr(shape, name, None)) is not None:
            object.__setattr__(shape, name, hex_color(str(color)))


@lru_cache(maxsize=4096)
def hex_color(color: str) -> str:
    """Any CSS color as "#rrggbb" or "#rrggbbaa", which every renderer reads alike."""
    if re.fullmatch(r"#([0-9a-f]{2}){3,4}", color):
        return color
    from PIL import ImageColor

    try:
        return f"#{bytes(ImageColor.getrgb(color)).hex()}"
    except ValueError:
        raise BoardkitError(f"{shown(color)} is not a color such as '#1d5c54' or 'gold'.") from None


def _plain(value: float, name: str) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        raise BoardkitError(f"A shape's {name} must be a number, not {shown(value)}.")
    return round(number, 2)
