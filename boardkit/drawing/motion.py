"""A step as a short film: a still picture, and the shapes that move over it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from boardkit.drawing import trails
from boardkit.drawing.devices import in_motion, is_die
from boardkit.drawing.devices_scene import DevicesScene
from boardkit.drawing.scene import Scene, scene_of
from boardkit.drawing.shapes import Point, Shape, Stamp
from boardkit.engine.dice import Die
from boardkit.engine.step import Step

Frame = tuple[Shape, ...]

THROW_FRAMES, USE_FRAMES = 6, 16  # a die lands at once, but a spin or a toss is worth watching
FEWEST_FRAMES, MOST_FRAMES = 5, 13
RETURN_FRAMES = 7


@dataclass(frozen=True)
class Film:
    still: tuple[Shape, ...]
    frames: tuple[Frame, ...] = ((),)


class FilmedScene(Scene, ABC):
    """The scene of a game in which a roll does more than two pictures can tell."""

    @abstractmethod
    def film(self, step: Step) -> Film:
        """How this roll leads to this scene."""


def film_of(step: Step, after: Scene) -> Film:
    """How the picture gets to `after`, which the last frame always completes."""
    before = scene_of(step.before)
    if step.dice and isinstance(after, DevicesScene):
        frames_of_use = map(after.marks_at, _times(step.before.next_device()))
        return Film(replace(after, marks=()).foreground, tuple(frames_of_use))
    if step.dice and isinstance(after, FilmedScene):
        return after.film(step)
    if step.dice and after.dice:
        return _roll(before, after, throw_of(step, after.dice))
    line = before.line(step.move) if step.move else ()
    mover = _piece_at(after, line[-1]) if line else None
    if mover is None:
        return Film(after.foreground)
    victim = _piece_at(before, line[-1]) if step.move and step.move.captures else None
    sent = _where_sent(victim, before, after) if victim else None
    waiting = (victim,) if victim else ()
    frames = [(*waiting, moving) for moving in travel(mover, line, _frames_for(line, after))]
    if victim and sent:
        home = trails.flight((victim.at, sent.at), after.radius)
        frames += [(mover, moving) for moving in travel(sent, home, RETURN_FRAMES)]
    moved = (mover, sent) if sent else (mover,)
    resting = replace(after, pieces=tuple(piece for piece in after.pieces if piece not in moved))
    return Film(resting.foreground, (*frames[:-1], moved))


def _roll(before: Scene, after: Scene, throw: tuple[Frame, ...]) -> Film:
    """The throw and then, in a game where the roll itself moves a piece, that piece's journey."""
    left = next((piece for piece in before.pieces if piece not in after.pieces), None)
    mover = _where_sent(left, before, after) if left else None
    still = replace(after, dice=(), pieces=[piece for piece in after.pieces if piece != mover])
    if not left or not mover:
        return Film(still.foreground, throw)
    line = trails.flight((left.at, mover.at), after.radius)
    journey = [*travel(mover, line, _frames_for(line, after))[:-1], mover]
    frames = [
        *((*dice, left) for dice in throw),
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


def travel(piece: Stamp, line: tuple[Point, ...], count: int) -> list[Stamp]:
    """A piece lifted, carried along a line and set down."""
    poses = []
    for number in range(1, count + 1):
        time = number / count
        eased = (time + (1 - math.cos(math.pi * time)) / 2) / 2
        at = trails.along(line, eased * trails.length(line))
        poses.append(Stamp(piece.look, *at, piece.scale * (1 + 0.22 * math.sin(math.pi * time))))
    return poses


def _times(device: Die) -> list[float]:
    count = THROW_FRAMES if is_die(device) else USE_FRAMES
    return [number / (count - 1) for number in range(count)]


def throw_of(step: Step, landed: tuple[Stamp, ...]) -> tuple[Frame, ...]:
    """The device in use, until each face lies where it has `landed`."""
    device, faces = step.before.next_device(), list(zip(step.dice, landed, strict=False))
    frames = (
        tuple(shape for face, stamp in faces for shape in in_motion(device, face, stamp, time))
        for time in _times(device)[:-1]
    )
    return (*frames, landed)
