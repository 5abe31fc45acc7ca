"""Showing what was understood of a sheet, for the teacher to correct before it counts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.sheets.cells import Row, read_tabs
from boardkit.lessons.sheets.counting import MOST_MEANINGS, Counted, NamedCounts, count_sheet
from boardkit.lessons.sheets.guessing import ZERO, guess_sheet
from boardkit.lessons.sheets.headings import MOST_TITLE_ROWS, value_named
from boardkit.lessons.sheets.sheet import NO_HEADINGS, CountOf, Role, Sheet, Undecided, Use
from boardkit.lessons.sheets.targets import Target
from boardkit.lessons.sheets.totals import RowNote
from boardkit.teacher.import_table import ASK, MOST_NOTES, ImportTable
from boardkit.teacher.import_words import about_table, about_target, alert, small_print, summary
from boardkit.widgets.browser import static_text
from boardkit.widgets.ui import UI, mark, show

PASTED = "Pasted cells"
MEANINGS = {"Yes": True, "No": False, "Not a result": None}
ABOUT = (
    "Choose an .xlsx or CSV file, or paste cells from a spreadsheet. "
    "You will see how they were read before anything counts."
)


class ImportForm:
    def __init__(self, ui: UI, confirmed: Callable[[Target, str, NamedCounts], object]) -> None:
        self._ui, self._confirmed = ui, confirmed
        self.on_change: Callable[[], object] = lambda: None
        self.reading: tuple[Target, str, NamedCounts] | None = None
        self.extras = ui.box("bk-column")
        self._targets: list[Target] = []
        self._tabs: dict[str, list[Row]] = {}
        self._source = ""
        self._opening, self._checking = self._build_opening(), self._build_checking()
        style = static_text("import_form.css", "boardkit.teacher")
        styles = ui.html("bk-hidden", f"<style>{style}</style>")
        self.widget = ui.box("bk-column bk-import", styles, self._opening, self._checking)
        show(self._checking, False)

    def offer(self, targets: Sequence[Target]) -> None:
        """Say what can be imported now. A sheet that was opened for other targets is dropped."""
        if list(targets) != self._targets:
            self._targets = list(targets)
            self.close()

    def open(self, file_name: str, data: bytes) -> None:
        try:
            if not self._targets:
                raise BoardkitError("Choose the lesson that it belongs to, and try again.")
            self._tabs = read_tabs(data)
        except BoardkitError as error:
            self._dismiss()
            self._fault.value = alert(f"Cannot import {file_name}. {error}")
            return
        self._source = file_name
        self._title.value = f"<h3>{escape(file_name)}: check it, then import</h3>"
        tabs = [ASK, *self._tabs] if len(self._tabs) > 1 else list(self._tabs)
        self._ui.set(self._tab, options=tabs, index=0)
        options = [(it.name, it) for it in self._targets]
        self._ui.set(self._target, options=options, value=_likeliest(self._targets, self._tabs))
        show(self._tab, len(self._tabs) > 1)
        show(self._opening, False)
        show(self._checking, True)
        self._guess()

    def close(self) -> None:
        """Clear the form, ready for another sheet."""
        self._paste.value = ""
        self._dismiss()

    # Its parts

    def _build_opening(self) -> Any:
        ui = self._ui
        self._fault = ui.html("bk-alerts")
        self._paste = ui.make(
            widgets.Textarea, "bk-field bk-import-paste", description="Or paste cells here"
        )
        return ui.box(
            "bk-column",
            ui.html(value=small_print(ABOUT)),
            ui.box("bk-row", ui.button("Choose a file", lambda: None, "bk-upload")),
            self._paste,
            ui.box("bk-row", ui.button("Read the pasted cells", self._read_pasted)),
            self._fault,
        )

    def _build_checking(self) -> Any:
        ui = self._ui
        self._title, self._about, self._extent, self._summary = (ui.html() for _ in range(4))
        self._tab = ui.dropdown("Which sheet?", [], None, self._guess)
        self._target = ui.dropdown("What are these?", [], None, self._guess)
        self._heading = ui.dropdown("Headings are in", [], None, self._heading_chosen)
        self._table = ImportTable(ui, self._roles_chosen)
        self._doubts, self._notes = ui.box("bk-column"), ui.box("bk-column")
        self._meanings, self._listed = ui.box("bk-row bk-import-meanings"), list[str]()
        self._details = ui.box(
            "bk-column",
            *(self._about, self._heading, self._extent, self._table.widget),
            *(self._doubts, self._meanings, self._notes, self._summary),
        )
        self._confirm = ui.button("Import", self._confirm_pressed, "bk-primary")
        buttons = ui.box("bk-row", self._confirm, ui.button("Cancel", self.close))
        choices = (self._title, self._tab, self._target)
        return ui.box("bk-column bk-checking", *choices, self._details, self.extras, buttons)

    # What the teacher does

    def _read_pasted(self) -> None:
        # The byte order mark settles the encoding.
        self.open(PASTED, self._paste.value.encode("utf-8-sig", errors="replace"))

    def _has_one_worksheet(self) -> bool:
        return [bool(it.activity) for it in self._targets] == [False, True]

    def _worksheet_chosen(self) -> None:
        self._ui.set(self._target, index=1)
        self._guess()

    def _heading_chosen(self) -> None:
        self._guess(None if self._heading.value == ASK else self._heading.value)

    def _roles_chosen(self, roles: dict[int, Role]) -> None:
        self._count(replace(self._sheet, roles={**self._sheet.roles, **roles}))

    def _row_chosen(self, number: int, is_kept: bool) -> None:
        self._count(replace(self._sheet, kept={**self._sheet.kept, number: is_kept}))

    def _meaning_chosen(self, value: str) -> None:
        meanings = {key: it for key, it in self._sheet.meanings.items() if key != value}
        if (label := self._meanings.children[self._listed.index(value)].value) != ASK:
            meanings[value] = MEANINGS[label]
        self._count(replace(self._sheet, meanings=meanings))

    def _confirm_pressed(self) -> None:
        if self.reading:
            self._confirmed(*self.reading)

    # What follows from it

    def _dismiss(self) -> None:
        self._fault.value, self._tabs = "", {}
        show(self._opening, True)
        show(self._checking, False)
        self._publish(None)

    def _guess(self, heading: int | None = None) -> None:
        self._publish(None)  # An error below must not leave the last reading to be confirmed.
        rows, target = self._tabs.get(self._tab.value), self._target.value
        show(self._details, rows)
        mark(self._tab, "bk-import-asking", not rows)
        if rows:
            try:
                sheet = guess_sheet(rows, target, heading)
            except BoardkitError:  # The experiment's results are too many to work out.
                show(self._details, False)
                raise
            self._about.value = small_print(about_target(target))
            self._show_heading(sheet)
            self._table.build(sheet)
            self._count(sheet)

    def _count(self, sheet: Sheet) -> None:
        self._sheet, found = sheet, count_sheet(sheet)
        notes = list(found.notes.items())
        notes.sort(key=lambda it: it[1].is_counted is not None)  # Questions must not be cut off.
        self._table.show(sheet, dict(notes))
        self._extent.value = small_print(about_table(sheet))
        self._ui.refill(self._doubts, lambda: self._doubt_widgets(found))
        self._ui.refill(self._notes, lambda: self._note_widgets(notes))
        self._show_meanings(found)
        self._summary.value = "" if found.doubts else summary(sheet.target, found)
        source = f"{self._source} ({self._tab.value})" if len(self._tabs) > 1 else self._source
        is_ready = found.is_settled and found.entries
        self._publish((sheet.target, source, found.entries) if is_ready else None)

    def _publish(self, reading: tuple[Target, str, NamedCounts] | None) -> None:
        self._confirm.disabled, self._confirm.description = not reading, "Import"
        if reading:
            total = sum(sum(counts.values()) for _, counts in reading[2])
            self._confirm.description = (
                f"Import {counted(total, reading[0].unit, reading[0].units)}"
            )
        if reading != self.reading:
            self.reading = reading
            self.on_change()

    def _show_heading(self, sheet: Sheet) -> None:
        options: list[tuple[str, object]] = [(ASK, ASK)] * (sheet.heading is None)
        options.append(("No row: there are none", NO_HEADINGS))
        for row in sheet.rows[: 2 * MOST_TITLE_ROWS]:
            options.append((f"Row {row.number}: {', '.join(row.cells)[:40]}", row.number))
        self._ui.set(
            self._heading, options=options, value=ASK if sheet.heading is None else sheet.heading
        )
        mark(self._heading, "bk-import-asking", sheet.heading is None)

    def _show_meanings(self, found: Counted) -> None:
        values = sorted(found.written)[:MOST_MEANINGS] if self._sheet.target.is_yes_or_no else []
        if values != self._listed:  # Otherwise the dropdowns stay, and keep the focus.
            self._listed = values
            self._ui.refill(self._meanings, lambda: map(self._meaning_dropdown, values))
        labels = {meaning: label for label, meaning in MEANINGS.items()}
        for value, dropdown in zip(values, self._meanings.children, strict=True):
            is_known = value in found.meanings
            self._ui.set(dropdown, value=labels[found.meanings[value]] if is_known else ASK)
            mark(dropdown, "bk-import-asking", not is_known)

    def _meaning_dropdown(self, value: str) -> Any:
        label = f"“{value[:20]}” counts as" if value else "An empty cell counts as"
        options = [(it, it) for it in (ASK, *MEANINGS)]
        return self._ui.dropdown(label, options, ASK, partial(self._meaning_chosen, value))

    def _doubt_widgets(self, found: Counted) -> Iterator[Any]:
        ui, answers = self._ui, _answers(self._sheet)
        if found.doubts:
            lines = [doubt.what for doubt in found.doubts]
            lines += ["Answer here, or over each yellow column."] * bool(answers)
            text = ui.html(value="".join(f"<p>{escape(line)}</p>" for line in lines))
            buttons = [
                ui.button(label, partial(self._roles_chosen, roles), "bk-quiet")
                for label, roles in answers.items()
            ]
            if ZERO in self._sheet.roles.values() and self._has_one_worksheet():
                buttons.insert(
                    0,
                    ui.button(
                        "Read as the worksheet's results", self._worksheet_chosen, "bk-quiet"
                    ),
                )
            yield ui.box("bk-row bk-import-note bk-import-doubt", text, *buttons)

    def _note_widgets(self, notes: list[tuple[int, RowNote]]) -> Iterator[Any]:
        yield from (self._note_widget(*it) for it in notes[:MOST_NOTES])
        if (more := len(notes) - MOST_NOTES) > 0:
            yield self._ui.html(
                value=small_print(f"There are notes on {counted(more, 'more row')}.")
            )
        if any(note.is_fault for _, note in notes):
            yield self._ui.html(
                value=small_print(
                    "To count a row with a mistake, correct your spreadsheet and open it again."
                )
            )

    def _note_widget(self, number: int, note: RowNote) -> Any:
        ui = self._ui
        state, actions = {
            True: ("is counted", {"Leave it out": False}),
            False: ("is left out", {} if note.is_fault else {"Put it back": True}),
            None: ("needs your answer", {"Count it": True, "Leave it out": False}),
        }[note.is_counted]
        text = ui.html(value=f"<p><b>Row {number} {state}:</b> {escape(note.why)}.</p>")
        buttons = [
            ui.button(label, partial(self._row_chosen, number, is_kept), "bk-quiet")
            for label, is_kept in actions.items()
        ]
        look = "bk-import-doubt" if note.is_counted is None else "bk-import-fault" * note.is_fault
        return ui.box(f"bk-row bk-import-note {look}", text, *buttons)


def _likeliest(targets: Sequence[Target], tabs: dict[str, list[Row]]) -> Target:
    """The tally whose labels are in the sheet. Numbers say little, as they could be counts."""
    cells = {cell for rows in tabs.values() for row in rows[:MOST_TITLE_ROWS] for cell in row.cells}

    def fit(target: Target) -> float:
        if not target.is_wordy:
            return 1.5  # One label could be a name, by chance.
        return len(
            {it for cell in cells if target.recognizes(cell) for it in target.values_in(cell)}
        )

    return max((it for it in targets if not it.activity), key=fit)


def _answers(sheet: Sheet) -> dict[str, dict[int, Role]]:
    """Ways to settle every undecided column at one press."""
    columns = [n for n, role in sheet.roles.items() if isinstance(role, Undecided)]
    if not columns or sheet.heading is None:
        return {}
    answers: dict[str, dict[int, Role]] = {}
    values = [value_named(sheet.heads.cell(n), sheet.target) for n in columns]
    if not any(values) and len(columns) == len(sheet.target.results) > 2:
        values = list(sheet.target.results)
    if all(values):
        answers["Read as counts"] = {
            n: CountOf(str(it)) for n, it in zip(columns, values, strict=True)
        }
    answers[f"Read as {sheet.target.units}"] = dict.fromkeys(columns, Use.ROLLS)
    return answers | {"Ignore": dict.fromkeys(columns, Use.IGNORE)}
