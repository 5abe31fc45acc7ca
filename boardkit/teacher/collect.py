"""The Collect work page: the live class's views, over homework that stays in this browser."""

from concurrent.futures import Future
from functools import partial
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons.printing import paper
from boardkit.session.messages import (
    KeepClassList,
    NamePupil,
    RemovePupil,
    RenameClass,
    Request,
    SetAside,
    Spotlight,
)
from boardkit.storage.rows import HandIn, Receipt
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.collection import Collected
from boardkit.teacher.export import download_export, download_marks, export_buttons
from boardkit.teacher.intake import Intake
from boardkit.teacher.marking import Marking
from boardkit.teacher.marks_view import MARKS, MarksView
from boardkit.teacher.projector import Projector
from boardkit.teacher.shown import Shown
from boardkit.widgets.app.app import BRAND
from boardkit.widgets.browser import static_text
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, mark_chosen, show

MOST_MEGABYTES = 30  # of one file, which has no network to cross
FILES = "Files"
PRIVATE = "<p class='bk-note'>It is marked in this browser. Nothing is sent anywhere.</p>"


class CollectPage(Panel):
    def __init__(self) -> None:
        super().__init__("teacher", "boardkit.teacher")
        ui = self._ui
        self._collected = Collected(ui.host.visit.work.get("collected", {}))
        self._is_revealed, self._tab = False, FILES
        self._spotlight: Spotlight | None = None
        projector = Projector(ui, self._update, partial(self._show, MARKS))
        projector.back.description = "Back to the marks"
        self._marks = MarksView(ui, self._change, self._project, self._download_marks)
        self._views: dict[str, Projector | MarksView | Marking] = {
            "Projector": projector,
            MARKS: self._marks,
            "Pupils": Marking(ui, self._change),
        }
        self._files, self._stage = self._files_view(), ui.box("bk-view")
        self._tabs = ui.toggles([FILES, *self._views], self._show)
        self._lesson = ui.dropdown("Lesson", [], None, self._lesson_chosen)
        self._reveal = ui.button("Reveal the answer", self._toggle_reveal, "bk-quiet bk-once")
        self._controls = ui.box("bk-row bk-controls", self._lesson, self._reveal)
        tabs = ui.box("bk-tabs", *self._tabs.values())
        header = ui.box("bk-header", ui.html("bk-brand", BRAND), tabs, self._controls)
        styles = ui.html("bk-hidden", f"<style>{static_text('app.css')}</style>")
        self._fill(styles, header, ui.alert, self._stage)
        ui.autosave.keep("collected", lambda: self._collected.record())
        self._update()

    def _files_view(self) -> Any:
        ui = self._ui
        self._intake = ui.keep(Intake("Collect work", self._keep, MOST_MEGABYTES))
        self._summary, self._confirmation = ui.html("bk-collected"), Confirmation(ui)
        clear = ui.box(
            "bk-row", ui.button("Clear for the next class", self._ask_to_clear, "bk-quiet")
        )
        tools = (export_buttons(ui, self._export), clear, self._confirmation.widget)
        self._tools = ui.box("bk-column", *tools)
        held = ui.box("bk-card", self._summary, self._tools)
        return ui.box("bk-marking bk-files", ui.box("bk-column", self._intake), held)

    # What the teacher does

    def _keep(self, _: str, work: list[tuple[str, HandIn]]) -> Future[list[Receipt]]:
        self._ui.autosave.touch()
        receipts = Future[list[Receipt]]()
        receipts.set_result([self._collected.add(*pair) for pair in work])
        self._update()
        return receipts

    def _change(self, request: Request[None]) -> None:
        match request:
            case SetAside(_, lesson, pupil, record, is_on):
                self._collected.set_aside(lesson, pupil, record, is_on)
            case RemovePupil(_, pupil):
                self._collected.remove(pupil)
            case NamePupil(_, pupil, name):
                self._collected.name_pupil(pupil, name)
            case RenameClass(_, name):
                self._collected.rename_class(name)
            case KeepClassList(_, text):
                self._collected.keep_class_list(text)
        self._update()

    def _export(self, suffix: str) -> None:
        lessons = map(self._collected.lesson_work, self._collected.sizes())
        download_export(self._ui, "homework", suffix, lessons)

    def _download_marks(self, suffix: str) -> None:
        lessons = map(self._collected.lesson_work, self._collected.sizes())
        download_marks(self._ui, self._collected.school_class(), suffix, lessons)

    def _ask_to_clear(self) -> None:
        pupils = counted(len(self._collected.names()), "pupil")
        question = f"Clear the work of {pupils}, and any class list? It will be gone for good."
        self._confirmation.ask(question, "Clear for good", self._clear)

    def _clear(self) -> None:
        self._collected, self._is_revealed = Collected({}), False
        self._intake.abandon()
        self._update()

    def _project(self, spotlight: Spotlight) -> None:
        self._show("Projector", spotlight)

    def _show(self, tab: str, spotlight: Spotlight | None = None) -> None:
        self._tab, self._spotlight = tab, spotlight
        if tab == MARKS:
            self._marks.open()
        self._update()

    def _lesson_chosen(self) -> None:
        self._is_revealed, self._spotlight = False, None
        self._update()

    def _toggle_reveal(self) -> None:
        self._is_revealed = not self._is_revealed
        self._update()

    # What the page shows

    def _update(self) -> None:
        sizes = self._collected.sizes()
        titles = self._collected.titles()
        self._show_controls(titles)
        rows = [(titles[lesson], size) for lesson, size in sizes.items()]
        self._summary.value = _summary(len(self._collected.names()), rows)
        if view := self._views.get(self._tab):
            work = ClassWork(self._collected.lesson_work(lesson := self._lesson.value))
            about = self._collected.school_class(lesson, is_revealed=self._is_revealed)
            view.update(Shown(None, about, work, is_live=False, spotlight=self._spotlight))
            self._ui.report(work.content.fault)
        self._stage.children = (view.widget if view else self._files,)

    def _show_controls(self, titles: dict[str, str]) -> None:
        chosen = self._lesson.value if self._lesson.value in titles else next(iter(titles), None)
        options = [(title, lesson) for lesson, title in titles.items()]
        self._ui.set(self._lesson, options=options, value=chosen)
        self._tab = self._tab if titles else FILES
        for name in self._views:
            self._tabs[name].disabled = not titles
        mark_chosen(self._tabs, self._tab)
        show(self._controls, self._tab != FILES)
        show(self._tools, self._collected.record()["codes"])
        mark(self._reveal, "bk-on", self._is_revealed)
        self._reveal.description = "Hide the answer" if self._is_revealed else "Reveal the answer"


def _summary(pupils: int, rows: list[tuple[str, int]]) -> str:
    if not pupils:
        return f"<h2>No work yet</h2>{PRIVATE}"
    table = paper.table(("Lesson", "Handed in"), rows)
    return f"<h2>Work from {counted(pupils, 'pupil')}</h2>{PRIVATE}{table}"
