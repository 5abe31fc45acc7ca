"""A device's weights, from whole numbers or from chances."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from numbers import Integral, Real

from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

MAX_WEIGHT = 1_000_000
ROUNDING = 1e-15  # how far a float such as 1 - 0.7 may be from the fraction that it stands for


def is_chance(number: object) -> bool:
    return isinstance(number, Real) and not isinstance(number, Integral)


def whole_weights(given: Sequence[tuple[str, object]]) -> tuple[int, ...]:
    """Whole numbers in the same proportion. Each number comes after its name in an error."""
    if not any(is_chance(it) for _, it in given):
        return tuple(whole_number(it, name, 0, MAX_WEIGHT) for name, it in given)
    chances = [exact_chance(it, name) for name, it in given]
    if sum(chances) != 1:
        raise BoardkitError(
            f"These chances add up to {float(sum(chances)):.12g}, and must add up to 1. "
            "Write a third as 1/3, or give whole numbers in the same proportion."
        )
    parts = math.lcm(*(it.denominator for it in chances))
    if parts > MAX_WEIGHT:
        raise BoardkitError(f"These chances need over {MAX_WEIGHT:,} equal parts. Round them.")
    return tuple(int(it * parts) for it in chances)


def exact_chance(number: object, name: str) -> Fraction:
    """The fraction that was meant: 3/10 for 0.3, which no float holds exactly."""
    if not (isinstance(number, Real) and 0 <= float(number) <= 1):
        raise BoardkitError(
            f"{name} must be a chance from 0 to 1, not {shown(number)}. "
            "Give every one as a chance, or every one as a whole number."
        )
    chance = Fraction(float(number)).limit_denominator(MAX_WEIGHT)
    if abs(chance - float(number)) > ROUNDING or (number and not chance):
        raise BoardkitError(f"{name} is too fine: {shown(number)}. Round it to 6 decimal places.")
    return chance


def reads_as_faces(numbers: list[int]) -> bool:
    """Whether a list looks like what is written on a die, as [1, 2, 3] and [4, 4, 4, 4, 0, 0] do.

    One such as [1, 1, 1, 1, 1, 5], a fair die but for one face, looks like weights.
    """
    rising, commonest = sorted(numbers), max(Counter(numbers).values())
    if len(numbers) - commonest < 2 or rising[-1] > 100:
        return False
    if numbers in (rising, rising[::-1]):
        return commonest == 1 or rising[-1] > 3
    return rising == list(range(1, len(numbers) + 1))
