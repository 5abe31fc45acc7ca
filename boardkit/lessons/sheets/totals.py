"""Numbers that may only sum up other numbers. They are asked about, whatever they are called."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import add, le
from typing import NamedTuple, TypeVar

from boardkit.engine.words import shown, titled
from boardkit.lessons.sheets.cells import Row
from boardkit.lessons.sheets.headings import says
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.sheet import Sheet, Use
from boardkit.lessons.sheets.targets import number_in

T = TypeVar("T")

SUMMARY = (
    r"(.* )?((sub)?totals?|sums?|all|overall|combined|class|means?|averages?|expected"
    r"|percent(age)?s?|%)( .*)?"
)


class Numbers(NamedTuple):
    """A row of the sheet, or all of one name's counts."""

    where: str
    name: str
    numbers: list[int]


def leave_out_total_rows(sheet: Sheet, interview: Interview) -> None:
    counts = sheet.columns(Use.COUNT)
    data = counts or sheet.columns(Use.RESULTS, Use.PERSON)
    for row in sheet.body:
        if all(row.cell(n) == sheet.heads.cell(n) for n in data):
            doubt = f"Row {row.number} is the same as the headings."
            sheet.left_out |= set() if _should_count(doubt, interview) else {row.number}
    lines = {}
    for row in sheet.body:
        name = sheet.name_in(row) or next(
            (it for it in row.cells if it and number_in(it) is None), ""
        )
        where = f"row {row.number}" + (f" ({shown(name)})" if name else "")
        lines[row.number] = Numbers(where, name, _numbers(row, data))
    # Among single rolls or running totals, a row is often a sum by chance.
    is_telling = bool(counts) and not _rises(sheet, counts)
    sheet.left_out |= set(find_totals(lines, interview, is_telling=is_telling))
    if (rises := _rises(sheet, counts)) and _are_running(sheet.called(*counts), interview):
        sheet.left_out |= {row.number for rise in rises for row in rise[:-1]}


def own_counts(where: str, counts: Sequence[int], interview: Interview) -> list[int]:
    """Counts beside numbered faces may be a cumulative frequency."""
    steps = [after - before for before, after in pairwise([0, *counts])]
    rises = len(counts) > 2 and min(steps) >= 0 and any(steps[1:])
    return steps if rises and _are_running(where, interview) else list(counts)


def _numbers(row: Row, columns: list[int]) -> list[int]:
    return [number_in(row.cell(n)) or 0 for n in columns]


def find_totals(
    lines: Mapping[T, Numbers], interview: Interview, *, is_telling: bool
) -> Iterator[T]:
    """The lines to leave out. Unless a sum `is_telling`, only the last is tested for one."""
    whole = [sum(it) for it in zip(*(line.numbers for line in lines.values()), strict=True)]
    above = section = nothing = [0] * len(whole)
    for n, (key, (where, name, own)) in enumerate(lines.items()):
        is_last = n == len(lines) - 1
        is_sum = own == above and n > 1 and is_last
        if is_telling:
            is_sum = own in (above, section) and (is_last or n > 1)
            is_sum |= len(lines) > 2 and [2 * it for it in own] == whole
        doubt = ""
        if is_sum and any(own):
            doubt = (
                "is the same as the one before" if n == 1 and is_last else "is the sum of others"
            )
        elif len(lines) > 1 and says(SUMMARY, name):
            doubt = "is named like a total, a mean or a percentage"
        if doubt and not _should_count(f"{titled(where)} {doubt}.", interview):
            section = nothing
            yield key
        else:
            above, section = list(map(add, above, own)), list(map(add, section, own))


def _rises(sheet: Sheet, counts: list[int]) -> list[list[Row]]:
    """The stretches of rows over which counts only rise, if every row is in one."""
    by_name: dict[str, list[Row]] = {}
    for row in sheet.body:
        by_name.setdefault(sheet.name_in(row), []).append(row)
    rises: list[list[Row]] = []
    for row in (row for rows in by_name.values() for row in rows):
        if not rises or not all(map(le, _numbers(rises[-1][-1], counts), _numbers(row, counts))):
            rises.append([])
        rises[-1].append(row)
    return rises if all(_numbers(it[0], counts) != _numbers(it[-1], counts) for it in rises) else []


def _should_count(doubt: str, interview: Interview) -> bool:
    options = {"No, leave it out": False, "Yes, count it": True}
    fix = "Delete it, or if it is someone's own results, read it from a file of its own."
    return interview.ask(doubt, "Should it count?", options, fix)


def _are_running(where: str, interview: Interview) -> bool:
    return interview.ask(
        f"The counts in {where} only ever rise, as running totals do.",
        "Does each row include the rows above it?",
        {"Yes, they are running totals": True, "No, each row stands alone": False},
        "Give each row its own counts, or if it has them, put the rows in another order.",
    )
