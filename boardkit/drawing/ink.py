"""A scene for a photocopier: gray, with pale wood that leaves room for a pencil."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from boardkit.drawing.scene import Scene
from boardkit.drawing.shapes import Look, Outline, Shape, Stamp, Text

DARK = 105  # colors darker than this are lines and lettering, and stay dark
FAINT = 0x28  # strokes fainter than this are wood grain


def for_paper(scene: Scene) -> Scene:
    def gray(shapes: Sequence[Shape], pale: bool) -> tuple[Shape, ...]:
        return tuple(
            gray_stamp(shape, pale) if isinstance(shape, Stamp) else _outline(shape, pale)
            for shape in shapes
        )

    return replace(
        scene,
        backdrop=gray(scene.backdrop, pale=True),
        notes=gray(scene.notes, pale=False),
        marks=gray(scene.marks, pale=False),
        dice=tuple(map(gray_stamp, scene.dice)),
        pieces=tuple(map(gray_stamp, scene.pieces)),
    )


def gray_stamp(stamp: Stamp, pale: bool = False) -> Stamp:
    return replace(stamp, look=_look(stamp.look, pale))


@lru_cache(maxsize=64)
def _look(look: Look, pale: bool) -> Look:
    # A pale look is a hole or a mark in the board, which must not be mistaken for a piece.
    return tuple(_outline(shape, pale, all_pale=pale) for shape in look)


def _outline(shape: Outline, pale: bool, all_pale: bool = False) -> Outline:
    if isinstance(shape, Text):
        return replace(shape, fill=_gray(shape.fill, pale=False))
    is_grain = shape.stroke and len(shape.stroke) == 9 and int(shape.stroke[7:], 16) < FAINT
    fill = shape.fill and _gray(shape.fill, pale, all_pale)
    stroke = None if is_grain or not shape.stroke else _gray(shape.stroke, pale)
    return replace(shape, fill=fill, stroke=stroke)


def _gray(color: str, pale: bool, all_pale: bool = False) -> str:
    red, green, blue = bytes.fromhex(color[1:7])
    level = 0.3 * red + 0.59 * green + 0.11 * blue
    if pale and (all_pale or level > DARK):
        level = min(255, 130 + level * 0.65)
    return f"#{f'{round(level):02x}' * 3}{color[7:]}"
