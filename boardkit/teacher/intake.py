"""The card that takes in homework, for the Collect work page and the live class alike."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from pathlib import Path

import ipywidgets as widgets

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.hand_in.reading import marked, read_code
from boardkit.storage.lessons import lesson_names
from boardkit.storage.rows import HandIn, Receipt
from boardkit.teacher.class_work import tasks_for
from boardkit.teacher.finding import Found, found_in_file, found_in_text
from boardkit.widgets.panel import Panel

MOST_CODES, MOST_LISTED = 2_000, 200
ABOUT = (
    "<h2>{}</h2><p class='bk-note'>Pupils' files, a zip of them, or a form's .xlsx or CSV with a "
    "column of codes. Any mix of lessons will do, and the same work twice counts once.</p>"
)

# Keeps each code's marked work, and then calls back with a receipt for each.
Keeper = Callable[[list[tuple[str, HandIn]], Callable[[list[Receipt]], None]], None]

log = logging.getLogger("boardkit")


class Intake(Panel):
    """A panel of its own, so that its files do not go to another chooser on the page."""

    def __init__(self, title: str, keep: Keeper, megabytes: int) -> None:
        super().__init__("intake", "boardkit.teacher")
        ui, self._keep, self._megabytes = self._ui, keep, megabytes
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

    def clear(self) -> None:
        self._report.value, self._earlier = "", []

    def _read_pasted(self) -> None:
        if not (text := self._pasted.value).strip():
            raise BoardkitError("Paste one or more codes first.")
        self._pasted.value = ""
        self._start(found_in_text("Pasted text", text))

    def _read_files(self, files: list[tuple[str, bytes]]) -> None:
        self._start(it for file in files for it in self._found_in(*file))

    def _start(self, found: Iterable[Found]) -> None:
        """Under a name of its own, so that a batch which is still being read goes on."""
        self._ui.clock.work(f"reading {id(found)}", self._take(found))

    def _found_in(self, name: str, data: bytes) -> list[Found]:
        if len(data) > self._megabytes * 10**6:  # The browser has cut it.
            advice = "If it is a zip, unpack it and choose the files."
            return [Found(name, fault=f"It is over {self._megabytes} MB, the limit. {advice}")]
        return found_in_file(name, data)

    def _take(self, found: Iterable[Found]) -> Iterator[None]:
        lessons, good, faults = lesson_names(Path()), [], list[tuple[str, str]]()
        unread = 0
        for number, it in enumerate(found, 1):
            if number > MOST_CODES:
                faults.insert(0, (it.source, f"Reading stopped here, at {MOST_CODES:,} codes."))
                break
            self._report.value = f"<p>Reading {number:,}…</p>"
            yield
            hand_in, notes = _marked(it, lessons)
            good += [(it, hand_in)] if hand_in else []
            unread += not hand_in
            faults += [(it.source, note) for note in notes]
        good.sort(key=lambda pair: -pair[1].time)  # so that the order of the files changes nothing
        sources = [f"{work.name}, from {it.source}:" for it, work in good]
        show = partial(self._show, sources, unread, faults)
        self._keep([(it.code, work) for it, work in good], show)

    def _show(
        self, sources: list[str], unread: int, faults: list[tuple[str, str]], got: list[Receipt]
    ) -> None:
        tally = Counter(receipt.outcome for receipt in got) + Counter({"not read": unread})
        counts = ", ".join(f"{count:,} {outcome}" for outcome, count in tally.items())
        summary = f"{counted(tally.total(), 'item')}: {counts}."
        faults = faults + [(it, r.note) for it, r in zip(sources, got, strict=True) if r.note]
        lines = [f"<li><b>{escape(it)}</b> {escape(why)}</li>" for it, why in faults[:MOST_LISTED]]
        lines += [f"<li>And {len(faults) - MOST_LISTED:,} more.</li>"] * (len(faults) > MOST_LISTED)
        earlier = "".join(it for it in self._earlier if it not in lines)
        self._earlier = [*dict.fromkeys(lines + self._earlier)][:MOST_LISTED]
        self._report.value = f"<p>{summary}</p><ul>{''.join(lines)}</ul>" + (
            earlier and f"<details><summary>From before</summary><ul>{earlier}</ul></details>"
        )
        self._ui.browser.announce(summary)


def _marked(it: Found, lessons: list[str]) -> tuple[HandIn | None, list[str]]:
    if it.fault:
        return None, [it.fault]
    try:
        return marked(read_code(it.code, lessons), tasks_for)
    except BoardkitError as error:
        return None, [error.for_players]
    except Exception as error:  # A lesson's own functions run on it. The rest must still be read.
        log.exception("Marking failed")
        return None, [f"It could not be marked ({type(error).__name__})."]
