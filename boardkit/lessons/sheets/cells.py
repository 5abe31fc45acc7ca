"""From a spreadsheet's file to rows of cells. Its libraries load only when one is opened."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardkit.engine.errors import BoardkitError

MAX_BYTES = 500_000
MOST_GROWTH = 10  # of a workbook, when it is unpacked
MOST_CELLS = 50_000
MOST_CELLS_WITH_BLANKS = 500_000
MOST_COLUMNS = 200
SEPARATORS = "\t;,|"  # where a line has several, the earliest here wins
OTHER_KIND = (
    "It is not an .xlsx or CSV file, or it is damaged or has a password. For .xls, .ods or "
    ".numbers, use Save As or Export in the spreadsheet, and choose .xlsx or CSV."
)


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_tabs(data: bytes, most_bytes: int = MAX_BYTES) -> dict[str, list[Row]]:
    """The filled rows of each filled sheet, by the name on its tab. A CSV file's name is ""."""
    if len(data) > most_bytes:
        raise BoardkitError(f"It is over {most_bytes // 1000:,} KB, the limit.")
    is_workbook = data.startswith(b"PK\x03\x04")
    tabs = _workbook(data, MOST_GROWTH * most_bytes) if is_workbook else {"": _csv(_text(data))}
    if not any(tabs.values()):
        raise BoardkitError("It is empty.")
    return {name: rows for name, rows in tabs.items() if rows}


def letter(column: int) -> str:
    """A spreadsheet's name for a column: A to Z, and then AA."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def _text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A few names are too little to tell a hundred encodings apart, or to judge as prose.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100).best()
    if best is None or "\0" in str(best):
        raise BoardkitError(OTHER_KIND)
    return str(best)


def _csv(text: str) -> list[Row]:
    text = re.sub(r'(?i)\A"?sep=."?(\r\n?|\n)', "", text)  # Excel does not number this line
    lines = io.StringIO(text, newline=None)
    try:
        return _filled(csv.reader(lines, delimiter=_separator(text), skipinitialspace=True))
    except csv.Error as error:
        raise BoardkitError(f"It is damaged ({error}). Save it again.") from None


def _separator(text: str) -> str:
    """A title or a short row defeats the sniffer, so it gets one plain line of middling width."""
    lines = [line[:500] for line in text.splitlines() if re.search(r"\w", line)] or [""]
    lines = [line for line in lines if len(set(line) & set(SEPARATORS)) == 1] or lines
    lines.sort(key=lambda line: sum(map(line.count, SEPARATORS)))
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    return sniffer.sniff(lines[len(lines) // 2] + "|", SEPARATORS).delimiter  # one column has none


def _workbook(data: bytes, most_unpacked: int) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    try:
        _check_unpacked_size(data, most_unpacked)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for tab in book.worksheets:
                tab.reset_dimensions()  # Some programs state them wrongly.
            return {tab.title: _filled(tab.values) for tab in book.worksheets}
    except BoardkitError:
        raise
    except Exception:  # openpyxl has no error of its own for a file that it cannot read
        raise BoardkitError(OTHER_KIND) from None


def _check_unpacked_size(data: bytes, most: int) -> None:
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > most:
        raise BoardkitError(f"It unpacks to over {most // 10**6} MB, the limit.")


def _filled(lines: Iterable[Sequence[object]]) -> list[Row]:
    rows, seen, filled = [], 0, 0
    for number, line in enumerate(lines, 1):
        cells = ["" if value is None else " ".join(str(value).split()) for value in line]
        seen += len(cells) or 1
        filled += sum(map(bool, cells))
        if filled > MOST_CELLS or seen > MOST_CELLS_WITH_BLANKS:
            raise BoardkitError(f"It has over {MOST_CELLS:,} cells, the limit.")
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise BoardkitError(f"Row {number} has over {MOST_COLUMNS} columns, the limit.")
        if cells:
            rows.append(Row(number, cells))
    return rows
