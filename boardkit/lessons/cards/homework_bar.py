"""The status bar of the static site, from which work is handed in and opened again."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.cards.hand_in import NO_NAME, HandInForm, download_work, work_so_far
from boardkit.lessons.hand_in.reading import read_code
from boardkit.lessons.hand_in.spotting import codes_in, why_no_code
from boardkit.lessons.hand_in.writing import HandIn
from boardkit.lessons.records import QuizEndRecord, records_in
from boardkit.lessons.sets.reading import read_set
from boardkit.lessons.sets.writing import FORMAT
from boardkit.notebook_folder.lessons import current_name, lesson_names, title_of
from boardkit.notebook_folder.own_pages import DESIGN, MAKE, PRACTICE, TEACHER, has_tasks
from boardkit.session.autosave import SAVED
from boardkit.session.messages import TakeUp
from boardkit.widgets.app.status_bar import StatusBar
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import mark, mark_chosen, show

NOT_YOU = '<a href="#who">Not you?</a>'
OPENING = "<p>Carry on from a file or a code that <b>Hand in</b> gave you.</p>"
ONE_SITTING = f"<p>A quiz is sat once. If this is someone else's, press {NOT_YOU}</p>"
WAYS_TO_KEEP = {
    TEACHER: "Download the class book, under <b>Classes</b>, before you close this tab.",
    DESIGN: "To keep a game, download its file before you close this tab.",
    MAKE: "To keep a set, press <b>Set it</b> and download its file before you close this tab.",
}
KEEP_A_GAME = "To keep a game, press <b>Save or open</b> and download it before you close this tab."
KEEP_A_LESSON = "Hand it in or download it before you close this tab."


class HomeworkBar(StatusBar):
    def _controls(self) -> list[Any]:
        ui, notebook = self._ui, self._visit.notebook
        ui.saves_each_action = False
        self._is_lesson = has_tasks(notebook) or notebook == PRACTICE
        self._drawers: dict[str, Callable[[], list[Any]]] = {}
        is_the_devices = notebook in (TEACHER, MAKE)  # and nobody's own
        if notebook == TEACHER:  # Her page shows a change only once the book has stored it.
            ui.autosave.status = SAVED
        if not is_the_devices:
            self._drawers["Open work"] = self._opening
        if self._is_lesson:
            form = HandInForm(ui)
            self._drawers |= {"Start over": self._starting_over, "Hand in": lambda: [form.widget]}
        self._openers = {
            name: ui.button(name, partial(self._open_drawer, name), "bk-quiet bk-opener")
            for name in self._drawers
        }
        self._drawer, self._who = "", ui.html("bk-nickname")
        show(self._who, not is_the_devices)
        self._trouble.children += self._rescue()
        ui.browser.on_upload(lambda _, data: ui.act(lambda: self._read(data.decode("latin-1"))))
        mark(self, "bk-homework", True)
        styles = ui.html("bk-hidden", style_tags("hand_in"))
        return [styles, self._who, self._status, ui.box("bk-row bk-ways", *self._openers.values())]

    def _rescue(self) -> tuple[Any, ...]:
        """What is offered when saving fails."""
        ui = self._ui
        if not self._is_lesson:
            return (ui.html(value=f"<p>{WAYS_TO_KEEP.get(self._visit.notebook, KEEP_A_GAME)}</p>"),)
        download = ui.button("Download my work", partial(download_work, ui), "bk-quiet bk-primary")
        return ui.html(value=f"<p>{KEEP_A_LESSON}</p>"), download

    def _explained(self, trouble: str) -> str:
        return trouble  # The site's host gives a whole sentence.

    def _update(self) -> None:
        super()._update()
        name = escape(self._ui.session.name or self._visit.known_as)
        self._who.value = f"<p><b>{name}</b> {NOT_YOU}</p>"

    def _open_drawer(self, name: str) -> None:
        self._drawer = "" if name == self._drawer else name
        self._ui.refill(self._more, self._contents)
        show(self._more, self._drawer)
        mark_chosen(self._openers, self._drawer)

    def _contents(self) -> list[Any]:
        if not self._drawer:
            return []
        close = self._ui.button("Close", partial(self._open_drawer, ""), "bk-quiet")
        return [*self._drawers[self._drawer](), close]

    def _starting_over(self) -> list[Any]:
        records = records_in(work_so_far(self._ui).work)
        if any(isinstance(it, QuizEndRecord) and it.confirmed for it in records):
            return [self._ui.html(value=ONE_SITTING)]
        warning, clear = super()._starting_over()
        warning.value += f"<p>If they are someone else's, press {NOT_YOU} instead.</p>"
        return [warning, clear]

    def _opening(self) -> list[Any]:
        ui, self._offer = self._ui, self._ui.box("bk-row")
        chooser = ui.button("Choose a file", lambda: None, "bk-upload bk-onward")
        code = ui.entry("Or paste a code", "boardkit…", "Open the code", self._read)
        return [ui.box("bk-column bk-hand-in", ui.html(value=OPENING), chooser, code, self._offer)]

    def _read(self, text: str) -> None:
        """Opening replaces that person's work here, perhaps with an older version. So ask."""
        self._offer.children = ()
        if FORMAT in text[:100]:
            raise BoardkitError("That is a set of questions. Open it from the Practice page.")
        if '"boardkit design"' in text[:100]:
            raise BoardkitError("That is a game. Open it from Design your own game, under Play.")
        if not (codes := codes_in(text)):
            raise BoardkitError(why_no_code(text))
        ui, it = self._ui, read_code(codes[-1])
        it = replace(it, notebook=current_name(it.notebook, lesson_names(self._root)))
        made = it.work.get("set")
        title = read_set(made).heading if made else title_of(self._root, it.notebook)
        about = (
            f"<p>This is <b>{escape(it.name)}</b>'s work on <b>{escape(title)}</b></p>"
            f"<p>It was handed in on {datetime.fromtimestamp(it.time / 1000):%d %b %Y at %H:%M}, "
            f"with {counted(len(it.work['lesson']), 'step')} begun.{self._compared(it)} "
            "Any other work of theirs on that lesson is set aside, under <b>Not you?</b></p>"
        )
        take_up = TakeUp(it.author, "" if it.name == NO_NAME else it.name, it.notebook, it.work)
        carry_on = ui.button("Carry on with it", partial(ui.ask, take_up), "bk-primary")
        self._offer.children = (ui.html(value=about), carry_on)

    def _compared(self, it: HandIn) -> str:
        here = work_so_far(self._ui)
        steps = sum(record.is_begun for record in records_in(here.work))
        is_further = (here.author, here.notebook) == (it.author, it.notebook)
        return f" <b>This page has {steps}.</b>" * (is_further and steps > len(it.work["lesson"]))

    @property
    def _root(self) -> Path:
        """The folder that holds lessons/. A lesson may be run from inside that."""
        return Path() if Path("lessons").is_dir() else Path("..")
