"""A question of the teacher's own: its set-up, its event, its exact answer and its words."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import counted
from boardkit.lessons.answers import written
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.sets.building import text_of
from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import count, event_in_words, results_of
from boardkit.lessons.sets.explaining import suggested_text
from boardkit.lessons.sets.parts import (
    LONGEST_TEXT,
    USES,
    OwnQuestion,
    OwnTask,
    Situation,
    tasks_in,
)
from boardkit.lessons.sets.telling import left_unsaid
from boardkit.odds.chance import Chance
from boardkit.teacher.making import set_ups
from boardkit.teacher.making.drafts import OVERVIEW, Drafts
from boardkit.teacher.making.event_menus import EventMenus, first_event, require_fit
from boardkit.teacher.making.situation_form import Described, SituationForm
from boardkit.widgets.ui import UI, show

SECONDS_BEFORE_COUNTING = 0.1  # so that the page is drawn first
OLD_WORDS = (
    "<p class='bk-changed'>The question has changed since you wrote these words. "
    "Check that they still fit.</p>"
)


def first_task(start: State) -> OwnTask:
    """About the game's first feat that is neither impossible nor certain here, if it has one."""
    return OwnTask(first_event(Situation(start, ())))


def exact_answer(chance: Chance) -> str:
    if chance in (0, 1):
        return f"That is {'certain' if chance else 'impossible'} here: its chance is {int(chance)}."
    return written(chance, None)


class TaskForm:
    """`drafts.task` is the task so far. While its text is empty, the menus word it."""

    def __init__(self, ui: UI, drafts: Drafts, go: Callable[[str], None]) -> None:
        self._ui, self._drafts, self._go = ui, drafts, go
        task = drafts.task or first_task(next(iter(set_ups.STARTS.values())))
        is_own = task.text != suggested_text(task.situation, task.use) if task.text else False
        self._task = task = replace(task, text=task.text * is_own)
        drafts.worded_for = drafts.worded_for or fingerprint_of(task.situation)
        self._fault: BoardkitError | None = None
        self._set_up = SituationForm(ui, task.situation, self._set_up_changed)
        self._menus = EventMenus(ui, self._event_chosen)
        self._answer, self._added = ui.html("bk-exact-answer"), ui.html("bk-added")
        self._words = ui.field("In your words", task.text, self._worded, rows=4)
        self._beside = ui.html()
        self._reword = ui.button("Word it for me", partial(self._worded, ""), "bk-quiet")
        self._adders = [self._adder(use) for use in USES]
        event = (ui.html(value="<h2>What is the chance that…</h2>"), self._menus.widget)
        adders = ui.box("bk-row bk-fill", *self._adders)
        words = (self._words, self._beside, self._reword, adders, self._added)
        self.widget = ui.box(
            "bk-halves",
            ui.box("bk-card", self._set_up.widget),
            ui.box("bk-card", *event, self._answer, *words, ui.alert),
        )
        self._event_chosen(task.situation)
        ui.keep(self)

    def close(self) -> None:
        self._ui.clock.cancel("count")

    @property
    def _task(self) -> OwnTask:
        return self._drafts.task or first_task(next(iter(set_ups.STARTS.values())))

    @_task.setter
    def _task(self, task: OwnTask) -> None:
        self._drafts.task = task

    def _adder(self, use: str) -> Any:
        verb = "Add" if self._drafts.place is None else "Save"
        is_usual = use == (USES[0] if self._drafts.place is None else self._task.use)
        label = f"{verb} as {'an' if use[0] == 'e' else 'a'} {use}"
        return self._ui.button(label, partial(self._add, use), "bk-primary" * is_usual)

    # The set-up and the event

    def _set_up_changed(self, it: Described) -> None:
        if isinstance(it, Situation):
            self._fault = None
            self._event_chosen(self._set_up.carried(self._task.situation))
        else:
            self._fault = it or BoardkitError("Choose a set-up.")
            self._show_answer()

    def _event_chosen(self, wanted: Situation) -> None:
        self._task = replace(self._task, situation=self._menus.offer(wanted))
        self._added.value = ""
        with suppress(BoardkitError):  # The answer says why.
            require_fit(self._task.situation)
            self._show_words()
        if self._ui.clock.is_live:
            self._answer.value = "<p>Counting…</p><p>&nbsp;</p>"
            self._ui.clock.later("count", SECONDS_BEFORE_COUNTING, self._show_answer)
        else:
            self._show_answer()

    def _chance(self) -> Chance:
        if self._fault:
            raise self._fault
        require_fit(self._task.situation)
        return count(self._task.situation).chance

    def _show_answer(self) -> None:
        try:
            answer, it = exact_answer(self._chance()), self._task.situation
            given = f", given that {in_words(it.given, results_of(it))}" if it.given else ""
            event = event_in_words(it) + given
            said = f"<p>The probability that {escape(event)}:</p><p><b>{escape(answer)}</b></p>"
        except BoardkitError as error:
            answer, said = "", f'<p class="bk-alert" role="alert">{escape(error.for_players)}</p>'
        self._answer.value = said
        for button in self._adders:
            button.disabled = not answer

    # The words

    def _worded(self, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise BoardkitError(f"A question can have up to {LONGEST_TEXT:,} characters.")
        is_own = text.strip() not in ("", suggested_text(self._task.situation, USES[0]))
        self._task = replace(self._task, text=text * is_own)
        self._drafts.worded_for = fingerprint_of(self._task.situation)
        if text.strip() or self._words.value.strip():  # She may be clearing it, to type her own.
            self._show_words()

    def _show_words(self) -> None:
        if not self._task.text:
            self._ui.set(self._words, value=suggested_text(self._task.situation, USES[0]))
        text, it = self._task.text, self._task.situation
        is_old = bool(text) and self._drafts.worded_for != fingerprint_of(it)
        unsaid = text and left_unsaid(it, text)
        also = f"<p class='bk-note'>Pupils are also told: {escape(unsaid)}</p>" * bool(unsaid)
        self._beside.value = OLD_WORDS * is_old + also
        show(self._beside, self._beside.value)
        show(self._reword, text)

    def _add(self, use: str) -> None:
        self._chance()
        self._worded(self._words.value)
        drafts, task, is_own = (
            self._drafts,
            replace(self._task, use=use, id=""),
            bool(self._task.text),
        )
        task = replace(task, text=text_of(task))
        if len(task.text) > LONGEST_TEXT:
            raise BoardkitError(f"A question can have up to {LONGEST_TEXT:,} characters.")
        if drafts.place is not None:
            drafts.put(drafts.place, [OwnQuestion((task,))])
            self._task = replace(task, text="")
            self._go(OVERVIEW)
            return
        own = (replace(it, id="") for it in tasks_in(drafts.open.items) if isinstance(it, OwnTask))
        alike = [it for it in own if (it.situation, it.use) == (task.situation, use)]
        is_new = task not in alike if is_own else not alike  # and not half of a double tap
        drafts.put(None, [OwnQuestion((task,))] * is_new)
        self._worded("")  # Her words were for that question, and not for the next.
        news = "Added." if is_new else "You have that one already."
        size = counted(drafts.open.size, "task")
        self._added.value = f"<p>✓ {news} The set has {size}. Change the menus for another.</p>"
        self._ui.browser.announce(news)
