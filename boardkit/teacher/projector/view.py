"""What the whole class looks at. No name or pupil's words are there until she asks."""

import math
from collections.abc import Callable
from html import escape
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons import DiceTally, Prediction, Studio, TryIt
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.pool import Pool, first_followed
from boardkit.session.messages import Focus, ShowKey
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.projector import charts
from boardkit.teacher.projector.charts import WAITING
from boardkit.teacher.projector.joining import Joining
from boardkit.teacher.projector.spotlight import spotlight_html, spotlit
from boardkit.teacher.projector.step import gives_the_key, step_html
from boardkit.teacher.projector.strip import Strip
from boardkit.teacher.shown import Shown, View
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, mark, show

OWN_NUMBERS = "Each pupil has their own version of this question."


class Projector(View):
    def __init__(
        self,
        ui: UI,
        changed: Callable[[], None],
        back: Callable[[], None],
        focus_on: Callable[[Focus], None],
    ) -> None:
        self._ui = ui
        self._joining, self._strip = Joining(ui), Strip(ui, focus_on)
        self._question, self._total = ui.html("bk-asked"), ui.html("bk-total")
        self._changed, self._is_chosen = changed, False
        self._chosen_for: object = None  # the class, lesson and pools that her choices are about
        self._choice = ui.dropdown("Pool", [], None, self._choose)
        self._predictions = ui.html("bk-panel bk-predicted")
        self._dots, self._pooled = ui.html("bk-panel"), ui.html("bk-panel")
        self._kinds, self._follow = ui.html("bk-panel"), ui.dropdown("Follow", [], None, self._pick)
        self._followed: dict[str, Any] = {}  # the teacher's pick in each pool
        choices = ui.box("bk-row bk-choices", self._choice, self._follow)
        verdict = ui.box("bk-column bk-verdict", choices, self._total)
        self._finished = ui.html("bk-panel bk-finished")
        self._step, self._verdict = ui.html("bk-panel bk-one-step"), verdict
        pooled = (self._kinds, self._dots, self._pooled, verdict)
        self._told: ShowKey | None = None
        self._fair = ui.html("bk-panel bk-fair-panel")
        asked = (self._question, self._step, self._predictions, self._finished)
        self._panels = (self._fair, *asked, *pooled)
        self._results = ui.box("bk-results", *self._panels)
        self._lesson = ui.box("bk-column bk-followed", self._strip.widget, self._results)
        self._answer = ui.html("bk-panel")
        self.back = ui.button("Back to the results", back, "bk-quiet bk-once")
        diagrams = style_tags("diagram", package="boardkit.lessons")
        parts = (ui.html("bk-hidden", diagrams), ui.box("bk-row", self.back), self._answer)
        self._spotlight = ui.box("bk-column bk-spotlight", *parts)
        self._no_lesson = ui.html("bk-waiting", "<p>Choose a lesson to see its results.</p>")
        parts = (self._lesson, self._spotlight, self._no_lesson)
        self.widget = ui.box("bk-projector", self._joining.widget, *parts)

    def open(self) -> None:
        self._joining.hide_names()
        self._strip.hide_names()

    def update(self, shown: Shown) -> None:
        work, self._size = shown.work, shown.record.about.size
        spot = spotlit(work, shown.spotlight)
        self._answer.value = answer = spotlight_html(*spot, shown.is_revealed) if spot else ""
        if spot and shown.is_revealed:
            self._tell_of_key(shown, spot[0].question)
        elif not spot and shown.step and gives_the_key(shown, shown.step):
            self._tell_of_key(shown, shown.step)
        if shown.live:
            self._joining.update(shown.live, shown.record, bool(shown.step))
        show(self._spotlight, answer)
        show(self._joining.widget, shown.live and not answer)
        show(self._no_lesson, not (shown.live or work.lesson))
        show(self._lesson, work.lesson and not answer)
        mark(self.widget, "bk-welcome", not work.lesson)
        if work.lesson:
            self._strip.update(shown)
            show(self._strip.widget, work.versions.steps)
            wanted = self._show_step(shown, shown.step) if shown.step else self._show_all(shown)
            for panel in self._panels:
                show(panel, panel in wanted)
            mark(self._results, "bk-single", bool(shown.step))
            mark(self._results, "bk-five", self._kinds in wanted and self._predictions in wanted)

    def _tell_of_key(self, shown: Shown, question: Activity[Any]) -> None:
        """So that nobody who is in the room can copy it for a mark."""
        if shown.live:
            request = ShowKey(shown.work.lesson, question.identity, shown.live.joined)
            if request != self._told:
                self._told = request
                self._ui.ask(request)

    # Each of these fills some panels, and gives them back.

    def _show_all(self, shown: Shown) -> list[Any]:
        if shown.live and self._ui.host.news.fair:
            return self._show_fair(shown)
        first = shown.work.all(Prediction)[:1]
        panels = self._show_predictions(shown, first[0]) if first else []
        if shown.work.has_results_to_pool:
            return panels + self._show_pools(shown)
        self._finished.value = _finished(shown.work, self._size)
        return [*panels, self._finished]

    def _show_step(self, shown: Shown, step: Activity[Any]) -> list[Any]:
        if isinstance(step, Prediction):
            return self._show_predictions(shown, step)
        if isinstance(step, Studio) and any(it.is_in for it in shown.record.fair):
            return self._show_fair(shown)
        prompt = OWN_NUMBERS if shown.work.differs_by_pupil(step) else step.prompt
        self._question.value = _asked(shown, step, escape(prompt))
        if isinstance(step, TryIt | DiceTally):
            return [self._question, self._show_pools(shown)[0], self._verdict]
        self._step.value = step_html(shown, step)
        return [self._question, self._step]

    def _show_fair(self, shown: Shown) -> list[Any]:
        from boardkit.lessons.designs.fair_board import fair_html  # so that her page starts sooner

        self._fair.value = fair_html(shown.record.fair)
        return [self._fair]

    def _show_predictions(self, shown: Shown, prediction: Prediction) -> list[Any]:
        is_revealed = shown.is_revealed
        answer = f" <mark>{escape(prediction.key())}</mark>" if is_revealed else ""
        self._question.value = _asked(shown, prediction, escape(prediction.prompt) + answer)
        given = list(prediction.pool(shown.work.records_of(prediction)))
        chart = _predictions_chart(prediction, given, is_revealed) if given else WAITING
        self._predictions.value = f"<h2>{counted(len(given), 'prediction')}</h2>{chart}"
        return [self._question, self._predictions]

    def _show_pools(self, shown: Shown) -> list[Any]:
        """The chart that says most comes first."""
        work, pools = shown.work, shown.work.pools(shown.step)
        if (subject := (work.class_id, work.lesson, list(pools))) != self._chosen_for:
            self._chosen_for, self._is_chosen, self._followed = subject, False, {}
            self._ui.set(self._choice, options=[(name, name) for name in pools], index=0)
        pool = self._chosen(pools)
        has_band = all(it.lesson and it.lesson.intervals for it in work.versions.steps)
        self._show_kinds(pool, shown.is_revealed)
        self._show_pool(self._narrowed(pool), shown.is_revealed, has_band)
        return [*[self._kinds] * bool(pool.kinds), self._pooled, self._dots, self._verdict]

    def _choose(self) -> None:
        self._is_chosen = True
        self._changed()

    def _chosen(self, pools: dict[str, Pool]) -> Pool:
        """Until the teacher picks one, the first that has anything in it."""
        if not self._is_chosen:
            filled = (number for number, pool in enumerate(pools.values()) if pool.tallies)
            self._ui.set(self._choice, index=next(filled, 0))
        return pools[self._choice.value or next(iter(pools))]

    def _pick(self) -> None:
        self._followed[self._choice.value] = self._follow.value
        self._choose()

    def _narrowed(self, pool: Pool) -> Pool:
        """To the one event, face or label that is followed."""
        show(self._follow, pool.kinds)
        if not pool.kinds:
            return pool
        kinds = [*pool.events, *pool.kinds]
        picked = self._followed.get(self._choice.value)
        followed = picked if picked in kinds else first_followed(kinds)
        self._ui.set_menu(self._follow, {it: str(it) for it in kinds}, followed)
        return pool.following(self._follow.value)

    def _show_kinds(self, pool: Pool, is_revealed: bool) -> None:
        chart = WAITING
        if pool.kinds and pool.trials:
            exact = pool.exact() if is_revealed else None
            chart = charts.kinds_html(pool.kinds, pool.trials, exact)
        self._kinds.value = f"<h2>All the {pool.units[1]}</h2>{chart}"

    def _show_pool(self, pool: Pool, is_revealed: bool, has_band: bool) -> None:
        trials, dots, pooled = pool.trials, WAITING, WAITING
        exact = trials.exact_reading(pool.exact()) if is_revealed and trials else None
        if trials:
            each, is_share = pool.each_result(), not trials.is_numeric
            dots = charts.dots_html("Each result", each, pool.label, exact, is_share=is_share)
            pooled = charts.pooled_html(trials, pool.label, exact, has_band=has_band)
        about = f'<p class="bk-note">{escape(pool.about)}</p>'
        self._total.value = about + _total(pool, exact, has_band)
        who = counted(len(pool.tallies), "pupil or group", "pupils or groups")
        self._dots.value = f"<h2>{who}, one dot each</h2>{dots}"
        self._pooled.value = f"<h2>{counted(len(trials), *pool.units)} pooled</h2>{pooled}"


def _finished(work: ClassWork, size: int) -> str:
    sheet = work.sheet
    finished = sum(map(sheet.has_finished, sheet.counted))
    begun = sum(not it.is_blank for it in sheet.counted.values()) - finished
    return (
        f"<h2>{escape(sheet.assignment.title)}</h2><p><b>{finished} of {size}</b> finished</p>"
        f'<span class="bk-meter" style="--share:{finished / max(1, size):.0%}"></span>'
        + f"<p>{begun} more under way</p>"
        * bool(begun)
    )


def _asked(shown: Shown, step: Activity[Any], html: str) -> str:
    number = shown.work.shown_number(shown.work.versions.steps.index(step) + 1)
    return f"{step.stem.html if step.stem else ''}<p>{number}. {html}</p>"


def _predictions_chart(prediction: Prediction, given: list[Any], is_revealed: bool) -> str:
    answer: Any = prediction.answer if is_revealed else None
    if prediction.choices:
        return charts.votes_html(
            "Predictions", {it: given.count(it) for it in prediction.choices}, [answer]
        )
    is_share, exact = prediction.unit is None, None if answer is None else float(answer)
    label, spans = ("Predicted chance", (0, 1)) if is_share else (prediction.unit or "", ())
    return charts.dots_html("Predictions", given, label, exact, is_share=is_share, spans=spans)


def _total(pool: Pool, exact: float | None, has_band: bool) -> str:
    if not pool.trials:
        return f"<p>The class's {pool.units[1]} will be pooled here.</p>"
    now, form = pool.trials.reading(), ".2f" if pool.trials.is_numeric else ".1%"
    interval = f"95% interval {now.low:{form}} to {now.high:{form}}"
    if math.isnan(now.low):
        interval = "too few or too alike for an interval"
    truth = "hidden until you reveal it" if exact is None else f"<b>{exact:{form}}</b>"
    interval = f"<br>({interval})" * has_band
    return (
        f"<p>{escape(pool.label)}, estimated: <b>{now.value:{form}}</b>{interval}</p>"
        f"<p>Exact: {truth}</p>"
    )
