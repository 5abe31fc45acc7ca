"""An experiment's card, which has no way to the exact answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.lessons.cards.card import Card
from boardkit.lessons.limits import ENOUGH_TRIALS
from boardkit.lessons.printing import paper
from boardkit.lessons.records import Run, TryItRecord
from boardkit.widgets.analysis.experiment import Experiment
from boardkit.widgets.ui import UI, mark_chosen, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.try_it import TryIt

INTERVAL_NOTE = (
    "<p>Trials give only an estimate. The 95% interval, drawn as a band, is where the true value "
    "probably lies. More trials make it narrower.</p>"
)
ESTIMATE_NOTE = "<p>Trials give only an estimate. More trials usually give a better one.</p>"


class TryItCard(Card["TryIt", TryItRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        choices, record = self.activity.choices, self.record
        self._experiments: dict[str, _Unanswered] = {}
        note = ui.html("bk-note", INTERVAL_NOTE if self.activity.has_intervals else ESTIMATE_NOTE)
        self._stage, self._comparison = ui.box("bk-bare"), ui.html("bk-scroll")
        self._tabs = ui.toggles(choices, self._choose)
        tabs = ui.box("bk-row bk-choices", *self._tabs.values())
        show(tabs, len(choices) > 1)
        self._choose(record.choice if record.choice in choices else next(iter(choices)))
        self._compare()
        wanted = min(2, len(choices))
        not_yet = f"Run {ENOUGH_TRIALS:,} trials first{', for two of the choices' * (wanted > 1)}."
        way_on = self._way_on(not_yet, lambda: len(_well_tried(self.activity, record)) >= wanted)
        picture = paper.picture(self.activity.position, self.activity.labels, printed=False)
        board = [ui.html("bk-position", picture)] if picture else []
        return [*board, tabs, self._stage, note, self._comparison, *way_on]

    def _choose(self, name: str) -> None:
        if name not in self._experiments:
            run, keep = self.record.runs.get(name), partial(self._keep, name)
            experiment = _Unanswered(self.activity, name, run, keep)
            self._experiments[name] = self._ui.keep(experiment)
        self.record.choice, self._stage.children = name, (self._experiments[name],)
        mark_chosen(self._tabs, name)

    def _keep(self, name: str, run: Run) -> None:
        self._ui.autosave.touch()
        self.record.runs[name] = run
        self._compare()

    def _compare(self) -> None:
        runs = {name: it.trials() for name, it in self.record.runs.items() if it.counts}
        summary = partial(self.activity.summary, intervals=self.activity.has_intervals)
        rows = [(name, summary(it)) for name, it in runs.items()]
        table = paper.table(("Choice", "So far"), rows, "bk-wordy")
        self._comparison.value = table if rows and len(self._tabs) > 1 else ""


class _Unanswered(Experiment):
    _offers_answer = False
    _keep: Callable[[Run], None] | None = None

    def __init__(
        self, task: TryIt, name: str, run: Run | None, keep: Callable[[Run], None]
    ) -> None:
        self._task, self._shows_intervals = task, task.has_intervals
        super().__init__(task.choices[name], task.quantity, title="", given=task.given)
        if run:
            self._seed, self._played, self._trials = run.seed, run.played, run.trials()
            self._show_results()
        self._keep = keep

    def _measure(self, seed: int) -> Any:
        return self._task.storable(super()._measure(seed))

    def _summed_up(self) -> str:
        return self._task.summary(self._trials, intervals=self._shows_intervals)

    def _charted(self) -> list[str]:
        return self._task.charts(self._trials, None, self._shows_intervals)

    def _show_results(self) -> None:
        if self._keep:
            self._keep(Run(self._seed, self._played, **self._trials.record()))
        super()._show_results()


def _well_tried(task: TryIt, record: TryItRecord) -> list[str]:
    runs = ((name, run) for name, run in record.runs.items() if name in task.choices)
    return [name for name, run in runs if run.played >= ENOUGH_TRIALS and run.counts]


def charts_with_exact(task: TryIt, record: TryItRecord) -> str:
    """The pupil's own trials, with the exact answer laid over them."""
    may_tell = (name for name in _well_tried(task, record) if name not in task.asked_later)
    if (name := next(may_tell, None)) is None:
        return ""
    charts = task.charts(record.runs[name].trials(), task.exact_for(name), task.has_intervals)
    about = escape(f"Your trials{f' for “{name}”' * bool(name)}, with the exact answer:")
    return f'<p>{about}</p><div class="bk-charts">{"".join(charts)}</div>'
