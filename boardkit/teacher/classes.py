"""The list of classes: to start, view, rename, reopen or delete one."""

from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import counted
from boardkit.session.clock import Action
from boardkit.session.messages import ClassNews, DeleteClass, RenameClass, ReopenClass, StartClass
from boardkit.storage.rows import SchoolClass
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI

ABOUT = (
    "<h2>Classes</h2><p class='bk-note'>Pupils can join only the class that is open. "
    "<b>View</b> lets you mark or export any class, and disturbs nobody.</p>"
)
LONGEST_TYPED = 100


class Classes:
    """`view` shows a class on the rest of the page, or with None the one that is open."""

    def __init__(self, ui: UI, view: Callable[[SchoolClass | None], None]) -> None:
        self._ui, self._view = ui, view
        self._list, self._confirmation = ui.box("bk-column"), Confirmation(ui)
        self._listed: object = None
        self._renaming = ""  # a class's id
        starter = ui.entry("Name", "optional", "Start a new class", self._start)
        parts = (ui.html(value=ABOUT), starter, self._list, self._confirmation.widget)
        self.widget = ui.box("bk-card", *parts)

    def update(self, news: ClassNews) -> None:
        self._news = news
        # A name that is being typed must outlast the news that a pupil has joined.
        classes = [it.id for it in news.classes] if self._renaming else news.classes
        if (listing := (classes, news.open_class.id, self._renaming)) != self._listed:
            self._listed = listing
            self._ui.refill(self._list, lambda: map(self._row, news.classes))

    def _start(self, name: str) -> None:
        self._open(StartClass(name[:LONGEST_TYPED]))

    def _open(self, request: StartClass | ReopenClass) -> None:
        self._confirmation.dismiss()
        self._ui.ask(request, lambda _: self._view(None))

    def _offer_to_rename(self, class_id: str) -> None:
        self._confirmation.dismiss()
        self._renaming = class_id
        self.update(self._news)

    def _ask_to_delete(self, about: SchoolClass) -> None:
        question = f"Delete the class “{about.name}”? All of its work will be gone for good."
        delete = partial(self._ui.ask, DeleteClass(about.id))
        self._confirmation.ask(question, "Delete for good", delete)

    def _row(self, about: SchoolClass) -> Any:
        ui, is_open = self._ui, about.id == self._news.open_class.id
        facts = f"{about.started} · {counted(about.size, 'nickname')}{' · open now' * is_open}"
        text = f'<p><b>{escape(about.name)}</b></p><p class="bk-note">{facts}</p>'
        return ui.box("bk-answer", ui.html(value=text), ui.box("bk-row", *self._controls(about)))

    def _controls(self, about: SchoolClass) -> Iterator[Any]:
        ui, actions = self._ui, dict[str, Action]()
        if self._renaming == about.id:
            yield ui.entry("New name", about.name, "Save name", partial(self._rename, about.id))
            actions["Cancel"] = partial(self._offer_to_rename, "")
        else:
            actions["View"] = partial(self._view, about)
            actions["Rename"] = partial(self._offer_to_rename, about.id)
            if about.id != self._news.open_class.id:
                actions["Reopen"] = partial(self._open, ReopenClass(about.id))
                actions["Delete"] = partial(self._ask_to_delete, about)
        yield from (ui.button(label, action, "bk-quiet") for label, action in actions.items())

    def _rename(self, class_id: str, name: str) -> str:
        self._ui.ask(RenameClass(class_id, name[:LONGEST_TYPED]), lambda _: self._renamed())
        return name

    def _renamed(self) -> None:
        self._renaming, self._listed = "", None
        if news := self._ui.host.news.for_teacher:
            self.update(news)
