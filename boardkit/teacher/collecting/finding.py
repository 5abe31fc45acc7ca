"""Finding the codes in whatever a teacher was given: text, web pages, spreadsheets and zips."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.spotting import (
    HEADLESS,
    MOST_CODES,
    NO_CODE,
    TOO_MANY,
    codes_in,
    has_headless_code,
)
from boardkit.lessons.sheets.cells import Row, read_tabs

MOST_MEGABYTES = 30  # of one file
MOST_FILES_IN_A_ZIP = 2_000
MOST_BYTES_IN_A_ZIP, MOST_BYTES_OF_A_PART = 50_000_000, 5_000_000  # unpacked
SHEETS = (".xlsx", ".csv", ".tsv", ".xls", ".ods", ".numbers")  # The last three get advice.
JUNK = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")


@dataclass(frozen=True)
class Found:
    source: str  # a file, or a row of one
    code: str = ""
    fault: str = ""  # why there is none
    number: int = 0  # its place, if the source has several

    @property
    def name(self) -> str:
        return f"{self.source}, code {self.number}" if self.number else self.source


def found_in_text(source: str, text: str) -> list[Found]:
    return _numbered(_found(source, text) or [Found(source, fault=NO_CODE)])


def _found(source: str, text: str) -> list[Found]:
    try:
        codes = codes_in(text)
    except BoardkitError as error:
        return [Found(source, fault=error.for_players)]
    headless = [Found(source, fault=HEADLESS)] * has_headless_code(text)
    return [Found(source, code) for code in codes] + headless


def _numbered(found: list[Found]) -> list[Found]:
    return [replace(it, number=n) for n, it in enumerate(found, 1)] if found[1:] else found


def found_in_file(name: str, data: bytes, *, opens_zips: bool = True) -> list[Found]:
    suffix = PurePosixPath(name).suffix.lower()
    try:
        if len(data) > MOST_MEGABYTES * 10**6:
            advice = "If it is a zip, unpack it and choose the files."
            raise BoardkitError(f"It is over {MOST_MEGABYTES} MB, the limit. {advice}")
        if suffix in SHEETS:
            return _in_sheets(name, data)
        if suffix == ".zip" or data.startswith(b"PK\x03\x04"):
            if not opens_zips:
                raise BoardkitError("It is a zip or a document inside a zip. Unpack it first.")
            return list(_in_zip(name, data))
    except BoardkitError as error:
        return [Found(name, fault=error.for_players)]
    # A code is ASCII, so the encoding of the rest does not matter.
    return found_in_text(name, data.decode("latin-1"))


def _in_sheets(name: str, data: bytes) -> list[Found]:
    tabs = read_tabs(data, most_bytes=MOST_BYTES_OF_A_PART)
    sources = {tab: f"{name}, {tab}" if len(tabs) > 1 else name for tab in tabs}
    found = [it for tab, rows in tabs.items() for it in _in_rows(sources[tab], rows)]
    if len(found) > MOST_CODES:
        raise BoardkitError(TOO_MANY)
    return found or [Found(name, fault=NO_CODE)]


def _in_rows(source: str, rows: list[Row]) -> Iterator[Found]:
    """Under the headings, each cell of a column of codes is accounted for, and so is each row."""
    cells = [[_found("", cell) for cell in row.cells] for row in rows]
    columns = sorted({n for row in cells for n, its in enumerate(row) if its and its[0].code})
    is_under_headings = False
    for row, its_cells in zip(rows, cells, strict=True):
        found = []
        for column in (n for n in columns if row.cell(n)):
            found += its_cells[column] or [Found("", fault=NO_CODE)]
        found += [it for n, its in enumerate(its_cells) if n not in columns for it in its]
        if is_under_headings or any(its_cells):
            where = f"{source}, row {row.number}{_whose(row, its_cells, columns)}"
            found = found or [Found("", fault=NO_CODE)]
            yield from _numbered([replace(it, source=where) for it in found])
        is_under_headings |= bool(found)


def _whose(row: Row, found: list[list[Found]], code_columns: list[int]) -> str:
    """The row's other words, among which is likely the pupil's name. A time has digits."""
    others = (cell for n, cell in enumerate(row.cells) if n not in code_columns and not found[n])
    words = ", ".join(cell for cell in others if cell.strip() and not re.match(r"\d.*:", cell))
    return f" ({words[:60]})" if words else ""


def _in_zip(name: str, data: bytes) -> Iterator[Found]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # zipfile raises many kinds
        raise BoardkitError("The zip is damaged or cut short. Download it again.") from None
    parts = [it for it in archive.infolist() if it.filename[-1:] not in "/"]
    parts = [it for it in parts if not JUNK.search(it.filename)]
    size = sum(it.file_size for it in parts if it.file_size <= MOST_BYTES_OF_A_PART)
    if len(parts) > MOST_FILES_IN_A_ZIP or size > MOST_BYTES_IN_A_ZIP:
        limit = f"{MOST_FILES_IN_A_ZIP:,} files or {MOST_BYTES_IN_A_ZIP // 10**6} MB"
        raise BoardkitError(f"It unpacks to over {limit}, the limit.")
    if not parts or "[Content_Types].xml" in archive.namelist():
        raise BoardkitError("It is an empty zip, or a document. Paste any code that it shows.")
    for part in parts:
        source = f"{name}: {part.filename[-150:]}"
        try:
            yield from found_in_file(source, _unpacked(archive, part), opens_zips=False)
        except BoardkitError as error:
            yield Found(source, fault=error.for_players)


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    if part.file_size > MOST_BYTES_OF_A_PART:
        raise BoardkitError(f"It is over {MOST_BYTES_OF_A_PART // 10**6} MB, the limit.")
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # or it has no bound
        raise BoardkitError("It is packed in an unusual way. Unpack the zip first.")
    try:
        with archive.open(part) as file:
            return file.read(part.file_size)
    except Exception:
        raise BoardkitError("It is damaged, or has a password.") from None
