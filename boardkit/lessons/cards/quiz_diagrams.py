"""Diagrams and grids in a quiz, which have no Check button and are marked as they were left."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boardkit.lessons.answers import Unclear
from boardkit.lessons.cards.card import A, R
from boardkit.lessons.cards.fill_in import Blanks, keep_answers
from boardkit.lessons.cards.outcomes import Squares, how_to_paint
from boardkit.lessons.cards.problem import QuizCard
from boardkit.lessons.records import FillInRecord, OutcomeGridRecord
from boardkit.widgets.ui import UI

if TYPE_CHECKING:
    from boardkit.lessons.activities.fill_in import FillIn  # noqa: F401
    from boardkit.lessons.activities.outcomes import OutcomeGrid  # noqa: F401


class QuizDiagram(QuizCard[A, R]):
    def _read(self) -> None:
        """Put what the browser has into the record."""
        raise NotImplementedError

    def _laid_out(self, *parts: Any) -> list[Any]:
        """By that class, the page shows the steps after this one before it is done."""
        return [*parts, self._ui.html("bk-unhurried bk-hidden"), self._reply]

    def _keep(self) -> None:
        self._require_open()
        if not self._is_handed_in:  # After that the page shows the key, which is not their work.
            self._ui.autosave.touch()
            try:
                self._read()
            finally:  # One answer may be refused, and the others kept.
                self._assess()


class QuizFillInCard(QuizDiagram["FillIn", FillInRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._blanks = ui.make(Blanks, html=self.activity.on_screen(), answers=self.record.answers)
        self.update()
        self._blanks.observe(lambda _: ui.clock.run(self._keep), "answers")
        return self._laid_out(self._blanks)

    @property
    def given(self) -> dict[str, str]:
        return self.record.answers

    @property
    def query(self) -> str:
        for name, blank in self.activity.blanks.items():
            try:
                if name in self.given:
                    blank.question.read(self.given[name])
            except Unclear as question:
                return f"Look again at “{name}”. {question}"
        return ""

    def _read(self) -> None:
        typed = ((name, self._blanks.answers.get(name) or "") for name in self.activity.blanks)
        keep_answers(self.record, {name: str(it).strip() for name, it in typed})

    def update(self) -> None:
        if self._is_handed_in:
            self._blanks.answers, self._blanks.locked = self.activity.answers, True
        self._show_reply(*self._standing_reply())


class QuizOutcomeGridCard(QuizDiagram["OutcomeGrid", OutcomeGridRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        grid = self.activity
        self._squares = ui.make(Squares, axes=grid.axes, titles=grid.titles, texts=grid.texts())
        self._squares.painted = self.record.painted
        self.update()
        self._squares.observe(lambda _: ui.clock.run(self._keep), "painted")
        return self._laid_out(how_to_paint(ui, grid), self._squares)

    @property
    def given(self) -> list[str]:
        return self.record.painted

    def _read(self) -> None:
        self.record.painted = sorted(self.activity.squares.keys() & self._squares.painted)

    def update(self) -> None:
        if self._is_handed_in:
            self._squares.painted, self._squares.locked = self.activity.wanted, True
        self._show_reply(*self._standing_reply())
