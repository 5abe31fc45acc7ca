"""A chart's axis: the numbers that it covers, and which of them are written on it."""

import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

MOST_STEPS, MOST_UNITS = 6, 15  # a short run of whole numbers gets a tick for each
LETTERS_ACROSS = 30  # about how many fit under a chart
FEW_NAMES, LETTERS_OF_MANY = 8, 10
MOST_LINES = 3


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Mapping[float, str]
    title: str = ""

    def share(self, value: float) -> float:
        """How far along a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


def number_axis(values: Iterable[float], title: str, *, form: str = "", pad: float = 0) -> Axis:
    """Covers the finite values, and `pad` of their range beyond. `form` is "%", "whole" or ""."""
    finite = [value for value in values if math.isfinite(value)] or [0]
    low, high = min(finite), max(finite)
    margin = (abs(low) / 10 or 0.1) if math.isclose(low, high) else pad * (high - low)
    low, high = low - margin, high + margin
    rough = 1 if form == "whole" and high - low < MOST_UNITS else (high - low) / MOST_STEPS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough * 0.999)
    ticks = (n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1))
    if form == "%":
        return Axis(low, high, {it: f"{100 * it:.8g}%" for it in ticks if 0 <= it <= 1}, title)
    return Axis(low, high, {it: f"{it:,.12g}".replace("-", "\u2212") for it in ticks}, title)


def named_axis(names: Sequence[str], title: str) -> Axis:
    """The names stand at 0, 1, 2... A few are laid out to fit, and many will be thinned out."""
    is_few = len(names) <= FEW_NAMES
    fitting = _in_lines(names) if is_few else [shortened(it, LETTERS_OF_MANY) for it in names]
    return Axis(-0.55, len(names) - 0.45, dict(enumerate(fitting)), title)


def _in_lines(names: Sequence[str]) -> list[str]:
    """Wrapped between words. Failing that, neighbors take turns on two or three lines."""
    letters = LETTERS_ACROSS // len(names)
    wrapped = [textwrap.wrap(name, letters, break_long_words=False) for name in names]
    if all(len(it) <= MOST_LINES and all(len(line) <= letters for line in it) for it in wrapped):
        return ["\n".join(lines) for lines in wrapped]
    rows = 2 if max(map(len, names)) < 2 * letters else MOST_LINES
    room = min(rows * letters - 1, LETTERS_ACROSS // 2)
    return ["\n" * (n % rows) + shortened(" ".join(it.split()), room) for n, it in enumerate(names)]


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[: letters - 1]}…"
