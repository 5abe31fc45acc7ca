"""The Make a lesson page, which shows one screen at a time."""

import re
from datetime import date
from functools import partial
from typing import Any
from urllib.parse import unquote

from boardkit.engine.links import linked_position
from boardkit.engine.state import State
from boardkit.engine.streams import checked_seed
from boardkit.games.registry import GAMES
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.page import set_view
from boardkit.lessons.sets.parts import USES, Situation
from boardkit.lessons.sets.reading import set_in_file
from boardkit.notebook_folder.own_pages import TEACHER
from boardkit.session.clock import Action
from boardkit.session.host import NoHost
from boardkit.session.session import Session, entered
from boardkit.storage.names import distinct
from boardkit.teacher.making import drafts as screens
from boardkit.teacher.making.already_out import AlreadyOut
from boardkit.teacher.making.drafts import Drafts
from boardkit.teacher.making.drill_form import DrillForm
from boardkit.teacher.making.game_form import before_the_roll
from boardkit.teacher.making.overview import Overview
from boardkit.teacher.making.question_draft import PartDraft, QuestionDraft
from boardkit.teacher.making.sharing import Sharing
from boardkit.teacher.making.task_form import TaskForm
from boardkit.widgets.browser import style_tags
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import show

STYLES = style_tags("app", "hand_in") + style_tags("activity", "set", package="boardkit.lessons")
STYLES += style_tags("items", package="boardkit.teacher")
TRYING = "<p class='bk-changed'>This is what a pupil sees. Nothing that you do here is kept.</p>"
ASK_TO_DELETE = (
    "Delete “{}”? Its links will still work, and classes that have done it keep their marks."
)
ASK_TO_LEAVE = "This question is not saved in the set yet. Leave, and lose your changes?"


class MakePage(Panel):
    def __init__(self) -> None:
        super().__init__("making", "boardkit.teacher")
        ui = self._ui
        self._drafts = Drafts(ui.host.visit.work.get("making", {}))
        self._sharing: Sharing | None = None
        self._form: TaskForm | None = None
        self._stage, self._confirmation = ui.box("bk-screen"), Confirmation(ui)
        self._chooser = ui.dropdown("Your sets", [], None, self._chosen)
        self._shelf = ui.box("bk-row bk-menu", self._chooser, *self._set_buttons())
        back = partial(self._leave, partial(self._go, screens.OVERVIEW))
        self._back = ui.button("← Back to the set", back, "bk-quiet")
        brand = ui.html("bk-brand", "<h1>Make a lesson</h1>")
        book = ui.html(value=f'<a class="bk-link" href="{TEACHER}">Class book</a>')
        header = ui.box("bk-header", brand, book, self._back, self._shelf)
        self._fill(ui.html("bk-hidden", STYLES), header, self._confirmation.widget, self._stage)
        ui.browser.on_upload(lambda name, data: ui.act(partial(self._open_file, name, data)))
        ui.browser.observe(lambda _: ui.clock.run(self._arrive), "address")
        if self._drafts.screen == screens.OVERVIEW:  # Any other waits to hear if this is a reload.
            ui.clock.run(partial(self._go, screens.OVERVIEW))
        ui.autosave.keep("making", self._drafts.record)

    def _set_buttons(self) -> list[Any]:
        ui, drafts = self._ui, self._drafts

        def doing(action: Any) -> None:
            action()
            self._go(screens.OVERVIEW)

        def ask_to_delete() -> None:
            question = ASK_TO_DELETE.format(self._chooser.label)
            self._confirmation.ask(question, "Delete for good", partial(doing, drafts.delete))

        return [
            ui.button("New", partial(doing, drafts.begin), "bk-quiet"),
            ui.button("Copy", partial(doing, drafts.copy), "bk-quiet bk-once"),
            ui.button("Open a file", lambda: None, "bk-quiet bk-upload"),
            ui.button("Delete", ask_to_delete, "bk-quiet"),
        ]

    def _chosen(self) -> None:
        self._open_set(self._chooser.value)

    def _open_set(self, number: int) -> None:
        self._drafts.number = number
        self._go(screens.OVERVIEW)

    def _open_file(self, name: str, data: bytes) -> None:
        if self._form:
            self._form.stem.take_picture(name, data)
        else:
            self._drafts.begin(set_in_file(data, name))
            self._go(screens.OVERVIEW)

    def _leave(self, onward: Action) -> None:
        """Every way out of the form comes here, so that no edit is lost without a question."""

        def go_on() -> None:
            self._ui.autosave.touch()
            self._drafts.edit(None)
            onward()

        if self._drafts.question.is_changed:
            self._confirmation.ask(ASK_TO_LEAVE, "Lose my changes", go_on, "Keep editing")
        else:
            onward()

    def _arrive(self) -> None:
        """A reload keeps her place. Coming here anew opens the set, or an unsaved question."""
        drafts, arrival = self._drafts, self._ui.browser.arrival
        is_reload, drafts.arrival = arrival == drafts.arrival, arrival
        links = [f"own={it.id}" for it in drafts.sets]  # as Teach has them
        if not self._stage.children:
            stays = is_reload or drafts.question.is_changed
            self._go(drafts.screen if stays else screens.OVERVIEW)
        if not is_reload and (link := self._ui.browser.address.partition("#")[2]) in links:
            self._leave(partial(self._open_set, links.index(link)))
        if not is_reload and (asked := re.search("[#?]copy=([^&]*)", self._ui.browser.address)):
            self._leave(partial(self._copy_lesson, unquote(asked[1])))
        self._follow_link()

    def _copy_lesson(self, address: str) -> None:
        self._ui.autosave.touch()
        self._drafts.copy_lesson(address)
        # The address no longer asks for a copy, so coming back to it makes no other.
        self._ui.browser.set_fragment("#/make" * self._ui.host.visit.is_site, is_a_step=False)
        self._go(screens.OVERVIEW)

    def _follow_link(self) -> None:
        """From the odds lab's Ask the class. A reload must not undo what was done since."""
        drafts, address = self._drafts, self._ui.browser.address
        if self._sharing:
            self._sharing.show_link()
        if address[-200:] != drafts.followed and (state := linked_position(address, GAMES)):
            self._ui.autosave.touch()
            drafts.followed = address[-200:]
            self._leave(partial(self._ask_about, state))

    def _ask_about(self, state: State) -> None:
        drafts = self._drafts
        if drafts.open.id in drafts.given:
            drafts.begin()
        drafts.question = QuestionDraft(Situation(before_the_roll(state), ()), [PartDraft(USES[0])])
        self._go(screens.OWN_TASK)

    def _go(self, screen: str) -> None:
        ui, self._sharing, self._form = self._ui, None, None
        ui.refill(self._stage, list)  # first, so that a form's timers stop
        try:
            with entered(ui.session):
                ui.refill(self._stage, lambda: self._screen(screen))
        except Exception:
            if screen != screens.OVERVIEW:
                self._go(screens.OVERVIEW)
            raise
        self._drafts.screen = screen
        show(self._back, screen != screens.OVERVIEW)
        show(self._shelf, screen == screens.OVERVIEW)
        self._list_sets()
        ui.browser.scroll_to(".bk-header")

    def _screen(self, screen: str) -> list[Any]:
        ui, drafts = self._ui, self._drafts
        match screen:
            case screens.OWN_TASK:
                self._form = TaskForm(ui, drafts, self._go)
                return [self._form.widget]
            case screens.PRACTICE:
                return [DrillForm(ui, drafts, self._go).widget]
            case screens.PREVIEW:
                with entered(Session(NoHost())):
                    cards = set_view(ui, drafts.open, checked_seed(None))
                return [ui.box("bk-sequence", ui.html(value=TRYING), *cards)]
            case screens.SHARING:
                if not drafts.open.title.strip():  # Its marks will need a heading.
                    drafts.change(title=f"{drafts.open.heading}, {date.today():%d %b}")
                set_parts(drafts.open, 0)  # which refuses one that no pupil could open
                restart = partial(self._go, screens.SHARING)
                return [AlreadyOut(ui, drafts, self._ways_to_give, restart).widget]
        return [Overview(ui, drafts, self._go, self._list_sets).widget]

    def _ways_to_give(self) -> list[Any]:
        self._sharing = Sharing(self._ui, self._drafts)
        return [self._sharing.widget]

    def _list_sets(self) -> None:
        names: list[str] = []
        for made in self._drafts.sets:
            names.append(distinct(made.heading, names))
        options = [(name, number) for number, name in enumerate(names)]
        self._ui.set(self._chooser, options=options, value=self._drafts.number)
        self._confirmation.dismiss()  # It named the set that was open.
