"""The Classes view: this class and its list, a new class, and the class book as one file."""

from base64 import b64decode, b64encode
from datetime import date
from functools import partial
from html import escape
from typing import Any

from boardkit.book import requests
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed
from boardkit.teacher.classes.list_form import ListForm
from boardkit.teacher.marks.grid import pupil_link
from boardkit.teacher.marks.sheet import in_name_order
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI

MOST_MEGABYTES = 50  # of a class book
ABOUT_THE_FILE = (
    "<h2>Your class book</h2><p class='bk-note'>One file holds all of your classes, marks and "
    "sets. It opens in the site, the app or the classroom, on any computer. It has no password, so "
    "keep it where pupils cannot find it. Opening one adds to what is here, and removes "
    "nothing.</p>"
)


def download_copy(ui: UI) -> None:
    name = f"boardkit class book {date.today()}"
    ui.ask(requests.FetchCopy(), lambda text: ui.download(name, "sqlite3", b64decode(text)))


class ClassesView(View):
    def __init__(self, ui: UI, ways: Ways) -> None:
        self._ui, self._ways, self._wants_a_book = ui, ways, False
        self._form = ListForm(ui, self._chooser("Open a roster file", is_for_a_book=False))
        self._heading, self._pupils, self._opened = (
            ui.html(),
            ui.html("bk-roll"),
            ui.html("bk-report"),
        )
        self._confirmation = Confirmation(ui)
        delete = ui.box("bk-row", ui.button("Delete this class", self._ask_to_delete, "bk-quiet"))
        rename = ui.entry("New name", "", "Rename this class", self._rename)
        this = ui.box(
            "bk-card",
            self._heading,
            self._pupils,
            self._form.widget,
            rename,
            delete,
            self._confirmation.widget,
        )
        new = ui.box(
            "bk-card",
            ui.html(value="<h2>Another class</h2>"),
            ui.entry("Name", "e.g. 7B", "Add the class", self._add),
        )
        files = (
            ui.button("Download the class book", partial(download_copy, ui)),
            self._chooser("Open a class book", is_for_a_book=True),
        )
        book = ui.box(
            "bk-card", ui.html(value=ABOUT_THE_FILE), ui.box("bk-row bk-fill", *files), self._opened
        )
        self.widget = ui.box("bk-marking bk-files", this, ui.box("bk-column", new, book))

    def _chooser(self, label: str, *, is_for_a_book: bool) -> Any:
        return self._ui.button(
            label, partial(setattr, self, "_wants_a_book", is_for_a_book), "bk-upload"
        )

    def open(self) -> None:
        self._opened.value = ""
        self._confirmation.dismiss()

    def update(self, shown: Shown) -> None:
        self._about, pupils = shown.record.about, in_name_order(shown.record)
        self._heading.value = (
            f"<h2>{escape(self._about.name)}: {counted(len(pupils), 'pupil')}</h2>"
        )
        names = (f"<li>{pupil_link(self._ui, self._ways, shown, it)}</li>" for it in pupils)
        self._pupils.value = f"<ul>{''.join(names)}</ul>"
        self._form.update(shown.record)

    def take_file(self, name: str, data: bytes) -> None:
        if not self._wants_a_book:
            self._form.open(data)
        elif len(data) > MOST_MEGABYTES * 10**6:
            raise BoardkitError(f"{name} is over {MOST_MEGABYTES} MB, the limit for a class book.")
        else:
            self._ui.ask(requests.OpenCopy(b64encode(data).decode()), self._say_opened)

    def _say_opened(self, classes: list[str]) -> None:
        self._opened.value = (
            f"<p>✓ It is open. It has {escape(listed(classes) or 'no classes')}.</p>"
        )

    def _add(self, name: str) -> None:
        self._ui.ask(requests.AddClass(name), self._ways.to_class)

    def _rename(self, name: str) -> None:
        self._ui.ask(requests.RenameClass(self._about.id, name))

    def _ask_to_delete(self) -> None:
        question = f"Delete the class “{self._about.name}”? All of its work will be gone for good."
        self._confirmation.ask(
            question, "Delete for good", partial(self._ui.ask, requests.DeleteClass(self._about.id))
        )
