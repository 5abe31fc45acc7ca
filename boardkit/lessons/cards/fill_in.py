"""The card for a diagram with blanks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from traitlets import Bool, Dict, Unicode

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.cards.card import CheckedCard
from boardkit.lessons.limits import JUST_THE_NUMBER, LONGEST_BLANK, is_too_long
from boardkit.lessons.records import FillInRecord
from boardkit.widgets.browser import static_text
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.fill_in import FillIn  # noqa: F401


class Blanks(AnyWidget):
    """Typing happens in the browser, which reports it in `answers`."""

    _esm = static_text("blanks.js", "boardkit.lessons")

    html = Unicode().tag(sync=True)
    answers: Any = Dict().tag(sync=True)
    verdicts: Any = Dict().tag(sync=True)
    locked = Bool(False).tag(sync=True)


def keep_answers(record: FillInRecord, typed: dict[str, str]) -> None:
    texts = {name: it[:LONGEST_BLANK] for name, it in typed.items() if it}  # as the boxes do
    too_long = [name for name, it in texts.items() if is_too_long(it, LONGEST_BLANK)]
    record.answers = {name: it for name, it in texts.items() if name not in too_long}
    if too_long:
        raise BoardkitError(f"Look again at “{too_long[0]}”. {JUST_THE_NUMBER}")


class FillInCard(CheckedCard["FillIn", FillInRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._blanks = ui.make(Blanks, html=self.activity.on_screen(), answers=self.record.answers)
        self._blanks.observe(lambda _: ui.clock.run(self._keep), "answers")
        self._help = ui.button("Finish it for me", self._finish_for_them, "bk-quiet")
        check = ui.button("Check", self._check, "bk-primary bk-checker bk-once")
        self._buttons = ui.box("bk-row", check, self._help)
        self._update()
        return [self._blanks, self._dock(self._buttons)]

    def _keep(self) -> None:
        if not self.is_done:
            self._ui.autosave.touch()
            typed = ((name, self._blanks.answers.get(name)) for name in self.activity.blanks)
            keep_answers(self.record, {name: str(it) for name, it in typed if it})

    def _check(self) -> None:
        self._check_these(dict(self.record.answers))

    def _update(self) -> None:
        checked = self.record.checks[-1] if self.record.checks and not self.is_done else {}
        self._blanks.verdicts = {
            name: [it.verdict, checked[name], "" if it.verdict == "right" else it.reply]
            for name, it in self.activity.judged(checked).items()
        }
        if self.is_done:  # The record keeps what the pupil wrote.
            self._blanks.answers = self.activity.answers
        self._blanks.locked = self.is_done
        show(self._buttons, not self.is_done)
        show(self._help, self._may_ask)
