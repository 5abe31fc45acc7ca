"""The form for the class's name, its list, and a name or seat number beside each nickname."""

from collections.abc import Callable
from functools import partial
from typing import Any

from boardkit.session.messages import KeepClassList, NamePupil, RenameClass, Request
from boardkit.storage.names import checked_class_list
from boardkit.storage.rows import Pupil, SchoolClass
from boardkit.teacher.class_list import in_order
from boardkit.widgets.ui import UI

ABOUT_CLASS = (
    "<h2>The class</h2><p class='bk-note'>Everyone on the list gets a row in the marks, "
    "even if they have done nothing.</p>"
)
ABOUT_NAMES = (
    "<h2>Name or seat number</h2><p class='bk-note'>Enter goes to the next. These are saved as you "
    "type, and stay on this computer. No pupil's page and no projector view shows them.</p>"
)


class Naming:
    """The boxes are filled only as it opens, so that no update overwrites what is being typed."""

    def __init__(self, ui: UI, send: Callable[[Request[None]], None]) -> None:
        self._ui, self._send = ui, send
        self._class_id: str | None = None
        self._boxes: dict[str, Any] = {}  # by pupil
        self._class, self._names = ui.box("bk-card"), ui.box("bk-name-boxes")
        names = ui.box("bk-card", ui.html(value=ABOUT_NAMES), self._names)
        self.widget = ui.box("bk-marking bk-naming bk-series", self._class, names)

    def fill_afresh(self) -> None:
        self._class_id = None

    def update(self, about: SchoolClass, pupils: list[Pupil]) -> None:
        if about.id != self._class_id:
            self._class_id, self._listed = about.id, about.class_list.splitlines()
            self._ui.refill(self._class, partial(self._class_boxes, about))
            self._keep_boxes_of([])
        self._keep_boxes_of(pupils)
        for pupil in sorted(pupils, key=lambda it: in_order(it.nickname)):
            if pupil.id not in self._boxes:  # A newcomer goes last, so that nothing moves.
                self._boxes[pupil.id] = self._name_box(about, pupil)
        self._names.children = tuple(self._boxes.values())

    def _keep_boxes_of(self, pupils: list[Pupil]) -> None:
        gone = self._boxes.keys() - {it.id for it in pupils}
        self._ui.discard(self._boxes.pop(owner) for owner in gone)

    def _class_boxes(self, about: SchoolClass) -> list[Any]:
        def rename(name: str) -> None:
            if name.strip():
                self._send(RenameClass(about.id, name))

        def keep_list(text: str) -> None:
            self._listed = checked_class_list(text).splitlines()
            for box in self._boxes.values():
                box.options = self._listed
            self._send(KeepClassList(about.id, text))

        hint = "Paste one name or seat number on each line"
        return [
            self._ui.html(value=ABOUT_CLASS),
            self._ui.field("Class name", about.name, rename),
            self._ui.field("Class list", about.class_list, keep_list, rows=8, placeholder=hint),
        ]

    def _name_box(self, about: SchoolClass, pupil: Pupil) -> Any:
        def keep(name: str) -> None:
            self._send(NamePupil(about.id, pupil.id, name))

        return self._ui.field(pupil.nickname, pupil.name, keep, options=self._listed)
