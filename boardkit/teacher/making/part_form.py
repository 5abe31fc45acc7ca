"""The part that is open: what it asks, its words, and its answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.forms.event_menus import EventMenus
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.parts import OwnTask, Situation, Task
from boardkit.lessons.sets.typed import Typed
from boardkit.teacher.making import half_typed, part_kinds
from boardkit.teacher.making.ask_panels import PANELS, AskPanel
from boardkit.teacher.making.cautions import cautions
from boardkit.teacher.making.part_kinds import CHANCES, LABELS, TYPED, Worked
from boardkit.teacher.making.question_draft import PartDraft, QuestionDraft
from boardkit.teacher.making.typed_panel import TypedPanel, alert_html
from boardkit.widgets.ui import UI, show

OLD_WORDS = (
    "<p class='bk-changed'>The question has changed since you wrote these words. "
    "Check that they still fit.</p>"
)
Heard = Callable[[Worked | BoardkitError], None]


class ChancePanel:
    def __init__(self, ui: UI, wanted: OwnTask, changed: Heard) -> None:
        self._task, self._changed, self._menus = wanted, changed, EventMenus(ui, self._chosen)
        heading = ui.html(value="<h3>What is the chance that…</h3>")
        self.widget = ui.box("bk-column", heading, self._menus.widget)
        self._chosen(wanted.situation)

    def follow(self, situation: Situation, was: Any, now: Any) -> None:
        """A choice that she has made since it `was` whole stays."""
        shown = self._task.situation
        is_as_it_was = _moved(shown, situation) == _moved(was.situation, situation)
        self._chosen(_moved(now.situation if is_as_it_was else shown, situation))

    def _chosen(self, event: Situation) -> None:
        self._task = replace(self._task, situation=self._menus.offer(event))
        self._changed(self._task)


def _moved(event: Situation, into: Situation) -> Situation:
    return replace(event, start=into.start, story=into.story)


class PartForm:
    """It changes `draft.part`, and then calls `changed`. `show_answer` may take a while."""

    def __init__(self, ui: UI, draft: QuestionDraft, changed: Callable[[], None]) -> None:
        self._ui, self._draft, self._part, self._changed = ui, draft, draft.part, changed
        self.fault: BoardkitError | None = None  # in what the panel now shows
        self._tried: dict[str, PartDraft] = {}  # so that a slip in the menu loses nothing
        options = [(label, kind) for kind, label in LABELS.items()]
        self._kind = ui.dropdown("Ask for", options, self._part.kind, self._kind_chosen)
        self._words = ui.field(
            "In your words", self._part.text, self._worded, rows=3, placeholder="Type the question."
        )
        self._panel, self._answer = ui.box("bk-column"), ui.html("bk-exact-answer")
        self._beside = ui.html()
        self._reword = ui.button("Word it for me", partial(self._worded, ""), "bk-quiet")
        self.widget = ui.box("bk-column")
        self._is_building = False
        self._answered: Task | None = None
        self._lay_out()

    # The kind, and its panel

    def _kind_chosen(self) -> None:
        part, kind = self._part, self._kind.value
        self._tried[part.kind] = replace(part)
        if not (kind in CHANCES and part.kind in CHANCES):
            had = self._tried.get(kind, PartDraft())
            part.task = None if had.is_blank else had.task
            part.is_settled, part.touched = had.is_settled, had.touched
        if isinstance(part.task, OwnTask):
            part.task = replace(part.task, use=kind)
        part.kind = kind
        self._draft.half_typed.pop("part", None)
        self._lay_out()
        self._edited()

    def follow(self) -> None:
        """When the situation has changed. New controls would lose what she is putting in these."""
        situation, was, now = self._draft.situation, self._reported, self._part.task
        if isinstance(now, Typed):
            self._show_words()
        elif situation and was and now and self._is_of_a_table == bool(situation.story.noun):
            self._is_building = True
            self._controls.follow(situation, was, now)
            self._is_building = False
            self._show_words()
        else:
            self._lay_out()

    def _lay_out(self) -> None:
        ui, part, self.fault = self._ui, self._part, None
        self._reported: Task | None = None  # the part, when the panel last spoke of it
        ui.set(self._kind, value=part.kind)
        self._kind.send_state("index")  # Her choice may have crossed with one of ours on the way.
        if part.kind in TYPED:
            task = part.task = part.task if isinstance(part.task, Typed) else Typed(part.kind)
            ui.refill(self._panel, lambda: [TypedPanel(ui, task, self._typed).widget])
            self.widget.children = (self._kind, self._words, self._beside, self._panel)
        else:
            self._is_building = True
            ui.refill(self._panel, self._menus)
            half_typed.retype(self._panel, self._draft.half_typed.get("part", []))
            self._is_building = False
            words = (self._words, self._beside, self._reword)
            self.widget.children = (self._kind, self._panel, self._answer, *words)
        self._show_words()

    def _menus(self) -> list[Any]:
        ui, kind, last = self._ui, self._part.kind, self._part.task
        if not (situation := self._draft.situation):
            return []
        self._is_of_a_table = bool(situation.story.noun)
        if kind in CHANCES:
            event = _moved(last.situation, situation) if isinstance(last, OwnTask) else situation
            self._controls: ChancePanel | AskPanel = ChancePanel(
                ui, OwnTask(event, kind), self._heard
            )
        else:
            if isinstance(last, Ask) and part_kinds.bare(last.situation) == situation:
                situation = last.situation  # which a file can give several rolls
            self._controls = PANELS[kind](ui, situation, last, self._heard)
        return [self._controls.widget]

    def _typed(self, task: Typed) -> None:
        self._part.task, self._part.worded_for = task, ""
        self._show_words()
        self._edited()

    def _heard(self, task: Worked | BoardkitError) -> None:
        try:
            if isinstance(task, BoardkitError):
                raise task
            self._part.task, self.fault = part_kinds.checked(task), None
        except BoardkitError as error:
            self.fault = error
        was, self._reported = self._reported, self._part.task
        if not self._is_building:
            self._part.touch(part_kinds.differences(was, self._part.task))
            self._draft.half_typed["part"] = half_typed.texts_in(self._panel) if self.fault else []
            self._show_words()
            self._edited()

    def _edited(self) -> None:
        self._draft.is_changed = True
        self._changed()

    # The answer and the words

    def show_counting(self) -> None:
        """Not as she types her words, which would jump about under a diagram."""
        if self._part.task != self._answered:
            self._answer.value = "<p>Counting…</p><p>&nbsp;</p>"

    def show_answer(self, fault: BoardkitError | None) -> None:
        self._answered = self._part.task
        try:
            if fault := fault or self.fault:
                raise fault
            self._answer.value = part_kinds.answer_html(self._part.fitted(self._draft.situation))
        except BoardkitError as error:
            self._answer.value = alert_html(error)

    def _suggested(self) -> str:
        with suppress(BoardkitError):  # The answer's place says what is wrong.
            return part_kinds.suggested(self._part.worked) if self._part.worked else ""
        return ""

    def _worded(self, text: str) -> None:
        part = self._part
        part.text = text * (text.strip() not in ("", self._suggested()))
        part.worded_for = part.subject
        part.touch(part_kinds.EVENTS if part.text else ())  # which her words describe
        if text.strip() or self._words.value.strip():  # She may be clearing it, to type her own.
            self._show_words()
        self._edited()

    def _cautions(self) -> str:
        with suppress(BoardkitError):  # The answer's place says what is wrong.
            if (task := self._part.worked) and not self.fault:
                found = cautions(replace(task, text=self._part.text))
                return "".join(f"<p class='bk-changed'>{it}</p>" for it in found)
        return ""

    def _show_words(self) -> None:
        part, unsaid = self._part, ""
        if not part.text:
            if self._words.value.strip() != (suggested := self._suggested()):
                self._ui.set(self._words, value=suggested)
        elif part.worked:
            with suppress(BoardkitError):
                unsaid = part_kinds.also_told(replace(part.worked, text=part.text))
        also = f"<p class='bk-note'>Pupils are also told: {escape(unsaid)}</p>" * bool(unsaid)
        self._beside.value = OLD_WORDS * part.has_old_words + also + self._cautions()
        show(self._beside, self._beside.value)
        show(self._reword, part.text)
