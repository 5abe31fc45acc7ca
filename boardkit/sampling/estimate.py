"""A chance estimated from trials, which never goes without its interval."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from boardkit.engine.errors import BoardkitError

Z_95 = 1.959964


def wilson_interval(successes: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest for few trials and for shares near 0 or 1."""
    if not trials:
        return 0.0, 1.0
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    middle, scale = successes + Z_95**2 / 2, trials + Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


@dataclass(frozen=True, repr=False)
class Estimate:
    """So many successes in so many trials, with a 95% interval from `low` to `high`.

    >>> import boardkit as bk
    >>> rate = bk.simulate(bk.Wahoo(players=2), games=10, seed=1).win_rates["red"]
    >>> rate.low < rate.value < rate.high
    True
    """

    successes: int
    trials: int

    @property
    def value(self) -> float:
        return self.successes / self.trials if self.trials else math.nan

    @property
    def low(self) -> float:
        return wilson_interval(self.successes, self.trials)[0]

    @property
    def high(self) -> float:
        return wilson_interval(self.successes, self.trials)[1]

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        if not self.trials:
            return "no trials yet"
        return f"about {self.value:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


class TooLongToCount(BoardkitError):
    """A refusal that has a second best: `estimate()` gives the same figures from trials."""

    def __init__(self, why: str, estimate: Callable[[], Mapping[Any, Estimate]] = dict) -> None:
        super().__init__(why, in_code="Or estimate the answer with simulate().")
        self.estimate = estimate
