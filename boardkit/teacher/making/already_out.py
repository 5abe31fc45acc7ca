"""The question that comes before a changed set takes any pupil's answer away."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from boardkit.book.requests import FetchGiven, Given
from boardkit.engine.words import listed
from boardkit.lessons.records import records_in
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import set_record
from boardkit.session.clock import Action
from boardkit.session.session import entered
from boardkit.teacher.making.drafts import Drafts
from boardkit.teacher.versions import Versions
from boardkit.widgets.ui import UI

LOSES = (
    "<h2>This would change pupils' marks</h2><p>Pupils in <b>{}</b> have answered questions that "
    "you have removed, swapped or changed into other questions. Nothing has changed for them yet."
    "</p><p>If you make this a new set, the old one stays as it was given, with its marks. If you "
    "change it for them too, those answers no longer count.</p>"
)
OTHER_KIND = (
    "<h2>This needs to be a new set</h2><p>You gave it to <b>{}</b> as another kind of set. A quiz "
    "cannot share its answers with any other kind. The old set stays as it was given.</p>"
)
AS_NEW, FOR_THEM_TOO = "Keep their marks, and make this a new set", "Change it for them too"


class AlreadyOut:
    """It shows `ways_to_give` once no answer is at risk, or she has chosen."""

    def __init__(
        self, ui: UI, drafts: Drafts, ways_to_give: Callable[[], list[Any]], restart: Action
    ) -> None:
        self._ui, self._drafts, self._restart = ui, drafts, restart
        self._ways_to_give, self._is_open = ways_to_give, True
        self.widget = ui.box("bk-column", ui.alert)
        ui.keep(self)
        ui.ask(FetchGiven(drafts.open.notebook, set_record(drafts.open)), self._check)

    def close(self) -> None:
        self._is_open = False
        self._ui.refill(self.widget, list)

    def _check(self, classes: list[Given]) -> None:
        if not self._is_open:  # She left before the class book answered.
            return
        made = self._drafts.open
        if other := [it for it in classes if read_set(it.made).is_quiz != made.is_quiz]:
            self._show(partial(self._question, OTHER_KIND, other))
        elif losing := [it for it in classes if loses_answers(it, made)]:
            self._show(partial(self._question, LOSES, losing))
        else:
            self._show(self._ways_to_give)

    def _show(self, parts: Callable[[], list[Any]]) -> None:
        with entered(self._ui.session):
            self._ui.refill(self.widget, parts)

    def _question(self, words: str, classes: list[Given]) -> list[Any]:
        ui, names = self._ui, escape(listed([it.class_name for it in classes]))
        as_given = read_set(classes[0].made)
        ways = [ui.button(AS_NEW, partial(self._make_new, as_given), "bk-primary bk-once")]
        if words == LOSES:
            ways.append(ui.button(FOR_THEM_TOO, partial(self._show, self._ways_to_give)))
        question = ui.html(value=words.format(names))
        return [ui.box("bk-card", question, ui.box("bk-row bk-fill", *ways), ui.alert)]

    def _make_new(self, as_given: QuestionSet) -> None:
        if self._is_open:
            self._drafts.branch(as_given, self._drafts.open)
            self._restart()


def loses_answers(given: Given, made: QuestionSet) -> bool:
    """Whether any answer that belongs to a step of their version belongs to none of this one."""
    old, new = (Versions(made.notebook, it) for it in (read_set(given.made), made))
    for work in given.works:
        records, seed = records_in(work), work.get("seed", 0)
        had, has = (
            {it.record.id for it in version.placed(records, seed) if it.record.is_begun}
            for version in (old, new)
        )
        if had - has:
            return True
    return False
