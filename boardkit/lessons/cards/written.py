"""The cards on which a pupil writes sentences for the teacher to mark."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.assessment import Mark
from boardkit.lessons.cards.card import Card
from boardkit.lessons.cards.problem import NOT_ASKED, QuizProblemCard
from boardkit.lessons.limits import LONGEST_WRITTEN
from boardkit.lessons.records import WrittenRecord
from boardkit.lessons.stacking import stacked
from boardkit.widgets.ui import UI, holding, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.own_answers import Written  # noqa: F401

TOO_LONG = f"That is over {LONGEST_WRITTEN:,} characters. Can you make it shorter?"
NOT_SAVED = "Press Save my answer to keep this change."
HER_MARK = {
    Mark.FIRST: ("Your teacher marked this right.", "right"),
    Mark.WRONG: ("Your teacher marked this wrong.", "wrong"),
}


def _box(ui: UI, text: str, typed: Callable[[str], None]) -> Any:
    box = ui.field("Your answer", text, typed, rows=4, placeholder="Write a sentence or two.")
    return holding(box, LONGEST_WRITTEN).add_class("bk-sentences-box")


class WrittenCard(Card["Written", WrittenRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._box = _box(ui, self.record.drafts.get("answer", self.record.text), self._typed)
        save = ui.button("Save my answer", self._save, "bk-primary bk-onward")
        self._follow_her_marks()
        return [self._box, save, self._reply]

    def _typed(self, text: str) -> None:
        self.record.drafts["answer"] = text[: 2 * LONGEST_WRITTEN]
        self._show_reply(*self._standing_reply())

    def _standing_reply(self) -> tuple[str, str]:
        saved = self.record.text
        is_changed = saved and self.record.drafts.get("answer", saved).strip() != saved
        reply = HER_MARK.get(self.marks[0], super()._standing_reply())
        return (NOT_SAVED, "") if is_changed else reply

    def _save(self) -> None:
        if not (text := self._box.value.strip()):
            self.say("Write a few words first.")
        elif len(text) > LONGEST_WRITTEN:
            self.say(TOO_LONG)
        else:
            self.record.text = text
            self.record.drafts.clear()
            self._assess()


class QuizWrittenCard(QuizProblemCard):
    activity: Any
    record: Any

    def _build(self, ui: UI) -> Iterable[Any]:
        self._input = _box(ui, self.given, self._keep)
        self._note, self._steps = ui.html("bk-note bk-unhurried"), ui.html("bk-recap")
        self.update()
        self._follow_her_marks()
        return [self._input, self._note, self._reply, self._steps]

    @property
    def given(self) -> str:
        return str(self.record.text)

    @property
    def query(self) -> str:
        return ""

    def _store(self, text: str) -> None:
        self.record.text = text[:LONGEST_WRITTEN]
        if len(text) > LONGEST_WRITTEN:
            raise BoardkitError(TOO_LONG)

    def _standing_reply(self) -> tuple[str, str]:
        if not self.was_in(self._end):
            return NOT_ASKED, ""
        reply = HER_MARK.get(self.marks[0], (self.assessment.reply, ""))
        return reply if self._is_handed_in else ("", "")

    def update(self) -> None:
        is_over, key = self._is_handed_in, self.activity.key()
        show(self._input, not is_over)
        show(self._steps, is_over and key)
        self._show_reply(*self._standing_reply())
        given = f"You wrote: <b>{escape(self.given or 'no answer')}</b>"
        self._note.value = f"<p>{given * is_over}</p>"
        self._steps.value = f"<p><b>Your teacher's answer:</b> {stacked(key)}</p>" * is_over
