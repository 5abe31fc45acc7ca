"""Glass marbles that each carry their color's emblem."""

from functools import cache

from boardkit.drawing import materials
from boardkit.drawing.colors import HUES, INK, WHITE
from boardkit.drawing.materials import polygon
from boardkit.drawing.shapes import Box, Circle, Look, Path

RADIUS = 17
TINTS = {
    "red": HUES["red"],
    "blue": HUES["blue"],
    "yellow": HUES["yellow"],
    "green": HUES["emerald"],
    "orange": HUES["orange"],
    "purple": HUES["purple"],
}
PALE = ("yellow", "orange")  # white would be lost on these


@cache
def marble(color: str) -> Look:
    return (
        *materials.shadow(RADIUS),
        *materials.ball(RADIUS, TINTS[color]),
        *emblem(color, INK if color in PALE else WHITE),
        *materials.glint(RADIUS),
    )


def emblem(color: str, ink: str) -> Look:
    """A shape for each color, for players who cannot tell the colors apart."""
    emblems: dict[str, Look] = {
        "red": (Path(polygon(5, 9, dent=3.9), fill=ink),),
        "blue": (Circle(0, 0, 6, stroke=ink, line=3),),
        "yellow": (Path(polygon(3, 8.5), fill=ink),),
        "green": (Box(-7.5, -2, 15, 4, 1, fill=ink), Box(-2, -7.5, 4, 15, 1, fill=ink)),
        "orange": (Box(-7.5, -6, 15, 4, 1, fill=ink), Box(-7.5, 2, 15, 4, 1, fill=ink)),
        "purple": (Box(-6, -6, 12, 12, 1, fill=ink),),
    }
    return emblems[color]
