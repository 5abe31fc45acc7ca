"""What a sheet adds up to, once it is known what each column holds."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, shown
from boardkit.lessons.sheets import totals
from boardkit.lessons.sheets.cells import Row
from boardkit.lessons.sheets.columns import WHOSE, find_uses
from boardkit.lessons.sheets.headings import TOP_ROWS, find_headings, says, value_named
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.sheet import Sheet, Use
from boardkit.lessons.sheets.targets import YES_OR_NO, Target, a_few, number_in, plain
from boardkit.sampling.trials import result_name

MOST_NAMES, LONGEST_NAME, HIGHEST_COUNT = 300, 40, 100_000
MOST_CHOICES, MOST_FAULTS_SHOWN = 60, 5
MEANINGS = {"Yes": True, "No": False, "Neither: leave it out": None}

NamedCounts = list[tuple[str, dict[Any, int]]]


class Finding(NamedTuple):
    owner: object  # Findings with one owner make one entry.
    name: str
    value: str  # as it was written
    times: int


def count_sheet(sheet: Sheet, interview: Interview) -> NamedCounts:
    """Each name's count of each result. `sheet` keeps what was decided, even if this raises."""
    sheet.heads = find_headings(sheet, interview)
    if not all(it.isdecimal() for it in sheet.heads.cells if it):
        sheet.left_out |= {row.number for row in sheet.body if row.cells == sheet.heads.cells}
    find_uses(sheet, interview)
    if not sheet.columns(Use.RESULTS, Use.PERSON, Use.COUNT):
        raise BoardkitError(f"No column holds {sheet.target.units} or counts.")
    findings = (_down if sheet.columns(Use.FACE) else _across)(sheet, interview)
    results = _meanings(
        {it.value for it in findings if it.value or it.times}, sheet.target, interview
    )
    entries: dict[object, tuple[str, Counter[Any]]] = {}
    for owner, name, value, times in findings:
        if times and (result := results.get(value)) is not None:
            entries.setdefault(owner, (name[:LONGEST_NAME], Counter()))[1][result] += times
    if not entries:
        raise BoardkitError(f"There are no {sheet.target.units} in it.")
    if len(entries) > MOST_NAMES:
        raise BoardkitError(f"There are over {MOST_NAMES} names, the limit.")
    if sheet.columns(Use.COUNT):
        _check_none_is_missing({results.get(it.value) for it in findings}, sheet.target, interview)
    return [(name, dict(counts)) for name, counts in entries.values()]


def plain_target(rows: Sequence[Row], targets: Sequence[Target]) -> Target | None:
    """The one whose template this is, or else the only one that reads it with no question."""
    top = {plain(cell) for row in rows[:TOP_ROWS] for cell in row.cells}
    if named := [it for it in targets if plain(it.signature) in top or len(targets) == 1]:
        return named[0] if len(named) == 1 else None
    readers, rivals = [], []
    for target in targets:
        sheet = Sheet(rows, target)
        with suppress(BoardkitError):
            count_sheet(sheet, Interview())
            readers.append(target)
        if target.activity and sheet.columns(Use.RESULTS):  # though it might have a question
            rivals.append(target)
    return readers[0] if len(readers) == 1 and all(it is readers[0] for it in rivals) else None


def _across(sheet: Sheet, interview: Interview) -> list[Finding]:
    """Each row holds results, or a count of each result."""
    values = {n: _counted_in(sheet, n, interview) for n in sheet.columns(Use.COUNT)}
    if len(values) == 1:
        _refuse_one_count(sheet, *values)
    if len(set(values.values())) < len(values):
        raise BoardkitError(f"Two of {sheet.called(*values)} count the same {sheet.target.unit}.")
    read = partial(_counts, sheet, values) if values else partial(_results, sheet)
    found = _read_rows(sheet, read, interview)
    totals.leave_out_total_rows(sheet, interview)
    return [finding for row in sheet.body for finding in found[row.number]]


def _refuse_one_count(sheet: Sheet, column: int) -> None:
    unit, results = sheet.target.unit, Use.RESULTS.label(sheet.target)
    raise BoardkitError(
        f"If {sheet.called(column)} counts one {unit}, the sheet does not say what the other "
        f"{sheet.target.units} were. Add a column for each. Or, if each number there is itself a "
        f"{unit}, choose “{results}”."
    )


def _down(sheet: Sheet, interview: Interview) -> list[Finding]:
    """Each row names a result, and each column of counts says how often it came up."""
    target, [face] = sheet.target, sheet.columns(Use.FACE)
    feet = (row for row in sheet.body if says("(grand )?total|sum", row.cell(face)))
    sheet.left_out |= {row.number for row in feet if not target.found_in(row.cell(face))}
    columns, places = sheet.columns(Use.COUNT), dict[object, str]()

    def read(row: Row) -> Iterator[Finding]:
        name = sheet.name_in(row)
        for n in columns:
            owner = n, name.casefold()
            places[owner] = sheet.called(n) + (f" for {shown(name)}" if name else "")
            whose = f"{name} {sheet.head(n)}".strip() if len(columns) > 1 else name or "Paper"
            yield Finding(owner, whose, *_count(target, row.cell(face), row.cell(n)))

    findings = chain(*_read_rows(sheet, read, interview).values())
    return _without_totals([it for it in findings if it.value], places, target, interview)


def _without_totals(
    findings: list[Finding], places: dict[object, str], target: Target, interview: Interview
) -> list[Finding]:
    """One owner's counts may be running totals, or the sum of other owners'."""
    names = {it.owner: it.name for it in findings}
    tallies: dict[object, dict[str, int]] = {owner: {} for owner in names}
    for owner, _, value, times in findings:
        if value in tallies[owner]:
            raise BoardkitError(f"{shown(value)} is counted twice. Give each group its own name.")
        tallies[owner][value] = times
    values, lines = sorted({it.value for it in findings}), {}
    for owner, tally in tallies.items():
        if not target.is_wordy:
            own = totals.own_counts(places[owner], list(tally.values()), interview)
            tally.update(zip(list(tally), own, strict=True))
        numbers = [tally.get(value, 0) for value in values]
        lines[owner] = totals.Numbers(places[owner], names[owner], numbers)
    left_out = set(totals.find_totals(lines, interview, is_telling=True))
    kept = (it for it in findings if it.owner not in left_out)
    return [it._replace(times=tallies[it.owner][it.value]) for it in kept]


def _counted_in(sheet: Sheet, column: int, interview: Interview) -> str:
    target = sheet.target
    options = {result_name(it): value for value, it in list(target.results.items())[:MOST_CHOICES]}
    text = f"Which {target.unit} does {sheet.called(column)} count?"
    return value_named(sheet.heads.cell(column), target) or interview.ask("", text, options, "")


def _results(sheet: Sheet, row: Row) -> Iterator[Finding]:
    target, name, columns = sheet.target, sheet.name_in(row), sheet.columns(Use.RESULTS, Use.PERSON)
    if not target.is_yes_or_no and not any(map(row.cell, columns)):
        raise BoardkitError(f"there is no {target.unit}")
    for n in columns:
        values = target.values_in(row.cell(n)) or [""] * target.is_yes_or_no  # It may mean No.
        owner: tuple[object, str] = row.number, name or f"Row {row.number}"
        if sheet.uses[n] is Use.PERSON:
            owner = (n,), re.sub(f"^{WHOSE}$", r"\1", sheet.head(n))
        elif len(columns) == len(values) == 1:  # One roll to a row, so a name has many rows.
            owner = name.casefold(), name or "Paper"
        yield from (Finding(*owner, value, 1) for value in values)


def _counts(sheet: Sheet, values: dict[int, str], row: Row) -> Iterator[Finding]:
    if not any(map(row.cell, values)):
        raise BoardkitError("there is no count")
    name = sheet.name_in(row) or f"Row {row.number}"
    for n, value in values.items():
        yield Finding(row.number, name, *_count(sheet.target, value, row.cell(n)))


def _count(target: Target, written: str, cell: str) -> tuple[str, int]:
    """An empty cell counts nothing. Only among a worksheet's many results is it plainly a 0."""
    if not cell and (target.is_yes_or_no or not target.activity):
        return "", 0
    times = number_in(cell or "0")
    if times is None or times > HIGHEST_COUNT:
        raise BoardkitError(f"{shown(cell)} is not a count from 0 to {HIGHEST_COUNT:,}")
    values = target.values_in(written) if times else target.found_in(written) or [written]
    if len(values) != 1:
        raise BoardkitError(f"it does not say which one {target.unit} it counts")
    return values[0], times


def _read_rows(
    sheet: Sheet, read: Callable[[Row], Iterator[Finding]], interview: Interview
) -> dict[int, list[Finding]]:
    """Each row counts whole or not at all."""
    found, faults = {}, {}
    for row in sheet.body:
        try:
            found[row.number] = list(read(row))
        except BoardkitError as error:
            faults[row.number] = f"Row {row.number}: {error}."
    if faults:
        doubts = [f"{counted(len(faults), 'row')} cannot be counted."]
        doubts += list(faults.values())[:MOST_FAULTS_SHOWN]
        options = {"Count only the other rows": True, "I will correct the sheet": False}
        fix = "Correct or delete each such row, and open the sheet again."
        if not interview.ask(" ".join(doubts), "What should happen?", options, fix):
            raise BoardkitError(fix)
        sheet.left_out |= faults.keys()
    return found


def _meanings(values: set[str], target: Target, interview: Interview) -> dict[str, Any]:
    """The result that each written value stands for."""
    if not target.is_yes_or_no:
        return target.results
    if len(values) > MOST_CHOICES:
        raise BoardkitError(f"The results have over {MOST_CHOICES} different values, the limit.")
    meanings: dict[str, bool | None] = {it: YES_OR_NO[it] for it in values if it in YES_OR_NO}
    for value in sorted(values - meanings.keys(), key=lambda it: (not it, it)):
        if value or False not in meanings.values():  # Beside crosses, an empty box was not used.
            text = f"Does {shown(value) if value else 'an empty cell'} mean Yes or No?"
            meanings[value] = interview.ask("", text, MEANINGS, "")
    return meanings


def _check_none_is_missing(seen: set[Any], target: Target, interview: Interview) -> None:
    """A count of sixes alone would make every roll a six."""
    if missing := [result_name(it) for it in target.results.values() if it not in seen]:
        options = {"It never came up": True, "It was not written down": False}
        fix = f"Every {target.unit} that can come up needs a count, even if that is 0."
        doubt = f"The sheet has no count for {a_few(missing)}."
        if not interview.ask(doubt, "Why is that?", options, fix):
            raise BoardkitError(f"These counts would give false shares. {fix}")
