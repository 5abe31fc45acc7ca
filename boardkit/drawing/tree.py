"""A tree diagram as SVG, growing from left to right."""

from collections.abc import Iterator
from dataclasses import dataclass

from boardkit.drawing.colors import HUES, INK, PAPER
from boardkit.drawing.shapes import Box, Path, Shape
from boardkit.drawing.svg import Label, document

ROW, MARGIN, TEXT, LETTER, LIMB = 34, 14, 14, 8.5, 44
LINE, FIGURES = HUES["pine"], HUES["maroon"]


@dataclass(frozen=True)
class Twig:
    """A node: its name, what is written on the way to it, and what is written after a last one."""

    name: str
    along: str
    ending: str
    twigs: tuple["Twig", ...]

    @property
    def rows(self) -> int:
        return sum(twig.rows for twig in self.twigs) or 1


def tree_svg(root: Twig, description: str) -> str:
    levels = list(_levels([root]))
    columns = _columns(levels)
    ending = max(_width(twig.ending) for level in levels for twig in level)
    width, height = columns[-1][1] + ending + 2 * MARGIN, root.rows * ROW + 2 * MARGIN
    shapes = (Box(0, 0, width, height, 8, fill=PAPER), *_drawn(root, columns, MARGIN))
    return document(shapes, (0, 0, width, height), description, width)


def _levels(twigs: list[Twig]) -> Iterator[list[Twig]]:
    while twigs:
        yield twigs
        twigs = [after for twig in twigs for after in twig.twigs]


def _columns(levels: list[list[Twig]]) -> list[tuple[float, float]]:
    """The left and right edges of the names at each depth."""
    columns = [(float(MARGIN), MARGIN + _width(levels[0][0].name))]
    for level in levels[1:]:
        left = columns[-1][1] + LIMB + max(_width(twig.along) for twig in level)
        columns.append((left, left + max(_width(twig.name) for twig in level)))
    return columns


def _drawn(twig: Twig, columns: list[tuple[float, float]], top: float) -> Iterator[Shape]:
    (left, right), y = columns[0], top + twig.rows * ROW / 2
    yield Label((left + right) / 2, y, twig.name, TEXT, INK)
    if twig.ending:
        yield Label(columns[-1][1] + MARGIN, y, twig.ending, TEXT, FIGURES, "start")
    for after in twig.twigs:
        end, level = columns[1][0], top + after.rows * ROW / 2
        yield Path(((right, y), (right + LIMB, level), (end, level)), stroke=LINE, line=1.5)
        yield Label((right + LIMB + end) / 2, level - 10, after.along, TEXT, LINE)
        yield from _drawn(after, columns[1:], top)
        top += after.rows * ROW


def _width(text: str) -> float:
    return LETTER * (len(text) + 1)
