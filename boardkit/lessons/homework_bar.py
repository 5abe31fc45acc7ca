"""The status bar of the static site, from which work is handed in and opened again."""

import random
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.cards.hand_in import HandInForm, download_work
from boardkit.lessons.hand_in.envelope import codes_in, why_no_code
from boardkit.lessons.hand_in.reading import marked, read_code
from boardkit.lessons.running import tasks_of
from boardkit.session.messages import TakeUp
from boardkit.storage.lessons import lesson_names, read_lesson
from boardkit.storage.rows import HandIn
from boardkit.widgets.app.status_bar import StatusBar
from boardkit.widgets.browser import static_text
from boardkit.widgets.ui import mark, mark_chosen, show

COLLECT = "collect"  # the notebook of the teacher's page
NOT_YOU = '<a href="#who">Not you?</a>'
OPENING = "<p>Carry on from a file or a code that <b>Hand in</b> gave you.</p>"
KEEP_A_CLASS = "Export the work before you leave this page."
KEEP_A_GAME = "To keep a game, press Save or open, and download it."


class HomeworkBar(StatusBar):
    def _controls(self) -> list[Any]:
        ui, notebook = self._ui, self._visit.notebook
        ui.saves_each_action = False
        self._is_lesson = notebook.startswith("lessons/")
        self._drawers: dict[str, Callable[[], list[Any]]] = {}
        if notebook != COLLECT:
            self._drawers["Open work"] = self._opening
        if self._is_lesson:
            form = HandInForm(ui)
            self._drawers |= {"Start over": self._starting_over, "Hand in": lambda: [form.widget]}
        self._openers = {
            name: ui.button(name, partial(self._open_drawer, name), "bk-quiet bk-opener")
            for name in self._drawers
        }
        self._drawer, self._who = "", ui.html("bk-nickname")
        show(self._who, notebook != COLLECT)  # The collection is the device's, and nobody's own.
        self._trouble.children += (self._rescue(),)
        ui.browser.on_upload(lambda _, data: ui.act(lambda: self._read(data.decode("latin-1"))))
        mark(self, "bk-homework", True)
        styles = ui.html("bk-hidden", f"<style>{static_text('hand_in.css')}</style>")
        return [styles, self._who, self._status, ui.box("bk-row bk-ways", *self._openers.values())]

    def _rescue(self) -> Any:
        """What is offered when saving fails."""
        ui = self._ui
        if self._is_lesson:
            return ui.button("Download my work", partial(download_work, ui), "bk-quiet bk-primary")
        return ui.html(value=KEEP_A_CLASS if self._visit.notebook == COLLECT else KEEP_A_GAME)

    def _update(self) -> None:
        super()._update()
        name = escape(self._ui.session.name)
        self._who.value = f"<p><b>{name}</b> {NOT_YOU}</p>"

    def _open_drawer(self, name: str) -> None:
        self._drawer = "" if name == self._drawer else name
        self._ui.refill(self._more, self._drawers.get(self._drawer, list))
        show(self._more, self._drawer)
        mark_chosen(self._openers, self._drawer)

    def _opening(self) -> list[Any]:
        ui, self._offer = self._ui, self._ui.box("bk-row")
        chooser = ui.button("Choose a file", lambda: None, "bk-upload bk-onward")
        code = ui.entry("Or paste a code", "boardkit…", "Open the code", self._read)
        return [ui.box("bk-column bk-hand-in", ui.html(value=OPENING), chooser, code, self._offer)]

    def _read(self, text: str) -> None:
        """Opening replaces that person's work here, perhaps with an older version. So ask."""
        self._offer.children = ()
        if not (codes := codes_in(text)):
            raise BoardkitError(why_no_code(text))
        ui, it = self._ui, read_code(codes[-1], lesson_names(self._root))
        title = read_lesson(self._root / it.notebook).title
        about = (
            f"<p>This is <b>{escape(it.name)}</b>'s work on <b>{escape(title)}</b></p>"
            "<p>It takes the place of their work on that lesson on this device.</p>"
        )
        carry_on = ui.button("Carry on with it", partial(self._take_up, it), "bk-primary")
        self._offer.children = (ui.html(value=about), carry_on)

    def _take_up(self, unread: HandIn) -> None:
        it, _ = marked(unread, self._tasks_for)
        self._ui.ask(TakeUp(it.author, it.name, it.notebook, it.work))

    @property
    def _root(self) -> Path:
        """The folder that holds lessons/. A lesson may be run from inside that."""
        return Path() if Path("lessons").is_dir() else Path("..")

    def _tasks_for(self, notebook: str, seed: int) -> list[Activity[Any]]:
        random.seed(seed)
        return tasks_of(read_lesson(self._root / notebook))
