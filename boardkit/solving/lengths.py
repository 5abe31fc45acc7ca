"""The chance of each length of a game, from its Markov chain."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from numbers import Real
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, shown
from boardkit.odds.chance import LONGEST_COUNT, checked_share
from boardkit.solving.chain import Steps
from boardkit.solving.effort import Progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FractionOrFloat = Fraction | float

TAIL = 1e-9  # a game that loops has no longest length, so stop once only this chance is left
LONGEST = 10_000
LONGEST_IN_FRACTIONS = 300  # by then they run to hundreds of digits
ROUNDING = 1e-12  # floats may fall this share short of a sum that is exactly a half, say
ROWS_SHOWN = 10
SHARE_PLOTTED = 0.999


def _follow(
    steps: Steps, unit: str, called: str, progress: bool
) -> tuple[dict[int, FractionOrFloat], int, FractionOrFloat]:
    """Follow the chance from the start, one turn or roll at a time, and note how much finishes."""
    if steps.exact:
        _, longest, _ = rough = _follow(steps.in_floats(), unit, called, False)
        if longest > LONGEST_IN_FRACTIONS:
            return rough
    counting = steps.counts[unit]
    between_counts = steps.visits(~counting)
    arriving, endless = steps.at_start(), steps.zeros(1).sum()
    chances = {}
    with closing(Progress(progress)) as bar:
        for length in range(LONGEST + 1):
            bar.show("Following", length, unit=called)
            visits = between_counts(arriving)
            chances[length] = visits[steps.over].sum()
            endless += visits[~steps.can_end].sum()
            arriving = steps.pushed(visits, counting)
            if arriving.sum() < TAIL:
                break
    number = Fraction if steps.exact else float
    found = {length: number(chance) for length, chance in chances.items() if chance > 0}
    return found, length, number(arriving.sum() + endless)


class Lengths(Mapping[int, FractionOrFloat]):
    """{length: chance} up to `longest`. `tail` is the chance of more, or of never ending.

    `mean`, `variance` and `sd` take in every length, and are infinite if a game may never end.

    >>> import boardkit as bk
    >>> rules = bk.Wahoo(players=1, marbles=1)
    >>> rolls = bk.markov(rules, start=rules.position({"red": [54]})).rolls
    >>> rolls[1], rolls.quantile(0.5)
    (Fraction(2, 3), 1)
    >>> rolls.mean, rolls.variance
    (Fraction(3, 2), Fraction(3, 4))
    """

    def __init__(self, steps: Steps, unit: str, called: str, progress: bool) -> None:
        self._chances, self.longest, self.tail = _follow(steps, unit, called, progress)
        self._steps, self._counting, self._unit = steps, steps.counts[unit], called

    @property
    def mean(self) -> FractionOrFloat:
        return self._moments[0]

    @property
    def variance(self) -> FractionOrFloat:
        return self._moments[1]

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    @property
    def median(self) -> int:
        return self.quantile(0.5)

    @cached_property
    def _moments(self) -> tuple[FractionOrFloat, FractionOrFloat]:
        steps, number = self._steps, Fraction if self._steps.exact else float
        if not steps.can_end.all():
            return math.inf, math.inf
        visits = steps.visits()
        # Playing on from each of a game's N rolls counts every pair of them: N(N - 1)/2.
        singles = steps.pushed(visits(steps.at_start()), self._counting)
        pairs = steps.pushed(visits(singles), self._counting)
        mean = singles.sum()
        return number(mean), number(max(2 * pairs.sum() + mean - mean**2, 0))

    def __getitem__(self, length: int) -> FractionOrFloat:
        return self._chances[length]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def cdf(self, length: float | Fraction) -> FractionOrFloat:
        """The chance that a game is over within this length."""
        if not isinstance(length, Real):
            raise BoardkitError(f"cdf takes a number, as in cdf(100), not {shown(length)}.")
        within = sum((chance for it, chance in self.items() if it <= length), 0 * self.tail)
        if length < self.longest + 1 or not self.tail:
            return within
        if self.longest == LONGEST:
            raise BoardkitError(f"This list stops at {self._longest()}. Ask about that or less.")
        return float(within)  # A Fraction would pass for exact, and it may be short by TAIL.

    def quantile(self, share: float) -> int:
        """The least length by which this share of games is over. The median is quantile(0.5)."""
        wanted = checked_share(share)
        slack = 0 if isinstance(self.tail, Fraction) else ROUNDING * min(wanted, 1 - wanted)
        for length, so_far in zip(self, accumulate(self.values()), strict=True):
            if so_far >= wanted - slack and wanted < 1:
                return length
        if not self.tail:
            return max(self)
        raise BoardkitError(
            f"A share of {float(self.tail):.3g} of games goes on past {self._longest()}, "
            "where this list stops. Ask for a share that leaves those out."
        )

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw the chances, leaving out the longest thousandth of games.

        It takes pandas' options, such as `title`, `label` and `figsize`, and Matplotlib's.
        """
        from boardkit.drawing.plots import length_stems

        last = self.quantile(SHARE_PLOTTED * float(1 - self.tail)) if self else 0
        drawn = {length: float(chance) for length, chance in self.items() if length <= last}
        rest = 1 - sum(drawn.values())
        note = f"Not drawn: a chance of {rest:.2g} of over {last:,}" if rest > TAIL else ""
        return length_stems(drawn, self._unit, note, ax, **options)

    def _longest(self) -> str:
        return counted(self.longest, re.sub(r"(?<=ss)es\b|s\b", "", self._unit), self._unit)

    def __repr__(self) -> str:
        exact = isinstance(self.tail, Fraction)
        lines = [f"{self._unit}  chance ({'exact' if exact else 'computed in floats'})"]
        for length, chance in list(self.items())[:ROWS_SHOWN]:
            lines.append(f"{length:5}  {written(chance)}")
        if len(self) > ROWS_SHOWN:
            lines.append(f"  ...  and {len(self) - ROWS_SHOWN:,} more")
        if self.tail:
            lines.append(f"Cut off: a chance of {float(self.tail):.2g} of over {self._longest()}.")
        lines.append(f"Mean: {written(self.mean)}. Variance: {written(self.variance)}.")
        return "\n".join(lines)


def written(number: FractionOrFloat) -> str:
    """A decimal, after its fraction where that is short enough to read."""
    if isinstance(number, Fraction) and 1 < number.denominator < LONGEST_COUNT:
        return f"{number.numerator}/{number.denominator} ({float(number):.4g})"
    return f"{float(number):.9g}"
