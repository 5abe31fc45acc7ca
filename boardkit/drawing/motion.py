"""A step as a short film: a still picture, and the stamps that move over it."""

import math
from dataclasses import dataclass, replace

from boardkit.drawing import trails
from boardkit.drawing.scene import Scene, scene_of
from boardkit.drawing.shapes import Point, Shape, Stamp
from boardkit.engine.step import Step

Frame = tuple[Stamp, ...]

THROW_FRAMES = 6
FEWEST_FRAMES, MOST_FRAMES = 5, 13
RETURN_FRAMES = 7


@dataclass(frozen=True)
class Film:
    still: tuple[Shape, ...]
    frames: tuple[Frame, ...] = ((),)


def film_of(step: Step, after: Scene) -> Film:
    """How the picture gets to `after`, which the last frame always completes."""
    before = scene_of(step.before)
    if step.dice and after.dice:
        return _roll(before, after)
    line = before.line(step.move) if step.move else ()
    mover = _piece_at(after, line[-1]) if line else None
    if mover is None:
        return Film(after.foreground)
    victim = _piece_at(before, line[-1]) if step.move and step.move.captures else None
    sent = _where_sent(victim, before, after) if victim else None
    waiting = (victim,) if victim else ()
    frames = [(*waiting, moving) for moving in _travel(mover, line, _frames_for(line, after))]
    if victim and sent:
        home = trails.flight((victim.at, sent.at), after.radius)
        frames += [(mover, moving) for moving in _travel(sent, home, RETURN_FRAMES)]
    moved = (mover, sent) if sent else (mover,)
    resting = replace(after, pieces=tuple(piece for piece in after.pieces if piece not in moved))
    return Film(resting.foreground, (*frames[:-1], moved))


def _roll(before: Scene, after: Scene) -> Film:
    """The throw and then, in a game where the roll itself moves a piece, that piece's journey."""
    left = next((piece for piece in before.pieces if piece not in after.pieces), None)
    mover = _where_sent(left, before, after) if left else None
    still = replace(after, dice=(), pieces=[piece for piece in after.pieces if piece != mover])
    if not left or not mover:
        return Film(still.foreground, _throw(after.dice))
    line = trails.flight((left.at, mover.at), after.radius)
    journey = [*_travel(mover, line, _frames_for(line, after))[:-1], mover]
    frames = [
        *((*dice, left) for dice in _throw(after.dice)),
        *((*after.dice, it) for it in journey),
    ]
    return Film(still.foreground, tuple(frames))


def _piece_at(scene: Scene, point: Point) -> Stamp | None:
    return next((piece for piece in scene.pieces if math.dist(piece.at, point) < 1), None)


def _where_sent(victim: Stamp, before: Scene, after: Scene) -> Stamp | None:
    arrived = (piece for piece in after.pieces if piece not in before.pieces)
    return next((piece for piece in arrived if piece.look == victim.look), None)


def _frames_for(line: tuple[Point, ...], scene: Scene) -> int:
    return min(max(round(trails.length(line) / scene.radius), FEWEST_FRAMES), MOST_FRAMES)


def _travel(piece: Stamp, line: tuple[Point, ...], count: int) -> list[Stamp]:
    """A piece lifted, carried along a line and set down."""
    poses = []
    for number in range(1, count + 1):
        time = number / count
        eased = (time + (1 - math.cos(math.pi * time)) / 2) / 2
        at = trails.along(line, eased * trails.length(line))
        poses.append(Stamp(piece.look, *at, piece.scale * (1 + 0.22 * math.sin(math.pi * time))))
    return poses


def _throw(dice: Frame) -> tuple[Frame, ...]:
    """Dice that drop onto the tray and bounce once."""

    def pose(die: Stamp, time: float) -> Stamp:
        height = abs(math.cos(1.5 * math.pi * time)) * (1 - time)
        return Stamp(die.look, die.x - 22 * (1 - time) ** 2, die.y, die.scale * (1 + 0.45 * height))

    times = (number / (THROW_FRAMES - 1) for number in range(THROW_FRAMES))
    return tuple(tuple(pose(die, time) for die in dice) for time in times)
