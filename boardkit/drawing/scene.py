"""A position as a picture. The static picture and the live board both draw this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from itertools import cycle

from boardkit.drawing import svg, trails
from boardkit.drawing.colors import INK, PAPER
from boardkit.drawing.devices import on_tray
from boardkit.drawing.materials import OAK, PALETTE, darker, grain, marble_look, plank
from boardkit.drawing.shapes import Box, Circle, Look, Point, Shape, Stamp, Text, hex_color
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import Move, Place, State
from boardkit.engine.step import Step
from boardkit.engine.words import shown, titled

STRIP = 70
MOST_LINES = 6
LONGEST_TRAIL = 5  # moves marked at once; more would only be a tangle


@dataclass(frozen=True)
class Spot:
    """Where a place lies in the picture, and what a screen reader calls it."""

    at: Point
    name: str
    number: str = field(default="", kw_only=True)  # for a board that is not marked with its own

    def __post_init__(self) -> None:
        object.__setattr__(self, "at", Point(*self.at))


@dataclass(frozen=True)
class Side:
    """How one seat appears: its color, a sample piece, and where its dice land."""

    color: str
    token: Look
    tray: Point
    # Its own pieces' places, in a game where it may be moving another seat's.
    spots: Mapping[Place | None, Spot] = field(default_factory=dict, kw_only=True, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "color", hex_color(self.color))
        object.__setattr__(self, "token", tuple(self.token))
        object.__setattr__(self, "tray", Point(*self.tray))


@dataclass(frozen=True, kw_only=True)
class Scene:
    """The picture of a state.

    Lengths are in any unit, with y going down, and a board about 500 wide suits the dice. A color
    is a CSS name, "#rrggbb" or "#rrggbbaa". A Box, Circle or Path takes `fill`, `stroke` and
    `line`, the stroke's width.

    width, height: the same for every state.
    backdrop: shapes that stay the same, and so are drawn once.
    pieces: stamps. The board animates one that moves.
    notes: other shapes that change, such as a score.
    description: the position in words, for screen readers.
    remark: a sentence for the player to move, shown under the status.
    sides: {seat: Side(color, token, tray)}. Without it, a strip for the dice is added below. If a
        player may move another seat's pieces, give each side its own `spots`.
    spots: {place: Spot(at, name, number="")} for the player to move, who can choose to show each
        `number`. The spot None is where a move with no source starts.
    radius: that of a spot.

    >>> from boardkit.drawing import Box, Scene, Spot, marble
    >>> scene = Scene(
    ...     width=500,
    ...     height=100,
    ...     backdrop=[Box(0, 0, 500, 100, fill="tan")],
    ...     pieces=[marble("red", 50, 50)],
    ...     spots={1: Spot((50, 50), "square 1")},
    ... )
    """

    width: float
    height: float
    backdrop: Sequence[Shape]
    pieces: Sequence[Stamp] = ()
    notes: Sequence[Shape] = ()
    description: str = ""
    remark: str = ""
    sides: Mapping[str, Side] = field(default_factory=dict)
    spots: Mapping[Place | None, Spot] = field(default_factory=dict)
    radius: float = 20
    dice_scale: float = 1
    # `showing` fills these in.
    dice: tuple[Stamp, ...] = ()
    marks: tuple[Shape, ...] = ()

    def __post_init__(self) -> None:
        for name, kind in (("backdrop", Shape), ("notes", Shape), ("pieces", Stamp)):
            shapes = tuple(getattr(self, name))
            if stray := [it for it in shapes if not isinstance(it, kind)]:
                wanted = "stamps, as marble() gives" if kind is Stamp else "shapes"
                raise BoardkitError(f"A scene's {name} must be {wanted}, not {shown(stray[0])}.")
            object.__setattr__(self, name, shapes)

    def with_sides(self, seats: Sequence[str]) -> Scene:
        """A scene that says nowhere for dice to land gets a strip for them underneath."""
        if self.sides:
            return self
        width, top = self.width, self.height
        backdrop = (
            Box(0, 0, width, top + STRIP, fill=PAPER),
            *self.backdrop,
            Box(0, top, width, STRIP, fill=OAK),
        )
        sides = _sides(seats, Point(width / 2, top + STRIP / 2))
        return replace(self, height=top + STRIP, backdrop=backdrop, sides=sides)

    def showing(self, state: State, history: Sequence[Step] = ()) -> Scene:
        """Add the latest roll, and mark the latest turn's moves."""
        if not self.sides:
            return self.with_sides(state.rules.seats).showing(state, history)
        marks = (shape for step in _latest_moves(history) for shape in _trail(step))
        return replace(self, dice=self._dice(state, history), marks=tuple(marks))

    def with_arrows(self, moves: Sequence[Move]) -> Scene:
        """Mark these moves of the player to move, in place of any other marks."""
        marks = (shape for move in moves for shape in self.arrow(move, INK, move.captures))
        return replace(self, marks=tuple(marks))

    def arrow(self, move: Move, color: str, ends_on_piece: bool) -> tuple[Shape, ...]:
        line, gap = self.line(move), self.radius * (0.85 if ends_on_piece else 0.15)
        if len(line) == 1:
            return (self.ring(line[0], color),)
        return trails.arrow(line, self.radius, color, gap) if line else ()

    def ring(self, at: Point, color: str) -> Shape:
        return Circle(*at, self.radius, stroke=color, line=self.radius / 6)

    def line(self, move: Move) -> tuple[Point, ...]:
        """The line that a move follows. Empty for a move that is not made on the board.

        A move that only names one spot is a line of one point.
        """
        comes_from_nowhere = move.source is None and None not in self.spots
        stays = move.source == move.target and len(move.path) <= 1
        if move.target is not None and move.target in self.spots and (comes_from_nowhere or stays):
            return (self.spots[move.target].at,)
        places = (move.source, *(move.path or (move.target,)))
        if move.target is None or not all(place in self.spots for place in places):
            return ()
        return trails.flight([self.spots[place].at for place in places], self.radius)

    def _dice(self, state: State, history: Sequence[Step]) -> tuple[Stamp, ...]:
        roll = next((step for step in reversed(history) if step.dice), None)
        roller, rolled = (roll.before.turn, roll.dice) if roll else (state.turn, state.dice)
        if roller not in self.sides:
            return ()
        unspent = rolled if history and history[-1] is roll else state.dice
        device = (roll.before if roll else state).next_device()
        return on_tray(device, self.sides[roller].tray, rolled, unspent, self.dice_scale)

    @property
    def foreground(self) -> tuple[Shape, ...]:
        return (*self.notes, *self.marks, *self.dice, *self.pieces)

    def svg(self, width: int = svg.SHOWN_WIDTH) -> str:
        shapes = (*self.backdrop, *self.foreground)
        return svg.document(shapes, (0, 0, self.width, self.height), self.description, width)

    def png(self, width: int = 520) -> bytes:
        from boardkit.drawing import png  # Pillow is loaded only if it is needed

        return png.encoded((*self.backdrop, *self.foreground), self.width, self.height, width)


@lru_cache(maxsize=32)  # a board asks again for each move that it marks
def scene_of(state: State) -> Scene:
    """A state's scene, or for a game that has none, a plain table on which its dice can land."""
    scene = state.rules.scene(state)
    if not isinstance(scene, Scene):
        return plain_table(state, _summary(state))
    scene = scene.with_sides(state.rules.seats)
    return scene if scene.description else replace(scene, description=" ".join(_summary(state)))


def spots_of(state: State, seat: str) -> Mapping[Place | None, Spot]:
    """The places of any seat, which in some games differ from seat to seat."""
    if (side := scene_of(state).sides.get(seat)) and side.spots:
        return side.spots
    return scene_of(state if seat == state.turn else replace(state, turn=seat)).spots


def _summary(state: State) -> list[str]:
    """A state in a few lines: what `print` gives if the game wrote that, or else its own fields."""
    if type(state).__str__ is not object.__str__:
        return str(state).splitlines()
    common = {it.name for it in fields(State)}
    own = (it.name for it in fields(state) if it.name not in common)
    return [f"{titled(name.replace('_', ' '))}: {getattr(state, name)}" for name in own]


def plain_table(state: State, lines: Sequence[str]) -> Scene:
    """The dice on the left, and some lines of text beside them."""
    width, height, dice = 480, 140, state.rules.dice_per_roll
    dice_scale, lines = min(1.6, 2.6 / dice), lines[:MOST_LINES]
    size = min([40, 84 / max(1, len(lines)), *(450 / max(1, len(line)) for line in lines)])
    top = (height - 1.25 * size * (len(lines) - 1)) / 2
    return Scene(
        width=width,
        height=height,
        backdrop=(*plank(width, height), *grain(width, height)),
        notes=[Text(315, top + 1.25 * size * n, line, size, INK) for n, line in enumerate(lines)],
        description=" ".join(lines),
        sides=_sides(state.rules.seats, Point(95, height / 2)),
        dice_scale=dice_scale,
    )


def _sides(seats: Sequence[str], tray: Point) -> dict[str, Side]:
    spare = cycle([color for name, color in PALETTE.items() if name not in seats] or [INK])
    colors = {seat: PALETTE.get(seat) or next(spare) for seat in seats}
    return {
        seat: Side(it, marble_look(it, 16, seat[:1].upper()), tray) for seat, it in colors.items()
    }


def _latest_moves(history: Sequence[Step]) -> list[Step]:
    """The moves on the board in the last turn that had any."""
    steps: list[Step] = []
    for step in reversed(history):
        if len(steps) == LONGEST_TRAIL or (steps and step.ends_turn):
            break
        if step.move and step.move.target is not None:
            steps.append(step)
    return steps


def _trail(step: Step) -> tuple[Shape, ...]:
    scene = scene_of(step.before)
    side = scene.sides.get(step.before.turn)
    color = darker(side.color, 0.35) if side else INK
    if step.move is None or not (line := scene.line(step.move)):
        return ()
    if step.move.source is None:  # an arrow from off the board would only cross everything
        return (scene.ring(line[-1], color),)
    return scene.arrow(step.move, color, ends_on_piece=True)
