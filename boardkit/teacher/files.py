"""The class's work as a spreadsheet, rolls from paper, and the list of classes."""

from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.spreadsheet import csv_text
from boardkit.engine.words import counted
from boardkit.teacher import paper_rolls, sheets
from boardkit.teacher.state import ClassState, title_of
from boardkit.widgets.desk import desk
from boardkit.widgets.ui import UI

MOST_FAULTS_LISTED = 20
ABOUT_EXPORT = "Every nickname's answers and results, in every lesson, as a CSV file."
ABOUT_IMPORT = (
    "Save a spreadsheet as CSV, with a row for each pupil or group: a name, and then the rolls. "
    "They join the chosen lesson's pool of real dice. "
    f"A file can have up to {sheets.MAX_BYTES // 1000} KB."
)


class Files:
    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._report, self._classes = ui.html("bk-report"), ui.box("bk-column")
        self._listed: object = None
        self._doomed = ""  # the class whose Delete has been pressed once
        files = ui.box(
            "bk-card",
            ui.html(value=f'<h2>Export</h2><p class="bk-note">{ABOUT_EXPORT}</p>'),
            ui.button("Export CSV", self._export),
            ui.html(value=f'<h2>Rolls from paper</h2><p class="bk-note">{ABOUT_IMPORT}</p>'),
            ui.button("Import rolls", lambda: None, "bk-upload"),
            self._report,
        )
        starter = ui.entry("Name", "optional", "Start a new class", self._start)
        classes = ui.box("bk-card", ui.html(value="<h2>Classes</h2>"), starter, self._classes)
        self.widget = ui.box("bk-marking", files, classes)
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._import, name, data)))

    def update(self, _: ClassState | None = None) -> Iterator[None]:
        listing = (desk.ask("classes"), desk.news["class"]["id"], self._doomed)
        if listing != self._listed:
            self._listed = listing
            self._ui.refill(self._classes, lambda: map(self._class_row, listing[0]))
        yield

    def _class_row(self, about: dict[str, Any]) -> Any:
        ui, class_id = self._ui, about["id"]
        facts = f"{about['started']} · {counted(about['pupils'], 'nickname')}"
        if class_id == desk.news["class"]["id"]:
            facts, actions = f"{facts} · open now", {}
        elif class_id == self._doomed:
            facts = "Its work will be gone for good."
            delete = partial(desk.ask, "delete_class", class_id=class_id)
            actions = {"Keep it": partial(self._doom, ""), "Delete for good": delete}
        else:
            reopen = partial(desk.ask, "reopen_class", class_id=class_id)
            actions = {"Reopen": reopen, "Delete": partial(self._doom, class_id)}
        text = f'<p><b>{escape(about["name"])}</b></p><p class="bk-note">{facts}</p>'
        buttons = (ui.button(label, action, "bk-quiet") for label, action in actions.items())
        return ui.box("bk-answer", ui.html(value=text), *buttons)

    def _doom(self, class_id: str) -> None:
        self._doomed = class_id
        next(self.update())

    def _start(self, name: str) -> None:
        desk.ask("start_class", name=name[:100])

    def _export(self) -> None:
        words = "".join(c if c.isalnum() else " " for c in desk.news["class"]["name"])
        self._ui.browser.download(desk.file_name(f"boardkit {words}", "csv"), csv_text(_rows()))

    def _import(self, file: str, data: bytes) -> None:
        self._report.value = ""
        if not (lesson := desk.news["lesson"]):
            raise BoardkitError("Choose the lesson that these rolls belong to, and try again.")
        sheet = paper_rolls.read_sheet(data, file)
        replaced = desk.ask("add_paper", lesson=lesson, file=file, rows=sheet.rows)
        rolls = counted(sum(sum(tally) for _, tally in sheet.rows), "roll")
        lines = [f"Read {rolls} in {counted(len(sheet.rows), 'entry', 'entries')}. {sheet.how}"]
        lines += [f"Earlier rows that {file} no longer has are set aside."] * bool(replaced)
        lines += [f"Left out: {fault}" for fault in sheet.faults[:MOST_FAULTS_LISTED]]
        if len(sheet.faults) > MOST_FAULTS_LISTED:
            lines.append(f"{len(sheet.faults) - MOST_FAULTS_LISTED} more rows were left out.")
        lines += ["To add them, correct the file and import it again."] * bool(sheet.faults)
        self._report.value = "".join(f"<p>{escape(line)}</p>" for line in lines)
        self._ui.browser.announce(" ".join(lines))


def _rows() -> Iterator[tuple[object, ...]]:
    yield "nickname", "lesson", "part", "task", "what", "value", "set aside"
    for lesson in desk.ask("lessons_with_entries"):
        entries, title = desk.ask("entries", lesson=lesson), title_of(lesson)
        for pupil in entries["pupils"]:
            for it in pupil["activities"].values():
                about = (pupil["nickname"], title, it["part"], it["task"])
                yield from ((*about, *note, "yes" * it["aside"]) for note in it["notes"])
        for row in entries["paper"]:
            about = (row["name"], title, "On paper", row["file"])
            for face, times in enumerate(row["tally"], 1):
                yield *about, f"rolls of {face}", times, "yes" * row["aside"]
