"""Pasting or opening a class list, and seeing how it was read before it counts."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from boardkit.book.pupils import recognized
from boardkit.book.requests import KeepList
from boardkit.book.rows import ClassRecord
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed
from boardkit.lessons.printing import paper
from boardkit.lessons.sheets.interview import Interview, SheetQuestion, Unanswered
from boardkit.teacher.classes.class_list import ClassList, read_class_list
from boardkit.widgets.ui import UI, show

ABOUT = (
    "<p class='bk-note'>Paste the names, or open a roster from Google Classroom, Canvas, Moodle or "
    "OneRoster.{}</p>"
)
JOINING = (
    " Pupils then join by tapping their first name and initial. With no list, they get nicknames."
)
RENAMED = (
    "If a pupil's name has changed, press Cancel, and first tap that name above to correct it."
)


class ListForm:
    def __init__(self, ui: UI, choose_file: Any) -> None:
        self._ui, self._class_id = ui, ""
        self._pasted = ui.make(
            widgets.Textarea, "bk-field bk-import-paste", description="Paste names here"
        )
        buttons = ui.box("bk-row", ui.button("Read the names", self._read_pasted), choose_file)
        about = ABOUT.format(JOINING * bool(ui.host.news.live))
        self._opening = ui.box("bk-column", ui.html(value=about), self._pasted, buttons)
        self._reading = ui.box("bk-column")
        self.widget = ui.box("bk-column bk-import", self._opening, self._reading)

    def update(self, record: ClassRecord) -> None:
        self._record = record
        if record.about.id != self._class_id:
            self._class_id = record.about.id
            self._close()

    def open(self, data: bytes) -> None:
        self._data, self._answers = data, dict[SheetQuestion, str]()
        self._refresh()

    def _read_pasted(self) -> None:
        if not self._pasted.value.strip():
            raise BoardkitError("Paste the names first, with one on each line.")
        self.open(self._pasted.value.encode(errors="replace"))

    def _close(self, is_done: bool = True) -> None:
        self._pasted.value *= not is_done
        self._ui.refill(self._reading, list)
        show(self._opening, True)

    def _refresh(self) -> None:
        self._ui.refill(self._reading, self._parts)
        show(self._opening, False)

    def _parts(self) -> Iterator[Any]:
        ui, interview, found, fault = self._ui, Interview(self._answers), None, ""
        try:
            found = read_class_list(self._data, interview)
        except Unanswered:
            pass
        except BoardkitError as error:
            why = escape(f"This list cannot be used. {error}")
            fault = f'<p class="bk-alert" role="alert">{why}</p>'
        for question, answer in interview.asked.items():
            yield self._menu(question, answer)
        cancel = ui.button("Cancel", partial(self._close, is_done=False), "bk-quiet")
        if found:
            request = KeepList(self._class_id, found.pupils)
            keep = ui.button(
                "Use this list", lambda: ui.ask(request, lambda _: self._close()), "bk-primary"
            )
            yield from (ui.html(value=self._summary(found)), ui.box("bk-row", keep, cancel))
            yield ui.html("bk-list-preview", _table(found))
        else:
            yield from (ui.html(value=fault), ui.box("bk-row", cancel))

    def _menu(self, question: SheetQuestion, answer: str | None) -> Any:
        def answered() -> None:
            self._answers[question] = menu.value
            self._refresh()

        menu = self._ui.dropdown(
            question.text, [(it, it) for it in question.options], answer, answered
        )
        return menu

    def _summary(self, found: ClassList) -> str:
        pairs = recognized(found.pupils, self._record.pupils)
        known, new = (
            pairs.values(),
            [it.name for n, it in enumerate(found.pupils) if n not in pairs],
        )
        others = [it.called for it in self._record.rows if it.is_listed and it not in known]
        notes = [*found.notes, *[f"Already in the class: {len(known)}."] * bool(known)]
        notes += [f"New to the class: {listed(new)}."] * bool(new and (known or others))
        notes += [f"Nobody is removed, so these stay too: {listed(others)}."] * bool(others)
        notes += [RENAMED] * bool(new and others)
        twice = [name for name, n in Counter(it.name for it in found.pupils).items() if n > 1]
        notes += [f"It has {listed(twice)} more than once. Each gets a row."] * bool(twice)
        lines = "".join(f"<p class='bk-note'>{escape(it)}</p>" for it in notes)
        return f"<p><b>This list has {counted(len(found.pupils), 'pupil')}.</b></p>{lines}"


def _table(found: ClassList) -> str:
    rows = [(it.name, *it.cells.values()) for it in found.pupils]
    return paper.table(("Name", *found.pupils[0].cells), rows)
