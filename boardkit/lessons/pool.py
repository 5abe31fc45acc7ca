"""A class's results for one experiment, put together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from boardkit.odds.distribution import in_order
from boardkit.sampling.trials import Trials, result_name

Amounts = Mapping[Any, Any]  # a count, or a chance, for each result


@dataclass(frozen=True)
class Pool:
    about: str
    tallies: tuple[Amounts, ...]  # one for each pupil, or row from paper
    exact: Callable[[], Amounts] = field(compare=False)  # it can be slow, and is seldom shown
    units: tuple[str, str] = ("trial", "trials")
    name: str = ""  # of what is followed
    faces: Sequence[Any] = ()  # of a tally's device
    # What the lesson asks about, by name. Each is followed in preference to a single result.
    events: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict, compare=False)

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
        if not self.name and self.trials.followed is True:
            return "How often it happened"
        return f"Share of {self.name or result_name(self.trials.followed)}"

    @property
    def kinds(self) -> Sequence[Any]:
        """The results that can be followed one at a time: faces and labels, but not amounts."""
        if self.faces or self.trials.is_event or self.trials.is_numeric:
            return self.faces
        return in_order(set(self.trials.counts))

    def following(self, kind: Any) -> "Pool":
        if kind in self.events:
            return self.share(f"{self.about} {kind}", self.events[kind])
        name = "sixes" if kind == 6 else f"{kind}s" if isinstance(kind, int) else str(kind)
        return replace(self.share(self.about, lambda result: result == kind), name=name)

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
        return Pool(about, tallies, lambda: yes_and_no(self.exact()), self.units)


def first_followed(kinds: Sequence[Any]) -> Any:
    """On a six-sided die, everyone is watching for sixes."""
    return 6 if list(kinds) == [1, 2, 3, 4, 5, 6] else kinds[0]
