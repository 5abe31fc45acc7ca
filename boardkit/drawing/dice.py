"""Dice: a cube with pips, and the other solids with numbers."""

import math
from functools import cache

from boardkit.drawing.colors import HUES, INK, PAPER
from boardkit.drawing.materials import faded, polygon
from boardkit.drawing.shapes import Box, Circle, Look, Path, Text

SIDE = 48
SPENT = faded(PAPER, 0.5)
STRIKE = Path(((-21, -21), (21, 21)), stroke=faded(INK, 0.45), line=2)

# By number of sides: the outline from above, the top face, and the size of its number.
_Solid = tuple[tuple[tuple[float, float], ...], tuple[tuple[float, float], ...], float]
_SOLIDS: dict[int, _Solid] = {
    4: (((0, -29), (28, 19), (-28, 19)), ((0, -29), (23, 13), (-23, 13)), 22),
    8: (polygon(6, 28), polygon(3, 28), 23),
    10: (
        ((0, -28), (27, -5), (27, 8), (0, 27), (-27, 8), (-27, -5)),
        ((0, -28), (16, 7), (0, 17), (-16, 7)),
        21,
    ),
    12: (polygon(10, 27), polygon(5, 19), 23),
    20: (polygon(6, 28), polygon(3, 20), 18),
}
_BARREL: _Solid = (  # a long die, which can have any number of sides
    ((-27, -10), (-19, -22), (19, -22), (27, -10), (27, 10), (19, 22), (-19, 22), (-27, 10)),
    ((-27, -10), (27, -10), (27, 10), (-27, 10)),
    20,
)

_PAIRS = {"rising": (1, -1), "falling": (1, 1), "level": (1, 0)}
_PIP_PAIRS = {
    0: (),
    1: (),
    2: ("rising",),
    3: ("rising",),
    4: ("rising", "falling"),
    5: ("rising", "falling"),
    6: ("rising", "falling", "level"),
}


@cache
def die_look(face: int, spent: bool = False, sides: int = 6, *, numbered: bool = False) -> Look:
    """A die from above. A spent one is flat, faint and struck through."""
    if sides != 6:
        return _solid(face, sides, spent)
    half, ink = SIDE / 2, faded(INK, 0.5) if spent else INK
    marks = [_number(face, 28, ink)] if numbered or face not in _PIP_PAIRS else _pips(face, ink)
    if spent:
        return (
            Box(-half, -half, SIDE, SIDE, 10, fill=SPENT, stroke=faded(INK, 0.4), line=1.2),
            *marks,
            STRIKE,
        )
    return (
        Box(-half, -half + 3, SIDE + 3, SIDE + 2, 12, fill=faded(INK, 0.19)),
        Box(-half, -half, SIDE + 1, SIDE + 2.5, 11, fill=HUES["sand"]),
        Box(-half, -half, SIDE, SIDE, 10, fill=HUES["linen"]),
        Box(-half + 2, -half + 2, SIDE - 5, SIDE - 5, 9, fill=PAPER),
        *marks,
    )


def _pips(face: int, color: str) -> Look:
    pairs = [_PAIRS[pair] for pair in _PIP_PAIRS[face]]
    spots = [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * (face % 2)]
    return tuple(Circle(x * 12.5, y * 12.5, 4.7, fill=color) for x, y in spots)


def _number(face: int, size: float, color: str) -> Text:
    digits = len(str(face))
    return Text(0, 0, str(face), size * {1: 1, 2: 0.8}.get(digits, 1.86 / digits), color)


def _solid(face: int, sides: int, spent: bool) -> Look:
    """Its outline, the face on top, and an edge from each corner of that to the nearest outside."""
    outline, top, size = _SOLIDS.get(sides, _BARREL)
    ink = faded(INK, 0.45) if spent else INK
    edges = (
        Path((corner, outer), stroke=faded(INK, 0.45))
        for corner in top
        for outer in outline
        if math.dist(corner, outer) < 1.2 * min(math.dist(corner, it) for it in outline) + 0.1
        or (sides == 20 and math.dist(corner, outer) < 30)
    )
    return (
        Path(outline, fill=SPENT if spent else HUES["linen"], stroke=ink, line=1.4),
        *edges,
        Path(top, fill=SPENT if spent else PAPER, stroke=ink, line=1),
        _number(face, size, ink),
        *[STRIKE] * spent,
    )
