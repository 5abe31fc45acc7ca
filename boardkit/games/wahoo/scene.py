"""Wahoo's picture: a wooden cross, and glass marbles that each carry their color's emblem."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from boardkit.drawing import materials
from boardkit.drawing.materials import CREAM, MAPLE, WALNUT, darker, faded, mixed, polygon
from boardkit.drawing.scene import Scene, Side, Spot
from boardkit.drawing.shapes import Box, Circle, Look, Path, Point, Shape, Stamp, Text
from boardkit.engine.state import Place
from boardkit.games.wahoo import layout, text_board
from boardkit.games.wahoo.layout import holding_cells, place_cell, turned
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import FOUR_ARMS, HOLDING, START
from boardkit.games.wahoo.words import place_name

CELL = 40
MARGIN = 22
SIDE = layout.SIZE * CELL + 2 * MARGIN
MARBLE = 17
TINTS = {"red": "#d92b2b", "blue": "#1f6fe0", "yellow": "#ffc61a", "green": "#17a04e"}
BRASS = "#a8741a"


def wahoo_scene(state: WahooState) -> Scene:
    rules = state.rules
    pieces = [
        Stamp(marble(color), *_point(cell))
        for color, places in zip(rules.seats, state.marbles, strict=True)
        for cell in layout.marble_cells(color, places, rules.marbles)
    ]
    waiting = rules.marbles - len(state.pieces[state.turn])
    return Scene(
        width=SIDE,
        height=SIDE,
        backdrop=_board(rules.seats, rules.corner_jump, rules.center),
        pieces=tuple(pieces),
        description=f"Wahoo board. {text_board.summary(state)} {state.status()}",
        sides={color: _side(color) for color in rules.seats},
        spots=_spots(state.turn, waiting, rules.center),
        radius=CELL / 2,
        dice_scale=1.3,
    )


def _point(cell: tuple[float, float]) -> Point:
    return Point(MARGIN + (cell[0] + 0.5) * CELL, MARGIN + (cell[1] + 0.5) * CELL)


def _side(color: str) -> Side:
    return Side(
        TINTS[color], marble(color), _point(turned((11, 13), FOUR_ARMS.colors.index(color)))
    )


@cache
def _spots(color: str, waiting: int, center: bool) -> dict[Place | None, Spot]:
    cells = {
        place: place_cell(color, place)
        for place in range(START, (FOUR_ARMS.center if center else FOUR_ARMS.last_home) + 1)
    }
    cells[HOLDING] = holding_cells(color)[max(waiting - 1, 0)]  # the next marble to come in
    return {
        None if place == HOLDING else FOUR_ARMS.written(place): Spot(
            _point(cell), place_name(FOUR_ARMS, place)
        )
        for place, cell in cells.items()
    }


@cache
def marble(color: str) -> Look:
    return (
        *materials.shadow(MARBLE),
        *materials.ball(MARBLE, TINTS[color]),
        *_emblem(color, "#5a3a00e0" if color == "yellow" else "#fffffff0"),
        *materials.glint(MARBLE),
    )


def _emblem(color: str, ink: str) -> Look:
    """A shape for each color, for players who cannot tell the colors apart."""
    emblems: dict[str, Look] = {
        "red": (Path(polygon(5, 9, dent=3.9), fill=ink),),
        "blue": (Circle(0, 0, 6, stroke=ink, line=3),),
        "yellow": (Path(polygon(3, 8.5), fill=ink),),
        "green": (Box(-7.5, -2, 15, 4, 1, fill=ink), Box(-2, -7.5, 4, 15, 1, fill=ink)),
    }
    return emblems[color]


@cache
def _board(seats: tuple[str, ...], corner_jump: bool, center: bool) -> tuple[Shape, ...]:
    holes = [*layout.track_cells(), *[layout.MIDDLE] * center]
    for color in FOUR_ARMS.colors:
        holes += holding_cells(color)
        holes += [
            place_cell(color, place)
            for place in range(FOUR_ARMS.first_home, FOUR_ARMS.last_home + 1)
        ]
    hole = materials.drilled_hole(10)
    return (
        *materials.plank(SIDE, SIDE),
        *_cross(),
        *materials.grain(SIDE, SIDE),
        *(shape for color in FOUR_ARMS.colors for shape in _paintwork(color, color in seats)),
        *(_jump_marks() if corner_jump else ()),
        *_middle(center),
        *(Stamp(hole, *_point(cell)) for cell in holes),
    )


def _cross() -> Look:
    """The paler inlay, and the line that joins the track's holes."""
    corners = [turned(cell, n) for n in range(4) for cell in ((9, 14), (5, 14), (5, 9))]
    track = tuple(map(_point, [*corners, corners[0]]))
    return (
        Path(track, stroke=WALNUT, line=CELL + 4),
        Path(track, fill=MAPLE, stroke=MAPLE, line=CELL + 1),
        Path(track, stroke=faded(WALNUT, 0.22), line=3),
    )


def _paintwork(color: str, in_play: bool) -> Iterator[Shape]:
    """A color's holding row, home row and start. An empty seat's paint is faint."""
    paint = mixed(TINTS[color], MAPLE, 0.35 if in_play else 0.82)
    edge = darker(paint, 0.3 if in_play else 0.12)
    home = [place_cell(color, FOUR_ARMS.first_home), place_cell(color, FOUR_ARMS.last_home)]
    for first, *_, last in (home, holding_cells(color)):
        yield Path((_point(first), _point(last)), stroke=edge, line=35)
        yield Path((_point(first), _point(last)), stroke=paint, line=32)
    yield Circle(*_point(place_cell(color, START)), 17, fill=paint, stroke=edge, line=1.5)
    if in_play:
        seat = FOUR_ARMS.colors.index(color)
        badge = _emblem(color, darker(TINTS[color], 0.35))
        for cell in ((7, 9), (4, 14)):  # at the head of the home row, and beside the start
            yield Stamp(badge, *_point(turned(cell, seat)), 1.15)
        arrow = ((4, 12.5), (4.22, 12.95), (4.07, 12.95), (4.07, 13.5), (3.93, 13.5), (3.93, 12.95))
        yield Path(tuple(_point(turned(c, seat)) for c in (*arrow, (3.78, 12.95))), fill=WALNUT)


def _jump_marks() -> Iterator[Shape]:
    """A star on each corner, and dots toward the next."""
    corners = [_point(place_cell("red", corner)) for corner in FOUR_ARMS.corners]
    star = (Path(polygon(8, 21, dent=13.5), fill="#e9b93f", stroke=BRASS, line=1.2),)
    for start, end in pairwise([*corners, corners[0]]):
        yield Stamp(star, *start)
        for share in (0.2, 0.27, 0.34, 0.66, 0.73, 0.8):
            x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
            yield Circle(x, y, 1.8, fill=BRASS)


def _middle(center: bool) -> Look:
    x, y = _point(layout.MIDDLE)
    name = y - 31 if center else y
    return (
        Circle(x, y, 56, fill=faded(CREAM, 0.5), stroke=faded(WALNUT, 0.5), line=1.5),
        Circle(x, y, 51, stroke=faded(WALNUT, 0.3)),
        Text(x, name, "WAHOO", 14 if center else 21, WALNUT),
    )
