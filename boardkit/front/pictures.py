"""A picture for each chapter, made of the pieces and shapes that the games are drawn with."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from boardkit.drawing import svg
from boardkit.drawing.colors import HUES, INK, WHITE
from boardkit.drawing.devices import pose
from boardkit.drawing.dice import die_look
from boardkit.drawing.materials import faded, marble
from boardkit.drawing.shapes import Box, Circle, Path, Shape, Stamp, Text
from boardkit.engine.devices import Bag, Spinner
from boardkit.engine.dice import Die

TEAL, GOLD, RED, BLUE, PALE = (HUES[it] for it in ("pine", "gold", "red", "blue", "sand"))


def _line(*points: tuple[float, float], color: str = INK, width: float = 2.5) -> Shape:
    return Path(points, stroke=color, line=width)


def _dice(*faces: int, x: float = 120, y: float = 70, scale: float = 1) -> Iterator[Shape]:
    for place, face in enumerate(faces):
        yield Stamp(die_look(face), x + (place - (len(faces) - 1) / 2) * 58 * scale, y, scale)


def _bars(heights: Sequence[float], chosen: Sequence[int]) -> Iterator[Shape]:
    width = 180 / len(heights)
    for place, height in enumerate(heights):
        color = GOLD if place in chosen else TEAL
        yield Box(32 + place * width, 120 - height, width - 4, height, 2, fill=color)
    yield _line((24, 121), (216, 121))


def _device(device: Die, scale: float) -> Iterator[Shape]:
    fixed, moving = pose(device, None, large=True)
    yield Stamp(fixed + moving, 120, 70, scale)


def _scale() -> Iterator[Shape]:
    yield _line((30, 88), (210, 88))
    for x, label in ((30, "0"), (120, "½"), (210, "1")):
        yield from (_line((x, 81), (x, 95)), Text(x, 114, label, 19, INK))
    yield from (marble(color, x, 56) for x, color in ((60, RED), (120, GOLD), (180, BLUE)))


def _settling() -> Iterator[Shape]:
    heights = (22, 112, 48, 98, 62, 88, 70, 83, 75, 80, 77, 78)
    yield _line((24, 78), (216, 78), color=GOLD, width=4)
    yield _line(*((26 + 17 * n, y) for n, y in enumerate(heights)), color=TEAL, width=3.5)
    yield from _dice(6, x=188, y=38, scale=0.8)


def _grid() -> Iterator[Shape]:
    for row, column in product(range(6), repeat=2):
        color = GOLD if row + column == 5 else TEAL
        yield Box(100 + 19 * column, 14 + 19 * row, 16, 16, 3, fill=color)
    yield from (*_dice(3, x=56, y=44, scale=0.85), *_dice(4, x=56, y=96, scale=0.85))


def _venn() -> Iterator[Shape]:
    yield Circle(92, 70, 54, fill=faded(TEAL, 0.33), stroke=TEAL, line=2.5)
    yield Circle(148, 70, 54, fill=faded(GOLD, 0.4), stroke=GOLD, line=2.5)
    yield from _dice(2, 4, 5, scale=0.72)


def _tree() -> Iterator[Shape]:
    for y, color in ((40, RED), (100, GOLD)):
        yield _line((34, 70), (112, y))
        for end, last in ((y - 15, RED), (y + 15, GOLD)):
            yield from (_line((112, y), (196, end)), marble(last, 196, end, radius=11))
        yield marble(color, 112, y, radius=14)


def _table() -> Iterator[Shape]:
    yield Box(56, 16, 128, 108, 8, fill=WHITE, stroke=PALE, line=2)
    yield Box(56, 16, 128, 54, 8, fill=GOLD)
    yield _line((120, 16), (120, 124), color=PALE)
    yield from (*_dice(6, 6, y=43, scale=0.8), *_dice(2, 5, y=97, scale=0.8))


def _track() -> Iterator[Shape]:
    yield from (Circle(30 + 30 * n, 98, 8, fill=PALE) for n in range(7))
    yield from (marble(GOLD, 30, 98), marble(RED, 150, 98), *_dice(4, x=90, y=46, scale=0.9))


def _chain() -> Iterator[Shape]:
    yield from (_line((42, 84), (198, 84)), _line((42, 84), (94, 34), (146, 84), color=TEAL))
    yield _line((94, 84), (146, 34), (198, 84), color=TEAL)
    yield from (Circle(x, 84, 17, fill=WHITE, stroke=INK, line=2.5) for x in (94, 146))
    yield from (marble(RED, 42, 84, radius=18), Circle(198, 84, 17, fill=GOLD))


def _race() -> Iterator[Shape]:
    for row, column in product(range(4), range(5)):
        color = GOLD if (row, column) == (0, 0) else (PALE, WHITE)[(row + column) % 2]
        yield Box(24 + 28 * column, 15 + 28 * row, 26, 26, 4, fill=color)
    yield from (_line((x, 112), (x + 26, 54), color=TEAL, width=3) for x in (86, 100))
    rungs = ((90 + 6 * n, 104 - 14 * n) for n in range(4))
    yield from (_line((x, y), (x + 14, y), color=TEAL) for x, y in rungs)
    yield from (marble(RED, 37, 112, radius=11), marble(BLUE, 65, 56, radius=11))
    yield from _dice(3, x=196, y=70, scale=0.85)


def _whiteboard() -> Iterator[Shape]:
    yield Box(24, 14, 192, 112, 8, fill=WHITE, stroke=TEAL, line=4)
    for place, height in enumerate((14, 30, 52, 74, 52, 30, 14)):
        yield Box(44 + 22 * place, 108 - height, 18, height, 2, fill=TEAL if place != 3 else GOLD)
    yield from _dice(5, x=186, y=42, scale=0.6)


SHAPES = {
    "which-marble-can-move": _scale,
    "is-a-six-harder": _settling,
    "spin-instead": lambda: _device(Spinner({"red": 3, "blue": 2, "yellow": 1}), 0.9),
    "two-dice": _grid,
    "this-or-that": _venn,
    "am-i-due": lambda: _bars([100 * (2 / 3) ** n for n in range(8)], [0]),
    "is-going-first-fair": _tree,
    "out-of-the-bag": lambda: _device(Bag({"red": 3, "green": 2}), 0.9),
    "how-often-may-i-jump": lambda: _dice(4, 4, 1, scale=1.1),
    "will-my-six-move": lambda: _bars([100, 60, 12, 2], [1, 2, 3]),
    "what-does-a-peek-tell-me": _table,
    "how-far-is-one-turn": lambda: _bars([30, 62, 96, 78, 48, 26, 14, 6], [3]),
    "where-is-it-safe": _track,
    "design-your-own-game": _race,
    "the-last-bit": _chain,
    "luck-or-skill": lambda: _bars([4, 12, 32, 64, 92, 100, 92, 64, 32, 12, 4], [9, 10]),
    "teaching": _whiteboard,
}


@cache
def picture(name: str) -> str:
    """A lesson of the user's own gets a pair of dice."""
    shapes = SHAPES[name]() if name in SHAPES else _dice(5, 2, scale=1.2)
    return svg.document(shapes, (0, 0, 240, 140), "", 240)
