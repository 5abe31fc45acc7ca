"""What a coin, a spinner and a bag look like, at rest and in use.

Each is drawn around (0, 0), small enough for a die's place or else `large`. `time` runs from 0,
as it is used, to 1, when its result is plain.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from boardkit.drawing.colors import HUES, INK, PAPER, WHITE
from boardkit.drawing.dice import STRIKE, die_look
from boardkit.drawing.labels import color_of, fitted, lettering, short_names
from boardkit.drawing.materials import darker, faded
from boardkit.drawing.shapes import Circle, Look, Outline, Path, Point, Shape, Stamp, Text, placed
from boardkit.engine.devices import Bag, Coin, Spinner
from boardkit.engine.dice import Dice, Die, Face

SMALL, LARGE = 26, 70  # half the width of each size
SPACING = 56  # between the dice of one roll
ROOMY = 1.5  # a tray of this scale has room for the large look, at half size
MOST_SECTORS, MOST_COUNTERS, MOST_KINDS = 24, 20, 6  # more would be too small to count
METAL = {"heads": HUES["gold"], "tails": HUES["silver"], None: HUES["gold"]}
_SACK_SIDE = ((30, -68), (36, -64), (25, -48), (44, -36), (59, -16), (67, 10), (69, 36), (65, 56))
_SACK = (*_SACK_SIDE, (55, 66), (38, 70))


class Pose(NamedTuple):
    fixed: Look
    moving: Look


def is_die(device: Die) -> bool:
    return not isinstance(device, Coin | Spinner | Bag)


def pose(
    device: Die, face: Face | None, time: float = 1, *, large: bool = False, use: int = 0
) -> Pose:
    """The device as it gives `face`, or at rest if that is None. `use` counts earlier results."""
    if isinstance(device, Coin):
        return Pose((), _tossed(face, time, large))
    if isinstance(device, Spinner):
        return Pose(_wheel(device, large), _pointer(device, face, time, large, use))
    if isinstance(device, Bag):
        return _drawn(device, face, time, large)
    look = result_look(device, device.labels[-1] if face is None else face)
    x, scale = _bounce(time)
    return Pose((), placed(look, x, 0, scale * (1.9 if large else 1)))


@lru_cache(maxsize=512)
def result_look(device: Die, face: Face, spent: bool = False) -> Look:
    """One result, the size of a die. A spent one is faint and struck through."""
    if is_die(device):
        has_pips = device.sides == 6 and 0 <= device.labels[0] <= device.labels[-1] <= 6
        return die_look(face, spent, device.sides, numbered=not has_pips)
    look = counter(device, face, 23) if isinstance(device, Bag) else _whole(pose(device, face))
    return (*look, Circle(0, 0, SMALL, fill=faded(PAPER, 0.6)), STRIKE) if spent else look


def _whole(parts: Pose) -> Look:
    return parts.fixed + parts.moving


# On a game's tray


def on_tray(
    device: Die, tray: Point, rolled: Dice, unspent: Dice, scale: float = 1
) -> tuple[Stamp, ...]:
    """A roll in a row, centered on the tray. Anything but a die waits there before its use."""
    if not is_die(device) and scale >= ROOMY and len(rolled) < 2:
        look = _whole(pose(device, rolled[0] if rolled else None, large=True))
        return (Stamp(placed(look, 0, 0, 0.5), *tray, scale),)
    if not rolled:
        return () if is_die(device) else (Stamp(_whole(pose(device, None)), *tray, scale),)
    spent = Counter(rolled) - Counter(unspent)
    stamps = []
    for number, face in enumerate(rolled):
        x = tray.x + (number - (len(rolled) - 1) / 2) * SPACING * scale
        stamps.append(Stamp(result_look(device, face, spent[face] > 0), x, tray.y, scale))
        spent[face] -= 1
    return tuple(stamps)


def in_motion(device: Die, face: Face, landed: Stamp, time: float) -> tuple[Shape, ...]:
    """One of `on_tray`'s stamps, on its way there."""
    if is_die(device):
        x, scale = _bounce(time)
        return (Stamp(landed.look, landed.x + x, landed.y, landed.scale * scale),)
    large = landed.scale >= ROOMY
    fixed, moving = pose(device, face, time, large=large)
    size = 0.5 if large else 1
    under = [Stamp(placed(fixed, 0, 0, size), *landed.at, landed.scale)] if fixed else []
    return (*under, *placed(moving, *landed.at, landed.scale * size))


def _bounce(time: float) -> tuple[float, float]:
    """How far aside a die is, and how large it seems, as it drops and bounces once."""
    height = abs(math.cos(1.5 * math.pi * time)) * (1 - time)
    return -8 * (1 - time) ** 2, 1 + 0.3 * height


# A coin


def _tossed(face: Face | None, time: float, large: bool) -> Look:
    """It rises toward the eye, and turns over three times."""
    tilt = math.cos(3 * math.pi * (1 - time))
    side = face if tilt > 0 else {"heads": "tails", "tails": "heads"}.get(face or "")
    radius = (0.8 * LARGE if large else SMALL - 2) * (1 + 0.2 * math.sin(math.pi * time))
    metal, height = METAL[side], max(0.08, abs(tilt))

    def disc(share: float, drop: float = 0) -> tuple[Point, ...]:
        rim = (_around(n / 32, radius * share) for n in range(32))
        return tuple(Point(x, y * height + drop) for x, y in rim)

    body = (
        Path(disc(1, radius / 12), fill=darker(metal, 0.4), stroke=INK),
        Path(disc(1), fill=metal, stroke=INK, line=1.2),
        Path(disc(0.84), fill=metal, stroke=darker(metal, 0.35), line=radius / 22),
    )
    if height < 0.7:
        return body
    if side is None:
        return (*body, Text(0, 0, "H/T", radius * 0.62, INK))
    if not large:
        return (*body, Text(0, 0, side[0].upper(), radius * 1.1, INK))
    letter = Text(0, -0.17 * radius * height, side[0].upper(), radius * 0.9, INK)
    return (*body, letter, Text(0, 0.42 * radius * height, side, radius * 0.3, INK))


# A spinner


def _around(turn: float, radius: float) -> Point:
    """The point so much of a full turn clockwise from the top."""
    return Point(radius * math.sin(math.tau * turn), -radius * math.cos(math.tau * turn))


@lru_cache(maxsize=64)
def sectors(spinner: Die) -> tuple[tuple[Face, float, float], ...]:
    """Each sector's label, start and end, in turns. Where they can be counted, all are equal."""
    total, found, start = sum(spinner.weights), [], 0
    for face, weight in spinner.weight_of.items():
        for size in [1] * weight if total <= MOST_SECTORS else [weight] * (weight > 0):
            found.append((face, start / total, (start + size) / total))
            start += size
    return tuple(found)


@lru_cache(maxsize=64)
def _wheel(spinner: Die, large: bool) -> Look:
    radius = LARGE - 1 if large else SMALL
    wedges: list[Outline] = []
    names: list[Outline] = []
    rooms = [(it, min(0.56, 3.8 * (end - start)) * radius) for it, start, end in sectors(spinner)]
    in_full = all(fitted(str(face), room, 20) >= 11 for face, room in rooms)  # all, or none
    for (face, start, end), (_, room) in zip(sectors(spinner), rooms, strict=True):
        steps, color = math.ceil(48 * (end - start)), color_of(spinner, face)
        rim = [_around(start + (end - start) * n / steps, radius) for n in range(steps + 1)]
        corners = (*[Point(0, 0)] * (end - start < 1), *rim)
        wedges.append(Path(corners, fill=color, stroke=INK, line=1 if large else 0.6))
        name = str(face) if in_full else short_names(spinner)[face]
        if large and (size := fitted(name, room, min(20, room))) >= 6:
            at = _around((start + end) / 2, radius * (0.68 if end - start > 0.1 else 0.8))
            names.append(lettering(name, *at, size, color))
    return (*wedges, Circle(0, 0, radius, stroke=INK, line=2.5 if large else 1.5), *names)


def _pointer(spinner: Die, face: Face | None, time: float, large: bool, use: int) -> Look:
    """It slows down over two turns, and stops in the middle of each of a face's sectors in turn."""
    middles = [(start + end) / 2 for it, start, end in sectors(spinner) if it == face] or [0]
    turn = middles[(len(middles) // 2 + use) % len(middles)] - 2 * (1 - time) ** 2
    if large:
        outline = ((0, 35), (0.085, 19), (0.035, 17), (0.46, 16), (0.54, 16), (-0.035, 17))
        arrow = tuple(_around(turn + aside, far) for aside, far in (*outline, (-0.085, 19)))
        return Path(arrow, fill=INK, stroke=WHITE, line=1.5), Circle(0, 0, 2.2, fill=WHITE)
    # Sectors this small have no room for labels, so the result is written on the hub.
    tip = (_around(turn, SMALL + 1), _around(turn + 0.11, 12), _around(turn - 0.11, 12))
    hub = (Path(tip, fill=INK, stroke=WHITE), Circle(0, 0, 14, fill=WHITE, stroke=INK))
    if face is None or time < 1:
        return hub
    name = short_names(spinner)[face]
    return (*hub, Text(0, 0, name, fitted(name, 24, 21), INK))


# A bag


def counter(bag: Die, face: Face, radius: float) -> Look:
    color, name = color_of(bag, face), short_names(bag)[face]
    return (
        Circle(0, radius / 9, radius, fill=darker(color, 0.45)),
        Circle(0, 0, radius, fill=color, stroke=INK, line=max(1, radius / 18)),
        lettering(name, 0, 0, fitted(name, 1.6 * radius, 1.2 * radius), color),
    )


def _drawn(bag: Die, face: Face | None, time: float, large: bool) -> Pose:
    """A counter comes up out of the neck. A large bag's is set down beside it."""
    fixed = sack(bag, bag.weights) if large else placed(sack(bag, ()), 0, 0, SMALL / LARGE)
    if face is None:
        return Pose(fixed, ())
    if not large:
        rise = -22 * math.sin(math.pi * time)
        return Pose(fixed, placed(counter(bag, face, 23), 0, rise, 0.3 + 0.7 * time))
    out, aside = min(1, 2 * time), max(0, 2 * time - 1)
    return Pose(fixed, placed(counter(bag, face, 25), 58 * aside, -42 * out, 0.5 + 0.5 * time))


def sack(bag: Die, left: tuple[int, ...]) -> Look:
    """The bag, large and cut away to show how many of each label are `left` in it."""
    outline = (*_SACK, *((-x, y) for x, y in reversed(_SACK)))
    cloth = (
        Path(outline, fill=HUES["linen"], stroke=INK, line=2.5),
        *(Path(((x, -62), (0.7 * x, -50)), stroke=faded(INK, 0.5), line=1.5) for x in (-14, 0, 14)),
        Path(((-26, -48), (26, -48), (40, -52)), stroke=HUES["walnut"], line=5),
    )
    kinds = {face: n for face, n in zip(bag.labels, left, strict=False) if n}
    return (*cloth, *(_heap(bag, kinds) if sum(left) <= MOST_COUNTERS else _numbers(bag, kinds)))


def _heap(bag: Die, kinds: dict[Face, int]) -> Look:
    """Rows from the bottom up. The full bag sets their size, so that it holds from draw to draw."""
    full = sum(bag.weights)
    across = 3 if full <= 6 else 4 if full <= 12 else 5
    faces, pitch = list(Counter(kinds).elements()), 112 / across
    shapes: list[Outline] = []
    for number, face in enumerate(faces):
        row, column = divmod(number, across)
        x = (column - (min(across, len(faces) - row * across) - 1) / 2) * pitch
        shapes += placed(counter(bag, face, 0.45 * pitch), x, 60 - (row + 0.5) * pitch)
    return tuple(shapes)


def _numbers(bag: Die, kinds: dict[Face, int]) -> Look:
    """One counter of each label, and how many there are."""
    if len(kinds) > MOST_KINDS:
        return Text(0, 4, f"{sum(kinds.values()):,}", 17, INK), Text(0, 26, "counters", 17, INK)
    pitch = min(32, 94 / len(kinds))
    shapes: list[Outline] = []
    for row, (face, count) in enumerate(kinds.items()):
        y, text = 16 + (row - (len(kinds) - 1) / 2) * pitch, f"\u00d7 {count:,}"
        shapes += placed(counter(bag, face, 0.44 * pitch), -28, y)
        shapes.append(Text(18, y, text, fitted(text, 62, 0.7 * pitch), INK))
    return tuple(shapes)
