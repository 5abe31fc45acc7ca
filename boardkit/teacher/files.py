"""A class's work as a spreadsheet, beside results from paper and the list of classes."""

from collections.abc import Callable
from functools import partial
from html import escape

from boardkit.engine.spreadsheet import csv_text
from boardkit.session.messages import FetchWork
from boardkit.storage.rows import LessonWork, SchoolClass
from boardkit.storage.xlsx import xlsx_bytes
from boardkit.teacher.class_work import EXPORT_HEADS, ClassWork
from boardkit.teacher.classes import Classes
from boardkit.teacher.importing import Importing
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI

ABOUT_EXPORT = "Every nickname's answers and results, in every lesson."


class Files:
    def __init__(self, ui: UI, view: Callable[[SchoolClass], None]) -> None:
        self._ui, self._heading = ui, ui.html()
        self._classes, self._importing = Classes(ui, view), Importing(ui)
        formats = {"Export for Excel": "xlsx", "Export CSV": "csv"}
        buttons = (ui.button(label, partial(self._export, it)) for label, it in formats.items())
        export = ui.box("bk-card", self._heading, ui.box("bk-row bk-fill", *buttons))
        left = ui.box("bk-column", export, self._importing.widget)
        self.widget = ui.box("bk-marking bk-files", left, self._classes.widget)

    def update(self, shown: Shown) -> None:
        self._class = shown.school_class
        name = escape(self._class.name)
        self._heading.value = f'<h2>Export {name}</h2><p class="bk-note">{ABOUT_EXPORT}</p>'
        self._classes.update(shown.news)
        self._importing.update(shown.work)

    def _export(self, suffix: str) -> None:
        words = "".join(c if c.isalnum() else " " for c in self._class.name)

        def download(lessons: list[LessonWork]) -> None:
            rows = [EXPORT_HEADS, *(row for it in lessons for row in ClassWork(it).export_rows())]
            data = xlsx_bytes(rows) if suffix == "xlsx" else csv_text(rows)
            self._ui.download(f"boardkit {words}", suffix, data)

        self._ui.ask(FetchWork(self._class.id, None), download)
