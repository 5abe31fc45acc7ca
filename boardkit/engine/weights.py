"""A device's weights, from whole numbers or from chances."""

import math
from collections.abc import Sequence
from fractions import Fraction
from numbers import Integral, Rational, Real

from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

MAX_WEIGHT = 1_000_000
MOST_PARTS = 10**15  # of a coin or a spinner; a float, and so a random number, tells no more apart
LONGEST_DECIMAL = 10**12  # a float with more places is taken for a fraction, such as 1 / 13_983_816
ROUNDING = 1e-15  # how far a float such as 1 - 0.7 may be from the fraction that it stands for


def is_chance(number: object) -> bool:
    return isinstance(number, Real) and not isinstance(number, Integral)


def whole_weights(given: Sequence[tuple[str, object]], most: int) -> tuple[int, ...]:
    """Whole numbers in the same proportion. Each number comes after its name in an error."""
    if not any(is_chance(it) for _, it in given):
        return tuple(whole_number(it, name, 0, most) for name, it in given)
    chances = [exact_chance(it, name) for name, it in given]
    largest = chances.index(max(chances))
    if isinstance(given[largest][1], float) and abs(float(sum(chances) - 1)) < ROUNDING:
        chances[largest] += 1 - sum(chances)  # The float 1 - p has lost the last digits of p.
    if sum(chances) != 1:
        raise BoardkitError(
            f"These chances add up to {float(sum(chances)):.15g}, and must add up to 1. "
            "Write a third as 1/3, or give whole numbers in the same proportion."
        )
    parts = math.lcm(*(it.denominator for it in chances))
    if parts > most:
        raise BoardkitError(
            f"These chances are too fine. Give whole numbers up to {most:,} in about the same "
            "proportion, with at least 1 for whatever can happen."
        )
    return tuple(int(it * parts) for it in chances)


def exact_chance(number: object, name: str) -> Fraction:
    """The fraction that was meant: 3/10 for 0.3, which no float holds exactly."""
    if not (isinstance(number, Real) and 0 <= float(number) <= 1):
        raise BoardkitError(
            f"{name} must be a chance from 0 to 1, not {shown(number)}. "
            "Give every one as a chance, or every one as a whole number."
        )
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    written = Fraction(str(number))  # NumPy's float32(0.3) is written 0.3 too.
    simple = written.limit_denominator(MAX_WEIGHT)
    if simple and abs(simple - written) <= ROUNDING:
        return simple
    if written.denominator <= LONGEST_DECIMAL:
        return written
    nearest = (written.limit_denominator(10**digits) for digits in range(7, 16))
    return next((it for it in nearest if float(it) == float(written)), written)


def reads_as_weights(numbers: Sequence[int]) -> bool:
    """People write faces in order, so such a list must plainly be a die with a face loaded."""
    is_in_order = list(numbers) in (sorted(numbers), sorted(numbers, reverse=True))
    usual = max(numbers.count(1), numbers.count(2) if min(numbers) == 1 else 0)
    is_nearly_fair = 2 * usual > len(numbers)
    is_certain = numbers.count(0) >= max(2, len(numbers) - 1)
    return min(numbers) >= 0 and (not is_in_order or is_nearly_fair or is_certain)
