"""Writing an answer as a pupil is shown it."""

import re
from fractions import Fraction

from boardkit.engine.words import counted
from boardkit.lessons.answers.rounding import FLOAT_ERROR, Number
from boardkit.lessons.answers.units import singular
from boardkit.odds.chance import Chance, Multiplied, counts_text, percent

LONGEST_COUNT = 10_000  # a longer one tells a pupil nothing


def written(answer: Number | str, unit: str | None) -> str:
    """An answer as it is shown once it is due. "(exact)" never follows a rounded figure."""
    if isinstance(answer, str) or (isinstance(answer, Chance) and not answer.is_exact):
        return str(answer)
    return re.sub(r"(?<!\S)-(?=\d)", "\u2212", _in_figures(answer, unit))


def _in_figures(answer: Number, unit: str | None) -> str:
    if unit is not None and not isinstance(answer, float) and answer == int(answer):
        return counted(int(answer), singular(unit), unit) if unit else f"{int(answer):,}"
    value = Fraction(answer)
    figure = percent(value) if unit is None else _decimal(value)
    decimal = f"{figure} {unit or ''}".strip()
    if isinstance(answer, float):
        return f"{decimal} (computed)"
    forms = [str(value)] * (value.denominator <= LONGEST_COUNT)
    is_short = isinstance(answer, Multiplied) or getattr(answer, "total", 0) <= LONGEST_COUNT
    if isinstance(answer, Chance) and is_short and unit is None:
        forms = [*filter(None, [counts_text(answer)]), *forms]
    scale = 100 if unit is None else 1
    if "almost" not in figure and Fraction(figure.rstrip("%")) == value * scale:
        return f"{' = '.join([*forms, decimal])} (exact)"
    return f"{' = '.join(forms)} (exact) ≈ {decimal}" if forms else f"{decimal} (rounded)"


def _decimal(value: Fraction) -> str:
    return f"{float(value):.4g}" if abs(value) < 1_000 else f"{float(value):.1f}"


def short(answer: Number | str) -> str:
    """An answer as a pupil might give it."""
    if isinstance(answer, str):
        return f"“{answer}”"
    simple = Fraction(answer).limit_denominator(2_000)
    return str(simple) if abs(simple - Fraction(answer)) < FLOAT_ERROR else f"{float(answer):.3g}"
