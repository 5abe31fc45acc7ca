"""A class's work as a spreadsheet, beside results from paper, homework and the list of classes."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from html import escape

from boardkit.session.messages import AddHandIns, FetchWork
from boardkit.storage.rows import HandIn, Receipt, SchoolClass
from boardkit.teacher.classes import Classes
from boardkit.teacher.export import download_export, export_buttons
from boardkit.teacher.importing import Importing
from boardkit.teacher.intake import Intake
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI

MOST_MEGABYTES = 5  # of one file. The server drops a much larger message.
ABOUT_EXPORT = "Every nickname's answers and results, in every lesson."


class Files:
    def __init__(self, ui: UI, view: Callable[[SchoolClass | None], None]) -> None:
        self._ui, self._heading = ui, ui.html()
        self._classes, self._importing = Classes(ui, view), Importing(ui)
        self._intake = ui.keep(Intake("Homework", self._keep, MOST_MEGABYTES))
        export = ui.box("bk-card", self._heading, export_buttons(ui, self._export))
        left = ui.box("bk-column", export, self._importing.widget, self._intake)
        self.widget = ui.box("bk-marking bk-files", left, self._classes.widget)

    def update(self, shown: Shown) -> None:
        self._class = shown.school_class
        name = escape(self._class.name)
        self._heading.value = f'<h2>Export {name}</h2><p class="bk-note">{ABOUT_EXPORT}</p>'
        self._intake.show_class(self._class.id)
        if shown.news:
            self._classes.update(shown.news)
        self._importing.update(shown.work)

    def _export(self, suffix: str) -> None:
        download = partial(download_export, self._ui, self._class.name, suffix)
        self._ui.ask(FetchWork(self._class.id, None), download)

    def _keep(self, class_id: str, work: list[tuple[str, HandIn]]) -> Future[list[Receipt]]:
        return self._ui.host.send(AddHandIns(class_id, [it for _, it in work]))
