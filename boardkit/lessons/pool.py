"""A class's results for one experiment, put together."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from boardkit.engine.dice import Die
from boardkit.sampling.trials import Trials, result_name

Amounts = Mapping[Any, Any]  # a count, or a chance, for each result


@dataclass(frozen=True)
class Pool:
    about: str
    tallies: tuple[Amounts, ...]  # one for each pupil, or row from paper
    exact: Callable[[], Amounts] = field(compare=False)  # it can be slow, and is seldom shown
    unit: str = "trial"
    name: str = ""  # of what is followed

    @cached_property
    def trials(self) -> Trials:
        trials = Trials()
        for tally in self.tallies:
            trials.add_all(tally)
        return trials

    @property
    def label(self) -> str:
        if not self.name and (not self.trials or self.trials.is_numeric):
            return "Mean result"
        return f"Share of {self.name or result_name(self.trials.followed)}"

    def each_result(self) -> list[float]:
        """Each one's own share or mean."""
        if self.trials.is_numeric:
            totals = [sum(value * times for value, times in it.items()) for it in self.tallies]
        else:
            totals = [tally.get(self.trials.followed, 0) for tally in self.tallies]
        return [total / sum(it.values()) for total, it in zip(totals, self.tallies, strict=True)]

    def share(self, about: str, happens: Callable[[Any], Any]) -> "Pool":
        """The same trials, each counted only by whether an event happened in it."""

        def yes_and_no(amounts: Amounts) -> Amounts:
            yes = sum(amount for result, amount in amounts.items() if happens(result))
            return {True: yes, False: sum(amounts.values()) - yes}

        tallies = tuple(map(yes_and_no, self.tallies))
        return replace(self, about=about, tallies=tallies, exact=lambda: yes_and_no(self.exact()))


def pool_of_sixes(tallies: Iterable[Counter[int]], die: Die) -> Pool:
    chances = {face: Fraction(n, sum(die.weights)) for face, n in enumerate(die.weights, 1)}
    rolls = Pool("", tuple(it for it in tallies if it.total()), lambda: chances, "roll", "sixes")
    return rolls.share("Real rolls, typed in or imported from paper.", lambda face: face == 6)
