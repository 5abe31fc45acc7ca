"""A lesson's experiment: trials with no exact answer until the look back."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from html import escape
from numbers import Integral, Real
from typing import Any

from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.printing import paper
from boardkit.odds.future import Future
from boardkit.sampling.trials import Trials, result_name
from boardkit.widgets.analysis.experiment import Experiment
from boardkit.widgets.desk import desk
from boardkit.widgets.pictures import trial_charts_html
from boardkit.widgets.ui import UI, mark, show

ENOUGH_TRIALS = 1_000
TRIALS_ON_PAPER = 20
ONLY = ""
INTERVAL_NOTE = (
    "Trials give only an estimate. The 95% interval, drawn as a band, is where the true value "
    "probably lies. More trials make it narrower."
)


class TryIt(Activity):
    """Trials of one future, or of several by name for the pupil to choose among and compare.

    `exact` gives the distribution of a future in which it cannot simply be counted out.
    `shares` names events of the result, such as the one predicted, for a class to pool.
    """

    def __init__(
        self,
        prompt: str,
        futures: Future | Mapping[str, Future],
        quantity: Callable[[Any], Any],
        *,
        given: Callable[[Any], Any] | None = None,
        exact: Callable[[Future], Mapping[Any, Any]] | None = None,
        shares: Mapping[str, Callable[[Any], Any]] | None = None,
        paper: str | None = None,
    ) -> None:
        super().__init__(prompt, paper)
        self._futures = dict(futures) if isinstance(futures, Mapping) else {ONLY: futures}
        self._quantity, self._given, self._shares = quantity, given, dict(shares or {})
        self._exact = exact or (lambda future: future.distribution(quantity, given=given))
        self._experiments: dict[str, _Unanswered] = {}

    def _build(self, ui: UI) -> Iterable[Any]:
        self._stage, self._comparison = ui.box("bk-bare"), ui.html("bk-scroll")
        self._tabs = {
            name: ui.button(name, partial(self._choose, name), "bk-toggle")
            for name in self._futures
        }
        tabs = ui.box("bk-row bk-choices", *self._tabs.values())
        show(tabs, len(self._futures) > 1)
        self._choose(next(iter(self._futures)))
        wanted = min(2, len(self._futures))
        not_yet = f"Run {ENOUGH_TRIALS:,} trials first{', for two of the choices' * (wanted > 1)}."
        way_on = self._way_on(lambda: len(self._well_tried()) >= wanted, not_yet)
        return [
            tabs,
            self._stage,
            ui.html("bk-note", f"<p>{INTERVAL_NOTE}</p>"),
            self._comparison,
            *way_on,
        ]

    def _experiment(self, name: str) -> "_Unanswered":
        if name not in self._experiments:
            experiment = _Unanswered(
                self._futures[name], self._quantity, title="", given=self._given
            )
            experiment._on_stop = self._compare
            self._experiments[name] = self._ui.keep(experiment)
        return self._experiments[name]

    def _choose(self, name: str) -> None:
        self._choice = name
        self._stage.children = (self._experiment(name),)
        for other, tab in self._tabs.items():
            mark(tab, "bk-on", other == name)

    def _well_tried(self) -> list[str]:
        return [name for name, it in self._experiments.items() if it.is_well_tried]

    def _compare(self) -> None:
        if len(self._futures) > 1:
            self._comparison.value = paper.table(
                ("Choice", "So far"), self._summaries(), "bk-wordy"
            )

    def _summaries(self) -> list[tuple[str, str]]:
        return [(name, it.trials.summary()) for name, it in self._experiments.items() if it.trials]

    def _exact_for(self, name: str) -> Mapping[Any, Any]:
        return {_plain(it): chance for it, chance in self._exact(self._futures[name]).items()}

    def _charts_with_exact(self) -> str:
        """The pupil's own trials, with the exact answer laid over them."""
        name = next(iter(self._well_tried()), None)
        if name is None:
            return ""
        charts = trial_charts_html(self._experiments[name].trials, self._exact_for(name))
        about = escape(f"Your trials{f' for “{name}”' * bool(name)}, with the exact answer:")
        return f'<p>{about}</p><div class="bk-charts">{"".join(charts)}</div>'

    def _notes(self) -> Iterable[Note]:
        for name, experiment in self._experiments.items():
            for result, times in experiment.trials.counts.most_common():
                yield f"{name} trials that gave {result_name(result)}".strip(), times

    def _record(self) -> Record:
        runs = {name: it.record() for name, it in self._experiments.items()}
        return {"choice": self._choice, "runs": runs}

    def _restore(self, record: Record) -> None:
        for name, run in record["runs"].items():
            if name in self._futures:
                self._experiment(name).restore(run)
        if record["choice"] in self._futures:
            self._choose(record["choice"])
        self._compare()

    def _on_paper(self) -> str:
        position = next(iter(self._futures.values())).state
        figure = paper.picture(position) if hasattr(position, "pieces") else ""
        return figure + paper.boxes(TRIALS_ON_PAPER)


class _Unanswered(Experiment):
    """An experiment with no way to the exact answer, and no file of its own."""

    _offers_answer = False

    @property
    def trials(self) -> Trials:
        return self._trials

    @property
    def is_well_tried(self) -> bool:
        return self._played >= ENOUGH_TRIALS and bool(self._trials)

    def record(self) -> Record:
        return {"seed": self._seed, "played": self._played, **self._trials.record()}

    def restore(self, run: Record) -> None:
        self._seed, self._played, self._trials = run["seed"], run["played"], Trials.restored(run)
        self._show_results()

    def _measure(self, seed: int) -> Any:
        return _plain(super()._measure(seed))

    def _drawing(self) -> Iterator[None]:
        if self._played:
            desk.touch()
        return super()._drawing()


def _plain(result: Any) -> Any:
    """A result that comes back from JSON as it went in."""
    if isinstance(result, bool | str):
        return result
    if isinstance(result, Real) and math.isfinite(result):
        return int(result) if isinstance(result, Integral) else float(result)
    return str(result)
