"""Finding the codes in whatever a teacher was given: text, web pages, spreadsheets and zips."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import codes_in, why_no_code
from boardkit.lessons.sheets.cells import Row, read_tabs

MOST_FILES_IN_A_ZIP = 2_000
MOST_BYTES_IN_A_ZIP, MOST_BYTES_OF_A_PART = 50_000_000, 2_000_000  # unpacked
SHEETS = (".xlsx", ".csv", ".tsv", ".xls", ".ods", ".numbers")  # The last three get advice.
JUNK = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")


class Found(NamedTuple):
    source: str
    code: str = ""
    fault: str = ""  # why there is none


def found_in_text(source: str, text: str) -> list[Found]:
    if not (codes := codes_in(text)):
        return [Found(source, fault=why_no_code(text))]
    if len(codes) == 1:
        return [Found(source, codes[0])]
    return [Found(f"{source}, code {number}", code) for number, code in enumerate(codes, 1)]


def found_in_file(name: str, data: bytes, *, opens_zips: bool = True) -> list[Found]:
    suffix = PurePosixPath(name).suffix.lower()
    try:
        if suffix in SHEETS:
            return _in_sheets(name, data)
        if suffix == ".zip" or data.startswith(b"PK\x03\x04"):
            if not opens_zips:
                raise BoardkitError("It is a zip or a document inside a zip. Unpack it first.")
            return list(_in_zip(name, data))
    except BoardkitError as error:
        return [Found(name, fault=error.for_players)]
    text = data.decode("latin-1")  # A code is ASCII, so the encoding of the rest does not matter.
    if suffix in (".html", ".htm"):
        text = html.unescape(re.sub(r"<[^<>]*>|&#\d{9,};?", "", text))
    return found_in_text(name, text)


def _in_sheets(name: str, data: bytes) -> list[Found]:
    tabs = read_tabs(data)
    sources = {tab: f"{name}, {tab}" if len(tabs) > 1 else name for tab in tabs}
    found = [it for tab, rows in tabs.items() for it in _in_rows(sources[tab], rows)]
    return found or [Found(name, fault=why_no_code(""))]


def _in_rows(source: str, rows: list[Row]) -> Iterator[Found]:
    """Under the headings, a row with no code is a pupil whose work is missing."""
    columns = {n for row in rows for n, cell in enumerate(row.cells) if codes_in(cell)}
    is_under_headings = False
    for row in rows:
        text = " ".join(row.cell(column) for column in sorted(columns))
        if is_under_headings or codes_in(text):
            yield from found_in_text(f"{source}, row {row.number}{_whose(row, columns)}", text)
        is_under_headings |= bool(text.strip())


def _whose(row: Row, code_columns: set[int]) -> str:
    """The row's other words, among which is likely the pupil's name. A time has digits."""
    others = (cell for n, cell in enumerate(row.cells) if n not in code_columns)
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
