"""Opening a sheet, asking whatever it leaves in doubt, and showing its counts before they count."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import takewhile
from typing import Any

import ipywidgets as widgets

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sheets.cells import Row, read_tabs
from boardkit.lessons.sheets.counting import NamedCounts, count_sheet, plain_target
from boardkit.lessons.sheets.interview import Interview, SheetQuestion, Unanswered
from boardkit.lessons.sheets.sheet import Sheet
from boardkit.lessons.sheets.targets import Target
from boardkit.session.clock import Action
from boardkit.storage.xlsx import xlsx_bytes
from boardkit.teacher.collecting.import_preview import cells_table, size_of, summary
from boardkit.widgets.ui import UI, mark, show

PASTED, WHAT = "Pasted cells", "What are these?"
ABOUT = (
    "Fill in a template, with a row for each table or pupil, or use a sheet of your own. "
    "You will see its counts before anything is added."
)

# Takes a sheet that has been read, may ask more, and gives what Import then does.
Prepare = Callable[[Target, str, NamedCounts, Interview], Action]


class ImportForm:
    def __init__(self, ui: UI, prepare: Prepare) -> None:
        self._ui, self._prepare = ui, prepare
        self._targets: dict[str, Target] = {}
        self._dropdowns: dict[SheetQuestion, Any] = {}
        self._opening, self._checking = self._build_opening(), self._build_checking()
        self.widget = ui.box("bk-column bk-import", self._opening, self._checking)
        self._start("", {})

    def offer(self, targets: Sequence[Target]) -> None:
        """Say what can be imported now. A sheet that was opened for other targets is dropped."""
        if list(targets) != list(self._targets.values()):
            self._targets = {it.name: it for it in targets}
            self._ui.set(self._template, options=list(self._targets), index=0 if targets else None)
            self.close()
        show(self._templates, targets)

    def open(self, file_name: str, data: bytes) -> None:
        try:
            if not self._targets:
                raise BoardkitError("Choose the lesson that it belongs to, and try again.")
            self._start(file_name, read_tabs(data))
        except BoardkitError as error:
            self._start("", {})
            self._fault.value = _alert(f"Cannot import {file_name}. {error}")

    def close(self) -> None:
        """Clear the form, ready for another sheet."""
        self._paste.value = ""
        self._start("", {})

    def refresh(self) -> None:
        """Read the sheet from the top, as far as the answers allow."""
        self._import: Action | None = None
        self._summary.value, self._confirm.description = "", "Import"
        interview = Interview(self._answers)
        try:
            if self._tabs:
                self._read(interview)
        except Unanswered:
            pass
        except BoardkitError as error:
            self._summary.value = _alert(str(error))
        self._show_questions(interview.asked)
        self._confirm.disabled = not self._import

    def _build_opening(self) -> Any:
        ui = self._ui
        self._fault = ui.html("bk-alerts")
        self._template = ui.dropdown("Template for", [], None, lambda: None)
        download = ui.button("Download the template", self._download_template)
        self._templates = ui.box("bk-row bk-import-template", self._template, download)
        self._paste = ui.make(
            widgets.Textarea, "bk-field bk-import-paste", description="Or paste cells here"
        )
        return ui.box(
            "bk-column",
            ui.html(value=f'<p class="bk-note">{ABOUT}</p>'),
            self._templates,
            ui.box("bk-row", ui.button("Choose a file", lambda: None, "bk-upload")),
            self._paste,
            ui.box("bk-row", ui.button("Read the pasted cells", self._read_pasted)),
            self._fault,
        )

    def _build_checking(self) -> Any:
        ui = self._ui
        self._title, self._table, self._summary = (ui.html() for _ in range(3))
        self._questions = ui.box("bk-column bk-import-questions")
        self._confirm = ui.button("Import", self._confirm_pressed, "bk-primary")
        self._change = ui.button("Change how it is read", self._show_every_question, "bk-quiet")
        buttons = ui.box("bk-row", self._confirm, ui.button("Cancel", self.close), self._change)
        parts = (self._title, self._table, self._questions, self._summary, buttons)
        return ui.box("bk-column bk-checking", *parts)

    def _start(self, file_name: str, tabs: dict[str, list[Row]]) -> None:
        self._file_name, self._tabs, self._shows_all = file_name, tabs, False
        self._answers: dict[SheetQuestion, str] = {}
        self._plain_targets: dict[str, Target | None] = {}
        self._title.value = f"<h3>{escape(file_name)}: check it, then import</h3>"
        self._fault.value = ""
        show(self._opening, not tabs)
        show(self._checking, tabs)
        self.refresh()

    def _read(self, interview: Interview) -> None:
        tab, source, self._table.value = next(iter(self._tabs)), self._file_name, ""
        if len(self._tabs) > 1:
            tab = interview.ask("", "Which sheet?", {it: it for it in self._tabs}, "")
            source = f"{source} ({tab})"
        rows, sheet = self._tabs[tab], None
        if tab not in self._plain_targets:
            self._plain_targets[tab] = plain_target(rows, list(self._targets.values()))
        known = self._plain_targets[tab]
        try:
            target = interview.ask("", WHAT, self._targets, "", known.name if known else None)
            entries = count_sheet(sheet := Sheet(rows, target), interview)
        finally:
            self._table.value = cells_table(rows, sheet)
        self._summary.value = summary(target, entries)
        self._import = self._prepare(target, source, entries, interview)
        self._confirm.description = f"Import {size_of(target, entries)}"

    def _show_questions(self, asked: dict[SheetQuestion, str | None]) -> None:
        """A question that is still asked keeps its dropdown, and so the focus."""
        ui, before, self._dropdowns = self._ui, self._dropdowns, {}
        for question, answer in asked.items():
            if self._shows_all or question.plain is None or question.text == WHAT:
                dropdown = before.pop(question, None) or self._build_question(question)
                ui.set(dropdown, value=answer or "")
                mark(dropdown, "bk-import-asking", answer is None)
                self._dropdowns[question] = dropdown
        self._questions.children = tuple(self._dropdowns.values())
        ui.discard(before.values())
        show(self._change, len(self._dropdowns) < len(asked))

    def _build_question(self, question: SheetQuestion) -> Any:
        options = [("Choose…", "")] * (not question.plain) + [(it, it) for it in question.options]
        changed = partial(self._answered, question)
        return self._ui.dropdown(question.text, options, options[0][1], changed)

    def _answered(self, question: SheetQuestion) -> None:
        """The answers after it were given for another reading, so they are asked again."""
        earlier = takewhile(lambda it: it != question, self._dropdowns)
        self._answers = {it: self._answers[it] for it in earlier if it in self._answers}
        if answer := self._dropdowns[question].value:
            self._answers[question] = answer
        self.refresh()

    def _show_every_question(self) -> None:
        self._shows_all = True
        self.refresh()

    def _download_template(self) -> None:
        target = self._targets[self._template.value]
        name = "-".join(re.findall(r"\w+", f"boardkit template {target.units} {target.choice}"))
        self._ui.browser.download(
            f"{name}.xlsx", xlsx_bytes({"Results": [target.template]}, labels=1)
        )

    def _read_pasted(self) -> None:
        # The byte order mark settles the encoding.
        self.open(PASTED, self._paste.value.encode("utf-8-sig", errors="replace"))

    def _confirm_pressed(self) -> None:
        action, self._import, self._confirm.disabled = self._import, None, True
        if action:  # and not the second click of two
            action()


def _alert(text: str) -> str:
    return f'<p class="bk-alert" role="alert">{escape(text)}</p>'
