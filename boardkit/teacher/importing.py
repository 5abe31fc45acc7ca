"""A lesson's imports from paper: the list of them, and adding, replacing or undoing one."""

from collections import Counter
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import counted, listed
from boardkit.lessons.sheets.counting import NamedCounts
from boardkit.lessons.sheets.interview import Interview
from boardkit.lessons.sheets.targets import Target, targets_in
from boardkit.session.clock import Action
from boardkit.session.messages import AddImport, UndoImport
from boardkit.storage.rows import Import, PaperRow
from boardkit.teacher.class_work import ClassWork, tally_task, task_for
from boardkit.teacher.import_form import PASTED, ImportForm
from boardkit.widgets.ui import UI


class Importing:
    def __init__(self, ui: UI) -> None:
        self._ui, self._work = ui, ClassWork.empty()
        self._listed: object = None
        self._list, self._report = ui.box("bk-column"), ui.html("bk-report")
        self._form = ImportForm(ui, self._prepare)
        self.widget = ui.box(
            "bk-card",
            ui.html(value="<h2>Results from paper</h2>"),
            self._form.widget,
            self._report,
            self._list,
        )
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._form.open, name, data)))

    def update(self, work: ClassWork) -> None:
        before, self._work = self._work, work
        if (work.class_id, work.lesson) != (before.class_id, before.lesson):
            self._form.close()
            self._report.value = ""
        self._form.offer(targets_in(work.content.activities) if work.lesson else [])
        if (listing := [(it.id, work.pool_name(it)) for it in work.imports]) != self._listed:
            self._listed = listing
            self._ui.refill(self._list, lambda: map(self._row, work.imports))
            self._form.refresh()

    def _row(self, done: Import) -> Any:
        ui = self._ui
        facts = filter(
            None, (self._work.pool_name(done), self._size(done), _names(done), done.added)
        )
        note = f'<p class="bk-note">{escape(" · ".join(facts))}</p>'
        undo = ui.button("Undo import", partial(self._undo, done), "bk-quiet")
        return ui.box(
            "bk-answer", ui.html(value=f"<p><b>{escape(done.source)}</b></p>{note}"), undo
        )

    def _size(self, done: Import) -> str:
        total = sum(times for row in done.rows for _, times in row.counts)
        return f"{self._work.size_of(done, total)} in {counted(len(done.rows), 'row')}"

    def _prepare(
        self, target: Target, source: str, rows: NamedCounts, interview: Interview
    ) -> Action:
        """Only the teacher can tell a correction or a copy from another group's results."""
        new, replaces = _as_import(target, source, rows), ""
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

        self._ui.ask(AddImport(work.class_id, work.lesson, new, replaces), added)

    def _undo(self, done: Import) -> None:
        request = UndoImport(self._work.class_id, done.id)
        said = f"Took out {self._size(done)} from {done.source}."
        self._ui.ask(request, lambda _: self._say(said))

    def _say(self, text: str) -> None:
        self._report.value = f"<p>{escape(text)}</p>"
        self._ui.browser.announce(text)


def _as_import(target: Target, source: str, rows: NamedCounts) -> Import:
    if target.activity:
        paper = [PaperRow(name, [*counts.items()]) for name, counts in rows]
        return Import(source, task_for(target.activity, target.choice), paper)
    paper = [
        PaperRow(name, [(target.die.labels.index(face) + 1, n) for face, n in counts.items()])
        for name, counts in rows
    ]
    return Import(source, tally_task(target.tally) if target.tally else None, paper)


def _names(done: Import) -> str:
    return ", ".join(row.name for row in done.rows[:3]) + "…" * (len(done.rows) > 3)


def _contents(done: Import) -> Counter[object]:
    return Counter(row.content for row in done.rows)


def _could_replace(new: Import, old: Import) -> bool:
    """A file may have gone to the wrong pool the first time."""
    return old.pool == new.pool or old.source == new.source != PASTED
