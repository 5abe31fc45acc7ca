"""The buttons that give a class's work as a spreadsheet."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from boardkit.engine.spreadsheet import csv_text
from boardkit.storage.rows import LessonWork, SchoolClass
from boardkit.storage.xlsx import xlsx_bytes
from boardkit.teacher.class_work import EXPORT_HEADS, ClassWork
from boardkit.teacher.gradebook import HEADS, gradebook_rows
from boardkit.widgets.ui import UI

FORMATS = {"Export for Excel": "xlsx", "Export CSV": "csv"}


def export_buttons(ui: UI, export: Callable[[str], None]) -> Any:
    buttons = (ui.button(label, partial(export, suffix)) for label, suffix in FORMATS.items())
    return ui.box("bk-row bk-fill", *buttons)


def download_export(ui: UI, name: str, suffix: str, lessons: Iterable[LessonWork]) -> None:
    rows = [EXPORT_HEADS, *(row for it in lessons for row in ClassWork(it).export_rows())]
    _download(ui, name, suffix, xlsx_bytes(rows) if suffix == "xlsx" else csv_text(rows))


def download_marks(ui: UI, about: SchoolClass, suffix: str, lessons: Iterable[LessonWork]) -> None:
    rows = gradebook_rows(about, [ClassWork(it) for it in lessons])
    data = xlsx_bytes(rows, labels=len(HEADS)) if suffix == "xlsx" else csv_text(rows)
    _download(ui, f"marks {about.name}", suffix, data)


def _download(ui: UI, name: str, suffix: str, data: str | bytes) -> None:
    words = "".join(c if c.isalnum() else " " for c in name)
    ui.download(f"boardkit {words}", suffix, data)
