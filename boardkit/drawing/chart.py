"""A page's chart, made of the same shapes as a board."""

from collections.abc import Iterable, Mapping
from itertools import chain, count, pairwise

from boardkit.drawing.axis import Axis, shortened
from boardkit.drawing.colors import HUES, INK
from boardkit.drawing.materials import faded
from boardkit.drawing.shapes import Box, Look, Path, Point, Shape, Stamp, reach
from boardkit.drawing.svg import Label, document

# Told apart by lightness and by form too: bars are trials, dark marks are exact.
BARS, LINE, EXACT, GRID = HUES["sage"], HUES["pine"], HUES["maroon"], HUES["linen"]
BAND = faded(BARS, 0.33)
DASHED: Look = tuple(Path(((x, 0), (x + 5, 0)), stroke=EXACT, line=2) for x in (-7, 2))

CARD = Point(360, 250)  # about its size in pixels on a phone
EDGE, LEFT, RIGHT, ROW, KEY = 10, 54, 16, 22, 22  # margins, and room for a row and a key's symbol
LEADING = 16  # between the lines of a name


class Chart:
    """Two axes under a heading and a key. Add to its `shapes`, and then take its `html`."""

    def __init__(self, x: Axis, y: Axis, keys: Mapping[str, Look], size: Point = CARD) -> None:
        self.x, self.y, self.size = x, y, size
        self.shapes: list[Shape] = []
        extra_lines = max((name.count("\n") for name in x.ticks.values()), default=0)
        self.top, self.bottom = self._heading(keys) + ROW, size.y - 2 * ROW - LEADING * extra_lines
        widths = [width_of(name) + 10 for name in y.ticks.values()]
        self.left, self.right = max(LEFT, *widths) if widths else RIGHT, size.x - RIGHT
        for value, name in y.ticks.items():
            self.line([(x.low, value), (x.high, value)], GRID, 1)
            self.shapes.append(Label(self.left - 6, self.at(x.low, value).y, name, anchor="end"))
        self._foot()

    def at(self, x: float, y: float) -> Point:
        across, up = self.right - self.left, self.bottom - self.top
        return Point(self.left + across * self.x.share(x), self.bottom - up * self.y.share(y))

    def line(self, points: Iterable[tuple[float, float]], color: str, width: float = 2) -> None:
        if len(placed := tuple(self.at(x, y) for x, y in points)) > 1:
            self.shapes.append(Path(placed, stroke=color, line=width))

    def dashes(
        self, start: tuple[float, float], end: tuple[float, float], pieces: int = 45
    ) -> None:
        (x, y), across, up = start, (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
        for n in range(0, pieces, 2):
            self.line([(x + k * across, y + k * up) for k in (n, n + 1)], EXACT)

    def bar(self, x: float, height: float, spacing: float = 1) -> None:
        """However close the bars stand, each stays wide enough to see."""
        middle, top = self.at(x, height)
        width = max(1.2, 0.8 * (self.at(x + spacing, 0).x - middle))
        self.shapes.append(Box(middle - width / 2, top, width, self.bottom - top, fill=BARS))

    def mark(self, look: Look, x: float, y: float, radius: float) -> None:
        self.shapes.append(Stamp(look, *self.at(x, y), radius / reach(look)))

    def html(self, description: str) -> str:
        return chart_html(self.shapes, self.size, description)

    def _heading(self, keys: Mapping[str, Look]) -> float:
        """The upright axis's title and then the key, wrapped like words. Gives the last row."""
        title, y = shortened(self.y.title, 34), 16
        self.shapes.append(Label(EDGE, y, title, anchor="start"))
        widths = [KEY + width_of(name) + EDGE for name in keys]
        x = max(width_of(title) + 2 * EDGE, self.size.x - sum(widths))
        for (name, look), width in zip(keys.items(), widths, strict=True):
            if x + width > self.size.x + EDGE:
                x, y = EDGE, y + ROW
            symbol = Stamp(look, x + 9, y, 10 / reach(look))
            self.shapes += [symbol, Label(x + KEY, y, name, anchor="start")]
            x += width
        return y

    def _foot(self) -> None:
        """The level axis, with every n-th label where they would otherwise touch."""
        x, y = self.x, self.bottom
        places = [self.at(value, 0).x for value in x.ticks]
        names = list(map(self._lines, places, x.ticks.values()))
        every = next(n for n in count(1) if _are_apart(chain(*names[::n])))
        for at, lines in zip(places[::every], names[::every], strict=True):
            self.shapes += [Path(((at, y), (at, y + 4)), stroke=INK), *lines]
        self.line([(x.low, self.y.low), (x.high, self.y.low)], INK, 1)
        self.shapes.append(
            Label((self.left + self.right) / 2, self.size.y - 12, shortened(x.title, 32))
        )

    def _lines(self, at: float, name: str) -> list[Label]:
        at = min(at, self.size.x - max(map(width_of, name.split("\n"))) / 2 - 2)
        lines = enumerate(name.split("\n"))
        return [Label(at, self.bottom + 14 + LEADING * n, line) for n, line in lines if line]


def width_of(text: str) -> int:
    """A generous guess, since only the browser knows the font."""
    return sum(5 if letter in " ,.:fijlrt" else 14 if letter in "%mwMW…" else 9 for letter in text)


def _are_apart(labels: Iterable[Label]) -> bool:
    pairs = pairwise(sorted(labels, key=lambda it: it.y))
    return all(a.y != b.y or b.x - a.x > width_of(a.text + b.text) / 2 + 5 for a, b in pairs)


def chart_html(shapes: Iterable[Shape], size: Point, description: str) -> str:
    """`description` says in words what the chart shows, for those who cannot see it."""
    return document(shapes, (0, 0, *size), description).replace(" ", ' class="bk-chart" ', 1)
