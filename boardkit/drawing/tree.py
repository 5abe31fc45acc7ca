"""A tree diagram as SVG, growing from left to right."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from boardkit.drawing.shapes import FONT

ROW, MARGIN, LETTER, LIMB = 34, 14, 8.5, 44
PAPER, INK, LINE, FIGURES = "#fffdf8", "#2b2118", "#1d5c54", "#7a1f12"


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
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(description)}" '
        f'viewBox="0 0 {width:g} {height:g}" width="{width:g}" height="{height:g}" '
        f'font-family="{FONT}" font-size="14">'
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>'
        f"{''.join(_drawn(root, columns, MARGIN))}</svg>"
    )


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


def _drawn(twig: Twig, columns: list[tuple[float, float]], top: float) -> Iterator[str]:
    (left, right), y = columns[0], top + twig.rows * ROW / 2
    yield _text(twig.name, (left + right) / 2, y + 5, INK, "middle")
    if twig.ending:
        yield _text(twig.ending, columns[-1][1] + MARGIN, y + 5, FIGURES, "start")
    for after in twig.twigs:
        end, level = columns[1][0], top + after.rows * ROW / 2
        path = f"M{right:g} {y:g}L{right + LIMB:g} {level:g}H{end:g}"
        yield f'<path d="{path}" fill="none" stroke="{LINE}" stroke-width="1.5"/>'
        yield _text(after.along, (right + LIMB + end) / 2, level - 5, LINE, "middle")
        yield from _drawn(after, columns[1:], top)
        top += after.rows * ROW


def _width(text: str) -> float:
    return LETTER * (len(text) + 1)


def _text(text: str, x: float, y: float, color: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{color}" text-anchor="{anchor}">{escape(text)}</text>'
