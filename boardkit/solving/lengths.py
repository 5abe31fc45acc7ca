"""The chance of each length of a game, from its Markov chain."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import closing
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.odds.chance import LONGEST_COUNT, checked_share
from boardkit.solving.chain import Steps
from boardkit.solving.effort import Progress

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FractionOrFloat = Fraction | float

TAIL = 1e-9  # a game that loops has no longest length, so stop once only this chance is left
LONGEST = 10_000
LONGEST_IN_FRACTIONS = 300  # by then they run to hundreds of digits
ROWS_SHOWN = 10
SHARE_PLOTTED = 0.999


def lengths(steps: Steps, unit: str, called: str, progress: bool = False) -> Lengths:
    """Follow the chance from the start, one turn or roll at a time, and note how much finishes."""
    if (
        steps.exact
        and (rough := lengths(steps.in_floats(), unit, called)).longest > LONGEST_IN_FRACTIONS
    ):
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
    return Lengths(found, called, length, number(arriving.sum() + endless))


class Lengths(Mapping[int, FractionOrFloat]):
    """{length: chance} up to `longest`. `tail` is the chance of more, or of never ending."""

    def __init__(
        self, chances: dict[int, FractionOrFloat], unit: str, longest: int, tail: FractionOrFloat
    ) -> None:
        self._chances, self._unit, self.longest, self.tail = chances, unit, longest, tail

    def __getitem__(self, length: int) -> FractionOrFloat:
        return self._chances[length]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def quantile(self, share: float) -> int:
        """The least length by which this share of games is over. The median is quantile(0.5)."""
        wanted = checked_share(share)
        for length, so_far in zip(self, accumulate(self.values()), strict=True):
            # A sum of floats may fall just short of a share that it truly reaches.
            if so_far >= (wanted if isinstance(so_far, Fraction) else wanted * (1 - 1e-12)):
                return length
        raise BoardkitError(
            f"A share of {float(self.tail):.3g} of games goes on past {self._longest()}, "
            "where this list stops. Ask for a share that leaves those out."
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the chances, leaving out the longest thousandth of games."""
        from boardkit.drawing.plots import length_stems

        last = self.quantile(SHARE_PLOTTED * float(1 - self.tail)) if self else 0
        drawn = {length: float(chance) for length, chance in self.items() if length <= last}
        rest = 1 - sum(drawn.values())
        note = f"Not drawn: a chance of {rest:.2g} of over {last:,}" if rest > TAIL else ""
        return length_stems(drawn, self._unit, note, ax)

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
        return "\n".join(lines)


def written(number: FractionOrFloat) -> str:
    """A decimal, after its fraction where that is short enough to read."""
    if isinstance(number, Fraction) and 1 < number.denominator < LONGEST_COUNT:
        return f"{number.numerator}/{number.denominator} ({float(number):.4g})"
    return f"{float(number):.9g}"
