"""From a spreadsheet's CSV file to rows of cells, however it was saved."""

import codecs
import csv
import io
import re
from typing import NamedTuple

from boardkit.engine.errors import BoardkitError

MAX_BYTES = 500_000
MOST_CELLS = 50_000


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(data: bytes) -> list[Row]:
    """The rows that hold anything, without any empty columns on their left."""
    text = re.sub(r'\A"?sep=."?(\r\n?|\n)', "", _text(data), flags=re.IGNORECASE)
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=_separator(text), skipinitialspace=True, strict=False)
    try:
        rows = [Row(n, [cell.strip() for cell in cells]) for n, cells in enumerate(reader, 1)]
    except csv.Error as error:
        raise BoardkitError(f"It is damaged at row {reader.line_num} ({error}).") from None
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise BoardkitError("It is empty.")
    if sum(sum(map(bool, row.cells)) for row in rows) > MOST_CELLS:
        raise BoardkitError(f"It has over {MOST_CELLS:,} cells, the limit.")
    margin = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows)
    return [Row(row.number, row.cells[margin:]) for row in rows]


def _text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BoardkitError(f"It is over {MAX_BYTES // 1000} KB, the limit.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")) or b"\0" in data:
        raise BoardkitError("It is not a CSV file. In the spreadsheet, use Save As and choose CSV.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")  # Excel's plain "CSV" on Windows


def _separator(text: str) -> str:
    """The mark that is in the most lines. A tie goes to the one that prose has least use for."""
    lines = re.sub(r'"[^"]*"', "", text).splitlines()
    return max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
