"""Writing a workbook, in which each cell says whether it is text or a number."""

import io
import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

# XML cannot hold these, so a workbook spells them as _x0007_. Text of that shape is escaped too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def xlsx_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A whole file, in which numbers stay numbers and everything else stays text."""
    from openpyxl import Workbook  # here, so that a pupil's kernel never loads it

    book, file = Workbook(), io.BytesIO()
    for row, values in enumerate(rows, 1):
        for column, value in enumerate(values, 1):
            _fill(book.active.cell(row, column), value)
    book.save(file)
    return file.getvalue()


def _fill(cell: Any, value: object) -> None:
    if isinstance(value, int | float | Fraction) and math.isfinite(value):
        cell.value = float(value) if isinstance(value, Fraction) else value
    elif text := str(value):
        cell.value = _UNWRITABLE.sub(lambda it: f"_x{ord(it[0]):04X}_", text)
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
        cell.number_format = "@"  # and it stays text when it is edited
