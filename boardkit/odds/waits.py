"""A wait that a Future cuts off: how long it would have gone on is not known."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.odds.chance import Chance
from boardkit.odds.distribution import Distribution

LONGER_WAITS = 100  # how many are tried, to learn whether an answer depends on the rest of a wait
NEGLIGIBLE = Fraction(1, 10**6)
SMALL_PART = Fraction(1, 10**4)  # of a mean, which may come from waits that were cut off


class OrMore(int):
    """The last value of a wait that was cut off. It equals that number, and reads "10 or more"."""

    def __repr__(self) -> str:
        return f"{int(self)} or more"

    def __format__(self, spec: str) -> str:
        return int.__format__(self, spec) if spec else repr(self)


def at_the_cut(function: Callable[[int], Any], rolls: int) -> Any:
    """What a function of a wait gives, when all that is known is that it was `rolls` or more."""
    values = [function(rolls)]
    with suppress(BoardkitError, LookupError):  # It was written only for waits up to the cut.
        values += [function(rolls + more) for more in range(1, LONGER_WAITS)]
    return settled(values, rolls)


def settled(values: list[Any], rolls: int) -> Any:
    """What can be said of a quantity that takes these values as a wait goes on past `rolls`."""
    if all(it == values[0] for it in values):
        return values[0]
    if all(type(it) is int for it in values) and values == sorted(values):
        return OrMore(values[0])
    raise cut_off(rolls, "answer")


def is_negligible(value: int, chance: Fraction, mean: Fraction | float) -> bool:
    """A rare wait still matters to a mean if its value is huge, as in the St. Petersburg game."""
    return chance < NEGLIGIBLE and abs(value) * chance <= SMALL_PART * max(mean, -mean, 1)


def cut_off(rolls: int, wanted: str) -> BoardkitError:
    return BoardkitError(
        f"The {wanted} depends on waits that were cut off, which count as {OrMore(rolls)}.",
        in_code="Look further ahead. For the whole length of a game, use markov. If the wait is "
        "meant to stop there, let until say so too, as with: or len(state.results) == 10.",
    )


class Wait(Distribution):
    """A distribution whose last value is such as "10 or more". It says only what that allows.

    >>> import boardkit as bk
    >>> dice = bk.Die().times(20).start()
    >>> wait = bk.Future(dice, rolls=3, until=lambda state: 6 in state.results)
    >>> print(wait.distribution(lambda roll_count: roll_count)["3 or more"])
    150 of 216 = 25/36 = 69.4% (exact)
    """

    @property
    def _last(self) -> OrMore:
        return OrMore(next(reversed(self._ways)))

    def __getitem__(self, value: Any) -> Chance:
        if value == str(self._last):
            value = self._last
        elif isinstance(value, Real) and not isinstance(value, OrMore) and not value < self._last:
            raise cut_off(self._last, f"chance of exactly {value}")
        return super().__getitem__(value)

    def chance(self, event: Callable[[Any], object]) -> Chance:
        answer = super().chance(event)
        at_the_cut(lambda it: bool(event(it)), int(self._last))
        return answer

    def cdf(self, value: float | Fraction) -> Chance:
        if isinstance(value, Real) and value >= self._last:
            raise cut_off(self._last, "cdf")
        return super().cdf(value)

    def map(self, quantity: Callable[[Any], Any]) -> Distribution:
        whole = super().map(lambda it: quantity(int(it)))
        return with_cut(whole, at_the_cut(quantity, int(self._last)))

    def sample(self, size: int, *, seed: int | None = None) -> Any:
        self._require_whole("sample")
        return super().sample(size, seed=seed)

    def to_pandas(self) -> Any:
        return super().to_pandas().assign(value=[*list(self)[:-1], str(self._last)])

    def plot(self, ax: Any = None, **options: Any) -> Any:
        ax, last = super().plot(ax, **options), self._last
        clear = last - 0.12 * (last - min(self))  # its words need more room than a number
        ticks = [int(it) for it in ax.get_xticks() if min(self) <= it < clear and it == int(it)]
        ax.set_xticks([*ticks, int(last)], [*map(str, ticks), str(last)])
        return ax

    def _require_whole(self, wanted: str) -> None:
        if self[self._last] >= NEGLIGIBLE:
            raise cut_off(self._last, wanted)

    def _moment(self, power: int, wanted: str) -> Fraction:
        whole, last = super()._moment(power, wanted), self._last
        if not is_negligible(last**power, self[last], whole):
            raise cut_off(last, wanted)
        return whole

    def _like_the_values(self, number: Fraction) -> float:
        return float(number)  # a Fraction would pass for exact

    def _shown(self) -> tuple[list[tuple[str, ...]], str]:
        table, note = super()._shown()
        return table, f"{note} The longest waits were cut off, and count as {self._last}."

    def _mean_text(self) -> str:
        return ""


def with_cut(counted: Distribution, last: object) -> Distribution:
    """If `last` is such as "10 or more", every value from there up is counted under it."""
    if not isinstance(last, OrMore):
        return counted
    shorter = {it: chance.count for it, chance in counted.items() if it < last}
    longer = counted.chance(lambda it: it >= last)
    return Wait({**shorter, last: longer.count}, longer.total)
