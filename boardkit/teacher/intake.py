"""The card that takes in homework, for the Collect work page and the live class alike."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from html import escape
from typing import TypeVar

import ipywidgets as widgets
from cattrs import structure, unstructure

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.storage.rows import HandIn, Receipt
from boardkit.teacher.batch import Batch, Reading, readings
from boardkit.teacher.finding import Found, found_in_file, found_in_text
from boardkit.widgets.panel import Panel

T = TypeVar("T")

MOST_LISTED = 200
SECONDS_AT_A_STRETCH = 0.3  # Then clicks get through, and what has been read is kept.
ABOUT = (
    "<h2>{}</h2><p class='bk-note'>Pupils' files, a zip of them, or a form's .xlsx or CSV with a "
    "column of codes. Any mix of lessons will do, and the same work twice counts once.</p>"
)

# Keeps each code's marked work in the class that has this id, and gives a receipt for each.
Keeper = Callable[[str, list[tuple[str, HandIn]]], Future[list[Receipt]]]


class Intake(Panel):
    """A panel of its own, so that its files do not go to another chooser on the page."""

    def __init__(self, title: str, keep: Keeper, megabytes: int) -> None:
        super().__init__("intake", "boardkit.teacher")
        ui, self._keep, self._megabytes = self._ui, keep, megabytes
        self._class_id = ""
        self._pasted = ui.make(widgets.Textarea, "bk-field", description="Or paste codes here")
        self._report = ui.html("bk-receipts")
        self._earlier: list[str] = []  # what is still to be chased
        choose = ui.button("Choose files", lambda: None, "bk-primary bk-upload bk-several")
        zone = ui.box("bk-row bk-zone", choose, ui.html("bk-note", "<p>or drop them here</p>"))
        read = ui.box("bk-row", ui.button("Read the codes", self._read_pasted))
        parts = (ui.html(value=ABOUT.format(title)), zone, self._pasted, read, ui.alert)
        self._fill(ui.box("bk-card bk-drop", *parts, self._report))
        ui.browser.upload_bytes = megabytes * 10**6 + 1
        ui.browser.on_uploads(lambda files: ui.act(partial(self._read_files, files)))
        self._queue = structure(ui.host.visit.work.get("reading", []), list[Batch])
        ui.autosave.keep("reading", lambda: unstructure(self._queue))
        self._begin()  # She may have left before it was all read.

    def show_class(self, class_id: str) -> None:
        """Files go to this class from now on. What was said about another's is cleared."""
        if self._class_id not in ("", class_id):
            self.clear()
        self._class_id = class_id

    def clear(self) -> None:
        self._report.value, self._earlier = "", []

    def abandon(self) -> None:
        """Read no more, since the work that it would join has gone."""
        self._queue = []
        self._ui.clock.cancel("reading")
        self.clear()

    def _read_pasted(self) -> None:
        if not (text := self._pasted.value).strip():
            raise BoardkitError("Paste one or more codes first.")
        self._pasted.value = ""
        self._add(found_in_text("Pasted text", text))

    def _read_files(self, files: list[tuple[str, bytes]]) -> None:
        self._add([it for file in files for it in self._found_in(*file)])

    def _found_in(self, name: str, data: bytes) -> list[Found]:
        if len(data) > self._megabytes * 10**6:  # The browser has cut it.
            advice = "If it is a zip, unpack it and choose the files."
            return [Found(name, fault=f"It is over {self._megabytes} MB, the limit. {advice}")]
        return found_in_file(name, data)

    def _add(self, found: list[Found]) -> None:
        self._queue.append(Batch(self._class_id, found))
        if len(self._queue) == 1:
            self._begin()

    def _begin(self) -> None:
        if self._queue:
            self._ui.clock.work("reading", self._take(self._queue[0]))

    def _take(self, batch: Batch) -> Iterator[float | None]:
        self._show_progress(batch)
        yield from (None for _ in _in_stretches(batch.put_in_order()))
        for stretch in _in_stretches(readings(batch.waiting.copy())):
            reply = self._keep(batch.class_id, [(it.code, it.work) for it in stretch if it.work])
            while not reply.done():
                yield 0.01
            self._settle(batch, stretch, reply)
            yield None
        self._ui.autosave.touch()
        self._show(self._queue.pop(0))
        self._begin()

    def _settle(self, batch: Batch, stretch: list[Reading], reply: Future[list[Receipt]]) -> None:
        try:
            receipts = iter(reply.result())
        except BoardkitError as error:  # as when the class has been deleted
            receipts = iter([Receipt("not kept", error.for_players)] * len(stretch))
        self._ui.autosave.touch()
        for it in stretch:
            batch.settle(it, next(receipts) if it.work else None)
        self._show_progress(batch)

    def _show_progress(self, batch: Batch) -> None:
        self._report.value = f"<p>Reading: {len(batch.outcomes):,} of {batch.size:,} done…</p>"

    def _show(self, batch: Batch) -> None:
        counts = ", ".join(f"{count:,} {outcome}" for outcome, count in batch.tally().items())
        summary, faults = f"{counted(batch.size, 'item')}: {counts}.", list(batch.remarks())
        lines = [f"<li><b>{escape(it)}</b> {escape(why)}</li>" for it, why in faults[:MOST_LISTED]]
        lines += [f"<li>And {len(faults) - MOST_LISTED:,} more.</li>"] * (len(faults) > MOST_LISTED)
        earlier = "".join(it for it in self._earlier if it not in lines)
        self._earlier = [*dict.fromkeys(lines + self._earlier)][:MOST_LISTED]
        self._report.value = f"<p>{summary}</p><ul>{''.join(lines)}</ul>" + (
            earlier and f"<details><summary>From before</summary><ul>{earlier}</ul></details>"
        )
        self._ui.browser.announce(summary)


def _in_stretches(items: Iterable[T]) -> Iterator[list[T]]:
    """As many at a time as can be worked out before the page would seem stuck."""
    stretch, began = [], time.monotonic()
    for it in items:
        stretch.append(it)
        if time.monotonic() - began > SECONDS_AT_A_STRETCH:
            yield stretch
            stretch, began = [], time.monotonic()
    if stretch:
        yield stretch
