"""Each nickname's progress and answers, and the way to set an entry aside."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import a_face, counted
from boardkit.lessons.activities.tally import DiceTally, by_label
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.pool import first_followed
from boardkit.lessons.records import (
    DiceTallyRecord,
    Note,
    PredictionRecord,
    TryItRecord,
)
from boardkit.sampling.trials import Trials
from boardkit.session.messages import ClassNews, RemovePupil, Request, SetAside, SetRowAside
from boardkit.storage.names import spaced
from boardkit.storage.rows import Import, PaperRow, Pupil
from boardkit.teacher.class_work import ClassWork, Entry, paper_notes
from boardkit.teacher.marks import mark_of, right_first_time, tried
from boardkit.teacher.shown import Shown
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI, mark

LONGEST_NOTE = 400
CHOOSE = "<p>Choose a {} to see the answers, or to set one aside.</p>"

# A heading, an entry with what its button would do, or a pupil who can be removed.
Detail = str | tuple[str, SetAside | SetRowAside] | Pupil


class Marking:
    def __init__(self, ui: UI, send: Callable[[Request[None]], None]) -> None:
        self._ui, self._send = ui, send
        self._rows: dict[str, Any] = {}  # kept, so that no button vanishes under a finger
        self._chosen, self._confirmation = "", Confirmation(ui)
        self._shown: object = None
        self._list, self._details = ui.box("bk-column"), ui.box("bk-card bk-details")
        self._warning = ui.html("bk-note")
        roll = ui.box("bk-card bk-roll", self._warning, self._list)
        self.widget = ui.box("bk-marking", roll, self._details)

    def update(self, shown: Shown) -> None:
        self._work = work = shown.work
        self._noun, private = ("nickname", "resume codes") if shown.news else ("pupil", "names")
        self._warning.value = f"<p>Keep this off the projector: it shows answers and {private}.</p>"
        pupils = sorted(work.entries, key=lambda pupil: pupil.nickname)
        self._list.children = (
            *(self._row(it.id, it.nickname, _progress(it, shown.news, work)) for it in pupils),
            *(self._row(it.id, it.name, _on_paper(work, done, it)) for done, it in _paper(work)),
        )
        self._show_details()

    def _row(self, owner: str, name: str, summary: str) -> Any:
        ui = self._ui
        if owner not in self._rows:
            button = ui.button(name, partial(self._choose, owner), "bk-quiet bk-toggle")
            self._rows[owner] = ui.box("bk-pupil", button, ui.html())
        self._rows[owner].children[0].description = name  # Later homework may bring another.
        self._rows[owner].children[1].value = f"<p>{escape(summary)}</p>"
        return self._rows[owner]

    def _choose(self, owner: str) -> None:
        self._chosen = owner
        self._confirmation.dismiss()
        for other, row in self._rows.items():
            mark(row.children[0], "bk-on", other == owner)
        self._show_details()

    def _show_details(self) -> None:
        ui, parts = self._ui, list(self._detail_parts()) or [CHOOSE.format(self._noun)]
        if parts != self._shown:
            self._shown = parts
            ui.refill(self._details, lambda: map(self._widget, parts))

    def _detail_parts(self) -> Iterator[Detail]:
        work = self._work
        for done, row in (pair for pair in _paper(work) if pair[1].id == self._chosen):
            yield f"<h2>{escape(row.name)}</h2>"
            toggle = SetRowAside(work.class_id, row.id, not row.aside)
            yield _notes_html(done.source, paper_notes(done, row)), toggle
        for pupil in (it for it in work.entries if it.id == self._chosen):
            code = f'<p>Resume code: <span class="bk-code">{spaced(pupil.resume_code)}</span></p>'
            yield f"<h2>{escape(pupil.nickname)}</h2>{code * bool(pupil.resume_code)}"
            aside = partial(SetAside, work.class_id, work.lesson, pupil.id)
            for it in work.entries[pupil]:
                if any(value for _, value in it.record.notes()):
                    text = _notes_html("Old version: " * it.is_old + it.task, _brief(it))
                    yield text, aside(it.record.id, not it.is_aside)
            yield pupil

    def _widget(self, part: Detail) -> Any:
        ui = self._ui
        if isinstance(part, str):
            return ui.html(value=part)
        if isinstance(part, Pupil):
            ask = partial(self._ask_to_remove, part)
            button = ui.button(f"Remove this {self._noun}", ask, "bk-quiet")
            return ui.box("bk-column", ui.box("bk-answer", button), self._confirmation.widget)
        text, toggle = part
        label, classes = ("Set aside", "") if toggle.is_on else ("Restore", "bk-aside")
        button = ui.button(label, partial(self._send, toggle), "bk-quiet")
        return ui.box(f"bk-answer {classes}", ui.html(value=text), button)

    def _ask_to_remove(self, pupil: Pupil) -> None:
        question = f"Remove “{pupil.nickname}”? Their work in every lesson will be gone for good."
        remove = partial(self._send, RemovePupil(self._work.class_id, pupil.id))
        self._confirmation.ask(question, "Remove for good", remove)


def _paper(work: ClassWork) -> list[tuple[Import, PaperRow]]:
    return [(done, row) for done in work.imports for row in done.rows]


def _progress(pupil: Pupil, news: ClassNews | None, work: ClassWork) -> str:
    entries, steps = work.entries[pupil], len(work.content.activities)
    records = [it.record for it in entries if not it.is_old]
    facts = [pupil.name] * bool(pupil.name)
    facts += [f"{sum(it.done for it in records)} of {steps} steps"] * bool(steps)
    for record in records:
        if isinstance(record, PredictionRecord) and record.done:
            facts.append(f"predicted {record.guess}")
    for it in entries:
        if isinstance(it.record, DiceTallyRecord) and it.record.mine and not it.is_old:
            facts.append(_tallied(it.activity, Counter(it.record.mine)))
    marks = [mark_of(it.record) for it in entries if not (it.is_old or it.is_aside)]
    facts += [f"{right_first_time(marks)} of {tried(marks)} right first time"] * bool(tried(marks))
    facts += ["has an entry set aside"] * any(it.is_aside for it in entries)
    if news:
        facts.append("here" if pupil.id in news.present else "away")
    return " · ".join(facts)


def _tallied(tally: object, places: Counter[int]) -> str:
    """With the count of the face that the projector follows at first, so that a joke stands out."""
    if not isinstance(tally, DiceTally):
        return counted(places.total(), "result")
    die, face = tally.die, first_followed(tally.die.faces)
    times, size = by_label(die, places)[face], counted(places.total(), *die.words[1:3])
    if face == 6:
        return f"{counted(times, 'six', 'sixes')} in {size}"
    return f"{a_face(face)} in {times:,} of {size}"


def _on_paper(work: ClassWork, done: Import, row: PaperRow) -> str:
    size = _tallied(work.tally_of(done), Counter(dict(row.counts)))
    return f"on paper · {size}{' · set aside' * row.aside}"


def _notes_html(task: str, notes: Iterable[Note]) -> str:
    lines = (f"{what}: {str(value)[:LONGEST_NOTE]}" for what, value in notes)
    return f'<p class="bk-note">{escape(task)}</p><p>{escape(" · ".join(lines))}</p>'


def _brief(entry: Entry) -> Iterable[Note]:
    record, task = entry.record, entry.version
    if isinstance(record, TryItRecord):
        summary = task.summary if isinstance(task, TryIt) else Trials.summary
        return [(name or "trials", summary(run.trials())) for name, run in record.runs.items()]
    return list(record.notes())[: 1 if isinstance(record, DiceTallyRecord) else None]
