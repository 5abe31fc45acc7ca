"""The teacher's page: the controls, and one of four views under them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.teacher.files import Files
from boardkit.teacher.marking import Marking
from boardkit.teacher.projector import Projector
from boardkit.teacher.questions import Questions
from boardkit.teacher.state import ClassState, title_of
from boardkit.widgets.app.app import BRAND
from boardkit.widgets.browser import static_text
from boardkit.widgets.desk import desk
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark

SECONDS_BETWEEN_UPDATES = 1.0  # Drawing charts more often would take the pupils' share of the CPU.


class TeacherPage(Panel):
    def __init__(self) -> None:
        super().__init__("teacher", "boardkit.teacher")
        ui = self._ui
        self._views: dict[str, Any] = {
            "Projector": Projector(ui, self._update),
            "Questions": Questions(ui),
            "Pupils": Marking(ui),
            "Classes and files": Files(ui),
        }
        self._tabs = {
            name: ui.button(name, partial(self._show, name), "bk-toggle") for name in self._views
        }
        self._lesson = ui.dropdown("Lesson", _lessons(), "", self._lesson_chosen)
        self._pause = ui.button("Pause all screens", self._toggle_pause, "bk-quiet")
        self._reveal = ui.button("Reveal the answer", self._toggle_reveal, "bk-quiet")
        self._stage = ui.box("bk-view")
        self._is_stale = False
        header = ui.box(
            "bk-header",
            ui.html("bk-brand", BRAND),
            ui.box("bk-tabs", *self._tabs.values()),
            ui.box("bk-row bk-controls", self._lesson, self._pause, self._reveal),
        )
        styles = ui.html("bk-hidden", f"<style>{static_text('app.css')}</style>")
        self._fill(styles, header, ui.alert, self._stage)
        desk.listen(ui.clock, self._heard)
        self._show("Projector")

    def _show(self, name: str) -> None:
        self._view = self._views[name]
        self._stage.children = (self._view.widget,)
        for other, tab in self._tabs.items():
            mark(tab, "bk-on", other == name)
        self._update()

    def _lesson_chosen(self) -> None:
        desk.ask("choose_lesson", lesson=self._lesson.value or "")

    def _toggle_pause(self) -> None:
        desk.ask("pause", is_on=not desk.news["class"]["paused"])

    def _toggle_reveal(self) -> None:
        if lesson := desk.news["lesson"]:
            desk.ask("reveal", lesson=lesson, is_on=lesson not in desk.news["revealed"])

    def _heard(self) -> None:
        self._show_controls()
        self._is_stale = True
        if not self._ui.clock.is_set("update"):
            self._update()

    def _update(self) -> None:
        self._show_controls()
        self._ui.clock.work("update", self._updating())

    def _updating(self) -> Iterator[float | None]:
        self._is_stale = True
        while self._is_stale:
            self._is_stale = False
            yield from self._view.update(ClassState.fetch())
            yield SECONDS_BETWEEN_UPDATES

    def _show_controls(self) -> None:
        news, lesson = desk.news, desk.news["lesson"]
        known = [path for _, path in self._lesson.options]
        self._ui.set(self._lesson, value=lesson if lesson in known else "")
        is_paused, is_revealed = bool(news["class"]["paused"]), lesson in news["revealed"]
        mark(self._pause, "bk-on", is_paused)
        mark(self._reveal, "bk-on", is_revealed)
        self._pause.description = "Resume" if is_paused else "Pause all screens"
        self._reveal.description = "Hide the answer" if is_revealed else "Reveal the answer"
        self._reveal.disabled = not lesson


def _lessons() -> list[tuple[str, str]]:
    options = [("None: play the games", "")]
    for number, path in enumerate(sorted(Path("lessons").glob("*.ipynb")), 1):
        with suppress(BoardkitError):  # The app's list of lessons says what is wrong with it.
            options.append((f"{number}. {title_of(path.as_posix())}", path.as_posix()))
    return options
