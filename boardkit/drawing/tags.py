"""Where to pin a few characters beside each piece, so that all can be read, and the pieces too."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from boardkit.drawing.colors import INK, PAPER
from boardkit.drawing.scene import Scene
from boardkit.drawing.shapes import Bounds, Box, Point, Stamp, Text, bounds
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import Place

Labels = Mapping[Place | None, str]  # by the places of the player to move

# Of the board's width, which makes 11 pixels on a phone. A larger board has smaller tags, each
# about the same middle, so one arrangement serves at every size.
LETTER = 0.03
HEIGHT = 1.2  # in letters
WIDTHS = {"%": 1.0, ".": 0.4, " ": 0.35, "m": 1.2, "w": 1.1}  # of those unlike the rest
FACE = 0.44  # in radii: how far a piece's number or emblem reaches from its middle
BODY = 0.75  # and the piece itself
REACH = 16  # how many half radii away a tag may go


@dataclass(frozen=True)
class Tag:
    at: Point  # what it is about
    text: str
    kind: str = ""

    @property
    def width(self) -> float:
        """In letters, with room for the widest of the usual fonts."""
        return 0.5 + sum(WIDTHS.get(it, 0.72) for it in self.text)


def arranged(
    tags: Sequence[Tag], scene: Scene, writing: Iterable[Point] = (), spare: Iterable[Point] = ()
) -> dict[Tag, Bounds]:
    """A place for each tag that covers no other, and no face, tagged place or `writing`.

    Where there is room, it also leaves the rest of each piece, the dice and the `spare` places.
    """
    pieces = [piece.at for piece in scene.pieces]
    faces = {*pieces, *writing, *(tag.at for tag in tags)}
    keep_clear = [_square(at, FACE * scene.radius) for at in faces]
    better_clear = [_square(at, BODY * scene.radius) for at in {*pieces, *spare}]
    better_clear += [bounds([die]) for die in scene.dice]
    places = {}
    for tag in sorted(tags, key=lambda it: -_neighbors(it.at, pieces, scene.radius)):
        if place := _best_place(tag, scene, keep_clear, better_clear):
            places[tag] = place
            keep_clear.append(place)
    return {tag: places[tag] for tag in tags if tag in places}


def labeled(scene: Scene, labels: Labels) -> Scene:
    """With each label drawn beside its place, and told to a screen reader."""
    if stray := [it for it in labels if it not in scene.spots]:
        raise BoardkitError(f"labels names the place {stray[0]!r}, which is not on this board.")
    tags = [Tag(scene.spots[place].at, str(text)) for place, text in labels.items()]
    notes, size = [*scene.notes], 1.1 * LETTER * scene.width
    roomy = replace(scene, radius=scene.radius * BODY / FACE)  # Pieces are drawn over labels.
    holes = [it.at for it in scene.spots.values()]  # which a pupil may need to count
    emblems = [it.at for it in scene.backdrop if isinstance(it, Stamp) and it.at not in holes]
    for tag, (left, top, right, bottom) in arranged(tags, roomy, spare=holes + emblems).items():
        notes.append(Box(left, top, right - left, bottom - top, corner=4, fill=PAPER, stroke=INK))
        notes.append(Text((left + right) / 2, (top + bottom) / 2, tag.text, size, INK))
    said = (f"The label “{text}” is at {scene.spots[at].name}." for at, text in labels.items())
    return replace(scene, notes=notes, description=" ".join((scene.description, *said)).strip())


def _neighbors(at: Point, pieces: Sequence[Point], radius: float) -> int:
    """The tag with the most neighbors has the least choice, so it chooses first."""
    return sum(math.dist(at, piece) < 3 * radius for piece in pieces)


def _best_place(
    tag: Tag, scene: Scene, keep_clear: Sequence[Bounds], better_clear: Sequence[Bounds]
) -> Bounds | None:
    best, least = None, math.inf
    for distance, place in _places(tag, scene):
        if distance >= least:
            break
        if not any(overlap(place, it) for it in keep_clear):
            cost = distance + sum(overlap(place, it) for it in better_clear) / scene.radius**2
            if cost < least:
                best, least = place, cost
    return best


def _places(tag: Tag, scene: Scene) -> Iterator[tuple[float, Bounds]]:
    """Everywhere on the board that it might go, with how far that is in radii, nearest first."""
    letter = LETTER * scene.width
    across, down = tag.width * letter / 2, HEIGHT * letter / 2
    # Steps are counted from where the tag just clears the piece's face.
    clear = FACE * scene.radius + 2
    for distance, (right, lower) in _STEPS:
        x = tag.at.x + _offset(right, (across + clear) / 3, scene.radius / 2, 3)
        y = tag.at.y + _offset(lower, (down + clear) / 2, scene.radius / 2, 2)
        if across <= x <= scene.width - across and down <= y <= scene.height - down:
            yield distance, Bounds(x - across, y - down, x + across, y + down)


def _offset(steps: int, first: float, later: float, first_steps: int) -> float:
    near = min(abs(steps), first_steps)
    return math.copysign(near * first + (abs(steps) - near) * later, steps)


def _distance(right: int, lower: int) -> float:
    """Straight above is best, since a reader then need not ask whose tag it is."""
    gap = math.hypot(max(abs(right) - 3, 0), max(abs(lower) - 2, 0)) / 2
    askew = min(abs(right), abs(lower))
    return gap + 0.3 * askew + 0.03 * abs(right) + 0.15 * (lower > 0)


_STEPS = sorted(
    (_distance(right, lower), (right, lower))
    for right in range(-REACH, REACH + 1)
    for lower in range(-REACH, REACH + 1)
    if abs(right) >= 3 or abs(lower) >= 2
)


def _square(at: Point, half: float) -> Bounds:
    return Bounds(at.x - half, at.y - half, at.x + half, at.y + half)


def overlap(one: Bounds, other: Bounds) -> float:
    """The area that two rectangles share."""
    across = min(one.right, other.right) - max(one.left, other.left)
    if across <= 0:
        return 0
    return across * max(min(one.bottom, other.bottom) - max(one.top, other.top), 0)
