"""The values that a quantity can take, each with its chance."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any, NoReturn

from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.optional import optional
from boardkit.engine.streams import checked_seed
from boardkit.engine.words import counted, shown
from boardkit.odds.chance import (
    LONGEST_COUNT,
    Chance,
    bound_note,
    checked_share,
    counts_text,
    fraction_text,
    percent,
)
from boardkit.odds.floats import is_same, lenient, meant
from boardkit.odds.slips import happened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import NDArray

MOST_ROWS, MOST_COLUMNS = 40, 20
LARGEST_SAMPLE = 10**8
HEADINGS = ("value", "count", "fraction", "percent")


class Distribution(Mapping[Any, Chance]):
    """A sorted mapping of each possible value to its chance. Any other value has chance 0.

    Values that are pairs show as a two-way table.

    It displays its 40 likeliest values. Floats that differ only by rounding are one value. Inside
    an event, == is Python's own, so compare whole numbers or fractions there.

    >>> import boardkit as bk
    >>> totals = bk.Die().times(2).total()
    >>> totals[7], totals[13], totals.mean
    (6 of 36 = 1/6 = 16.7% (exact), 0 of 36 = 0 = 0% (exact), Fraction(7, 1))
    """

    def __init__(self, ways: Mapping[Any, int], total: int) -> None:
        """`ways` counts cases out of `total`. Any that it leaves out are unexplored."""
        merged = tally(zip(meant(ways), ways.values(), strict=True))
        self._ways = {value: merged[value] for value in in_order(merged) if merged[value]}
        self._total = total
        self._unexplored = Fraction(total - sum(ways.values()), total)

    def __getitem__(self, value: Any) -> Chance:
        if value in self._ways or not isinstance(value, Real):
            return self._out_of_total(self._ways.get(value, 0))
        alike = (n for it, n in self._ways.items() if isinstance(it, Real) and is_same(it, value))
        return self._out_of_total(next(alike, 0))

    def __contains__(self, value: object) -> bool:
        return bool(self[value])

    def get(self, value: Any, default: Any = None) -> Any:
        """The value's chance, or `default` if it cannot occur."""
        return self[value] or default

    def __iter__(self) -> Iterator[Any]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    @property
    def unexplored(self) -> Fraction:
        """The chance that a search left uncounted."""
        return self._unexplored

    @property
    def is_exact(self) -> bool:
        """Whether every case was counted."""
        return not self._unexplored

    def chance(self, event: Callable[[Any], object]) -> Chance:
        """The chance of a value for which `event` is true, as in chance(lambda it: it >= 10)."""
        require_function(event, "event", "lambda total: total >= 10")
        return self._out_of_total(
            sum(n for it, n in self._ways.items() if happened(event(lenient(it))))
        )

    def cdf(self, value: float | Fraction) -> Chance:
        """The chance of `value` or less."""
        self._require_numbers("cdf")
        if not isinstance(value, Real):
            raise BoardkitError(f"cdf takes a number, as in cdf(7), not {shown(value)}.")
        return self.chance(lambda it: it <= value or is_same(it, value))

    def map(self, quantity: Callable[[Any], Any]) -> Distribution:
        """The distribution of `quantity(value)`, as in map(lambda total: total / 10)."""
        require_function(quantity, "quantity", "lambda total: total / 10")
        return Distribution(
            tally((quantity(lenient(it)), n) for it, n in self._ways.items()), self._total
        )

    def __add__(self, other: object) -> NoReturn:
        raise BoardkitError(
            "Distributions do not say how their values go together, so they cannot be combined. "
            "For two that are independent, use Draws(Spinner(a), Spinner(b)).total(), or its "
            "distribution(). To change each value, use map, as in a.map(lambda it: it + 1)."
        )

    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __add__

    def _out_of_total(self, ways: int) -> Chance:
        return Chance(ways, self._total, self._unexplored)

    # Summaries

    @property
    def mean(self) -> Any:
        """The expected value: a Fraction, or a float if the values are floats or it is inexact."""
        return self._like_the_values(self._moment(1, "mean"))

    @property
    def variance(self) -> Any:
        """The expected square of the distance from the mean."""
        return self._like_the_values(self._moment(2, "variance") - self._moment(1, "variance") ** 2)

    @property
    def sd(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance)

    @property
    def median(self) -> Any:
        """The same as quantile(0.5)."""
        return self.quantile(Fraction(1, 2))

    def quantile(self, q: float | Fraction) -> Any:
        """The smallest value that is not exceeded with a chance of `q` or more."""
        wanted, so_far = checked_share(q), 0
        self._require_numbers("quantile")
        uncounted = self._unexplored * self._total
        for value, ways in self._ways.items():
            if uncounted and so_far + uncounted >= wanted * self._total:
                break  # What is unexplored could make up the share before this value.
            so_far += ways
            is_its_float = isinstance(q, float) and 0 < q < 1 and so_far / self._total == q
            if so_far >= wanted * self._total or is_its_float:
                return value
        raise self._unknown("quantile")

    def _moment(self, power: int, wanted: str) -> Fraction:
        self._require_numbers(wanted)
        if math.inf in self._ways or -math.inf in self._ways:
            raise BoardkitError(f"There is no {wanted}, because one value here is infinite.")
        exact = (Fraction(str(it)) if isinstance(it, float) else it for it in self)
        terms = (
            value**power * ways for value, ways in zip(exact, self._ways.values(), strict=True)
        )
        return Fraction(sum(terms), sum(self._ways.values()))

    def _like_the_values(self, number: Fraction) -> Fraction | float:
        """A Fraction would pass for exact, so the explored part alone gives a float."""
        has_floats = any(isinstance(value, float) for value in self)
        return number if self.is_exact and not has_floats else float(number)

    def _require_numbers(self, wanted: str) -> None:
        for value in self:
            if not isinstance(value, Real):
                raise BoardkitError(
                    f"Only numbers have a {wanted}, and one value here is {shown(value)}. "
                    "Let the quantity return a number."
                )

    def _unknown(self, wanted: str) -> BoardkitError:
        return BoardkitError(
            f"The {wanted} depends on lines of play that were not counted. Look less far ahead, "
            "or estimate it from trials. For the length of a game, use markov."
        )

    # For other tools

    def sample(self, size: int, *, seed: int | None = None) -> NDArray[Any]:
        """A NumPy array of `size` random values. The same `seed` gives the same array."""
        import numpy as np

        size = whole_number(size, "The size of a sample", 0, LARGEST_SAMPLE)
        if not self.is_exact:
            raise self._unknown("sample")
        are_alike = all(isinstance(it, Real) for it in self) or set(map(type, self)) == {str}
        # Left to itself, NumPy would make text of a mixture.
        values = np.array(list(self)) if are_alike else np.fromiter(self, object)
        shares = [ways / self._total for ways in self._ways.values()]
        return np.random.default_rng(checked_seed(seed)).choice(values, size, p=shares)

    def to_pandas(self) -> Any:
        """A DataFrame of each value's chance, as a float. Pairs give a two-way table.

        Its columns are value, count (where that fits in 64 bits) and chance.
        """
        pandas = optional("pandas", "to_pandas()")
        if sides := self._sides():
            rows, columns = sides
            cells = [[float(self[row, column]) for column in columns] for row in rows]
            return pandas.DataFrame(cells, index=rows, columns=columns)
        counts = list(self._ways.values())
        table = {"value": list(self), "count": counts, "chance": [n / self._total for n in counts]}
        if self._total >= 2**63:  # too large for pandas to do sums with
            del table["count"]
        return pandas.DataFrame(table)

    # How it shows itself

    def plot(self, ax: Axes | None = None, **options: Any) -> Axes:
        """Draw a bar chart, and return its axes.

        It takes pandas' options, such as `title`, `label` and `figsize`, and Matplotlib's.
        """
        from boardkit.drawing.plots import chance_bars

        title = "Exact chances" if self.is_exact else "Lower bounds on the chances"
        chances = {value: float(chance) for value, chance in self.items()}
        return chance_bars(chances, title, ax, **options)

    def __repr__(self) -> str:
        table, note = self._shown()
        return f"{text_table(table, '>>')}\n{note}"

    def _repr_html_(self) -> str:
        table, note = self._shown()
        return html_table(table, caption=note)

    def _shown(self) -> tuple[list[tuple[str, ...]], str]:
        """Its table, and a note to go below."""
        bound = f"Before rounding, each is {bound_note(self._unexplored)}."
        notes = ["Exact." if self.is_exact else bound]
        if (sides := self._sides()) and max(map(len, sides)) <= MOST_COLUMNS:
            notes.append("The first of each pair is down the side, and the second along the top.")
            return self._two_way_table(*sides), " ".join(notes)
        if len(self) > MOST_ROWS:
            notes.append(f"Not shown: {counted(len(self) - MOST_ROWS, 'less likely value')}.")
        if mean := self._mean_text():
            notes.append(f"Mean: {mean}.")
        return self._table(), " ".join(notes)

    def _table(self) -> list[tuple[str, ...]]:
        likeliest = set(sorted(self, key=self._ways.__getitem__, reverse=True)[:MOST_ROWS])
        rows = [self._row(value) for value in self if value in likeliest]
        # A column of numbers that are all too long to read is left out.
        columns = [column for column in zip(HEADINGS, *rows, strict=True) if any(column[1:])]
        return list(zip(*columns, strict=True))

    def _row(self, value: Any) -> tuple[str, ...]:
        chance = self[value]
        return str(value), counts_text(chance), fraction_text(chance), percent(chance)

    def _sides(self) -> tuple[list[Any], list[Any]] | None:
        """The firsts and the seconds, if every value is a pair."""
        if not all(isinstance(value, tuple) and len(value) == 2 for value in self):
            return None
        return in_order({first for first, _ in self}), in_order({second for _, second in self})

    def _two_way_table(self, rows: list[Any], columns: list[Any]) -> list[tuple[str, ...]]:
        def line(name: object, counts: Iterable[int]) -> tuple[str, ...]:
            counts = list(counts)
            return str(name), *map(cell, (*counts, sum(counts)))

        def cell(ways: int) -> str:
            if ways and self._total >= LONGEST_COUNT:
                return percent(Fraction(ways, self._total))
            return f"{ways}/{self._total}" if ways else "0"

        grid = [[self._ways.get((row, column), 0) for column in columns] for row in rows]
        totals = line("total", map(sum, zip(*grid, strict=True)))
        return [("", *map(str, columns), "total"), *map(line, rows, grid), totals]

    def _mean_text(self) -> str:
        try:
            mean = self.mean
            decimal = f"{float(mean):.5g}"
        except (BoardkitError, OverflowError):  # It has none, or none that is short enough to read.
            return ""
        if any(isinstance(value, bool) for value in self):
            return ""
        if not self.is_exact:
            return f"about {decimal}, an estimate from the part that was counted"
        is_fraction = isinstance(mean, Fraction) and mean.denominator > 1
        exact = fraction_text(mean) if is_fraction else ""
        return f"{exact} = {decimal}" if exact else decimal


def tally(pairs: Iterable[tuple[Any, int]]) -> dict[Any, int]:
    """Add up the ways of each value."""
    totals: dict[Any, int] = {}
    for value, ways in pairs:
        try:
            totals[value] = totals.get(value, 0) + ways
        except TypeError:
            raise BoardkitError(
                f"The quantity gave {shown(value)}, which cannot be tallied. "
                "Return a number, a string or a tuple."
            ) from None
    return totals


def require_function(given: object, name: str, example: str) -> None:
    if not callable(given):
        raise BoardkitError(
            f"The {name} must be a function, such as {example}, not {shown(given)}."
        )
    if inspect.isfunction(given) and given.__code__.co_argcount - len(given.__defaults__ or ()) > 1:
        raise BoardkitError(
            f"The {name} must take one argument. Several results come as one tuple, so write "
            "lambda d: d[0] > d[1] in place of lambda a, b: a > b."
        )


def in_order(values: Iterable[Any]) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:  # a mixture, such as a winner's name and None
        return sorted(values, key=lambda v: (0, v) if isinstance(v, Real) else (1, str(v)))
