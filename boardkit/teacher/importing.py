"""A lesson's imports from paper: the list of them, and adding, replacing or undoing one."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import counted, listed
from boardkit.lessons.sheets.targets import Target, targets_in
from boardkit.session.messages import AddImport, UndoImport
from boardkit.storage.rows import Import, PaperRow
from boardkit.teacher.class_work import ClassWork, tally_task, task_for
from boardkit.teacher.import_form import ImportForm
from boardkit.widgets.ui import UI, show

NOTHING = "Nothing: add it as new"


class Importing:
    def __init__(self, ui: UI) -> None:
        self._ui, self._work = ui, ClassWork.empty()
        self._listed: object = None
        self._list, self._report = ui.box("bk-column"), ui.html("bk-report")
        self._form = ImportForm(ui, self._confirmed)
        self._replaces = ui.dropdown("Replaces", [(NOTHING, "")], "", self._replacement_chosen)
        self._is_chosen = False
        self._form.extras.children, self._form.on_change = (self._replaces,), self._suggest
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
            options = [(NOTHING, ""), *((f"{it.source} {it.added}", it.id) for it in work.imports)]
            self._ui.set(self._replaces, options=options, index=0)
            show(self._replaces, work.imports)
            self._is_chosen = False
            self._suggest()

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

    def _replacement_chosen(self) -> None:
        self._is_chosen = True

    def _suggest(self) -> None:
        """Until the teacher chooses, take a sheet that looks like a correction for one."""
        if self._form.reading is None:
            self._is_chosen = False
        elif not self._is_chosen:
            self._report.value = ""
            new = _as_import(*self._form.reading)
            earlier = (it.id for it in reversed(self._work.imports) if _is_corrected_by(it, new))
            self._ui.set(self._replaces, value=next(earlier, ""))

    def _confirmed(self, *reading: Any) -> None:
        work, new, replaces = self._work, _as_import(*reading), self._replaces.value or ""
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


def _as_import(
    target: Target, source: str, rows: Sequence[tuple[str, Mapping[Any, int]]]
) -> Import:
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


def _is_corrected_by(old: Import, new: Import) -> bool:
    """Whether they have half of their rows in common, or a file's name and some row's name."""

    def stem(source: str) -> str:  # A second download of "rolls.csv" is "rolls (1).csv".
        return re.sub(r"( ?\(\d+\))?\.\w+$", "", source).casefold()

    same_rows = Counter(it.content for it in old.rows) & Counter(it.content for it in new.rows)
    same_names = {row.name for row in old.rows} & {row.name for row in new.rows}
    is_same_file = "." in new.source and stem(old.source) == stem(new.source) and same_names
    is_same_sheet = 2 * same_rows.total() >= min(len(old.rows), len(new.rows))
    is_another_device = old.is_tally and new.is_tally and old.pool != new.pool
    return bool(is_same_file and not is_another_device) or (is_same_sheet and old.pool == new.pool)
