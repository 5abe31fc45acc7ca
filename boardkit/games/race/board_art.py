"""A race's wooden board, in three layers. Only the middle one changes when a ladder is added."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from boardkit.drawing import materials
from boardkit.drawing.colors import HUES, INK, PAPER, WHITE
from boardkit.drawing.materials import MAPLE, WALNUT, arc, darker, faded, lighter, mixed, polygon
from boardkit.drawing.shapes import Box, Circle, Look, Outline, Path, Point, Text, placed
from boardkit.games.race.jumps_art import bow_round, chute, ladder, ladder_top, mouth, signpost
from boardkit.games.race.winding import CELL, MARGIN, ROW, STRIP, Winding

if TYPE_CHECKING:
    from boardkit.games.race.rules import Race

TILES = (MAPLE, lighter(MAPLE, 0.55))
HALF = CELL / 2
AGAIN: Look = (
    Circle(0, 0, 15, fill=HUES["blue"], stroke=WHITE, line=1.5),
    Path(arc(0, 0.5, 7.5, -10, 130) + arc(0, 0.5, 7.5, 130, 270), stroke=WHITE, line=3),
    Path(((0, -12), (7, -6.5), (0, -1.5)), fill=WHITE),
)
MISS: Look = (
    Box(-14, -14, 28, 28, 6, fill=INK, stroke=WHITE, line=1.5),
    Box(-7, -7.5, 5, 15, 1, fill=WHITE),
    Box(2, -7.5, 5, 15, 1, fill=WHITE),
)


@lru_cache(maxsize=8)
def woodwork(track: Winding) -> Look:
    """The plank, with the squares inlaid in it."""
    squares = range(1, track.squares + 1)
    return (
        *materials.plank(track.width, track.height),
        *materials.grain(track.width, track.height),
        *_beds(track),
        *_start(track),
        *(_tile(track, it, TILES[it % 2]) for it in squares),
        Circle(*track.tray, STRIP / 2 - 3, fill=faded(WALNUT, 0.2), stroke=faded(WALNUT, 0.4)),
    )


def bow_of(race: Race, top: int) -> float:
    """How far the chute from this square bends, so as not to lie under a ladder."""
    track = Winding(race.squares)
    ladders = tuple((track.stand(a), track.stand(b)) for a, b in race.jumps.items() if b > a)
    corner = Point(track.width, track.height)
    return bow_round(ladders, track.stand(top), track.stand(race.jumps[top]), corner)


def paintwork(race: Race, shades: Look | None = None) -> Look:
    """The ladders, the chutes and the marked squares. Any `shades` replace their tints."""
    track, jumps = Winding(race.squares), sorted(race.jumps.items())
    tints = {start: HUES["emerald" if end > start else "red"] for start, end in jumps}
    tints |= dict.fromkeys(race.again, HUES["blue"]) | dict.fromkeys(race.miss, INK)
    stand = track.stand
    return (
        *(shades or (_tile(track, it, lighter(tint, 0.72)) for it, tint in tints.items())),
        *_finish(track.middle(track.squares), is_shaded=bool(shades)),
        *(it for a, b in jumps if b < a for it in chute(stand(a), stand(b), a, bow_of(race, a))),
        *(it for a, b in jumps if b > a for it in ladder(stand(a), stand(b))),
        *(it for a, b in jumps if b < a for it in mouth(stand(a), stand(b), a, bow_of(race, a))),
        *(it for a, b in jumps if b > a for it in ladder_top(stand(a), stand(b))),
        *(it for square in race.again for it in placed(AGAIN, *stand(square))),
        *(it for square in race.miss for it in placed(MISS, *stand(square))),
        *(it for a, b in jumps for it in signpost(stand(a), b, b > a)),
        *_key(race, track),
    )


@lru_cache(maxsize=8)
def numbers(track: Winding) -> Look:
    """The numbers and the arrows at the bends, which lie over any ladder or chute."""
    shapes: list[Outline] = []
    for square in range(1, track.squares + 1):
        x, y = track.middle(square)
        left, top, width = x - HALF + 2.5, y - HALF + 2.5, 6 + 13 * len(str(square))
        shapes.append(Box(left, top, width, 22, 6, fill=faded(PAPER, 0.88)))
        shapes.append(Text(left + width / 2, top + 11, str(square), 20, INK))
        if (square - 1) % track.columns == 0:
            shapes += _way_up(track, square)
    return tuple(shapes)


def shading(track: Winding, landings: Mapping[int, float]) -> Look:
    """The more often a square is landed on, the darker it is."""
    squares = range(1, track.squares + 1)
    most = max(float(landings.get(it, 0)) for it in squares) or 1
    shares = {it: float(landings.get(it, 0)) / most for it in squares}
    return tuple(_tile(track, it, mixed(PAPER, HUES["navy"], 0.9 * shares[it])) for it in squares)


def _tile(track: Winding, square: int, color: str) -> Box:
    x, y = track.middle(square)
    return Box(x - HALF + 1, y - HALF + 1, CELL - 2, CELL - 2, 7, fill=color)


def _beds(track: Winding) -> Iterator[Outline]:
    """The dark wood under each row, and under the way up into it."""
    for first in range(1, track.squares + 1, track.columns):
        x, y = track.middle(first)
        other = track.middle(min(first + track.columns - 1, track.squares)).x
        left, width = min(x, other) - HALF - 1, abs(x - other) + CELL + 2
        yield Box(left, y - HALF - 1, width, CELL + 2, 9, fill=WALNUT)
        yield Box(x - HALF - 1, y, CELL + 2, ROW, fill=WALNUT)


def _way_up(track: Winding, first: int) -> Look:
    """An arrow into the first square of a row."""
    x, y = track.middle(first)
    arrow = ((0, -8), (7.5, 0), (2.8, 0), (2.8, 7), (-2.8, 7), (-2.8, 0), (-7.5, 0))
    look = (Circle(0, 0, 11, fill=WALNUT, stroke=PAPER, line=1.2), Path(arrow, fill=PAPER))
    return placed(look, x + 17, y + ROW / 2 + 1)


def _start(track: Winding) -> Look:
    x, y = track.start
    top = track.strip - STRIP / 2 + 2
    return (
        Box(MARGIN - 1, top, 102, STRIP - 2, 12, fill=WALNUT),
        Box(MARGIN + 1, top + 2, 98, STRIP - 6, 10, fill=TILES[1]),
        Text(x, top + 21, "START", 19, WALNUT),
        Box(x - 42, y - 33, 84, 68, 16, fill=MAPLE, stroke=faded(WALNUT, 0.35)),
    )


def _finish(middle: Point, *, is_shaded: bool) -> Look:
    checks = ((column, row) for column in range(6) for row in range(6) if (column + row) % 2)
    look = (
        Box(-HALF + 1, -HALF + 1, CELL - 2, CELL - 2, 7, fill=PAPER),
        *(Box(9 * a - 27, 9 * b - 27, 9, 9, fill=faded(INK, 0.8)) for a, b in checks),
    )
    star = Path(polygon(5, 20, dent=9.5), fill=HUES["yellow"], stroke=darker(WALNUT, 0.3), line=1.5)
    return (
        *placed(() if is_shaded else look, *middle),
        *placed((star,), middle.x + 5, middle.y + 11),
    )


def _key(race: Race, track: Winding) -> Iterator[Outline]:
    """What the marks mean, between the start and the die."""
    again = f"Another {race.die.words.use}"
    kinds = ((AGAIN, again, race.again), (MISS, "Miss a turn", race.miss))
    used = [(look, words) for look, words, squares in kinds if squares]
    for row, (look, words) in enumerate(used):
        x, y = track.width / 2 - 4, track.strip + (row - (len(used) - 1) / 2) * 38
        yield Box(x - 72, y - 16, 146, 32, 16, fill=faded(PAPER, 0.6))
        yield from placed(look, x - 55, y, 0.8)
        yield Text(x + 15, y, words, 14, INK)
