"""Floats as they were meant: 0.1 + 0.6 and 0.3 + 0.4 differ, but only by rounding."""

import math
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.odds.chance import Lenient

ROUNDING = 1e-13  # how much of a float's size a long calculation may lose
LAST_BITS = 4  # and how many of its smallest steps a short one may


def meant(values: Collection[Any]) -> list[Any]:
    """The values in the same order, with floats that differ only by rounding made equal."""
    if all(type(it) is int for it in values):
        return list(values)
    if all(type(it) is tuple and it for it in values) and len(set(map(len, values))) == 1:
        return list(zip(*map(meant, zip(*values, strict=True)), strict=True))
    plain = [in_python(it) for it in values]
    floats = {it for it in plain if isinstance(it, float) and not math.isinf(it)}
    if any(map(math.isnan, floats)):
        raise BoardkitError("The quantity gave nan, which cannot be tallied. Return None instead.")
    if not floats:
        return plain
    tidied = _tidied(sorted(floats))
    return [tidied.get(it, it) if isinstance(it, float) else it for it in plain]


def in_python(value: Any) -> Any:
    """Python's own number in place of NumPy's, which would not mix with Fractions."""
    if type(value) is Lenient:
        return Fraction(value)
    if getattr(value, "shape", None) != ():
        return value
    number = value.item()
    if not isinstance(number, float) or value.itemsize >= 8 or not math.isfinite(number):
        return number
    short = float(f"{number:.5g}")
    if number.is_integer() or float(str(value)) == number:
        return number
    if math.isclose(short, number, rel_tol=LAST_BITS * 2**-24):
        return short
    raise BoardkitError(
        f"The quantity gave {value} as a {value.dtype}, which is too coarse to tell equal "
        "values from close ones. Calculate with Python's own floats."
    )


def lenient(value: Any) -> Any:
    """For a user's function: a 7/10 that equals 0.7, although that float is slightly less."""
    return Lenient(value) if type(value) is Fraction else value


def is_same(one: Any, other: Any) -> bool:
    """Whether two numbers are equal, but for the last bits of a float."""
    if isinstance(one, float) or isinstance(other, float):
        return math.isclose(one, other, rel_tol=LAST_BITS * math.ulp(1.0))
    return bool(one == other)


def _tidied(floats: list[float]) -> dict[float, float]:
    """For each of these sorted floats, the shortest decimal that it could stand for."""
    spread = floats[-1] - floats[0]

    def is_near(one: float, other: float) -> bool:
        # Where all the values lie close together, small differences are the point.
        slack = min(ROUNDING * abs(one), 1e-9 * spread)
        return abs(one - other) <= max(slack, LAST_BITS * math.ulp(one))

    groups: list[list[float]] = []
    for it in floats:
        if groups and is_near(groups[-1][0], it):
            groups[-1].append(it)
        else:
            groups.append([it])
    tidied: dict[float, float] = {}
    for group in groups:
        best = min(group, key=lambda it: len(repr(it)))
        tidied |= dict.fromkeys(group, _short(best) if is_near(best, _short(best)) else best)
    return tidied | dict.fromkeys(_leftovers(floats), 0.0)


def _leftovers(floats: list[float]) -> list[float]:
    """What subtraction left in place of 0, as 0.1 + 0.2 - 0.3 does, even once it is squared.

    Values that are truly tiny shade into the others, or are decimals that someone wrote.
    """
    largest = max(map(abs, floats))
    small = [it for it in floats if 0 < abs(it) < 1e-7 * largest]
    are_left_over = all(
        ROUNDING**3 < abs(it) / largest < ROUNDING and not is_same(it, _short(it)) for it in small
    )
    return small if are_left_over else []


def _short(number: float) -> float:
    return float(f"{number:.9g}") + 0.0  # Adding turns -0.0 into 0.0.
