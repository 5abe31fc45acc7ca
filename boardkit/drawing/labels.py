"""How a label looks on a counter or a sector. Its letters always tell it apart without color."""

import re
from functools import lru_cache

from boardkit.drawing.colors import HUES, INK, WHITE
from boardkit.drawing.materials import darker, lighter
from boardkit.drawing.shapes import Text
from boardkit.engine.dice import Die, Face

NAMED = HUES | {
    "violet": HUES["purple"],
    "brown": HUES["walnut"],
    "bronze": HUES["brass"],
    **dict.fromkeys(("gray", "grey"), lighter(HUES["gray"], 0.4)),
}
TINTS = (
    lighter(HUES["sage"], 0.35),
    HUES["cream"],
    HUES["lilac"],
    *(lighter(HUES[it], 0.62) for it in ("orange", "blue", "lime", "pink")),
)
LETTER = 0.62  # about how wide one is, for its size
MOST_LETTERS = 3


def color_of(device: Die, face: Face) -> str:
    """The color that a label names, or else a pale one of its own."""
    return _named(str(face).strip().lower()) or TINTS[device.labels.index(face) % len(TINTS)]


def _named(label: str) -> str | None:
    """Such as "green", "light green" or "dark-green"."""
    shaded = re.fullmatch(r"(light|pale|sky|dark|deep|navy|bright)[ _-]?(\w+)", label)
    if not shaded or shaded[2] not in NAMED:
        return NAMED.get(label)
    shade, color = shaded[1], NAMED[shaded[2]]
    if shade in ("dark", "deep", "navy"):
        return darker(color, 0.4)
    return color if shade == "bright" else lighter(color, 0.55)


@lru_cache(maxsize=64)
def short_names(device: Die) -> dict[Face, str]:
    """As few letters as tell each label from the others: R, Blu and Bla. Failing that, a number."""
    labels = device.labels
    if not isinstance(labels[0], str):
        return {face: str(face) for face in labels}

    def start(label: str, letters: int) -> str:
        return label.strip()[:letters].capitalize()

    def shortest(label: str) -> str | None:
        for letters in range(1, MOST_LETTERS + 1):
            if sum(start(it, letters) == start(label, letters) for it in labels) == 1:
                return start(label, letters)
        return None

    return {it: shortest(it) or f"{start(it, 1)}{n}" for n, it in enumerate(labels, 1)}


def fitted(text: str, width: float, size: float) -> float:
    """The size, up to `size`, at which the text is no wider than `width`."""
    return min(size, width / (LETTER * len(text)))


def lettering(text: str, x: float, y: float, size: float, ground: str) -> Text:
    """White on a dark ground, and dark on a light one."""
    red, green, blue = bytes.fromhex(ground[1:7])
    return Text(x, y, text, size, INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else WHITE)
