"""Finding the rows that only sum up other rows. A name alone never decides it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardkit.engine.words import shown
from boardkit.lessons.sheets.cells import Row
from boardkit.lessons.sheets.headings import MEAN, TOTAL, says
from boardkit.lessons.sheets.sheet import Sheet, Use


class RowNote(NamedTuple):
    why: str
    is_counted: bool | None  # None until the teacher says
    is_fault: bool = False  # so it cannot be put back


def find_totals(sheet: Sheet) -> Iterator[tuple[int, RowNote]]:
    """A note for each row that is, or is called, a total or a mean."""
    counts = [*sheet.counts_of, *sheet.columns(Use.COUNT)]
    columns = counts or sheet.columns(Use.ROLLS, Use.PERSON)
    labels = sheet.columns(Use.NAME, Use.FACE)
    called = {row.number: label for row in sheet.body if (label := _total_label(row, labels))}
    ordinary = [row for row in sheet.body if row.number not in called]
    whole, section = ColumnSums(columns, ordinary), ColumnSums(columns, [])
    for row in sheet.body:
        if row.number in called:
            yield row.number, _judge(row, called[row.number], (whole, section))
            section = ColumnSums(columns, [])
        elif counts and section.rows > 1 and section.is_total(row) and any(section.sums.values()):
            if labels and not any(map(row.cell, labels)):
                yield row.number, RowNote("it is the total of other rows", False)
            elif len(counts) > 2:  # One or two numbers can be the sum by chance.
                yield row.number, RowNote("its counts are the total of the rows above", None)
            section.add(row)
        else:
            section.add(row)


class ColumnSums:
    def __init__(self, columns: list[int], rows: list[Row]) -> None:
        self.sums, self._filled = dict.fromkeys(columns, 0.0), dict.fromkeys(columns, 0)
        self.rows = 0
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        self.rows += 1
        for column, number in self._numbers(row).items():
            self.sums[column] += number
            self._filled[column] += 1

    def is_total(self, row: Row) -> bool:
        numbers = self._numbers(row)
        return bool(numbers) and all(numbers.get(n, 0) == total for n, total in self.sums.items())

    def is_mean(self, row: Row, within: float) -> bool:
        numbers = self._numbers(row)
        gaps = [abs(it - self.sums[n] / (self._filled[n] or 1)) for n, it in numbers.items()]
        return bool(gaps) and max(gaps) <= within

    def _numbers(self, row: Row) -> dict[int, float]:
        cells = {n: row.cell(n).replace(",", ".") for n in self.sums}
        return {n: float(it) for n, it in cells.items() if re.fullmatch(r"\d+(\.\d+)?", it)}


def _total_label(row: Row, labels: list[int]) -> str:
    cells = [*map(row.cell, labels), next(filter(None, row.cells))]
    return next((cell for cell in cells if says(f"{TOTAL}|{MEAN}", cell)), "")


def _judge(row: Row, label: str, groups: tuple[ColumnSums, ...]) -> RowNote:
    if any(it.is_total(row) for it in groups):
        return RowNote("it is the total of other rows", False)
    if any(it.is_mean(row, within=0.051) for it in groups):  # as if rounded to one place
        return RowNote("it is the mean of other rows", False)
    if says(TOTAL, label):
        return RowNote(f"it is called {shown(label)}, but is not the total of the others", None)
    if any(it.is_mean(row, within=0.5) for it in groups):
        return RowNote(f"it is called {shown(label)}, and could be the mean, rounded", None)
    return RowNote(f"it is called {shown(label)}, but is not the mean of the others", True)
