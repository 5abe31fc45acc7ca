"""The class's work as a spreadsheet, rolls from paper, and the list of classes."""

from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.spreadsheet import csv_text
from boardkit.engine.words import counted
from boardkit.lessons.sheets import cells
from boardkit.session.messages import (
    ClassNews,
    DeleteClass,
    FetchWork,
    ReopenClass,
    StartClass,
)
from boardkit.storage.rows import LessonWork, SchoolClass
from boardkit.teacher.class_work import EXPORT_HEADS, ClassWork
from boardkit.widgets.ui import UI

ABOUT_EXPORT = "Every nickname's answers and results, in every lesson, as a CSV file."
ABOUT_IMPORT = (
    "Save a spreadsheet as CSV, with a row for each pupil or group: a name, and then the rolls. "
    "They join the chosen lesson's pool of real dice. "
    f"A file can have up to {cells.MAX_BYTES // 1000} KB."
)


class Files:
    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._report, self._classes = ui.html("bk-report"), ui.box("bk-column")
        self._listed: object = None
        self._doomed = ""  # the class whose Delete has been pressed once
        files = ui.box(
            "bk-card",
            ui.html(value=f'<h2>Export</h2><p class="bk-note">{ABOUT_EXPORT}</p>'),
            ui.button("Export CSV", partial(ui.ask, FetchWork(None), self._export)),
            ui.html(value=f'<h2>Rolls from paper</h2><p class="bk-note">{ABOUT_IMPORT}</p>'),
            ui.button("Import rolls", lambda: None, "bk-upload"),
            self._report,
        )
        starter = ui.entry("Name", "optional", "Start a new class", self._start)
        classes = ui.box("bk-card", ui.html(value="<h2>Classes</h2>"), starter, self._classes)
        self.widget = ui.box("bk-marking", files, classes)
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._import, name, data)))

    def update(self, news: ClassNews, work: ClassWork | None = None) -> None:
        self._news = news
        if (listing := (news.classes, news.open_class, self._doomed)) != self._listed:
            self._listed = listing
            self._ui.refill(self._classes, lambda: map(self._class_row, news.classes))

    def _class_row(self, about: SchoolClass) -> Any:
        ui, class_id = self._ui, about.id
        facts = f"{about.started} · {counted(about.size, 'nickname')}"
        if class_id == self._news.open_class.id:
            facts, actions = f"{facts} · open now", {}
        elif class_id == self._doomed:
            facts = "Its work will be gone for good."
            delete = partial(ui.ask, DeleteClass(class_id))
            actions = {"Keep it": partial(self._doom, ""), "Delete for good": delete}
        else:
            reopen = partial(ui.ask, ReopenClass(class_id))
            actions = {"Reopen": reopen, "Delete": partial(self._doom, class_id)}
        text = f'<p><b>{escape(about.name)}</b></p><p class="bk-note">{facts}</p>'
        buttons = (ui.button(label, action, "bk-quiet") for label, action in actions.items())
        return ui.box("bk-answer", ui.html(value=text), *buttons)

    def _doom(self, class_id: str) -> None:
        self._doomed = class_id
        self.update(self._news)

    def _start(self, name: str) -> None:
        self._ui.ask(StartClass(name[:100]))

    def _export(self, lessons: list[LessonWork]) -> None:
        words = "".join(c if c.isalnum() else " " for c in self._news.open_class.name)
        rows = (row for it in lessons for row in ClassWork(it).export_rows())
        self._ui.download(f"boardkit {words}", "csv", csv_text([EXPORT_HEADS, *rows]))

    def _import(self, file: str, data: bytes) -> None:
        raise BoardkitError("Importing is not available on this page.")
