"""A lesson's imports from paper: the list of them, and adding, replacing or undoing one."""

from collections import Counter
from functools import partial
from html import escape
from typing import Any

from boardkit.book.requests import AddImport, SetRowAside, UndoImport
from boardkit.book.rows import Import, PaperRow
from boardkit.engine.words import counted, listed
from boardkit.lessons.sheets.counting import NamedCounts
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.targets import Target, targets_in
from boardkit.session.clock import Action
from boardkit.teacher.class_work import ClassWork, paper_notes, tally_task, task_for
from boardkit.teacher.collecting.import_form import PASTED, ImportForm
from boardkit.widgets.ui import UI


class Importing:
    def __init__(self, ui: UI) -> None:
        self._ui, self._subject = ui, ("", "")  # a class and a lesson
        self._list, self._report = ui.box("bk-column"), ui.html("bk-report")
        self._form = ImportForm(ui, self._prepare)
        self.widget = ui.box(
            "bk-card",
            ui.html(value="<h2>Results from paper</h2>"),
            self._form.widget,
            self._report,
            self._list,
        )
        self.open = self._form.open

    def update(self, work: ClassWork) -> None:
        self._work = work
        if (work.class_id, work.lesson) != self._subject:
            self._subject, self._report.value = (work.class_id, work.lesson), ""
            self._form.close()
        self._form.offer(targets_in(work.versions.steps) if work.lesson else [])
        listing = [(it.id, work.pool_name(it)) for it in work.imports]
        if self._ui.follow(self._list, listing, lambda: map(self._row, work.imports)):
            self._form.refresh()
        for box, done in zip(self._list.children, work.imports, strict=True):
            box.children[-1].value = "".join(self._line(done, n) for n in range(len(done.rows)))

    def _line(self, done: Import, place: int) -> str:
        row = done.rows[place]
        toggle = SetRowAside(self._work.class_id, done.id, place, not row.aside)
        link = self._ui.link(
            repr(toggle), "Restore" if row.aside else "Set aside", partial(self._ui.ask, toggle)
        )
        counts = " · ".join(f"{what}: {times}" for what, times in paper_notes(done, row))
        text = f"<p><b>{escape(row.name)}</b> {escape(counts)}</p>"
        return f'<div class="bk-line{" bk-aside" * row.aside}">{text}{link}</div>'

    def _row(self, done: Import) -> Any:
        ui = self._ui
        facts = filter(
            None, (self._work.pool_name(done), self._size(done), _names(done), done.added)
        )
        note = f'<p class="bk-note">{escape(" · ".join(facts))}</p>'
        undo = ui.button("Undo import", partial(self._undo, done), "bk-quiet")
        about = ui.html(value=f"<p><b>{escape(done.source)}</b></p>{note}")
        return ui.box("bk-answer", about, undo, ui.html("bk-paper-rows"))

    def _size(self, done: Import) -> str:
        total = sum(times for row in done.rows for _, times in row.counts)
        return f"{self._work.size_of(done, total)} in {counted(len(done.rows), 'row')}"

    def _prepare(
        self, target: Target, source: str, rows: NamedCounts, interview: Interview
    ) -> Action:
        """Only the teacher can tell a correction or a copy from another group's results."""
        new, replaces = _as_import(self._work.lesson, target, source, rows), ""
        if earlier := [it for it in self._work.imports if _could_replace(new, it)]:
            doubt = "This lesson already has results from paper."
            for old in (it for it in earlier if _contents(it) == _contents(new)):
                doubt = f"The same counts were imported before, from {old.source}."
            options = {"Add it: these are more results": ""}
            for n, old in enumerate(earlier, 1):
                options[f"Replace {n}: {old.source} ({_names(old)}), {old.added}"] = old.id
            text = "Should this sheet be added, or replace an earlier one?"
            replaces = interview.ask(doubt, text, options, "")
        return partial(self._add, new, replaces)

    def _add(self, new: Import, replaces: str) -> None:
        work = self._work
        said = f"Added {self._size(new)} from {new.source}."
        for old in (it for it in work.imports if it.id == replaces):
            said = f"{said[:-1]}, in place of {old.source}."
            same = {row.content for row in new.rows}
            changed = {row.name for row in old.rows if row.aside and row.content not in same}
            if names := listed(row.name for row in new.rows if row.name in changed):
                said += f" You had set aside {names}, which has changed and now counts."

        def added(_: None) -> None:
            self._form.close()
            self._say(said)

        self._ui.ask(AddImport(work.class_id, new, replaces), added)

    def _undo(self, done: Import) -> None:
        request = UndoImport(self._work.class_id, done.id)
        said = f"Took out {self._size(done)} from {done.source}."
        self._ui.ask(request, lambda _: self._say(said))

    def _say(self, text: str) -> None:
        self._report.value = f"<p>{escape(text)}</p>"
        self._ui.browser.announce(text)


def _as_import(lesson: str, target: Target, source: str, rows: NamedCounts) -> Import:
    if target.activity:
        paper = [PaperRow(name, [*counts.items()]) for name, counts in rows]
        return Import(lesson, source, task_for(target.activity, target.choice), paper)
    paper = [
        PaperRow(name, [(target.die.labels.index(face) + 1, n) for face, n in counts.items()])
        for name, counts in rows
    ]
    return Import(lesson, source, tally_task(target.tally) if target.tally else None, paper)


def _names(done: Import) -> str:
    return ", ".join(row.name for row in done.rows[:3]) + "…" * (len(done.rows) > 3)


def _contents(done: Import) -> Counter[object]:
    return Counter(row.content for row in done.rows)


def _could_replace(new: Import, old: Import) -> bool:
    """A file may have gone to the wrong pool the first time."""
    return old.pool == new.pool or old.source == new.source != PASTED
