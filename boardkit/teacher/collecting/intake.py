"""The card that takes in homework. It is kept at once, and marked when the page next looks."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from boardkit.book.requests import AddHandIns
from boardkit.book.rows import Receipt, SchoolClass
from boardkit.engine.errors import BoardkitError
from boardkit.teacher.collecting.batch import Batch
from boardkit.teacher.collecting.finding import MOST_MEGABYTES, Found, found_in_file, found_in_text
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import show

MOST_LISTED = 200
MOVED = "<p>Has a pupil moved to this class, or are they in both? You only need to say so once.</p>"
ABOUT = (
    "<h2>Homework from {}</h2><p class='bk-note'>Pupils' files, a zip of them, or a form's .xlsx "
    "or CSV with a column of codes. Any mix of lessons will do, and the same work twice counts "
    "once.</p>"
)


class Intake(Panel):
    """A panel of its own, so that its files do not go to another chooser on the page."""

    def __init__(self, to_lesson: Callable[[str], None]) -> None:
        super().__init__("intake", "boardkit.teacher")
        ui, self._to_lesson, self._class_id = self._ui, to_lesson, ""
        self._pasted = ui.make(widgets.Textarea, "bk-field", description="Or paste codes here")
        self._about, self._report = ui.html(), ui.html("bk-receipts")
        self._earlier: list[str] = []  # what is still to be chased
        self._turned_away: dict[str, list[Found]] = {}
        self._offer = ui.box("bk-column bk-hidden")
        choose = ui.button("Choose files", lambda: None, "bk-primary bk-upload bk-several")
        zone = ui.box("bk-row bk-zone", choose, ui.html("bk-note", "<p>or drop them here</p>"))
        read = ui.box("bk-row", ui.button("Read the codes", self._read_pasted))
        self._fill(
            ui.box(
                "bk-card bk-drop",
                self._about,
                zone,
                self._pasted,
                read,
                ui.alert,
                self._report,
                self._offer,
            )
        )
        ui.browser.upload_bytes = MOST_MEGABYTES * 10**6 + 1
        ui.browser.on_uploads(lambda files: ui.act(partial(self._read_files, files)))

    def show_class(self, about: SchoolClass) -> None:
        """Files go to this class from now on. What was said about another's is cleared."""
        if self._class_id != about.id:
            self.clear()
        self._class_id, self._about.value = about.id, ABOUT.format(escape(about.name))

    def clear(self) -> None:
        self._report.value, self._earlier = "", []
        self._offer_to_keep({})

    def _read_pasted(self) -> None:
        if not (text := self._pasted.value).strip():
            raise BoardkitError("Paste one or more codes first.")
        self._pasted.value = ""
        self._add(found_in_text("Pasted text", text))

    def _read_files(self, files: list[tuple[str, bytes]]) -> None:
        self._add([it for file in files for it in found_in_file(*file)])

    def _add(self, found: list[Found], *, is_sure: bool = False) -> None:
        self._report.value = "<p>Reading…</p>"
        request = AddHandIns(self._class_id, (batch := Batch(found)).hand_ins, is_sure)
        self._ui.ask(request, partial(self._added, request.class_id, batch))

    def _added(self, class_id: str, batch: Batch, receipts: list[Receipt]) -> None:
        batch.settle(receipts)
        summary, faults = batch.summary(), list(batch.remarks())
        lines = [f"<li><b>{escape(it)}</b> {escape(why)}</li>" for it, why in faults[:MOST_LISTED]]
        lines += [f"<li>And {len(faults) - MOST_LISTED:,} more.</li>"] * (len(faults) > MOST_LISTED)
        earlier = "".join(it for it in self._earlier if it not in lines)
        self._earlier = [*dict.fromkeys(lines + self._earlier)][:MOST_LISTED]
        self._report.value = f"<p>{summary}</p><ul>{''.join(lines)}</ul>" + (
            earlier and f"<details><summary>From before</summary><ul>{earlier}</ul></details>"
        )
        self._ui.browser.announce(summary)
        if batch.hand_ins and class_id == self._class_id:
            self._offer_to_keep(self._turned_away | batch.turned_away)
            self._to_lesson(batch.lesson_of(batch.hand_ins[-1]))

    def _offer_to_keep(self, turned_away: dict[str, list[Found]]) -> None:
        """A pupil may be in two classes, and a whole class may have moved up a year."""
        ui, self._turned_away = self._ui, turned_away
        ways = {f"Keep {name}'s work here": [name] for name in [*turned_away][:MOST_LISTED]}
        if len(turned_away) > 1:
            ways = {f"Keep the work of all {len(turned_away)} here": [*turned_away]} | ways

        def parts() -> list[Any]:
            buttons = (ui.button(it, partial(self._keep, ways[it]), "bk-quiet") for it in ways)
            return [ui.html("bk-note", MOVED), ui.box("bk-row", *buttons)] if ways else []

        ui.refill(self._offer, parts)
        show(self._offer, ways)

    def _keep(self, names: list[str]) -> None:
        found = [it for name in names for it in self._turned_away.pop(name, ())]
        said = tuple(f"<li><b>{escape(name)}, from" for name in names)
        self._earlier = [it for it in self._earlier if not it.startswith(said)]
        self._add(found, is_sure=True)
