"""Wahoo's picture: a wooden board of four or six arms, and the marbles on it."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from boardkit.drawing import materials
from boardkit.drawing.colors import HUES, PAPER
from boardkit.drawing.marbles import TINTS, emblem, marble
from boardkit.drawing.materials import MAPLE, WALNUT, darker, faded, mixed, polygon
from boardkit.drawing.scene import Scene, Side, Spot
from boardkit.drawing.shapes import Circle, Look, Path, Point, Shape, Stamp, Text
from boardkit.engine.state import Place
from boardkit.games.wahoo import text_board
from boardkit.games.wahoo.layout import LAYOUTS, MIDDLE, SIDE, TIP, Cell
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import COLORS, HOLDING, START, Track
from boardkit.games.wahoo.words import board_number, place_name, renumbered

CELL = 40
MARGIN = 22
BRASS = HUES["brass"]
# The arrow beside a start hole, as (across, out) on its arm.
ARROW = ((-3, 3.5), (-2.78, 3.95), (-2.93, 3.95), (-2.93, 4.5), (-3.07, 4.5), (-3.07, 3.95))

Teams = tuple[tuple[str, ...], ...]


def wahoo_scene(state: WahooState) -> Scene:
    rules, track = state.rules, state.rules.track
    seated = list(zip(rules.seats, state.marbles, strict=True))
    pieces = [
        Stamp(marble(color), *_point(track, cell))
        for color, places in seated
        for cell in LAYOUTS[track].marble_cells(color, places, rules.marbles)
    ]
    sides = {c: _side(track, c, rules.marbles - len(own), rules.center) for c, own in seated}
    teams = tuple(dict.fromkeys(map(rules.team_of, rules.seats)))
    width, height = _size(track)
    return Scene(
        width=width,
        height=height,
        backdrop=_board(track, teams, rules.corner_jump, rules.center),
        pieces=tuple(pieces),
        description=f"Wahoo board. {text_board.summary(state, by_hole=True)} {state.status()}",
        remark=text_board.helping(state),
        sides=sides,
        spots=sides[state.mover].spots,
        radius=CELL / 2,
        dice_scale=1.3,
    )


@cache
def _size(track: Track) -> tuple[int, int]:
    width, height = (
        round((2 * reach + 1) * CELL) + 2 * MARGIN for reach in LAYOUTS[track].extent()
    )
    return width, height


def _point(track: Track, cell: Cell) -> Point:
    width, height = _size(track)
    # Rounded as a stamp's place is, so that a marble lies exactly on its spot.
    return Point(round(width / 2 + cell[0] * CELL, 2), round(height / 2 + cell[1] * CELL, 2))


def _on_arm(track: Track, color: str, across: float, out: float) -> Point:
    return _point(track, LAYOUTS[track].on_arm(COLORS.index(color), across, out))


@cache
def _side(track: Track, color: str, waiting: int, center: bool) -> Side:
    layout = LAYOUTS[track]
    places = range(START, (track.center if center else track.last_home) + 1)
    cells = {place: layout.place_cell(color, place) for place in places}
    cells[HOLDING] = layout.holding_cells(color)[max(waiting - 1, 0)]  # the next to come in
    spots: dict[Place | None, Spot] = {}
    for place, cell in cells.items():
        name = None if place == HOLDING else track.written(place)
        spots[name] = _spot(track, color, place, _point(track, cell))
    return Side(TINTS[color], marble(color), _on_arm(track, color, *layout.tray), spots=spots)


def _spot(track: Track, color: str, place: int, at: Point) -> Spot:
    name = renumbered(track, color, place_name(track, place))
    return Spot(at, name, number=board_number(track, color, place))


@cache
def _board(track: Track, teams: Teams, corner_jump: bool, center: bool) -> tuple[Shape, ...]:
    layout, seats = LAYOUTS[track], {seat for team in teams for seat in team}
    holes = [*layout.track_cells(), *[MIDDLE] * center]
    for color in track.colors:
        holes += [*layout.holding_cells(color), *layout.home_cells(color)]
    hole, pairs = materials.drilled_hole(10), [team for team in teams if len(team) > 1]
    return (
        *materials.plank(*_size(track)),
        *_inlay(track),
        *materials.grain(*_size(track)),
        *(shape for pair in pairs for shape in _ribbon(track, *pair)),
        *(shape for color in track.colors for shape in _paintwork(track, color, color in seats)),
        *(_jump_marks(track) if corner_jump else ()),
        *_middle(track, center, bool(pairs)),
        *(Stamp(hole, *_point(track, cell)) for cell in holes),
    )


def _inlay(track: Track) -> Look:
    """The paler wood of the arms, and the line that joins the track's holes."""
    bends = ((SIDE, TIP), (-SIDE, TIP), (-SIDE, 0))
    corners = [_on_arm(track, color, *bend) for color in track.colors for bend in bends]
    outline = (*corners, corners[0])
    return (
        Path(outline, stroke=WALNUT, line=CELL + 4),
        Path(outline, fill=MAPLE, stroke=MAPLE, line=CELL + 1),
        Path(outline, stroke=faded(WALNUT, 0.22), line=3),
    )


def _paint(color: str, in_play: bool = True) -> str:
    return mixed(TINTS[color], MAPLE, 0.35 if in_play else 0.82)


def _paintwork(track: Track, color: str, in_play: bool) -> Iterator[Shape]:
    """A color's holding row, home row and start. An empty seat's paint is faint."""
    layout, paint = LAYOUTS[track], _paint(color, in_play)
    edge = darker(paint, 0.3 if in_play else 0.12)
    for first, *_, last in (layout.home_cells(color), layout.holding_cells(color)):
        ends = (_point(track, first), _point(track, last))
        yield Path(ends, stroke=edge, line=35)
        yield Path(ends, stroke=paint, line=32)
    yield Circle(*_on_arm(track, color, -SIDE, TIP), 17, fill=paint, stroke=edge, line=1.5)
    if in_play:
        badge = emblem(color, darker(TINTS[color], 0.35))
        for spot in ((0, 0), (-3, TIP)):  # at the head of the home row, and beside the start
            yield Stamp(badge, *_on_arm(track, color, *spot), 1.15)
        arrow = (_on_arm(track, color, *spot) for spot in (*ARROW, (-3.22, 3.95)))
        yield Path(tuple(arrow), fill=WALNUT)


def _ribbon(track: Track, one: str, other: str) -> Iterator[Shape]:
    """Partners' two colors, side by side from one's home row to the other's, and round both."""
    for color, partner in ((one, other), (other, one)):
        first, *_, last = (_point(track, cell) for cell in LAYOUTS[track].home_cells(color))
        yield Path((first, last), stroke=darker(_paint(partner), 0.3), line=50)
        yield Path((first, last), stroke=_paint(partner), line=47)
    for color, partner in ((one, other), (other, one)):
        ends = (_on_arm(track, color, 0.11, 0), _on_arm(track, partner, -0.11, 0))
        yield Path(ends, stroke=_paint(color), line=8)
    for color in (one, other):
        yield Circle(*_on_arm(track, color, 0, 0), 15, fill=PAPER, stroke=WALNUT, line=1.2)


def _jump_marks(track: Track) -> Iterator[Shape]:
    """A star on each corner, and dots toward the next."""
    corners = [_on_arm(track, color, -SIDE, 0) for color in track.colors]
    star = (Path(polygon(8, 21, dent=13.5), fill=HUES["gold"], stroke=BRASS, line=1.2),)
    for start, end in pairwise([*corners, corners[0]]):
        yield Stamp(star, *start)
        for share in (0.2, 0.27, 0.34, 0.66, 0.73, 0.8):
            x, y = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
            yield Circle(x, y, 1.8, fill=BRASS)


def _middle(track: Track, center: bool, partners: bool) -> Iterator[Shape]:
    x, y = _point(track, MIDDLE)
    face = mixed(PAPER, MAPLE, 0.5) if partners else faded(PAPER, 0.5)  # to hide the ribbons
    yield Circle(x, y, 56, fill=face, stroke=faded(WALNUT, 0.5), line=1.5)
    yield Circle(x, y, 51, stroke=faded(WALNUT, 0.3))
    yield Text(x, y - 31 if center else y - 6 * partners, "WAHOO", 14 if center else 21, WALNUT)
    if partners:
        yield Text(x, y + (29 if center else 16), "partners", 14, WALNUT)
