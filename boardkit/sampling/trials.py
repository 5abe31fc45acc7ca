"""The results of repeating one trial, with what they suggest so far."""

import math
from ast import literal_eval
from collections import Counter
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass
from numbers import Real
from typing import Any

from boardkit.engine.words import counted
from boardkit.odds.waits import OrMore, is_negligible
from boardkit.sampling.estimate import Z_95, Estimate

POINTS_PER_DECADE = 60
LONGEST_TUPLE = 150  # characters
FEWEST_FOR_A_MEAN = 10  # with fewer, the normal interval would claim too much


@dataclass(frozen=True)
class Reading:
    """The running share or mean after so many trials, with its 95% interval."""

    trials: int
    value: float
    low: float
    high: float


class Trials:
    """Follows a share for yes-or-no results, a mean for numbers, and otherwise the first kind."""

    def __init__(self) -> None:
        self.values: list[Any] = []  # those that were added one by one
        self._count = 0
        self.counts: Counter[Any] = Counter()
        self._readings: list[Reading] = []

    def __len__(self) -> int:
        return self._count

    def add(self, value: Hashable) -> None:
        if isinstance(value, OrMore):  # It takes over the key of the plain number that it equals.
            self.counts[value] = self.counts.pop(value, 0)
        self.counts[value] += 1
        self.values.append(value)
        self._count += 1
        # Evenly spaced on a logarithmic axis, so that a million trials plot as fast as a thousand.
        due = self._readings[-1].trials * 10 ** (1 / POINTS_PER_DECADE) if self._readings else 0
        if len(self) >= due:
            self._readings.append(self.reading())

    def add_all(self, counts: Mapping[Any, int]) -> None:
        """Add many trials at once, such as one pupil's."""
        self.counts.update(counts)
        self._count += sum(counts.values())
        self._readings.append(self.reading())

    def record(self) -> dict[str, Any]:
        """All but the order of the results, for JSON."""
        readings = [[_brief(number) for number in astuple(it)] for it in self._readings]
        return {"counts": list(self.counts.items()), "readings": readings}

    @classmethod
    def restored(cls, record: Mapping[str, Any]) -> "Trials":
        trials = cls()
        trials.counts.update(dict(record["counts"]))
        trials._count = trials.counts.total()
        trials._readings = [
            Reading(count, *(math.nan if number is None else number for number in rest))
            for count, *rest in record["readings"]
        ]
        return trials

    @property
    def is_event(self) -> bool:
        return all(isinstance(value, bool) for value in self.counts)

    @property
    def is_numeric(self) -> bool:
        return not self.is_event and all(isinstance(value, Real) for value in self.counts)

    @property
    def cut_off(self) -> OrMore | None:
        """A result such as "10 or more", with which a mean would be too low."""
        return next((it for it in self.counts if isinstance(it, OrMore)), None)

    @property
    def followed(self) -> Any:
        """The result whose share is followed, unless the results are numbers."""
        return True if self.is_event else next(iter(self.counts))

    def readings(self) -> list[Reading]:
        return [*self._readings, self.reading()]

    def reading(self) -> Reading:
        count = len(self)
        if not self.is_numeric:
            share = Estimate(self.counts[self.followed], count)
            return Reading(count, share.value, share.low, share.high)
        mean = float(sum(value * times for value, times in self.counts.items()) / count)
        squares = sum((value - mean) ** 2 * times for value, times in self.counts.items())
        is_enough = count >= FEWEST_FOR_A_MEAN and squares
        margin = Z_95 * math.sqrt(squares / (count - 1) / count) if is_enough else math.nan
        return Reading(count, mean, mean - margin, mean + margin)

    def exact_reading(self, exact: Mapping[Any, Any]) -> float | None:
        """What the readings close in on, given each result's exact chance, if that is known."""
        if not self.is_numeric:
            return float(exact.get(self.followed, 0))
        mean = sum(value * chance for value, chance in exact.items()) / sum(exact.values())
        cut = [(it, chance) for it, chance in exact.items() if isinstance(it, OrMore)]
        return float(mean) if all(is_negligible(*it, mean) for it in cut) else None

    def summary(self, *, intervals: bool = True) -> str:
        if not self:
            return "No trials yet."
        if not self.is_numeric:
            share = Estimate(self.counts[self.followed], len(self))
            times = f"{share.successes:,} of {share.trials:,}"
            estimate = share if intervals else f"about {share.value:.1%}"
            return f"{result_name(self.followed)} in {times}. Estimate: {estimate}."
        if (last := self.cut_off) is not None:
            return (
                f"{last} in {self.counts[last]:,} of {counted(len(self), 'trial')}. "
                "Some were cut off there, so the mean is not known."
            )
        now = self.reading()
        if not intervals:
            return f"Mean of {counted(len(self), 'trial')}. Estimate: about {now.value:.2f}."
        interval = f"95% interval {now.low:.2f} to {now.high:.2f}"
        known = "too few or too alike for an interval" if math.isnan(now.low) else interval
        return f"Mean of {counted(len(self), 'trial')}: about {now.value:.2f} ({known})."


def _brief(number: float) -> float | None:
    return None if math.isnan(number) else round(number, 5)


def result_name(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return ", ".join(labels_in(value)) or str(value)


def labels_in(value: object) -> list[str]:
    """The parts of a result such as ("red", 4), which a lesson stores as its text. Else none."""
    if isinstance(value, str) and value.startswith("(") and len(value) <= LONGEST_TUPLE:
        with suppress(ValueError, SyntaxError, TypeError):
            value = literal_eval(value)
    if isinstance(value, tuple) and any(isinstance(part, str) for part in value):
        return [str(part) for part in value]
    return []
