"""The Marks view: the grid, the questions, the names and the download."""

from collections.abc import Callable
from functools import partial

from boardkit.session.messages import Request, Spotlight
from boardkit.teacher.class_list import members
from boardkit.teacher.marks import MarkSheet
from boardkit.teacher.marks_grid import MarksGrid
from boardkit.teacher.naming import Naming
from boardkit.teacher.questions import Questions
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI, mark, show

MARKS, NAMES = "Marks", "Names and class list"
FORMATS = {"Download marks": "xlsx", "Marks as CSV": "csv"}
PRIVATE = "<p>Keep this off the projector, or hide the pupils first.</p>"
NO_LESSON = "<p>Choose a lesson, and its marks will be here.</p>"
NO_QUESTIONS = "<p>This lesson has no questions to mark.</p>"


class MarksView:
    def __init__(
        self,
        ui: UI,
        send: Callable[[Request[None]], None],
        project: Callable[[Spotlight], None],
        download: Callable[[str], None],
    ) -> None:
        self._questions, self._naming = Questions(ui, project), Naming(ui, send)
        self._grid = MarksGrid(ui, self._questions.find)
        self._is_naming = self._is_hiding = False
        self._names = ui.button(NAMES, self._toggle_names, "bk-quiet bk-opener bk-once")
        self._hide = ui.button("Hide pupils", self._toggle_pupils, "bk-quiet bk-once")
        self._warning, self._empty = ui.html("bk-note", PRIVATE), ui.html("bk-waiting")
        files = (
            ui.button(label, partial(download, it), "bk-quiet") for label, it in FORMATS.items()
        )
        tools = ui.box("bk-row bk-mark-tools", *files, self._names, self._hide, self._warning)
        self._sheet = ui.box("bk-mark-sheet", self._grid.widget, self._questions.widget)
        self.widget = ui.box("bk-column", tools, self._naming.widget, self._empty, self._sheet)

    def open(self) -> None:
        """Buttons may move now, as no finger is over one."""
        self._questions.sort_afresh()
        self._is_naming = False

    def update(self, shown: Shown) -> None:
        self._shown, about, pupils = shown, shown.school_class, list(shown.work.entries)
        sheet = MarkSheet(shown.work)
        if self._is_naming:
            self._naming.update(about, pupils)
        else:
            self._grid.update(sheet, members(pupils, about.class_list))
            self._questions.update(sheet, about.is_revealed)
        self._empty.value = NO_QUESTIONS if shown.work.lesson else NO_LESSON
        show(self._empty, not (sheet.questions or self._is_naming))
        show(self._sheet, sheet.questions and not self._is_naming)
        self._show_switches()

    def _show_switches(self) -> None:
        show(self._naming.widget, self._is_naming)
        mark(self._names, "bk-on", self._is_naming)
        self._names.description = "Back to the grid" if self._is_naming else NAMES
        show(self._hide, not self._is_naming)
        self._hide.description = "Show pupils" if self._is_hiding else "Hide pupils"
        show(self._grid.widget, not self._is_hiding)
        show(self._warning, not (self._is_hiding or self._is_naming))

    def _toggle_names(self) -> None:
        self._is_naming = not self._is_naming
        self._naming.fill_afresh()
        self.update(self._shown)

    def _toggle_pupils(self) -> None:
        self._is_hiding = not self._is_hiding
        self._show_switches()
