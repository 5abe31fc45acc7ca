"""The list of classes: to start, view, rename, reopen or delete one."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import counted
from boardkit.session.clock import Action
from boardkit.session.messages import ClassNews, DeleteClass, RenameClass, ReopenClass, StartClass
from boardkit.storage.rows import SchoolClass
from boardkit.widgets.ui import UI

ABOUT = (
    "<h2>Classes</h2><p class='bk-note'>Pupils can join only the class that is open. "
    "<b>View</b> lets you mark or export any class, and disturbs nobody.</p>"
)
LONGEST_TYPED = 100


class Classes:
    def __init__(self, ui: UI, view: Callable[[SchoolClass], None]) -> None:
        self._ui, self._view = ui, view
        self._list = ui.box("bk-column")
        self._listed: object = None
        self._step = ("", "")  # a class, and the button that was pressed for it
        starter = ui.entry("Name", "optional", "Start a new class", self._start)
        self.widget = ui.box("bk-card", ui.html(value=ABOUT), starter, self._list)

    def update(self, news: ClassNews) -> None:
        self._news = news
        # A name that is being typed must outlast the news that a pupil has joined.
        classes = [it.id for it in news.classes] if self._step[1] == "Rename" else news.classes
        if (listing := (classes, news.open_class.id, self._step)) != self._listed:
            self._listed = listing
            self._ui.refill(self._list, lambda: map(self._row, news.classes))

    def _start(self, name: str) -> None:
        self._ui.ask(StartClass(name[:LONGEST_TYPED]))

    def _go_to(self, class_id: str = "", step: str = "") -> None:
        self._step = class_id, step
        self.update(self._news)

    def _row(self, about: SchoolClass) -> Any:
        ui, is_open = self._ui, about.id == self._news.open_class.id
        facts = f"{about.started} · {counted(about.size, 'nickname')}{' · open now' * is_open}"
        if self._step == (about.id, "Delete"):
            facts = "Its work will be gone for good."
        text = f'<p><b>{escape(about.name)}</b></p><p class="bk-note">{facts}</p>'
        return ui.box("bk-answer", ui.html(value=text), ui.box("bk-row", *self._controls(about)))

    def _controls(self, about: SchoolClass) -> Iterator[Any]:
        ui, actions = self._ui, dict[str, Action]()
        if self._step == (about.id, "Rename"):
            yield ui.entry("New name", about.name, "Save name", partial(self._rename, about.id))
            actions["Cancel"] = self._go_to
        elif self._step == (about.id, "Delete"):
            actions["Keep it"] = self._go_to
            actions["Delete for good"] = partial(ui.ask, DeleteClass(about.id))
        else:
            actions["View"] = partial(self._view, about)
            actions["Rename"] = partial(self._go_to, about.id, "Rename")
            if about.id != self._news.open_class.id:
                actions["Reopen"] = partial(ui.ask, ReopenClass(about.id))
                actions["Delete"] = partial(self._go_to, about.id, "Delete")
        yield from (ui.button(label, action, "bk-quiet") for label, action in actions.items())

    def _rename(self, class_id: str, name: str) -> str:
        self._ui.ask(RenameClass(class_id, name[:LONGEST_TYPED]), lambda _: self._renamed())
        return name

    def _renamed(self) -> None:
        self._step, self._listed = ("", ""), None
        if news := self._ui.host.news.for_teacher:
            self.update(news)
