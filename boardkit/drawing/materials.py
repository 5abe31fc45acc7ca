"""Wood, glass and other looks that any board can use. Shading is many flat shapes, stacked."""

import math
import random
from functools import lru_cache

from boardkit.drawing.colors import BLACK, HUES, INK, WHITE
from boardkit.drawing.shapes import Box, Circle, Look, Outline, Path, Point, Stamp, Text, hex_color

WALNUT = HUES["walnut"]
OAK = HUES["oak"]
MAPLE = HUES["maple"]
FRAME = 12
# For a game's marbles and players, where it chooses none of its own.
PALETTE = {it: HUES[it] for it in ("red", "blue", "green")} | {"yellow": HUES["brass"]}


def mixed(color: str, other: str, amount: float) -> str:
    """The color that is `amount` of the way from one to the other."""
    pairs = zip(bytes.fromhex(color[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * amount) for a, b in pairs).hex()


def darker(color: str, amount: float) -> str:
    return mixed(color, BLACK, amount)


def lighter(color: str, amount: float) -> str:
    return mixed(color, WHITE, amount)


def faded(color: str, opacity: float) -> str:
    return f"{color[:7]}{round(opacity * 255):02x}"


def plank(width: float, height: float) -> Look:
    """A slab of oak in a walnut frame."""
    inner = (FRAME, FRAME, width - 2 * FRAME, height - 2 * FRAME)
    return (
        Box(0, 0, width, height, 22, fill=WALNUT),
        Box(2, 2, width - 4, height - 4, 20, stroke=lighter(WALNUT, 0.18), line=1.5),
        Box(*inner, 11, fill=OAK, stroke=darker(WALNUT, 0.3), line=1.5),
    )


def grain(width: float, height: float) -> Look:
    """Faint wavy lines to lay over a plank and whatever is inlaid in it."""
    rng = random.Random(7)  # the same plank every time
    left, right = FRAME + 2, width - FRAME - 2
    lines: list[Outline] = []
    y = FRAME + 16.0
    while y < height - FRAME - 16:
        phase = y / 90 + rng.random() * 0.7
        xs = (left + (right - left) * step / 12 for step in range(13))
        points = tuple((x, y + 5 * math.sin(phase + x / 95) + 2 * math.sin(x / 41)) for x in xs)
        thickness = rng.choice((0.8, 1.2, 2, 5))
        lines.append(Path(points, stroke=faded(WALNUT, 0.13 - thickness / 55), line=thickness))
        y += rng.uniform(5, 17)
    return tuple(lines)


def shadow(radius: float) -> Look:
    return tuple(Circle(1.5, 3, radius + spread, fill=faded(INK, 0.11)) for spread in (2, 1, 0, -1))


def ball(radius: float, color: str, layers: int = 14) -> Look:
    """A sphere lit from the upper left."""

    def layer(depth: float) -> Circle:
        rim, glow = darker(color, 0.5), lighter(color, 0.45)
        tint = mixed(rim, color, depth / 0.3) if depth < 0.3 else mixed(color, glow, depth - 0.3)
        shift = -0.3 * radius * depth
        return Circle(shift, shift, radius * (1 - 0.85 * depth), fill=tint)

    return tuple(layer((step / layers) ** 1.4) for step in range(layers))


def glint(radius: float) -> Look:
    """What makes a ball look like glass: a window's reflection, and light gathered below."""
    below = arc(0, 0, 0.78 * radius, 15, 85)
    return (
        Path(below, stroke=faded(WHITE, 0.33), line=radius * 0.11),
        Circle(-0.42 * radius, -0.48 * radius, 0.27 * radius, fill=faded(WHITE, 0.31)),
        Circle(-0.45 * radius, -0.52 * radius, 0.15 * radius, fill=faded(WHITE, 0.9)),
    )


def marble(color: str, x: float, y: float, *, radius: float = 16, label: str = "") -> Stamp:
    """A glass marble for any game. A label lets it be told apart without its color."""
    return Stamp(marble_look(PALETTE.get(color, color), radius, label), x, y)


@lru_cache(maxsize=256)
def marble_look(color: str, radius: float, label: str) -> Look:
    mark = [Text(0, 0, label, radius * 1.1, WHITE)] if label else []
    return (*shadow(radius), *ball(radius, hex_color(color)), *glint(radius), *mark)


def drilled_hole(radius: float) -> Look:
    depths = (step / 6 for step in range(7))
    return (
        Circle(0.4, 1, radius + 0.8, fill=faded(WHITE, 0.5)),
        *(
            Circle(d * 1.2, d * 2, radius - d * 3.2, fill=darker(WALNUT, 0.45 * (1 - d)))
            for d in depths
        ),
    )


def arc(x: float, y: float, radius: float, start: float, end: float) -> tuple[Point, ...]:
    """Points along a circle, between two angles in degrees, clockwise from the right."""
    angles = (math.radians(start + (end - start) * step / 8) for step in range(9))
    return tuple(Point(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles)


def polygon(corners: int, radius: float, *, dent: float | None = None) -> tuple[Point, ...]:
    """A regular polygon with a corner at the top. With `dent`, the inner radius, it is a star."""
    radii = [radius] * corners if dent is None else [radius, dent] * corners
    turn = math.tau / len(radii)
    return tuple(
        Point(r * math.sin(n * turn), -r * math.cos(n * turn)) for n, r in enumerate(radii)
    )
