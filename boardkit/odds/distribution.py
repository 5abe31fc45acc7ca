"""The values that a quantity can take, each with its chance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any

from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, shown
from boardkit.odds.chance import (
    NOTHING,
    Chance,
    bound_note,
    checked_share,
    counts_text,
    fraction_text,
    percent,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ROWS = 40
HEADINGS = ("value", "count", "fraction", "percent")


class Distribution(Mapping[Any, Chance]):
    """A sorted mapping of value to chance.

    Where some chance is `unexplored`, the mean and the like describe the explored part.
    """

    def __init__(self, chances: Mapping[Any, Chance], unexplored: Fraction = NOTHING) -> None:
        self._chances = {value: chances[value] for value in in_order(chances)}
        self._unexplored = unexplored

    def __getitem__(self, value: Any) -> Chance:
        return self._chances[value]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    @property
    def unexplored(self) -> Fraction:
        return self._unexplored

    @property
    def is_exact(self) -> bool:
        return not self._unexplored

    @property
    def mean(self) -> Any:
        return sum(value * share for value, share in self._shares("mean"))

    @property
    def variance(self) -> Any:
        shares, mean = self._shares("variance"), self.mean
        return sum((value - mean) ** 2 * share for value, share in shares)

    @property
    def median(self) -> Any:
        return self.quantile(Fraction(1, 2))

    def quantile(self, q: float | Fraction) -> Any:
        """The smallest value that is not exceeded with a chance of `q` or more."""
        wanted = checked_share(q)
        for value, share in self._shares("quantile"):  # noqa: B007
            wanted -= share
            if wanted <= 0:
                break
        return value

    def _shares(self, wanted: str) -> list[tuple[Any, Fraction]]:
        for value in self:
            if not isinstance(value, Real):
                raise BoardkitError(
                    f"Only numbers have a {wanted}, and one value here is {shown(value)}. "
                    "Let the quantity return a number."
                )
        return [(value, chance / (1 - self._unexplored)) for value, chance in self.items()]

    # How it shows itself

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw a bar chart, and return its axes."""
        from boardkit.drawing.plots import chance_bars

        title = "Exact chances" if self.is_exact else "Lower bounds on the chances"
        return chance_bars({value: float(chance) for value, chance in self.items()}, title, ax)

    def __repr__(self) -> str:
        return f"{text_table(self._table(), '>>')}\n{self._note()}"

    def _repr_html_(self) -> str:
        return html_table(self._table(), caption=self._note())

    def _table(self) -> list[tuple[str, ...]]:
        likeliest = set(sorted(self, key=self.__getitem__, reverse=True)[:MOST_ROWS])
        rows = [self._row(value) for value in self if value in likeliest]
        # A column of numbers that are all too long to read is left out.
        columns = [column for column in zip(HEADINGS, *rows, strict=True) if any(column[1:])]
        return list(zip(*columns, strict=True))

    def _row(self, value: Any) -> tuple[str, ...]:
        chance = self[value]
        return str(value), counts_text(chance), fraction_text(chance), percent(chance)

    def _note(self) -> str:
        notes = [
            "Exact."
            if self.is_exact
            else f"Before rounding, each is {bound_note(self._unexplored)}."
        ]
        if len(self) > MOST_ROWS:
            notes.append(f"Not shown: {counted(len(self) - MOST_ROWS, 'less likely value')}.")
        if all(isinstance(value, Real) and not isinstance(value, bool) for value in self):
            notes.append(f"Mean: {self._mean_text()}.")
        return " ".join(notes)

    def _mean_text(self) -> str:
        mean = self.mean
        decimal = f"{float(mean):.5g}"
        if not self.is_exact:
            return f"about {decimal}"
        is_fraction = isinstance(mean, Fraction) and mean.denominator > 1
        exact = fraction_text(mean) if is_fraction else ""
        return f"{exact} = {decimal}" if exact else decimal


def in_order(values: Iterable[Any]) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:  # a mixture, such as a winner's name and None
        return sorted(values, key=lambda v: (0, v) if isinstance(v, Real) else (1, str(v)))
