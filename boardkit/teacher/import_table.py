"""A sheet on screen: its first rows and those left out, with a dropdown over each column."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import titled
from boardkit.lessons.sheets.cells import Row, letter
from boardkit.lessons.sheets.headings import value_named
from boardkit.lessons.sheets.sheet import CountOf, Role, Sheet, Undecided, Use
from boardkit.lessons.sheets.totals import RowNote
from boardkit.widgets.ui import UI, mark

FIRST_ROWS = 6
MOST_NOTES = 20
MOST_COUNTS_OFFERED = 20
LONGEST_CELL = 60
ASK = "Choose…"


class ImportTable:
    """Each column is a box of its own, so that its dropdown scrolls with it."""

    def __init__(self, ui: UI, chosen: Callable[[dict[int, Role]], None]) -> None:
        self._ui, self._chosen = ui, chosen
        self._numbers = ui.html("bk-import-numbers")
        self._columns: dict[int, tuple[Any, Any]] = {}
        self.widget = ui.box("bk-import-table")

    def build(self, sheet: Sheet) -> None:
        self._columns = {}
        self._ui.refill(
            self.widget, lambda: [self._numbers, *(self._column(sheet, n) for n in sheet.roles)]
        )

    def show(self, sheet: Sheet, notes: Mapping[int, RowNote]) -> None:
        numbers = {row.number for row in sheet.body[:FIRST_ROWS]} | {*list(notes)[:MOST_NOTES]}
        rows = [it for it in sheet.rows if it.number in numbers or it.number <= sheet.heads.number]
        looks = [_look(row, sheet, notes.get(row.number)) for row in rows]
        self._numbers.value = _cells([f"Row {row.number}" for row in rows], looks)
        for n, (dropdown, cells) in self._columns.items():
            role = sheet.roles[n]
            self._ui.set(dropdown, value=ASK if isinstance(role, Undecided) else role)
            mark(dropdown, "bk-import-asking", isinstance(role, Undecided))
            mark(cells, "bk-import-ignored", role is Use.IGNORE)
            cells.value = _cells([row.cell(n) for row in rows], looks)

    def _column(self, sheet: Sheet, column: int) -> Any:
        ui, changed = self._ui, partial(self._changed, column)
        dropdown = ui.dropdown(f"Column {letter(column)}", _options(sheet, column), ASK, changed)
        self._columns[column] = dropdown, ui.html()
        return ui.box("bk-import-column", *self._columns[column])

    def _changed(self, column: int) -> None:
        role = self._columns[column][0].value
        self._chosen({column: Undecided("nothing is chosen yet.") if role == ASK else role})


def _options(sheet: Sheet, column: int) -> Iterator[tuple[str, Any]]:
    target = sheet.target
    what = "result" if target.activity or target.is_wordy else "face"
    yield from ((ASK, ASK), ("Name", Use.NAME), (titled(target.units), Use.ROLLS))
    values = ["yes", "no"] if target.is_yes_or_no else list(target.results)[:MOST_COUNTS_OFFERED]
    own = value_named(sheet.heads.cell(column), target)
    for value in dict.fromkeys(filter(None, [*values, own])):
        yield f"Count of {value}" + "s" * value.isdecimal(), CountOf(value)
    yield f"One person's {target.units}", Use.PERSON
    yield f"Which {what}", Use.FACE
    yield "How many times", Use.COUNT
    yield "Ignore", Use.IGNORE


def _look(row: Row, sheet: Sheet, note: RowNote | None) -> str:
    if row.number == sheet.heading:
        return "bk-import-heads"
    if note and note.is_counted is None:
        return "bk-import-asking"
    is_out = row.number < sheet.heads.number or (note and not note.is_counted)
    return "bk-import-out" if is_out else ""


def _cells(texts: list[str], looks: list[str]) -> str:
    safe = (escape(text[:LONGEST_CELL]) for text in texts)
    pairs = zip(safe, looks, strict=True)
    return "".join(f'<p class="{look}" title="{text}">{text}</p>' for text, look in pairs)
