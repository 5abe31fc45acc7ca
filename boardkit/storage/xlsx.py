"""Writing a workbook, in which each cell says whether it is text or a number."""

import io
import math
import re
from collections.abc import Iterable, Mapping
from datetime import date
from fractions import Fraction
from typing import Any

# XML cannot hold these, so a workbook spells them as _x0007_. Text of that shape is escaped too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def xlsx_bytes(sheets: Mapping[str, Iterable[Iterable[object]]], *, labels: int = 0) -> bytes:
    """A whole file, in which numbers and dates stay so and everything else stays text.

    With `labels`, that many columns and the first row are headings, which stay in view.
    """
    from openpyxl import Workbook  # here, so that a pupil's kernel never loads it

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                _fill(sheet.cell(row, column), value)
        if labels:
            _lay_out(sheet, labels)
    book.save(file)
    return file.getvalue()


def _lay_out(sheet: Any, labels: int) -> None:
    from openpyxl.styles import Alignment, Font

    for cell in sheet[1]:
        cell.font, cell.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        sheet.column_dimensions[cell.column_letter].width = 18
    sheet.freeze_panes = f"{chr(ord('A') + labels)}2"


def _fill(cell: Any, value: object) -> None:
    if isinstance(value, int | float | Fraction) and math.isfinite(value):
        cell.value = float(value) if isinstance(value, Fraction) else value
    elif isinstance(value, date):
        cell.value = value
    elif text := str(value):
        cell.value = _UNWRITABLE.sub(lambda it: f"_x{ord(it[0]):04X}_", text)
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
        cell.number_format = "@"  # and it stays text when it is edited
