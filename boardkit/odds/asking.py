"""The questions that a `Draws` answers exactly, each in one line."""

from collections.abc import Callable
from numbers import Real
from typing import Any, cast

from boardkit.engine.checks import true_or_false, whole_number
from boardkit.engine.dice import Dice, Die, Face, require_known
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown
from boardkit.odds.chance import Chance
from boardkit.odds.distribution import Distribution, in_order, require_function, tally
from boardkit.odds.outcomes import (
    Stages,
    Table,
    TooManyOutcomesError,
    fewest_outcomes,
    may_fit,
    outcomes,
    sorted_in_runs,
)
from boardkit.odds.slips import PROBES, Results, happened, is_slower, require_repeatable, spread
from boardkit.odds.sums import Score, alike, totals

OfResults = Callable[[Dice], Any]

MOST_SECONDS = 12  # of calls at their quickest: the whole count takes about twice as long
FEW_OUTCOMES = 10_000  # listing these takes no time to speak of

ESTIMATE = "For an estimate, sample(10_000) gives that many random tuples of results."


class ExactQuestions:
    """A base class of `Draws`, which supplies the devices."""

    def total(self, *, highest: int | None = None, lowest: int | None = None) -> Distribution:
        """The distribution of the total, or of the total of so many `highest` or `lowest` results.

        >>> import boardkit as bk
        >>> bk.Die().times(4).total(highest=3)[18]
        21 of 1,296 = 7/432 = 1.6% (exact)
        """
        draws = _known(self)
        if highest is not None and lowest is not None:
            raise BoardkitError("Give highest= or lowest=, and not both.")
        if word := next((it for it in _labels(draws) if isinstance(it, str)), None):
            raise BoardkitError(
                f"Only numbers can be added or ranked, and one result here is {word!r}. "
                f"Use count({word!r}), or give distribution() a function of the results."
            )
        uses = len(draws.devices)
        if lowest is None:
            keep = uses if highest is None else whole_number(highest, "highest", 1, uses)
            return _totals(draws, lambda face: face, keep)
        upside_down = _totals(draws, lambda face: -face, whole_number(lowest, "lowest", 1, uses))
        return upside_down.map(lambda total: -total)

    def highest(self) -> Distribution:
        """The distribution of the highest result.

        >>> import boardkit as bk
        >>> bk.Die(20).times(2).highest()[20]
        39 of 400 = 39/400 = 9.8% (exact)
        """
        return self.total(highest=1)

    def lowest(self) -> Distribution:
        """The distribution of the lowest result.

        >>> import boardkit as bk
        >>> bk.Die().times(2).lowest()[1]
        11 of 36 = 11/36 = 30.6% (exact)
        """
        return self.total(lowest=1)

    def count(self, result: Face) -> Distribution:
        """The distribution of how many times `result` comes.

        >>> import boardkit as bk
        >>> bk.Coin().times(16).count("heads")[8]
        12,870 of 65,536 = 6435/32768 = 19.6% (exact)
        """
        draws = _known(self)
        labels = _labels(draws)
        is_another_number = isinstance(result, Real) and any(isinstance(it, int) for it in labels)
        if result not in labels and not is_another_number:
            raise BoardkitError(
                f"count takes one result, such as {labels[0]!r}, not {shown(result)}. "
                f"The results here are {listed(map(repr, labels))}."
            )
        return _totals(draws, lambda face: int(face == result), len(draws.devices))

    def chance(
        self, event: OfResults, *, given: OfResults | None = None, any_order: bool = False
    ) -> Chance:
        """The chance that `event` is true of the tuple of results, where `given` is true of it.

        With `any_order`, both get the results sorted, and far more can be counted.

        >>> import boardkit as bk
        >>> bk.Die().times(2).chance(lambda dice: sum(dice) == 8, given=lambda dice: 6 in dice)
        2 of 11 = 2/11 = 18.2% (exact)
        """
        require_function(event, "event", "lambda results: 6 in results")

        def happens(results: Dice) -> bool:
            value = event(results)
            return value if type(value) is bool else happened(value)

        return self.distribution(happens, given=given, any_order=any_order)[True]

    def distribution(
        self, quantity: OfResults, *, given: OfResults | None = None, any_order: bool = False
    ) -> Distribution:
        """The chance of each value that `quantity` gives for the tuple of results.

        `given` and `any_order` are as in `chance`. Return a pair for a two-way table.

        >>> import boardkit as bk
        >>> bk.Die().times(20).distribution(lambda dice: len(set(dice)), any_order=True).median
        6
        """
        require_function(quantity, "quantity", "lambda results: max(results) - min(results)")
        if given is not None:
            require_function(given, "condition", "lambda results: 6 in results")

        def ask(results: Dice) -> Any:
            return quantity(results) if given is None or happened(given(results)) else None

        _require_quick(_known(self), ask, true_or_false(any_order, "any_order"))
        table = _table(_known(self), any_order)
        require_repeatable(ask, [Results(it) for it in spread(list(table))])
        if given is not None:
            table = {results: ways for results, ways in table.items() if given(results)}
        ways = tally(zip(map(quantity, table), table.values(), strict=True))
        if not ways:
            raise BoardkitError(
                "The condition never happens here, so nothing has a chance given it. "
                "Choose a condition that can happen."
            )
        return Distribution(ways, sum(ways.values()))


def _known(draws: object) -> Stages:
    """Before anything else, since even a refusal could tell of a mystery die."""
    stages = cast(Stages, draws)
    for device in _devices(stages):
        require_known(device)
    return stages


def _devices(draws: Stages) -> set[Die]:
    return {*draws.devices, *(it.device for it in draws.branches)}


def _labels(draws: Stages) -> list[Face]:
    return in_order({label for device in _devices(draws) for label in device.labels})


def _totals(draws: Stages, score: Score, keep: int) -> Distribution:
    try:
        ways = totals(draws, score, keep)
    except TooManyOutcomesError as error:
        raise BoardkitError(f"{error} {ESTIMATE}") from None
    return Distribution(ways, sum(ways.values()))


def _require_quick(draws: Any, ask: OfResults, any_order: bool) -> None:
    """Time the function on a few random outcomes, before all of them are listed."""
    runs = [0] * len(draws.devices) if any_order else range(len(draws.devices))
    listing = _grouped(draws) if any_order else draws
    size = fewest_outcomes(listing, runs)
    if size > FEW_OUTCOMES and may_fit(listing, runs):
        cases = [sorted_in_runs(it, runs) for it in draws.sample(PROBES, seed=0)]
        if is_slower(ask, cases, MOST_SECONDS / size):
            raise BoardkitError(
                f"This function is too slow to ask about {size:,} outcomes. "
                f"Use a quicker one, or fewer results. {ESTIMATE}"
            )


def _table(draws: Stages, any_order: bool) -> Table:
    one_run = [0] * len(draws.devices)
    try:
        return outcomes(_grouped(draws), runs=one_run) if any_order else outcomes(draws)
    except TooManyOutcomesError as error:
        advice = ["total(), highest(), lowest() and count() can take far more.", ESTIMATE]
        if not any_order and not draws.branches and may_fit(_grouped(draws), runs=one_run):
            advice[0] = "If the order of the results does not matter, add any_order=True."
        if draws.branches:
            advice[0] += (
                " The chance of a result at the last stage is count(result).mean, "
                "minus the same for a Draws without that stage."
            )
        raise BoardkitError(" ".join([str(error), *advice])) from None


def _grouped(draws: Stages) -> Stages:
    """With like devices side by side, where the table can count them together."""
    groups = alike(draws)
    if draws.branches or len(groups) == 1:
        return draws
    return type(draws)(*(device for device, uses in groups for _ in range(uses)))
