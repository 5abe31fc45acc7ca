"""What the whole class looks at. It shows no nickname, and nothing that a pupil wrote."""

import math
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

import segno

from boardkit.engine.words import counted
from boardkit.lessons import Prediction
from boardkit.sampling.trials import Trials, result_name
from boardkit.storage.names import spaced
from boardkit.teacher import charts
from boardkit.teacher.pooling import Pool, RollsSource, Source, guesses, sources_in
from boardkit.teacher.state import ClassState
from boardkit.widgets.ui import UI, mark, show


class Projector:
    def __init__(self, ui: UI, changed: Callable[[], None]) -> None:
        self._ui = ui
        self._invitation, self._headcount = ui.html("bk-invitation"), ui.html("bk-headcount")
        self._question, self._total = ui.html("bk-asked"), ui.html("bk-total")
        self._changed, self._is_chosen = changed, False
        self._source = ui.dropdown("Pool", [], None, self._choose)
        self._predictions, self._dots, self._pooled = (ui.html("bk-panel") for _ in range(3))
        self._drawn: dict[Any, object] = {}
        self._results = ui.box(
            "bk-results",
            self._question,
            self._predictions,
            self._dots,
            self._pooled,
            ui.box("bk-column bk-verdict", self._source, self._total),
        )
        door = ui.box("bk-card bk-door", self._invitation, self._headcount)
        self.widget = ui.box("bk-projector", door, self._results)

    def update(self, state: ClassState) -> Iterator[None]:
        """Pauses after each chart, so that the teacher's clicks get through."""
        self._invitation.value = _invitation(state.news["address"], state.news["class"]["code"])
        joined, here = len(state.entries["pupils"]), len(state.news["present"])
        name = escape(state.news["class"]["name"])
        self._headcount.value = f"<p><b>{joined} joined</b> {name} · {here} here now</p>"
        show(self._results, state.lesson)
        mark(self.widget, "bk-welcome", not state.lesson)
        if state.lesson:
            self._show_predictions(state)
            yield
            yield from self._show_pool(state, self._chosen_source(state))

    def _draw(self, panel: Any, title: str, data: object, picture: Callable[[], str]) -> None:
        """Charts are slow, so draw one only when what it shows has changed."""
        if self._drawn.get(panel) != (title, data):
            panel.value = f"<h2>{escape(title)}</h2>{picture()}"
            self._drawn[panel] = (title, data)

    def _show_predictions(self, state: ClassState) -> None:
        prediction = next((it for it in state.activities if isinstance(it, Prediction)), None)
        for part in (self._question, self._predictions):
            show(part, prediction)
        if prediction:
            answer = f" <mark>{escape(prediction._key())}</mark>" if state.is_revealed else ""
            self._question.value = f"<p>{escape(prediction.prompt)}{answer}</p>"
            given = guesses(state.entries, prediction)
            self._draw(
                self._predictions,
                counted(len(given), "prediction"),
                (given, answer, prediction),
                lambda: _predictions_chart(prediction, given, state.is_revealed),
            )

    def _choose(self) -> None:
        self._is_chosen = True
        self._changed()

    def _chosen_source(self, state: ClassState) -> Source:
        """Until the teacher picks one, the first that has anything in it."""
        sources = sources_in(state.activities)
        if [name for name, _ in self._source.options] != list(sources):
            self._ui.set(self._source, options=[(name, name) for name in sources], index=0)
            self._is_chosen = False
        if not self._is_chosen:
            filled = (n for n, it in enumerate(sources.values()) if it.pool(state.entries).tallies)
            self._ui.set(self._source, index=next(filled, 0))
        return sources[self._source.value or next(iter(sources))]

    def _show_pool(self, state: ClassState, source: Source) -> Iterator[None]:
        pool, is_rolls = source.pool(state.entries), isinstance(source, RollsSource)
        trials, unit = pool.trials, "roll" if is_rolls else "trial"
        exact = trials.exact_reading(source.exact()) if state.is_revealed and trials else None
        label = "Share of sixes" if is_rolls else _label(trials)
        about = f'<p class="bk-note">{escape(source.about)}</p>'
        self._total.value = about + _total(trials, label, unit, exact)
        title = f"{counted(len(pool.tallies), 'result')}, one dot each"
        self._draw(self._dots, title, (pool, exact), lambda: _dots(pool, label, exact))
        yield

        def pooled() -> str:
            return charts.pooled_html(trials, label, unit, exact)

        title = f"{counted(len(trials), unit)} pooled"
        self._draw(self._pooled, title, (pool, exact), pooled if trials else lambda: WAITING)


WAITING = '<p class="bk-waiting">Nothing yet</p>'


def _invitation(address: str, code: str) -> str:
    link = f"http://{address}/join/{code}"
    picture = segno.make(link, error="m").svg_data_uri(omitsize=True, border=4, light="#fff")
    return (
        f'<img src="{picture}" alt="QR code for {escape(link)}">'
        f"<div><p>Scan it, or go to</p><p><b>{escape(address)}</b></p>"
        f'<p>and type</p><p><b class="bk-code">{spaced(code)}</b></p></div>'
    )


def _predictions_chart(prediction: Prediction, given: list[Any], is_revealed: bool) -> str:
    answer: Any = prediction._answer if is_revealed else None
    if not given:
        return WAITING
    if choices := prediction._choices:
        return charts.votes_html(choices, given, answer)
    is_share, exact = prediction._unit is None, None if answer is None else float(answer)
    label, spans = ("Predicted chance", (0, 1)) if is_share else (prediction._unit or "", ())
    return charts.dots_html("Predictions", given, label, exact, is_share=is_share, spans=spans)


def _label(trials: Trials) -> str:
    if not trials or trials.is_numeric:
        return "Mean result"
    return f"Share of {result_name(trials.followed)}"


def _dots(pool: Pool, label: str, exact: float | None) -> str:
    if not pool.tallies:
        return WAITING
    values, is_share = pool.each_result(), not pool.trials.is_numeric
    return charts.dots_html("Each result", values, label, exact, is_share=is_share)


def _figure(value: float, is_share: bool) -> str:
    return f"{value:.1%}" if is_share else f"{value:.2f}"


def _total(trials: Trials, label: str, unit: str, exact: float | None) -> str:
    if not trials:
        return f"<p>The class's {unit}s will be pooled here.</p>"
    now, is_share = trials.reading(), not trials.is_numeric
    interval = f"95% interval {_figure(now.low, is_share)} to {_figure(now.high, is_share)}"
    if math.isnan(now.low):
        interval = "too few or too alike for an interval"
    truth = "hidden until you reveal it" if exact is None else f"<b>{_figure(exact, is_share)}</b>"
    return (
        f"<p>{escape(label)}, estimated: <b>{_figure(now.value, is_share)}</b><br>({interval})</p>"
        f"<p>Exact: {truth}</p>"
    )
