"""A lesson's experiment: trials with no exact answer until the look back."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import islice
from numbers import Integral, Real
from typing import Any

from boardkit.engine.checks import true_or_false
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.streams import game_seed
from boardkit.engine.words import counted, listed, shown
from boardkit.games.draws import Draws
from boardkit.games.draws_future import DrawsFuture
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, require
from boardkit.lessons.pool import Amounts, Pool
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.experiments import FEW, MANY, SEED, comparison_chart, one_trial
from boardkit.lessons.printing.slide import Slide, captioned
from boardkit.lessons.records import Run, TryItRecord
from boardkit.odds.future import Future, Quantity
from boardkit.odds.waits import OrMore
from boardkit.sampling.trials import Trials, result_name
from boardkit.widgets.pictures import histogram_html, trial_charts_html

TRIALS_ON_PAPER = 20
TRIALS_REPLAYED = 20


@dataclass(frozen=True, eq=False, repr=False)
class TryIt(Activity[TryItRecord]):
    """Trials of one future, or of several by name for the pupil to choose among and compare.

    A `Draws` will do for a future, and then `quantity` and `given` get its tuple of results.
    `exact` gives the distribution of a future in which it cannot simply be counted out. `shares`
    names events of the result, such as the one predicted, for a class to pool. `asked_later` names
    the choices whose exact answer the look back must keep to itself. `position` is a board to show,
    where the trials are of the dice alone. With `mean=False`, numbers are summed up by their
    `shares`, and no mean is shown. `quantity` measures a trial of `futures`, and those without
    `given` are set aside. `prompt`, `id`, `paper` and `labels` are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import TryIt
    >>> roll = bk.Future(bk.ForwardAdvance().start(), steps=1)
    >>> step = TryIt("Is there a six?", roll, lambda state: 6 in state.dice)
    """

    futures: Future | Draws | Mapping[str, Future | Draws]
    quantity: Quantity
    _: KW_ONLY
    given: Quantity | None = None
    exact: Callable[[Future], Amounts] | None = None
    shares: Mapping[str, Quantity] | None = None
    asked_later: Collection[str] = ()
    position: State | None = None
    mean: bool = True
    choices: dict[str, Future] = field(init=False)  # a lone future's name is ""

    record_type = TryItRecord

    def __post_init__(self) -> None:
        super().__post_init__()
        true_or_false(self.mean, "mean")
        named = self.futures if isinstance(self.futures, Mapping) else {"": self.futures}
        self.settle(
            choices={n: DrawsFuture(it) if isinstance(it, Draws) else it for n, it in named.items()}
        )
        if any(name not in self.choices for name in self.asked_later):
            raise BoardkitError(
                f"asked_later takes a list of names from {list(self.choices)}, "
                f"not {shown(self.asked_later)}."
            )

    def basis(self) -> object:
        return [(it.state, it.reach, it.bots) for it in self.choices.values()]

    def assess(self, record: TryItRecord) -> Assessment:
        """Reset can empty a run after Continue, so this asks for no number of trials."""
        return Assessment(record.confirmed and bool(record.runs))

    def check(self, record: TryItRecord) -> None:
        require(record.runs.keys() <= self.choices.keys(), "trials of a choice that is not offered")
        for choice, run in record.runs.items():
            results = (result for result, _ in run.counts)
            require(self._could_give(choice, results), "a result that cannot happen")

    def _could_give(self, choice: str, results: Iterable[Any]) -> bool:
        try:
            exact = self.exact_for(choice)
        except BoardkitError:  # It has too many ways to count.
            return True
        possible = {(isinstance(it, bool), it) for it in exact if exact[it]}  # True is not 1.
        others = [it for it in results if (isinstance(it, bool), it) not in possible]
        # A wait has no longest, so its count stops somewhere.
        is_open = sum(exact.values()) < 1 - 1e-9 and all(
            type(it) is int for it in (*others, *exact)
        )
        return all(is_open and max(exact) < it <= 10 * max(exact) for it in others)

    def accepts(self, record: TryItRecord) -> bool:
        """No fingerprint covers a function, and new words may have come with a new `quantity`."""
        runs = ((choice, run) for choice, run in record.runs.items() if choice in self.choices)
        return record.wording == self.wording or all(self._begins_alike(*it) for it in runs)

    def _begins_alike(self, choice: str, run: Run) -> bool:
        """Its first few trials are played again from its seed, if it has readings to compare."""
        future, trials = self.choices[choice], Trials()
        has_start = run.readings and run.readings[0][0] == 1
        for number in range(min(run.played, TRIALS_REPLAYED) if has_start else 0):
            seed = game_seed(run.seed, number)
            if future._meets(self.given, seed):
                trials.add(self.storable(future.sample(self.quantity, seed)))
        readings: list[Any] = trials.record()["readings"]
        return readings == run.readings[: len(readings)]

    @cached_property
    def exact_for(self) -> Callable[[str], Amounts]:
        """The chance of each result of a choice, which is worked out once."""

        def chances(choice: str) -> Amounts:
            future, exact = self.choices[choice], self.exact
            found = exact(future) if exact else future.distribution(self.quantity, given=self.given)
            return {self.storable(result): chance for result, chance in found.items()}

        return cache(chances)

    @staticmethod
    def storable(result: Any) -> Any:
        """A result that comes back from JSON as it went in."""
        if isinstance(result, bool | str | OrMore):
            return result
        if isinstance(result, Real) and math.isfinite(result):
            return int(result) if isinstance(result, Integral) else float(result)
        return str(result)

    @property
    def has_intervals(self) -> bool:
        return self.lesson is None or self.lesson.intervals

    def hides_mean(self, trials: Trials) -> bool:
        return trials.is_numeric and not self.mean

    def summary(self, trials: Trials, *, intervals: bool = True) -> str:
        if not self.hides_mean(trials):
            return trials.summary(intervals=intervals)
        sentences = []
        for event, happens in (self.shares or {}).items():
            times, share = sum(n for it, n in trials.counts.items() if happens(it)), Trials()
            share.add_all({True: times, False: len(trials) - times})
            sentences.append(f"{event} {share.summary(intervals=intervals)}")
        return " ".join(sentences) or f"{counted(len(trials), 'trial')}."

    def pool(self, records: Sequence[TryItRecord], name: str = "Trials") -> dict[str, Pool]:
        """Each choice's trials, and before them each of its `shares`, by a name to show."""
        about = re.split(r"(?<=[.?]) (?=Watch|Run|Pick)", self.prompt)[0]  # minus the instructions
        pools: dict[str, Pool] = {}
        for choice in self.choices:
            runs = (it.runs[choice] for it in records if choice in it.runs)
            tallies = tuple(+Counter(dict(run.counts)) for run in runs if run.counts)
            whole = Pool(about, tallies, partial(self.exact_for, choice), events=self.shares or {})
            which = f": {choice}" if choice else ""
            if self.mean:  # Otherwise they are followed beside the bars.
                pools |= {event + which: whole.following(event) for event in whole.events}
            if self.hides_mean(whole.trials):  # Each result gets a bar instead.
                whole = replace(whole, faces=sorted(whole.trials.counts))
            pools[name + which] = whole
        return pools

    @property
    def _pictured(self) -> State | None:
        position = self.position or next(iter(self.choices.values())).state
        shows_devices = isinstance(position.rules, Draws) and len(self.choices) == 1
        return position if hasattr(position, "pieces") or shows_devices else None

    def on_paper(self) -> str:
        return paper.picture(self._pictured, self.labels) + paper.boxes(TRIALS_ON_PAPER)

    def charts(self, trials: Trials, exact: Amounts | None, intervals: bool) -> list[str]:
        if self.hides_mean(trials):
            return [histogram_html(trials, exact or {})]
        return trial_charts_html(trials, exact, intervals=intervals)

    def on_slide(self) -> Slide:
        return self._slide

    @cached_property
    def _slide(self) -> Slide:
        """Its look back shows it too."""
        results = {name: self._seeded(name) for name in self.choices}
        exact = {}
        for name in (it for it in self.choices if it not in self.asked_later):
            with suppress(BoardkitError):  # It has too many ways to count.
                exact[name] = self.exact_for(name)
        stages = {f"Run {n:,} trials": self._charted(results, n, {}) for n in (FEW, MANY)}
        return Slide(
            start=paper.picture(self._pictured, self.labels, printed=False),
            stages=self._watched() | stages,
            revealed=self._charted(results, MANY, exact) if exact else "",
            waits=True,
        )

    def _seeds(self, choice: str) -> Iterator[int]:
        """A `given` may be so rare that the search has to stop short."""
        future, first = self.choices[choice], SEED + list(self.choices).index(choice)
        seeds = (game_seed(first, number) for number in range(20 * MANY))
        return (it for it in seeds if future._meets(self.given, it))

    def _seeded(self, choice: str) -> list[Any]:
        seeds = islice(self._seeds(choice), MANY)
        return [self.storable(self.choices[choice].sample(self.quantity, it)) for it in seeds]

    def _watched(self) -> dict[str, str]:
        """The stage that shows how the very first trial went."""
        name, future = next(iter(self.choices.items()))
        if (seed := next(self._seeds(name), None)) is None:
            return {}
        result = result_name(self.storable(future.sample(self.quantity, seed)))
        labels = self.labels if future.state == self._pictured else {}
        return {"Watch 1 trial": one_trial(future.trial(seed), labels, name, result)}

    def _charted(
        self, results: Mapping[str, list[Any]], count: int, exact: Mapping[str, Amounts]
    ) -> str:
        runs = {name: Trials() for name in results if results[name]}
        for name, trials in runs.items():
            for result in results[name][:count]:
                trials.add(result)
        if not runs:
            return captioned([], "What is given is so rare that no trial had it.")
        sizes = listed(f"{size:,}" for size in sorted({len(it) for it in runs.values()}))
        if len(runs) > 1 and all(
            it.is_event or (it.is_numeric and self.mean) for it in runs.values()
        ):
            caption = f"{sizes} trials of each. The bars are only estimates."
            return captioned([comparison_chart(runs, exact)], caption)
        intervals = self.has_intervals
        return "".join(
            captioned(
                self.charts(trials, exact.get(name), intervals),
                f"{name}{': ' * bool(name)}{self.summary(trials, intervals=intervals)}",
            )
            for name, trials in runs.items()
        )
