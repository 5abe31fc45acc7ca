"""Reading rolls from a spreadsheet, in the layouts that docs/classroom.md lists."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown
from boardkit.lessons.real_rolls import read_rolls
from boardkit.teacher.sheets import Row, read_rows

MOST_NAMES = 300
LONGEST_NAME = 40
HIGHEST_COUNT = 100_000
MOST_TITLE_ROWS = 10
FACES = range(1, 7)

# Headings, in lower case.
NAME = (
    r"(nick|first |full |last )?names?|(pupil|student|group|team|table|pair|player)s?( name)?|who"
)
ROLL = r"((die|dice) )?(roll|die|dice|throw|result|value|score|face|outcome)s? ?#?\d*"
COUNT = r"counts?|frequency|tally|times|how many"
SUM = r"(\w+ )?totals?( \w+)?|sum|mean|average|whole class"
OTHER = (
    r"#|no\.?|id|trial|(roll|throw|trial) (#|no\.?|number)|notes?|comments?|date|timestamp|class"
)

Finding = tuple[str, list[int]]  # a name, and how often each face came


@dataclass
class Sheet:
    how: str  # the layout that it was taken to have
    faults: list[str] = field(default_factory=list)
    _by_name: dict[str, Finding] = field(default_factory=dict)

    @property
    def rows(self) -> list[Finding]:
        return list(self._by_name.values())

    def add(self, name: str, tally: list[int]) -> None:
        name = " ".join(name.split())[:LONGEST_NAME] or "Paper"
        if any(tally):
            name, so_far = self._by_name.get(name.lower(), (name, [0] * len(FACES)))
            self._by_name[name.lower()] = name, [a + b for a, b in zip(so_far, tally, strict=True)]


def read_sheet(data: bytes, file: str) -> Sheet:
    """A row with any fault is left out whole, and named."""
    try:
        heads, body = _heads_and_body(read_rows(data))
    except BoardkitError as error:
        raise BoardkitError(f"Cannot import {file}. {error}") from None
    body = [row for row in body if not re.fullmatch(SUM, _word(row.cells[0]))]
    how, read_row = Layout(heads, body).reader()
    sheet = Sheet(how)
    for row in body:
        try:
            for finding in read_row(row):
                sheet.add(*finding)
        except BoardkitError as error:
            sheet.faults.append(f"row {row.number}, where {error}.")
    if len(sheet.rows) > MOST_NAMES:
        raise BoardkitError(f"Cannot import {file}. It has over {MOST_NAMES} names, the limit.")
    if not sheet.rows:
        faults = "".join(f" See {fault}" for fault in sheet.faults[:3])
        raise BoardkitError(f"There are no rolls in {file}.{faults}")
    return sheet


def _word(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").rstrip(":").split())


def _heads_and_body(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The headings, if there are any, and the rows under them. Titles above are dropped."""
    first = next((n for n, row in enumerate(rows[:MOST_TITLE_ROWS]) if _has_numbers(row)), 0)
    label, *rest = map(_word, rows[first].cells)
    if re.fullmatch(f"|{NAME}|{ROLL}", label) and _count_up(rest):  # "Name, 1, 2, 3..."
        return rows[first].cells, rows[first + 1 :]
    for place, row in reversed([*enumerate(rows[:first])]):
        filled = [_word(cell) for cell in row.cells if cell]
        is_known = any(re.fullmatch(f"{NAME}|{ROLL}", word) for word in filled)
        if is_known and (place == first - 1 or len(filled) > 1):
            return row.cells, rows[place + 1 :]
    heads = rows[first - 1].cells if first else []
    is_as_wide = sum(map(bool, heads)) >= max(2, sum(map(bool, rows[first].cells)))
    return heads if is_as_wide else [], rows[first:]


def _has_numbers(row: Row) -> bool:
    """Whether it could be data. A title such as "Class, 7" or "Rolls, 2026" could not."""
    numbers = [cell for cell in row.cells if re.fullmatch(r"\d[\d\s.,;]*", cell)]
    return len(numbers) > 1 or any(re.fullmatch(r"[1-6\s,;]+(\.0+)?", cell) for cell in numbers)


def _count_up(words: list[str]) -> bool:
    numbers = [word for word in words if word and not re.fullmatch(f"{SUM}|{OTHER}", word)]
    return len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]


class Layout:
    """What each column holds, as far as the headings and the cells tell."""

    def __init__(self, heads: list[str], body: list[Row]) -> None:
        self._heads = Row(0, heads)
        self._faces = self._columns(r"\d+'?s?")
        is_labeled = 2 * sum(not re.match(r"\d|$", row.cells[0]) for row in body) > len(body)
        is_beside_faces = bool(self._faces) and self._faces[0] > 0
        self._names = self._columns(NAME) or [0] * (is_labeled or is_beside_faces)
        self._unread = {*self._names, *self._columns(SUM), *self._columns(OTHER)}
        self._rolls, self._counts = self._columns(ROLL), self._columns(COUNT)
        may_number = heads[1:] and re.fullmatch(f"|n|number|{ROLL}", _word(heads[0]))
        if may_number and not self._counts and _count_up([row.cells[0] for row in body]):
            self._unread.add(0)  # It only numbers the rows.
        self._sums = [0] * len(FACES)

    def _columns(self, pattern: str) -> list[int]:
        return [n for n, head in enumerate(self._heads.cells) if re.fullmatch(pattern, _word(head))]

    def reader(self) -> tuple[str, Callable[[Row], list[Finding]]]:
        faces = [_word(self._heads.cell(n)).rstrip("'s") for n in self._faces]
        if faces == [str(face) for face in FACES]:
            return "The columns 1 to 6 were read as counts of each face.", self._counts_across
        if self._counts and self._rolls:
            return "Each row was read as a face and its count.", self._face_and_count
        others = {n for n, head in enumerate(self._heads.cells) if head} - self._unread
        is_by_column = len(self._rolls) < 2 and len(others - {*self._rolls, *self._faces}) > 1
        if is_by_column and not self._names:
            return "Each column was read as one person's rolls.", self._names_across
        if {*self._rolls} - self._unread:  # Some headings say where the rolls are.
            self._unread |= others - {*self._rolls, *self._faces}
        return "Each number was read as one roll.", self._rolls_across

    def _name(self, row: Row) -> str:
        return " ".join(map(row.cell, self._names)).strip()

    def _read(self, row: Row) -> list[int]:
        return [n for n, cell in enumerate(row.cells) if cell and n not in self._unread]

    def _counts_across(self, row: Row) -> list[Finding]:
        counts = [_count(row.cell(n)) for n in self._faces]
        if not self._name(row) and self._names and counts == self._sums and any(counts):
            raise BoardkitError("there is no name, and the counts look like a total")
        self._sums = [a + b for a, b in zip(self._sums, counts, strict=True)]
        return [(self._name(row) or f"Row {row.number}", counts)]

    def _face_and_count(self, row: Row) -> list[Finding]:
        times, face = _count(row.cell(self._counts[0])), _tally([row.cell(self._rolls[0])])
        if sum(face) != 1:
            raise BoardkitError("the face is not one number from 1 to 6")
        return [(self._name(row), [times * hit for hit in face])]

    def _names_across(self, row: Row) -> list[Finding]:
        return [(self._heads.cell(n), _tally([row.cells[n]])) for n in self._read(row)]

    def _rolls_across(self, row: Row) -> list[Finding]:
        tally = _tally([row.cells[n] for n in self._read(row)])
        if not any(tally):
            raise BoardkitError("there is no roll")
        return [(self._name(row) or f"Row {row.number}" * (sum(tally) > 1), tally)]


def _whole(cell: str) -> str:
    """Some spreadsheets write 4 as 4.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def _tally(cells: list[str]) -> list[int]:
    rolls: list[int] = []
    for cell in map(_whole, cells):
        found, bad = read_rolls(cell[:1_000])
        # In a cell of its own, "12" or "3.5" is a slip and not two rolls.
        if bad or len(cell) > 1_000 or re.fullmatch(rf"\d{{2,3}}|\d+[.,]\d+|{ROLL}", _word(cell)):
            raise BoardkitError(f"{shown(cell)} is not a roll from 1 to 6")
        rolls += found
    return [rolls.count(face) for face in FACES]


def _count(cell: str) -> int:
    digits = _whole(cell) or "0"
    if not re.fullmatch(r"[0-9]{1,6}", digits) or int(digits) > HIGHEST_COUNT:
        raise BoardkitError(f"{shown(cell)} is not a count from 0 to {HIGHEST_COUNT:,}")
    return int(digits)
