"""What the parts of a question share: an introduction, a table and a picture."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sets.parts import MOST_COLUMNS, MOST_ROWS
from boardkit.lessons.sets.pictures import MOST_PICTURE_BYTES, picture_from
from boardkit.teacher.making.question_draft import QuestionDraft
from boardkit.teacher.making.typed_panel import alert_html
from boardkit.widgets.ui import UI, show

SMALLEST_GRID = 3
ABOUT_THE_TABLE = "<p class='bk-note'>The top row is for headings. The table grows as you type.</p>"
OLD_INTRO = (
    "<p class='bk-changed'>The set-up has changed since you wrote this introduction. "
    "Check that its words still fit.</p>"
)
NEEDS_WORDS = "<p class='bk-note'>A picture needs a few words that say what it shows.</p>"
NOT_A_PICTURE = "Cannot use {} as a picture. Choose a PNG, JPEG, WebP or GIF file."


class Grid:
    """Text cells, with a row and a column to spare. It only grows, so no cell loses the focus."""

    def __init__(
        self, ui: UI, table: list[list[str]], changed: Callable[[list[list[str]]], None]
    ) -> None:
        self._ui, self._changed = ui, changed
        self.widget = ui.box("bk-cells")
        self._grow(table)
        ui.keep(self)

    def close(self) -> None:
        self._ui.discard([it for row in self.widget.children for it in (*row.children, row)])

    def _typed(self, _: str) -> None:
        rows = [[cell.value for cell in row.children] for row in self.widget.children]
        filled = [(y, x) for y, row in enumerate(rows) for x, it in enumerate(row) if it.strip()]
        height, width = (max((it[axis] + 1 for it in filled), default=0) for axis in (0, 1))
        table = [row[:width] for row in rows[:height]]
        self._changed(table)
        self._grow(table)

    def _grow(self, table: list[list[str]]) -> None:
        ui, rows = self._ui, [*self.widget.children]
        height = min(max(len(table) + 1, SMALLEST_GRID), MOST_ROWS)
        width = min(max([SMALLEST_GRID, *(len(row) + 1 for row in table)]), MOST_COLUMNS)
        width = max([width, *(len(row.children) for row in rows)])
        texts = {(y, x): it for y, row in enumerate(table) for x, it in enumerate(row)}
        rows += [ui.box("") for _ in range(len(rows), height)]
        for y, row in enumerate(rows):
            row.children += tuple(
                ui.field(f"Row {y + 1}, column {x + 1}", texts.get((y, x), ""), self._typed)
                for x in range(len(row.children), width)
            )
        self.widget.children = rows


class StemForm:
    def __init__(self, ui: UI, draft: QuestionDraft) -> None:
        self._ui, self._draft = ui, draft
        self._intro, self._table, self._picture = (ui.box("bk-column bk-hidden") for _ in range(3))
        self._trouble, self._warning = ui.html("bk-alerts"), ui.html("bk-alerts")
        self._adders = (
            ui.button("Add an introduction", self._show_intro, "bk-quiet"),
            ui.button("Add a table", self._show_table, "bk-quiet"),
            ui.button("Add a picture", lambda: None, "bk-quiet bk-upload bk-for-picture"),
        )
        adders = ui.box("bk-row bk-fill", *self._adders)
        parts = (self._intro, self._warning, self._table, self._picture, adders, self._trouble)
        self.widget = ui.box("bk-column bk-stem-form", *parts)
        ui.browser.picture_bytes = MOST_PICTURE_BYTES
        if draft.intro:
            self._show_intro()
        if draft.table:
            self._show_table()
        self._show_picture()
        self.show_warning()

    def show_warning(self) -> None:
        self._warning.value = OLD_INTRO * self._draft.has_old_intro

    def take_picture(self, name: str, data: bytes) -> None:
        try:
            self._change("picture", picture_from(data))
        except BoardkitError as error:
            is_large = len(data) > MOST_PICTURE_BYTES
            said = error if is_large else BoardkitError(NOT_A_PICTURE.format(name))
            self._trouble.value = alert_html(said)
        self._show_picture()

    def _change(self, name: str, value: object) -> None:
        setattr(self._draft, name, value)
        self._draft.is_changed, self._trouble.value = True, ""

    def _fill(self, box: Any, adder: Any, build: Callable[[], list[Any]]) -> None:
        self._ui.refill(box, build)
        show(box, box.children)
        show(adder, not box.children)

    def _show_intro(self) -> None:
        def typed(text: str) -> None:
            self._change("intro", text)
            self._draft.has_old_intro = False
            self.show_warning()

        ui = self._ui
        self._fill(
            self._intro,
            self._adders[0],
            lambda: [ui.field("Introduction", self._draft.intro, typed, rows=3)],
        )

    def _show_table(self) -> None:
        def parts() -> list[Any]:
            grid = Grid(self._ui, self._draft.table, partial(self._change, "table"))
            remove = self._ui.button("Remove the table", self._remove_table, "bk-quiet")
            return [self._ui.html(value=ABOUT_THE_TABLE), grid.widget, self._ui.box("", remove)]

        self._fill(self._table, self._adders[1], parts)

    def _remove_table(self) -> None:
        self._change("table", [])
        self._fill(self._table, self._adders[1], list)

    def _show_picture(self) -> None:
        ui, draft = self._ui, self._draft

        def parts() -> list[Any]:
            typed, example = partial(self._change, "description"), "For a pupil who cannot see it"
            return [
                ui.html(
                    "bk-own-picture", f'<img src="{escape(draft.picture)}" alt="Your picture">'
                ),
                ui.html(value=NEEDS_WORDS),
                ui.field("What it shows", draft.description, typed, placeholder=example),
                ui.box("", ui.button("Remove the picture", self._remove_picture, "bk-quiet")),
            ]

        self._fill(self._picture, self._adders[2], parts if draft.picture else list)

    def _remove_picture(self) -> None:
        self._change("picture", "")
        self._show_picture()
