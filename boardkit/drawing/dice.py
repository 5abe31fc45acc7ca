"""Dice with pips."""

from collections import Counter
from functools import cache

from boardkit.drawing.materials import INK, faded
from boardkit.drawing.shapes import Box, Circle, Look, Path, Point, Stamp, Text
from boardkit.engine.dice import Dice

SIDE = 48
SPACING = 56

_PAIRS = {"rising": (1, -1), "falling": (1, 1), "level": (1, 0)}
_PIP_PAIRS = {
    1: (),
    2: ("rising",),
    3: ("rising",),
    4: ("rising", "falling"),
    5: ("rising", "falling"),
    6: ("rising", "falling", "level"),
}


@cache
def die_look(face: int, spent: bool = False) -> Look:
    """A die from above. A spent one is flat, faint and struck through."""
    half = SIDE / 2
    if spent:
        return (
            Box(-half, -half, SIDE, SIDE, 10, fill="#fff8e880", stroke=faded(INK, 0.4), line=1.2),
            *_pips(face, faded(INK, 0.5)),
            Path(((-half + 3, -half + 3), (half - 3, half - 3)), stroke=faded(INK, 0.45), line=2),
        )
    return (
        Box(-half, -half + 3, SIDE + 3, SIDE + 2, 12, fill="#2a140030"),
        Box(-half, -half, SIDE + 1, SIDE + 2.5, 11, fill="#c9bda4"),
        Box(-half, -half, SIDE, SIDE, 10, fill="#f4eedf"),
        Box(-half + 2, -half + 2, SIDE - 5, SIDE - 5, 9, fill="#fffefa"),
        *_pips(face, "#24160b"),
    )


def _pips(face: int, color: str) -> Look:
    if face not in _PIP_PAIRS:
        return (Text(0, 0, str(face), 26, color),)
    pairs = [_PAIRS[pair] for pair in _PIP_PAIRS[face]]
    spots = [*pairs, *((-x, -y) for x, y in pairs), *[(0, 0)] * (face % 2)]
    return tuple(Circle(x * 12.5, y * 12.5, 4.7, fill=color) for x, y in spots)


def dice_on_tray(tray: Point, rolled: Dice, unspent: Dice, scale: float = 1) -> tuple[Stamp, ...]:
    """A roll in a row, centered on the tray."""
    spent = Counter(rolled) - Counter(unspent)
    stamps = []
    for number, face in enumerate(rolled):
        x = tray.x + (number - (len(rolled) - 1) / 2) * SPACING * scale
        stamps.append(Stamp(die_look(face, spent[face] > 0), x, tray.y, scale))
        spent[face] -= 1
    return tuple(stamps)
