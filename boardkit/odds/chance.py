"""A probability that remembers what was counted, and whether the count is complete."""

import math
import re
from fractions import Fraction
from numbers import Real
from typing import Any, Self

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

TOLERANCE = Fraction(1, 10_000)  # a search may leave less than this unexplored
LONGEST_COUNT = 10**9  # nobody reads more digits than this
NOTHING, CERTAIN = Fraction(0), Fraction(1)


class Chance(Fraction):
    """`count` of `total` equally likely cases. The truth may be up to `unexplored` higher.

    >>> import boardkit as bk
    >>> seven = bk.Die().times(2).total()[7]
    >>> seven.count, seven.total, 1 - seven
    (6, 36, Fraction(5, 6))
    """

    __slots__ = ("_count", "_total", "_unexplored")
    _count: int
    _total: int
    _unexplored: Fraction

    def __new__(cls, count: int | Fraction, total: int = 1, unexplored: Fraction = NOTHING) -> Self:
        # Library code such as statistics.mean rebuilds a number by handing a Fraction to its type.
        count, total = count.numerator, total * count.denominator
        self = super().__new__(cls, count, total)
        self._count, self._total, self._unexplored = count, total, unexplored
        return self

    @classmethod
    def from_float(cls, f: float) -> Any:
        return Fraction.from_float(f)  # Fraction calls this to compare itself with a float

    @property
    def count(self) -> int:
        return self._count

    @property
    def total(self) -> int:
        return self._total

    @property
    def unexplored(self) -> Fraction:
        return self._unexplored

    @property
    def is_exact(self) -> bool:
        return not self._unexplored

    def __str__(self) -> str:
        if not self.is_exact:
            least, most = percent_range(self, 2)
            return f"between {least} and {most} (the count is a lower bound)"
        forms = (counts_text(self), fraction_text(self), percent(self))
        return f"{' = '.join(filter(None, forms))} (exact)"

    __repr__ = __str__

    def __format__(self, spec: str, /) -> str:
        if not spec:
            return str(self)
        if re.search(r"([eEfFgG%]|\.\d+)$", spec):  # Fractions learned these only in Python 3.12
            return format(float(self), spec)
        return format(str(Fraction(self)), spec)

    # Fraction's own versions of these would reduce the counts and forget the bound.

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._count, self._total, self._unexplored)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Multiplied(Chance):
    """A chance from the branches of a tree. Its cases are nothing that anyone could count."""

    __slots__ = ()


class Lenient(Fraction):
    """A fraction that equals its nearest float."""

    def from_float(self, f: float) -> Fraction:  # type: ignore[override]
        return Fraction(self if float(self) == f else f)


def checked_share(share: object) -> Fraction:
    if isinstance(share, bool) or not isinstance(share, Real) or not 0 <= float(share) <= 1:
        raise BoardkitError(
            f"The share must be a number from 0 to 1, such as 0.9, not {shown(share)}."
        )
    if isinstance(share, Fraction):
        return share
    # The floats 0.1 and 5 / 6 are each slightly too large, so read them as they were meant.
    written = Fraction(str(share))
    simple = written.limit_denominator(10**6)
    return simple if 0 < simple < 1 and abs(simple - written) < 1e-15 else written


def percent(share: Fraction, digits: int = 1) -> str:
    """A percentage that rounds nothing possible to 0%, and nothing uncertain to 100%."""
    if share in (0, 1):
        return f"{share.numerator:.0%}"
    digits = _digits_for(share, digits)
    units = 100 * 10**digits
    rounded = math.floor(share * units + Fraction(1, 2))
    if rounded in (0, units):
        return "almost 100%" if rounded else "almost 0%"
    return f"{rounded / units:.{digits}%}"


def percent_range(chance: Chance, digits: int) -> tuple[str, str]:
    """The least and the most that it can be, each rounded outward so that the truth is inside."""
    most = min(chance + chance.unexplored, CERTAIN)
    digits = _digits_for(most if most < CERTAIN else Fraction(chance), digits)
    units = 100 * 10**digits
    low, high = math.floor(chance * units) / units, math.ceil(most * units) / units
    return f"{low:.{digits}%}", f"{high:.{digits}%}"


def _digits_for(share: Fraction, digits: int) -> int:
    """More than were asked for, if it takes more to tell the share from 0% or 100%."""
    while digits < 6 and 0 < min(share, 1 - share) * 100 * 10**digits < 1:
        digits += 1
    return digits


def counts_text(chance: Chance) -> str:
    """Such as "6 of 36". Where nothing was counted it is the decimal, if that is short."""
    if isinstance(chance, Multiplied):
        is_short = chance.denominator > 1 and 10**6 % chance.denominator == 0
        return f"{float(chance):.6f}".rstrip("0") * is_short
    return f"{chance.count:,} of {chance.total:,}" if chance.total < LONGEST_COUNT else ""


def fraction_text(number: Fraction) -> str:
    return str(Fraction(number)) if number.denominator < LONGEST_COUNT else ""


def bound_note(unexplored: Fraction) -> str:
    points = math.ceil(unexplored * 100_000) / 1_000  # rounded up, so that the claim holds
    return f"a lower bound: the truth is at most {points:g} percentage points higher"
