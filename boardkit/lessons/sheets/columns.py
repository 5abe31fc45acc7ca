"""What each column holds. One that could hold results is never read or dropped on a hunch."""

import re
from collections import defaultdict

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sheets import headings
from boardkit.lessons.sheets.headings import ASIDE, COUNT, FACE, NAME, says, value_named
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.real_rolls import NUMBER_WORDS
from boardkit.lessons.sheets.sheet import Sheet, Use
from boardkit.lessons.sheets.targets import YES_OR_NO, number_in, plain

ONE_BY_ONE, COUNTED = {Use.RESULTS, Use.PERSON}, {Use.COUNT, Use.FACE}
WHOSE = r"(.+)['\u2019]s \w+"


def find_uses(sheet: Sheet, interview: Interview) -> None:
    columns = sorted(
        {n for row in (sheet.heads, *sheet.body) for n, it in enumerate(row.cells) if it}
    )
    sheet.uses = _plain_uses(sheet, columns)
    for column in sorted(sheet.uses):
        _ask(sheet, interview, [column], sheet.uses[column])
    alike = defaultdict(list)
    for column in (n for n in columns if n not in sheet.uses):
        alike[_kind(sheet, column)].append(column)
    for kind, group in alike.items():
        if len(group) < (3 if kind == "numbers" else 2) or not _ask(sheet, interview, group):
            for column in group:
                _ask(sheet, interview, [column])
    units, faces = sheet.target.units, sheet.columns(Use.FACE)
    if sheet.columns(*ONE_BY_ONE) and sheet.columns(*COUNTED):
        raise BoardkitError(f"It has both {units} and counts. Leave out one kind.")
    if len(faces) > 1 or (faces and not sheet.columns(Use.COUNT)):
        raise BoardkitError("One column must say what each row counts, and another how often.")


def _ask(sheet: Sheet, interview: Interview, columns: list[int], known: Use | None = None) -> bool:
    """False if the teacher says that the columns are not alike."""
    target, called = sheet.target, sheet.called(*columns)
    labels = {it: it.label(target) for it in Use}
    options: dict[str, Use | None] = {label: use for use, label in labels.items()}
    if len(columns) > 1:
        options["They differ: ask about each"] = None
    doubt = f"The sheet does not make clear how to read {called}."
    text = f"What is in {called}?" if known else "What is written there?"
    if use := interview.ask(doubt, text, options, target.advice, known and labels[known]):
        sheet.uses |= dict.fromkeys(columns, use)
    return bool(use)


def _kind(sheet: Sheet, column: int) -> object:
    """Columns of one kind are asked about together."""
    head, target = sheet.heads.cell(column), sheet.target
    if says(f"{FACE}|{headings.one_go(target)}", head):
        return column
    if value_named(head, target):
        return "values"
    if headings.is_numbered_go(head, target):
        return "goes"
    return "numbers" if _holds_data(sheet, column) else column


def _plain_uses(sheet: Sheet, columns: list[int]) -> dict[int, Use]:
    head = sheet.heads.cell
    named = {n: value for n in columns if (value := value_named(head(n), sheet.target))}
    uses = {n: use for n in columns if n not in named and (use := _by_heading(sheet, n))}
    summed = [*named, *(n for n in uses if uses[n] in ONE_BY_ONE)]
    rest = [n for n in columns if n not in uses and n not in named]
    uses |= {n: Use.IGNORE for n in rest if _is_derived(sheet, n, summed, n == columns[0])}
    data = [n for n in rest if n not in uses and _holds_data(sheet, n)]
    if named and (use := _under_values(sheet, named)):
        uses |= dict.fromkeys(named, use)
    if not summed:
        uses |= _alone(sheet, data)
    if summed or data:  # The results are elsewhere, so mere words are names or remarks.
        for n in (n for n in rest if n not in uses and n not in data):
            uses[n] = Use.IGNORE if Use.NAME in uses.values() else Use.NAME
    if ONE_BY_ONE & {*uses.values()} and COUNTED & {*uses.values()}:
        return {n: use for n, use in uses.items() if use not in ONE_BY_ONE | COUNTED}
    return uses


def _by_heading(sheet: Sheet, column: int) -> Use | None:
    head, target = sheet.heads.cell(column), sheet.target
    if says(NAME, head):
        return Use.NAME
    if headings.is_numbered_go(head, target):
        return Use.RESULTS
    if says(f".+ s {target.units}", head) and re.fullmatch(WHOSE, head):
        return Use.PERSON
    return Use.IGNORE if says(ASIDE, head) or not sheet.cells(column) else None


def _holds_data(sheet: Sheet, column: int) -> bool:
    return any(map(sheet.target.is_data, sheet.cells(column)))


def _is_derived(sheet: Sheet, column: int, summed: list[int], is_first: bool) -> bool:
    """Whether it is the sum of each row, or numbers the rows beyond what could be a result."""
    if summed and says("totals?|sum", sheet.heads.cell(column)):
        rows = (row for row in sheet.body if row.cell(column))
        sums = ((it.cell(column), sum(number_in(it.cell(n)) or 0 for n in summed)) for it in rows)
        return all(number_in(cell) in (total, None) for cell, total in sums)
    cells = sheet.cells(column)
    counts_up = all(number_in(cell) == n for n, cell in enumerate(cells, 1))
    return is_first and counts_up and not all(plain(it) in sheet.target.results for it in cells)


def _under_values(sheet: Sheet, named: dict[int, str]) -> Use | None:
    """Headings such as 1, 2, 3 may name the faces that were counted, or number the rolls."""
    target, heads = sheet.target, [plain(sheet.heads.cell(n)) for n in named]
    has_numbers = any(number_in(it) is not None for n in named for it in sheet.cells(n))
    if all(head in (str(n), *NUMBER_WORDS[n : n + 1]) for n, head in enumerate(heads, 1)):
        if len(named) > len(target.results) or not has_numbers:
            return Use.RESULTS
        if not says("faces?", sheet.heads.cell(min(named) - 1)) and _may_be_rolls(sheet, [*named]):
            return None
    written = {str(YES_OR_NO[it]).lower() if it in YES_OR_NO else it for it in named.values()}
    return Use.COUNT if written | {*named.values()} >= target.results.keys() else None


def _may_be_rolls(sheet: Sheet, columns: list[int]) -> bool:
    """One row can be a slip or a fluke. Six rolls add up to 12 or less about 1 time in 50."""
    rows = [[it for n in columns if (it := row.cell(n))] for row in sheet.body]
    return len(rows) < 2 or any(
        all(map(sheet.target.found_in, row))
        and 3 * sum(number_in(it) or 0 for it in row) > len(row) * len(columns)
        for row in rows
    )


def _alone(sheet: Sheet, data: list[int]) -> dict[int, Use]:
    """Headings that are plain only with no rival: "Roll", or "Face" beside "Count"."""
    data = sorted(data, key=lambda n: says(COUNT, sheet.heads.cell(n)))
    target, heads = sheet.target, [sheet.heads.cell(n) for n in data]
    one = f"{FACE}|{headings.one_go(target)}"
    if len(data) == 2 and says(f"{one}|number|score|total", heads[0]) and says(COUNT, heads[1]):
        return {data[0]: Use.FACE, data[1]: Use.COUNT}
    if len(data) != 1:
        return {}
    # A lone 5 under "Rolls" may be how many there were.
    has_no_count = any(
        not number_in(it) or len(target.found_in(it)) > 1 for it in sheet.cells(data[0])
    )
    is_plain = says(one, heads[0]) or (says(f"{target.units}|results", heads[0]) and has_no_count)
    return {data[0]: Use.RESULTS} if is_plain else {}
