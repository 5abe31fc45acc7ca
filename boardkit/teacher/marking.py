"""Each nickname's progress and answers, and the way to set an entry aside."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons.records import DiceTallyRecord, Note, PredictionRecord, Record, TryItRecord
from boardkit.session.messages import ClassNews, SetAside
from boardkit.storage.names import spaced
from boardkit.storage.rows import PAPER, PaperRow, Pupil
from boardkit.teacher.class_work import ClassWork, Entry
from boardkit.widgets.ui import UI, mark

LONGEST_NOTE = 400
CHOOSE = "<p>Choose a nickname to see its answers, or to set one aside.</p>"


class Marking:
    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._rows: dict[str, Any] = {}  # kept, so that no button vanishes under a finger
        self._chosen = ""
        self._shown: object = None
        self._list, self._details = ui.box("bk-column"), ui.box("bk-card bk-details")
        warning = "<p>Keep this off the projector: it shows answers and resume codes.</p>"
        roll = ui.box("bk-card bk-roll", ui.html("bk-note", warning), self._list)
        self.widget = ui.box("bk-marking", roll, self._details)

    def update(self, news: ClassNews, work: ClassWork) -> None:
        self._work = work
        pupils = sorted(work.entries, key=lambda pupil: pupil.nickname)
        self._list.children = (
            *(self._row(it.id, it.nickname, _progress(it, news, work)) for it in pupils),
            *(self._row(it.id, it.name, _on_paper(it)) for it in work.paper),
        )
        self._show_details()

    def _row(self, owner: str, name: str, summary: str) -> Any:
        ui = self._ui
        if owner not in self._rows:
            button = ui.button(name, partial(self._choose, owner), "bk-quiet bk-toggle")
            self._rows[owner] = ui.box("bk-pupil", button, ui.html())
        self._rows[owner].children[1].value = f"<p>{escape(summary)}</p>"
        return self._rows[owner]

    def _choose(self, owner: str) -> None:
        self._chosen = owner
        for other, row in self._rows.items():
            mark(row.children[0], "bk-on", other == owner)
        self._show_details()

    def _show_details(self) -> None:
        ui, parts = self._ui, list(self._detail_parts()) or [CHOOSE]
        if parts != self._shown:
            self._shown = parts
            ui.refill(self._details, lambda: map(self._widget, parts))

    def _detail_parts(self) -> Iterator[str | tuple[str, SetAside]]:
        """Headings, and entries with what their buttons would do."""
        toggle = partial(SetAside, self._work.lesson, self._chosen)
        for row in (it for it in self._work.paper if it.id == self._chosen):
            faces = ", ".join(f"{face}s: {n}" for face, n in enumerate(row.tally, 1))
            yield f"<h2>{escape(row.name)}</h2>"
            yield f"<p>{escape(row.file)}</p><p>{faces}</p>", toggle(PAPER, not row.aside)
        for pupil in (it for it in self._work.entries if it.id == self._chosen):
            code = f'<span class="bk-code">{spaced(pupil.resume_code)}</span>'
            yield f"<h2>{escape(pupil.nickname)}</h2><p>Resume code: {code}</p>"
            for it in self._work.entries[pupil]:
                if any(value for _, value in it.record.notes()):
                    yield _entry_html(it), toggle(it.record.id, not it.is_aside)

    def _widget(self, part: str | tuple[str, SetAside]) -> Any:
        ui = self._ui
        if isinstance(part, str):
            return ui.html(value=part)
        text, toggle = part
        label = "Set aside" if toggle.is_on else "Restore"
        button = ui.button(label, partial(ui.ask, toggle), "bk-quiet")
        return ui.box(
            f"bk-answer{'' if toggle.is_on else ' bk-aside'}", ui.html(value=text), button
        )


def _progress(pupil: Pupil, news: ClassNews, work: ClassWork) -> str:
    entries, steps = work.entries[pupil], len(work.content.activities)
    records = [it.record for it in entries if not it.is_old]
    facts = [f"{sum(it.done for it in records)} of {steps} steps"] * bool(steps)
    for record in records:
        if isinstance(record, PredictionRecord) and record.done:
            facts.append(f"predicted {record.guess}")
        if isinstance(record, DiceTallyRecord) and record.mine:
            facts.append(_sixes(Counter(record.mine)))
    facts += ["has an entry set aside"] * any(it.is_aside for it in entries)
    return " · ".join([*facts, "here" if pupil.id in news.present else "away"])


def _sixes(rolls: Counter[int]) -> str:
    return f"{counted(rolls[6], 'six', 'sixes')} in {counted(rolls.total(), 'roll')}"


def _on_paper(row: PaperRow) -> str:
    return (
        f"on paper · {_sixes(Counter(dict(enumerate(row.tally, 1))))}{' · set aside' * row.aside}"
    )


def _entry_html(entry: Entry) -> str:
    task = "Old version: " * entry.is_old + entry.record.task
    lines = (f"{what}: {str(value)[:LONGEST_NOTE]}" for what, value in _brief(entry.record))
    return f'<p class="bk-note">{escape(task)}</p><p>{escape(" · ".join(lines))}</p>'


def _brief(record: Record) -> Iterable[Note]:
    if isinstance(record, TryItRecord):
        return [(name or "trials", run.trials().summary()) for name, run in record.runs.items()]
    return list(record.notes())[: 1 if isinstance(record, DiceTallyRecord) else None]
