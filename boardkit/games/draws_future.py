"""A Draws where a Future is wanted: in an experiment, or in a lesson's trials."""

from typing import Any

from boardkit.engine.checks import true_or_false
from boardkit.engine.errors import BoardkitError, located
from boardkit.engine.streams import Stream, checked_seed
from boardkit.engine.words import shown
from boardkit.games.draws import Draws
from boardkit.odds.asking import ESTIMATE
from boardkit.odds.distribution import Distribution
from boardkit.odds.future import Future, Quantity, countable
from boardkit.odds.outcomes import sorted_in_runs


class DrawsFuture(Future):
    """All of its uses. A function gets the tuple of results, and the Draws does the counting."""

    def __init__(self, draws: Draws, *, any_order: bool = False) -> None:
        super().__init__(draws.start(), rolls=len(draws.devices))
        self._draws, self._any_order = draws, true_or_false(any_order, "any_order")

    def distribution(self, quantity: Quantity, *, given: Quantity | None = None) -> Distribution:
        draws = self._draws
        quick: dict[object, Any] = {sum: draws.total, max: draws.highest, min: draws.lowest}
        try:
            if given is None and quantity in quick:
                return quick[quantity]()  # type: ignore[no-any-return]
            return draws.distribution(quantity, given=given, any_order=self._any_order)
        except BoardkitError as error:  # Here, estimates come from trials.
            error.args = (error.for_players.replace(ESTIMATE, "For an estimate, run more trials."),)
            raise

    def sample(self, quantity: Quantity, seed: int | None = None) -> Any:
        value = self._ask(quantity, checked_seed(seed))
        return countable(value.item() if getattr(value, "shape", None) == () else value)

    def _meets(self, given: Quantity | None, seed: int) -> bool:
        return given is None or bool(self._ask(given, seed))

    def _ask(self, function: Quantity, seed: int) -> Any:
        results = self._draws.roll(Stream(seed))
        if self._any_order:
            results = sorted_in_runs(results, [0] * len(results))
        try:
            return function(results)
        except Exception as error:
            raise BoardkitError(
                f"Your function raised {located(error)}. "
                f"It was given the tuple of results, {shown(results)}."
            ) from error
