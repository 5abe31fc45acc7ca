"""The lesson's steps in a row: how many are at each, and the ways to set the class's pace."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

from boardkit.book.naming import in_order
from boardkit.session.messages import FINISHED, WAITING, BringAll, Focus, StopAt
from boardkit.teacher.projector.step import has_key
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI, mark, show


class Strip:
    def __init__(self, ui: UI, focus_on: Callable[[Focus], None]) -> None:
        self._ui, self._focus_on, self._shows_names = ui, focus_on, False
        self._steps, self._names = ui.html("bk-step-strip"), ui.html("bk-hidden")
        switch = "bk-quiet bk-once bk-steady"  # No other button slides under her finger.
        self._bring = ui.button("", lambda: ui.ask(BringAll(self._picked)), switch)
        self._stop = ui.button("", self._toggle_stop, switch)
        self._skip = ui.button("", self._toggle_skip, switch)
        self._answers = ui.button("", self._toggle_answers, switch)
        self._go_on = ui.button("", lambda: ui.ask(StopAt(0)), "bk-quiet bk-once bk-on")
        self._away = ui.button("", self._toggle_names, "bk-quiet bk-toggle")
        buttons = (self._bring, self._stop, self._skip, self._answers, self._go_on, self._away)
        row = ui.box("bk-row", *buttons, self._names)
        self.widget = ui.box("bk-column bk-pacing", self._steps, row)

    def hide_names(self) -> None:
        self._shows_names, self._names.value = False, ""

    def update(self, shown: Shown) -> None:
        self._shown, self._picked, live = shown, shown.focus.step, shown.live
        self._steps.value = self._steps_html(shown)
        picked, stop = self._picked, live.pace.stop if live else 0
        name, last = map(shown.work.shown_number, (picked, stop))
        is_in_order = not shown.work.sheet.assignment.quiz_end  # A quiz is done in any order.
        self._bring.description = f"Bring everyone to step {name}"
        self._is_stop = picked == stop
        self._stop.description = (
            "Let them go on" if self._is_stop else f"Stop them after step {name}"
        )
        mark(self._stop, "bk-on", self._is_stop)
        self._go_on.description = f"They stop after step {last}. Let them go on"
        is_skipped = shown.work.is_skipped(picked)
        self._skip.description = f"Put step {name} back" if is_skipped else f"Skip step {name}"
        self._bring.disabled = is_skipped
        for button in (self._bring, self._stop):
            show(button, live and picked and is_in_order)
        show(self._go_on, stop and not self._is_stop)
        self._answers.description = f"{'Show' if shown.hides_answers else 'Hide'} their answers"
        show(self._answers, live and has_key(shown.step))
        step = shown.work.id_of(picked)
        show(self._skip, live and step and step != shown.work.sheet.assignment.quiz_end)
        self._show_wanderers()

    def _steps_html(self, shown: Shown) -> str:
        work, live = shown.work, shown.live
        places = Counter(live.places if live else map(work.step_of, work.sheet.counted))

        def item(number: int, name: str, tooltip: str, count: object) -> str:
            pick = partial(self._pick, number)
            link = self._ui.link(f"step {number}", f"{name} <b>{count or ''}</b>", pick, tooltip)
            is_stop = bool(live and number and number == live.pace.stop)
            looks = "bk-skipped " * work.is_skipped(number) + "bk-stop" * is_stop
            current = ' aria-current="step"' * (number == self._picked)
            return f'<li class="{looks}"{current}>{link}</li>'

        steps = enumerate(work.versions.steps, 1)
        items = [item(n, f"Step {work.shown_number(n)}", it.prompt, places[n]) for n, it in steps]
        whole = item(0, "Overview", "The prediction and the pooled results", "")
        ends = {"Waiting": WAITING, "Done": FINISHED} if live else {"Done": FINISHED}
        items += [f"<li><span>{name} <b>{places[it]}</b></span></li>" for name, it in ends.items()]
        return f"<ol>{whole}{''.join(items)}</ol>"

    def _pick(self, number: int) -> None:
        self._focus_on(
            replace(self._shown.focus, step=number, shows_answers=False, shows_key=False)
        )

    def _toggle_answers(self) -> None:
        is_on = self._shown.hides_answers
        self._focus_on(replace(self._shown.focus, shows_answers=is_on, shows_key=False))

    def _toggle_stop(self) -> None:
        self._ui.ask(StopAt(0 if self._is_stop else self._picked))

    def _toggle_skip(self) -> None:
        work = self._shown.work
        self._ui.ask(work.leaving_out(work.id_of(self._picked)))

    def _toggle_names(self) -> None:
        self._shows_names = not self._shows_names
        self._show_wanderers()

    def _show_wanderers(self) -> None:
        live = self._shown.live
        away = [it.nickname for it in self._shown.record.rows if live and it.id in live.wandered]
        self._shows_names &= bool(away)  # so that the next to wander is not named unasked
        self._away.description = f"{len(away)} wandered off. Who?"
        names = escape(", ".join(sorted(away, key=in_order)))
        self._names.value = f"<p>{names}</p>" * self._shows_names
        show(self._away, away)
        show(self._names, self._shows_names)
        mark(self._away, "bk-on", self._shows_names)
