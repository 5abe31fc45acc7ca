"""What the class book needs from the teacher. It is shown over any view but the projector."""

from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.book.assignments import commonest_set
from boardkit.book.naming import likeliest_first
from boardkit.book.requests import JoinRows, MarkAgain, PutOnList
from boardkit.book.rows import ClassRecord, Pupil
from boardkit.session.clock import Action
from boardkit.teacher.shown import Shown, Ways
from boardkit.teacher.versions import NOT_HERS
from boardkit.widgets.ui import UI, show

NO_COPY = "To keep your latest work safe, download a copy of your class book."
DROPS = " If you mark again, answers to questions that you removed or swapped will not count."
CHANGED = "This lesson has changed since the class was given it. Its marks are still as they were."
NOT_LISTED = (
    "<h2>Who is this?</h2><p class='bk-note'>Each of these has done some work, but does not fit "
    "exactly one name on your list. Tap a name to see the work, or to remove it.</p>"
)
NEWCOMER = "Someone new: add them to the list"


class Notices:
    def __init__(self, ui: UI, ways: Ways, download_copy: Action) -> None:
        self._ui, self._ways, self._download_copy = ui, ways, download_copy
        self._lines, self._doubts = ui.html("bk-to-do"), ui.box("bk-card bk-doubts")
        self.widget = ui.box("bk-column", self._lines, self._doubts)

    def update(self, shown: Shown) -> None:
        ui, record = self._ui, shown.record
        lines = (
            (escape(text), label and ui.link(label, label, action))
            for text, label, action in self._to_do(shown)
        )
        self._lines.value = "".join(
            f'<div class="bk-line"><p>{text}</p>{link}</div>' for text, link in lines
        )
        ui.follow(
            self._doubts,
            record.rows,
            lambda: [ui.html(value=NOT_LISTED), *(self._doubt(record, it) for it in record.doubts)],
        )
        show(self._doubts, record.doubts)
        show(self._lines, self._lines.value)

    def _to_do(self, shown: Shown) -> Iterator[tuple[str, str, Action]]:
        work, own = shown.work, shown.contents.own_set
        given, again = work.sheet.assignment, partial(MarkAgain, work.class_id, work.lesson)
        if (own and own != given.made) or (
            not work.versions.fault and given.steps != work.versions.outline
        ):
            yield (
                CHANGED + DROPS * bool(own),
                "Mark again with the new version",
                partial(self._ui.ask, again(own or given.made)),
            )
        elif work.versions.fault == NOT_HERS:
            theirs = commonest_set(
                it.work for it in shown.record.sittings if it.lesson == work.lesson
            )
            text = (
                f"{NOT_HERS} Open its file in Make a lesson, or use the copy that most pupils have."
            )
            yield (
                text,
                f"Use their copy of “{escape(theirs.get('title', ''))}”" * bool(theirs),
                partial(self._ui.ask, again(theirs)),
            )
        elif work.versions.fault:
            yield (
                f"This lesson cannot be run, so new work is not marked. {work.versions.fault}",
                "",
                print,
            )
        if shown.contents.needs_a_copy:
            yield NO_COPY, "Download a copy", self._download_copy

    def _doubt(self, record: ClassRecord, pupil: Pupil) -> Any:
        ui, whose = self._ui, (record.about.id, pupil.id)
        listed = likeliest_first(pupil.called, [it for it in record.rows if it.is_listed])
        options = [*((it.in_full, it.id) for it in listed), (NEWCOMER, "")]
        menu = ui.dropdown("is", options, None, lambda: setattr(sure, "disabled", False))
        sure = ui.button(
            "That is right",
            lambda: ui.ask(JoinRows(*whose, menu.value) if menu.value else PutOnList(*whose)),
            "bk-quiet bk-once",
            disabled=True,
        )
        name = ui.link(
            f"pupil {pupil.id}", escape(pupil.called), partial(self._ways.to_pupil, pupil.id)
        )
        return ui.box("bk-row bk-choosing", ui.html(value=name), menu, sure)
