"""Forward Advance's picture. Everything red is round and everything green is square."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from boardkit.drawing import materials
from boardkit.drawing.colors import BLACK, HUES, INK, PAPER
from boardkit.drawing.materials import MAPLE, OAK, WALNUT, darker, faded, lighter, mixed
from boardkit.drawing.scene import Scene, Side, Spot
from boardkit.drawing.shapes import Box, Circle, Look, Outline, Path, Point, Shape, Stamp, Text
from boardkit.engine.state import Place
from boardkit.engine.words import titled
from boardkit.games.forward_advance import text_board
from boardkit.games.forward_advance.grid import COLORS, NUMBERS, OPPONENT, Grid, square_at

if TYPE_CHECKING:
    from boardkit.games.forward_advance.rules import ForwardAdvance
    from boardkit.games.forward_advance.state import ForwardAdvanceState

TINTS = {"red": HUES["red"], "green": HUES["green"]}
WIDTH = 640
FIELD = 560  # the most that the squares may take, across or down
STRIP = 92  # each player's end of the board, with their tally and dice
LETTERS = 18
MARKER_CELL = 56  # the size of square that a marker is drawn for


@dataclass(frozen=True)
class GridLayout:
    """Where things lie on a board of a given size."""

    grid: Grid

    @property
    def cell(self) -> float:
        return min(FIELD / self.grid.files, FIELD / self.grid.ranks, 76)

    @property
    def height(self) -> float:
        return self.grid.ranks * self.cell + 2 * STRIP + LETTERS

    def point(self, square: str) -> Point:
        file, rank = self.grid.squares[square]
        x = WIDTH / 2 + (file + 0.5 - self.grid.files / 2) * self.cell
        return Point(x, STRIP + (self.grid.ranks - rank - 0.5) * self.cell)

    def on_strip(self, color: str, x: float) -> Point:
        return Point(x, self.height - 50 if color == "red" else 50)

    def tally(self, color: str, number: int) -> Point:
        return self.on_strip(color, 96 + 37 * number)

    def prison(self, captor: str) -> Point:
        return self.on_strip(captor, 386)


def forward_advance_scene(state: ForwardAdvanceState) -> Scene:
    layout = GridLayout(state.rules.grid)
    return Scene(
        width=WIDTH,
        height=layout.height,
        backdrop=_board(state.rules),
        pieces=tuple(_markers(state, layout)),
        notes=tuple(_tallies(state, layout)),
        description=f"Forward Advance board. {text_board.summary(state)} {state.status()}",
        sides={c: Side(TINTS[c], marker(c, None), layout.on_strip(c, 520)) for c in COLORS},
        spots=_spots(state, layout),
        radius=layout.cell / 2,
    )


def _markers(state: ForwardAdvanceState, layout: GridLayout) -> Iterator[Stamp]:
    points = _points(layout)
    for color, markers in state.pieces.items():
        for square, number in markers.items():
            yield _marker_at(layout, color, number, points[square])
    if state.captured:
        yield _marker_at(layout, OPPONENT[state.turn], state.captured, layout.prison(state.turn))


@lru_cache(maxsize=256)
def _marker_at(layout: GridLayout, color: str, number: int, at: Point) -> Stamp:
    return Stamp(marker(color, number), *at, layout.cell / MARKER_CELL)


def _tallies(state: ForwardAdvanceState, layout: GridLayout) -> Iterator[Stamp]:
    for color in COLORS:
        needed = state.needed(color)
        for number in NUMBERS:
            look = _wanted(number) if number in needed else _ticked(color)
            yield Stamp(look, *layout.tally(color, number))


def _spots(state: ForwardAdvanceState, layout: GridLayout) -> dict[Place | None, Spot]:
    numbers = {**state.pieces["red"], **state.pieces["green"]}
    spots: dict[Place | None, Spot] = {
        square: Spot(at, f"the {numbers[square]} on {square}" if square in numbers else square)
        for square, at in _points(layout).items()
    }
    return spots | {None: Spot(layout.prison(state.turn), "the captured marker")}


@cache
def _points(layout: GridLayout) -> dict[str, Point]:
    return {square: layout.point(square) for square in layout.grid.squares}


def _counter(color: str, x: float, y: float, radius: float, fill: str) -> Outline:
    """A color's own shape."""
    if color == "red":
        return Circle(x, y, radius, fill=fill)
    half = radius * 0.93
    return Box(x - half, y - half, 2 * half, 2 * half, radius * 0.3, fill=fill)


@cache
def marker(color: str, number: int | None) -> Look:
    """A lacquered counter, seen from a little in front so that its edge shows."""
    tint = TINTS[color]
    body = (
        *(_counter(color, 1, 3, radius, faded(INK, 0.14)) for radius in (24, 23, 22)),
        _counter(color, 0, 1.5, 22.5, darker(tint, 0.45)),
        _counter(color, 0, -1.5, 22.5, lighter(tint, 0.3)),
        _counter(color, 0.3, -1, 21.8, tint),
        _counter(color, 0, -1.5, 17.8, darker(tint, 0.3)),
        _counter(color, 0.3, -0.9, 17, darker(tint, 0.06)),
    )
    if number is None:
        return body
    return (
        *body,
        Text(0.6, 0, str(number), 27, faded(BLACK, 0.38)),
        Text(0, -1.2, str(number), 27, PAPER),
    )


@cache
def _wanted(number: int) -> Look:
    return Circle(0, 0, 15, fill=PAPER, stroke=WALNUT, line=1.2), Text(0, 0, str(number), 19, INK)


@cache
def _ticked(color: str) -> Look:
    tick = Path(((-6, 0.5), (-2, 5), (6.5, -5)), stroke=PAPER, line=3)
    return _counter(color, 0, 0, 14, TINTS[color]), tick


@lru_cache(maxsize=16)
def _board(rules: ForwardAdvance) -> tuple[Shape, ...]:
    layout = GridLayout(rules.grid)
    scale = layout.cell / MARKER_CELL
    safe = rules.safe_colors.items()
    return (
        *materials.plank(WIDTH, layout.height),
        *_squares(layout),
        *materials.grain(WIDTH, layout.height),
        *(Stamp(_safe_square(color), *layout.point(square), scale) for square, color in safe),
        *_coordinates(layout),
        *(shape for color in COLORS for shape in _strip(layout, color)),
    )


def _squares(layout: GridLayout) -> Iterator[Outline]:
    grid, cell = layout.grid, layout.cell
    width, height = grid.files * cell, grid.ranks * cell
    left = (WIDTH - width) / 2
    yield Box(left - 3, STRIP - 3, width + 6, height + 6, 4, fill=WALNUT)
    owners = {square: color for color in COLORS for square in grid.area(color)}
    for square, (file, rank) in grid.squares.items():
        wood = lighter(MAPLE, 0.25) if (file + rank) % 2 else mixed(MAPLE, OAK, 0.45)
        stain = mixed(wood, TINTS[owners[square]], 0.24) if square in owners else wood
        x, y = layout.point(square)
        yield Box(x - cell / 2, y - cell / 2, cell, cell, fill=stain, stroke=WALNUT, line=0.8)
    for y in (STRIP + 2 * cell, STRIP + height - 2 * cell):
        yield Path(((left, y), (left + width, y)), stroke=WALNUT, line=3)


@cache
def _safe_square(color: str) -> Look:
    """A shield inside the color's shape, on a dark tile that still shows around a marker."""
    tint = TINTS[color]
    shield = ((0, -13), (11, -9), (11, 1), (7, 9), (0, 14), (-7, 9), (-11, 1), (-11, -9))
    return (
        Box(-27.5, -27.5, 55, 55, fill=darker(tint, 0.45)),
        _counter(color, 0, 0, 27, HUES["gold"]),
        _counter(color, 0, 0, 24.5, mixed(tint, MAPLE, 0.55)),
        Path(shield, fill=PAPER, stroke=darker(tint, 0.3), line=2),
    )


def _coordinates(layout: GridLayout) -> Iterator[Text]:
    gap = layout.cell / 2 + 14
    for file in range(layout.grid.files):
        x, y = layout.point(square := square_at(file, 0))
        yield Text(x, y + gap - 1, square[0], 15, INK)
    for rank in range(layout.grid.ranks):
        x, y = layout.point(square := square_at(0, rank))
        yield Text(x - gap - 1, y, square[1:], 15, INK)


def _strip(layout: GridLayout, color: str) -> Iterator[Outline]:
    x, y = layout.on_strip(color, 37)
    yield Box(x, y - 25, 307, 50, 25, fill=faded(PAPER, 0.4))
    yield Text(x + 43, y - 9, titled(color), 18, darker(TINTS[color], 0.35))
    yield Text(x + 43, y + 10, "needs", 15, INK)
    yield Box(432, y - 31, 176, 62, 14, fill=faded(WALNUT, 0.28))
