"""The card on which a pupil designs a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardkit.lessons.assessment import Mark, score_of
from boardkit.lessons.cards.card import Card
from boardkit.lessons.designs import progress
from boardkit.lessons.designs.ui.studio import StudioView
from boardkit.lessons.designs.work import CHANGE
from boardkit.lessons.records import StudioRecord
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.studio import Studio  # noqa: F401

STILL_TO_DO = "<p>To finish, try a change to your game, and explain it in your own words.</p>"
MARKED = '<p role="status">Your teacher gave your project <b>{} of {}</b> marks.</p>'


class StudioCard(Card["Studio", StudioRecord]):
    holds_one_game = True  # so a file, or a fresh start, takes its place

    def _build(self, ui: UI) -> Iterable[Any]:
        work_first = self.activity.work_first
        view = StudioView(ui, self.record, self._changed, work_first, self.holds_one_game)
        return [*view.parts, *self._ending(ui)]

    def _ending(self, ui: UI) -> list[Any]:
        """It takes a press to finish, so the page never moves on while they are typing."""
        self._to_do = ui.html("bk-note", STILL_TO_DO)
        self._finish = ui.button("Finish my project", self._finish_it, "bk-primary bk-onward")
        self._her_marks = ui.html("bk-recap")
        self._follow_her_marks()
        self._offer()
        return [self._to_do, self._reply, self._her_marks, self._finish]

    def _update(self) -> None:
        self._her_marks.value = MARKED.format(*score_of(marks := self.marks))
        show(self._her_marks, {*marks} <= {Mark.FIRST, Mark.WRONG})

    def _offer(self) -> None:
        self._update()
        is_near_the_end = progress.is_changing(self.record) and not self.is_done
        show(self._to_do, is_near_the_end and not self.record.explanation.strip())
        show(self._finish, is_near_the_end and self.record.stage == CHANGE)

    def _finish_it(self) -> None:
        if to_do := progress.still_to_finish(self.record, work_first=self.activity.work_first):
            self.say(to_do)
        else:
            self.record.confirmed = True
            self._changed()

    def _changed(self) -> None:
        if self.activity.assess(self.record) != self.assessment:
            self._assess()
        self._offer()
