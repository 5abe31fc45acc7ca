"""What a sheet adds up to. Nothing here looks at a heading to decide what a column is."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import listed, shown, titled
from boardkit.lessons.sheets.cells import Row, letter
from boardkit.lessons.sheets.meanings import EMPTY, guess_meanings
from boardkit.lessons.sheets.sheet import Sheet, Undecided, Use
from boardkit.lessons.sheets.targets import Target, plain
from boardkit.lessons.sheets.totals import RowNote, find_totals

MOST_NAMES = 300
LONGEST_NAME = 40
HIGHEST_COUNT = 100_000
MOST_MEANINGS = 60

NamedCounts = list[tuple[str, dict[Any, int]]]


class Doubt(NamedTuple):
    what: str
    fix: str = ""  # in the file, for someone who has no form to answer in


class Finding(NamedTuple):
    owner: object  # Findings with one owner make one entry.
    name: str
    value: str
    times: int


@dataclass
class Counted:
    entries: NamedCounts = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)  # about anything but single rows
    notes: dict[int, RowNote] = field(default_factory=dict)  # by row number
    written: Counter[str] = field(default_factory=Counter)  # how often each value was
    meanings: dict[str, bool | None] = field(default_factory=dict)

    @property
    def totals(self) -> Counter[Any]:
        return sum((Counter(counts) for _, counts in self.entries), Counter())

    @property
    def is_settled(self) -> bool:
        return not self.doubts and all(it.is_counted is not None for it in self.notes.values())


def count_sheet(sheet: Sheet) -> Counted:
    counted = Counted(doubts=list(_doubts_about_columns(sheet)))
    if counted.doubts:
        return counted
    findings = list(_findings(sheet, counted.notes))
    for finding in findings:
        counted.written[finding.value] += finding.times
    results = sheet.target.results
    if sheet.target.is_yes_or_no:
        results = counted.meanings = guess_meanings(counted.written, sheet.target) | {
            **sheet.meanings
        }
        counted.doubts += _doubts_about_meanings(counted)
    counted.entries = _entries(findings, results)
    if len(counted.entries) > MOST_NAMES:
        counted.doubts.append(Doubt(f"There are over {MOST_NAMES} names, the limit."))
    return counted


def _doubts_about_columns(sheet: Sheet) -> Iterator[Doubt]:
    if sheet.heading is None:
        target = sheet.target
        what = f"The first row of {'labels' if target.is_wordy else 'numbers'} could be headings."
        yield Doubt(what, f"Put '{titled(target.unit)} 1' and so on above the {target.units}.")
        return
    undecided: dict[Undecided, list[int]] = defaultdict(list)
    for column, role in sheet.roles.items():
        if isinstance(role, Undecided):
            undecided[role].append(column)
    for role, columns in undecided.items():
        why, fix = (_worded(text, sheet.target) for text in (role.why, role.fix))
        yield Doubt(f"{sheet.called(columns)}: {why}", fix)
    faces, counts = sheet.columns(Use.FACE), sheet.columns(Use.COUNT)
    if not undecided and (faces or counts) and not (len(faces) == 1 and counts):
        yield Doubt("Exactly one column must say what was counted, and another how many times.")
    for value, times in Counter(sheet.counts_of.values()).items():
        if times > 1:
            columns = [n for n, it in sheet.counts_of.items() if it == value]
            yield Doubt(f"{sheet.called(columns)} are each taken for the count of {value}.")


def _worded(text: str, target: Target) -> str:
    """Fill in the words of the target's own device."""
    counts = [f"'{it}{'s' * it.isdecimal()}'" for it in list(target.results)[:2]]
    words = {"device": target.die.words.device, "uses": target.units, "Use": titled(target.unit)}
    return text.format(counts=", ".join(counts), **words)


def _doubts_about_meanings(counted: Counted) -> Iterator[Doubt]:
    if len(counted.written) > MOST_MEANINGS:
        yield Doubt(f"The results have over {MOST_MEANINGS} different values, the limit.")
    elif unknown := sorted(set(counted.written) - set(counted.meanings)):
        values = listed((shown(it) if it else "an empty cell" for it in unknown), "or")
        yield Doubt(f"Does {values} count as Yes? For a slip, choose “Not a result”.")


def _findings(sheet: Sheet, notes: dict[int, RowNote]) -> Iterator[Finding]:
    """The findings of each row that counts. `notes` gets the reason for any other."""
    totals, reader = dict(find_totals(sheet)), RowReader(sheet)
    for row in sheet.body:
        note = totals.get(row.number)
        if row.cells == sheet.heads.cells and not all(it.isdecimal() for it in row.cells if it):
            note = RowNote("it repeats the headings", False)
        if (is_kept := sheet.kept.get(row.number)) is not None:
            note = RowNote(note.why if note else "it looks like a title", is_kept)
        try:
            found = [] if note and note.is_counted is False else reader.read(row)
        except BoardkitError as error:
            found, note = [], RowNote(str(error), False, is_fault=True)
        if note:
            notes[row.number] = note
        if not note or note.is_counted:
            yield from found


def _entries(findings: list[Finding], results: dict[str, Any]) -> NamedCounts:
    by_owner: dict[object, tuple[str, Counter[Any]]] = {}
    for owner, name, value, times in findings:
        if results.get(value) is not None:
            by_owner.setdefault(owner, (name[:LONGEST_NAME], Counter()))[1][results[value]] += times
    return [(name, dict(counts)) for name, counts in by_owner.values()]


class RowReader:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._target = sheet, sheet.target
        self._columns = {use: sheet.columns(use) for use in Use}

    def read(self, row: Row) -> list[Finding]:
        """Raises if any cell is wrong, so that a row counts whole or not at all."""
        name = " ".join(filter(None, map(row.cell, self._columns[Use.NAME])))
        found = [*self._rolls(row, name), *self._people(row), *self._counts(row, name)]
        found += self._face_and_counts(row, name)
        if not found:
            raise BoardkitError(f"there is no {self._target.unit}")
        return [it for it in found if it.times]

    def _rolls(self, row: Row, name: str) -> Iterator[Finding]:
        columns = self._columns[Use.ROLLS]
        values = [value for n in columns for value in self._values(row, n)]
        if len(columns) == len(values) == 1:  # One roll to a row, so a name has many rows.
            yield Finding(name.casefold(), name or "Paper", values[0], 1)
        else:
            yield from (Finding(row.number, name or f"Row {row.number}", it, 1) for it in values)

    def _people(self, row: Row) -> Iterator[Finding]:
        for n in self._columns[Use.PERSON]:
            yield from (Finding((n,), self._head(n), it, 1) for it in self._values(row, n))

    def _counts(self, row: Row, name: str) -> Iterator[Finding]:
        for n, value in self._sheet.counts_of.items():
            if times := _count(row.cell(n)):
                self._target.values_in(value)  # raises if it cannot happen
            yield Finding(row.number, name or f"Row {row.number}", value, times)

    def _face_and_counts(self, row: Row, name: str) -> Iterator[Finding]:
        counts = self._columns[Use.COUNT]
        for n in counts:
            cell, times = row.cell(self._columns[Use.FACE][0]), _count(row.cell(n))
            values = self._target.values_in(cell) if times else [cell]
            if len(values) != 1:
                raise BoardkitError(f"{shown(cell)} is not one {self._target.unit}")
            whose = f"{name} {self._head(n)}".strip() if len(counts) > 1 else name or "Paper"
            yield Finding((n, name.casefold()), whose, values[0], times)

    def _values(self, row: Row, column: int) -> list[str]:
        return self._target.values_in(row.cell(column)) or [EMPTY] * self._target.is_yes_or_no

    def _head(self, column: int) -> str:
        return self._sheet.heads.cell(column) or f"Column {letter(column)}"


def _count(cell: str) -> int:
    digits = plain(cell) or "0"
    if not (digits.isdecimal() and len(digits) < 10 and int(digits) <= HIGHEST_COUNT):
        raise BoardkitError(f"{shown(cell)} is not a count from 0 to {HIGHEST_COUNT:,}")
    return int(digits)
