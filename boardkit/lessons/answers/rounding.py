"""How a rounded figure stands to an answer. Only its value counts, so 0.5 and 50% fare alike."""

import math
from fractions import Fraction

from boardkit.odds.chance import Chance

Number = int | float | Fraction

FLOAT_ERROR = Fraction(1, 10**9)
MOST_PLACES = 20  # more than any calculator shows
ROUGH_PLACES = 6  # A longer decimal was copied from a calculator, and not rounded.
PERCENT = Fraction(1, 100)
LOOSEST_SHARE = Fraction(1, 10)  # under 1%, where 0.5% will do for 1/216, but 1% is a guess
ROUGH_SHARE = Fraction(1, 100)  # how far rounding too early may throw a result


def gap(value: Fraction, answer: Number) -> Fraction:
    """How far it is from the answer, allowing for a float's error and a search's bound."""
    error = FLOAT_ERROR if isinstance(answer, float) else 0
    unexplored = answer.unexplored if isinstance(answer, Chance) else 0
    low, high = Fraction(answer) - error, Fraction(answer) + error + unexplored
    return max(low - value, value - high, Fraction(0))


def coarsest_step(answer: Number) -> Fraction:
    """A whole percent for a chance, and one decimal place for an amount over 1."""
    return PERCENT if -1 <= answer <= 1 else Fraction(1, 10)


def fits(value: Fraction, answer: Number) -> bool:
    """Whether it is the answer, or the answer rounded finely enough."""
    step = min(_last_digit(value, answer), coarsest_step(answer))
    size = abs(Fraction(answer))
    slack = step / 2 if size >= PERCENT else min(step / 2, LOOSEST_SHARE * size)
    return gap(value, answer) <= slack


def is_coarse(value: Fraction, answer: Number) -> bool:
    """Whether it is the answer rounded to one digit too few, as 0.2 is for 1/6."""
    step = min(_last_digit(value, answer), 10 * coarsest_step(answer))
    return gap(value, answer) <= step / 2


def is_near(value: Fraction, answer: Number) -> bool:
    """Whether it looks cut short, or rounded the wrong way or too early."""
    step = min(_last_digit(value, answer), coarsest_step(answer))
    is_rough = step >= Fraction(1, 10**ROUGH_PLACES) and not is_whole(answer)
    return gap(value, answer) < max(step, is_rough * ROUGH_SHARE * abs(Fraction(answer)))


def is_whole(answer: Number) -> bool:
    return math.isclose(answer, round(answer), rel_tol=0, abs_tol=FLOAT_ERROR)


def _last_digit(value: Fraction, answer: Number) -> Fraction:
    """The size of its last digit as a decimal, or 0 if it cannot be a rounding."""
    if value == 0 or (value == 1 and answer < 1):  # "Never" and "always" are taken at their word.
        return Fraction(0)
    scales = (10**places for places in range(MOST_PLACES + 1))
    return next((Fraction(1, it) for it in scales if it % value.denominator == 0), Fraction(0))
