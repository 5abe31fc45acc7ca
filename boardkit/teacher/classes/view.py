"""The Classes view: this class and its list, a new class, and the class book as one file."""

from base64 import b64decode, b64encode
from collections import Counter
from datetime import date
from functools import partial
from html import escape
from typing import Any

from boardkit.book import requests
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed
from boardkit.session.messages import DeleteBook
from boardkit.teacher.classes.list_form import ListForm
from boardkit.teacher.marks.grid import pupil_link
from boardkit.teacher.marks.sheet import in_name_order
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.widgets.confirm import Confirmation
from boardkit.widgets.ui import UI

MOST_MEGABYTES = 50  # of a class book
TWINS = (
    "<p>These look alike when they join. Tell each which is theirs, or tap a name to change what "
    "they join as.</p>"
)
ABOUT_THE_FILE = (
    "<h2>Your class book</h2><p class='bk-note'>One file holds all of your classes, marks and "
    "sets. It opens in the site, the app or the classroom, on any computer. It has no password, so "
    "keep it where pupils cannot find it. Opening one adds to what is here, and removes "
    "nothing.</p>"
)
ASK_TO_DELETE_BOOK = (
    "Delete this whole class book? Its classes ({}), marks and sets will be gone for good, unless "
    "you download it first. Other class books, and the work that pupils did in this browser, stay."
)


def download_copy(ui: UI) -> None:
    name = f"boardkit class book {date.today()}"
    ui.ask(requests.FetchCopy(), lambda text: ui.download(name, "sqlite3", b64decode(text)))


class ClassesView(View):
    def __init__(self, ui: UI, ways: Ways) -> None:
        self._ui, self._ways, self._wants_a_book = ui, ways, False
        self._form = ListForm(ui, self._chooser("Open a roster file", is_for_a_book=False))
        self._pupils, self._opened = ui.html("bk-roll"), ui.html("bk-report")
        self._confirmation, self._book_confirmation = Confirmation(ui), Confirmation(ui)
        changes = (
            ui.html(value="<h2>Your classes</h2>"),
            ui.entry("Name", "e.g. 7B", "Add the class", self._add),
            ui.entry("New name", "", "Rename this class", self._rename),
            ui.box("bk-row", ui.button("Delete this class", self._ask_to_delete, "bk-quiet")),
        )
        files = (
            ui.button("Download the class book", partial(download_copy, ui)),
            self._chooser("Open a class book", is_for_a_book=True),
        )
        book = [ui.html(value=ABOUT_THE_FILE), ui.box("bk-row bk-fill", *files), self._opened]
        if ui.host.visit.is_site:  # A server has just one book, in its data folder.
            delete = ui.button("Delete the whole book", self._ask_to_delete_book, "bk-quiet")
            book += [ui.box("bk-row", delete), self._book_confirmation.widget]
        cards = ui.box("bk-card", *changes, self._confirmation.widget), ui.box("bk-card", *book)
        this = ui.box("bk-card", self._pupils, self._form.widget)
        self.widget = ui.box("bk-marking bk-files", this, ui.box("bk-column", *cards))

    def _chooser(self, label: str, *, is_for_a_book: bool) -> Any:
        pressed = partial(setattr, self, "_wants_a_book", is_for_a_book)
        return self._ui.button(label, pressed, "bk-upload")

    def open(self) -> None:
        self._opened.value = ""
        self._confirmation.dismiss()
        self._book_confirmation.dismiss()

    def update(self, shown: Shown) -> None:
        self._about, pupils = shown.record.about, in_name_order(shown.record)
        self._classes = [it.name for it in shown.contents.classes]
        alike = Counter(it.nickname.partition(" (")[0] for it in pupils if it.is_listed)
        twins = {it for it in pupils if alike[it.nickname.partition(" (")[0]] > 1}
        links = {it: pupil_link(self._ui, self._ways, shown, it) for it in pupils}
        heading = f"<h2>{escape(self._about.name)}: {counted(len(pupils), 'pupil')}</h2>"
        names = "".join(f"<li>{it}</li>" for it in links.values())
        told = (
            f"{links[it]} joins as <b>{escape(it.nickname)}</b>" for it in pupils if it in twins
        )
        warning = f"<div class='bk-twins'>{TWINS}<p>{'<br>'.join(told)}</p></div>" * bool(twins)
        self._pupils.value = f"{heading}<ul>{names}</ul>{warning}"
        self._form.update(shown.record)

    def take_file(self, name: str, data: bytes) -> None:
        if not self._wants_a_book:
            self._form.open(data)
        elif len(data) > MOST_MEGABYTES * 10**6:
            raise BoardkitError(f"{name} is over {MOST_MEGABYTES} MB, the limit for a class book.")
        else:
            self._ui.ask(requests.OpenCopy(b64encode(data).decode()), self._say_opened)

    def _say_opened(self, new: list[str]) -> None:
        added = f" It has added {escape(listed(new))}." * bool(new)
        self._opened.value = f"<p>✓ Everything in that file is now here.{added}</p>"

    def _add(self, name: str) -> None:
        # In a live class, pupils may be typing the open class's code.
        request = requests.AddClass(name, replaces_unused=not self._ui.host.news.live)
        self._ui.ask(request, self._ways.to_class)

    def _rename(self, name: str) -> None:
        self._ui.ask(requests.RenameClass(self._about.id, name))

    def _ask_to_delete(self) -> None:
        question = f"Delete the class “{self._about.name}”? All of its work will be gone for good."
        delete = partial(self._ui.ask, requests.DeleteClass(self._about.id))
        self._confirmation.ask(question, "Delete for good", delete)

    def _ask_to_delete_book(self) -> None:
        self._book_confirmation.ask(
            ASK_TO_DELETE_BOOK.format(listed(self._classes)),
            "Delete the book for good",
            partial(self._ui.ask, DeleteBook()),
            first=("Download it first", partial(download_copy, self._ui)),
        )
