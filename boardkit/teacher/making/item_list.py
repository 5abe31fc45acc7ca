"""A set's items, a row for each. A change builds only the rows that are new."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import unescape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sets.parts import LONGEST_TEXT, Borrowed, Drill, Item, OwnQuestion, Passage
from boardkit.session.clock import Action
from boardkit.teacher.making import drafts as screens
from boardkit.teacher.making.drafts import Drafts, reseeded
from boardkit.teacher.making.drill_form import question_rows
from boardkit.teacher.making.rewording import within, word_boxes
from boardkit.teacher.making.summaries import Summaries
from boardkit.widgets.ui import UI, mark, show

EMPTY = (
    "<p class='bk-empty'>Nothing here yet. Add a question of your own, or some ready-made ones.</p>"
)
SECONDS_TO_DRAW = 0.3


class Row:
    """`tools` has the action of each of its buttons, which is given the row."""

    def __init__(self, ui: UI, item: Item, tools: dict[str, Callable[["Row"], None]]) -> None:
        self.item, self.widget = item, ui.box("bk-item")
        ui.refill(self.widget, lambda: self._parts(ui, tools))

    def _parts(self, ui: UI, tools: dict[str, Callable[["Row"], None]]) -> list[Any]:
        self.number, self.summary = ui.html("bk-item-number"), ui.html("bk-summary")
        self.note, self.more = ui.html("bk-item-note"), ui.box("bk-column bk-more")
        self.buttons = {
            name: ui.button(
                name, partial(action, self), f"bk-quiet {'bk-once' * (name == 'Remove')}"
            )
            for name, action in tools.items()
        }
        return [
            self.number,
            self.summary,
            ui.box("bk-row", *self.buttons.values()),
            self.note,
            self.more,
        ]


class ItemList:
    def __init__(
        self,
        ui: UI,
        drafts: Drafts,
        go: Callable[[str], None],
        edit: Callable[[int | None], None],
        changed: Action,
    ) -> None:
        self._ui, self._drafts, self._edit, self._changed = ui, drafts, edit, changed
        self._rows, self._summaries = list[Row](), Summaries()
        self._removed: list[tuple[int, Item]] = []
        self._empty, self._undo = ui.html(value=EMPTY), self._undo_bar()
        self._missing = ui.dropdown("Put back here", [], None, self._put_back_here)
        self._adding = ui.box(
            "bk-row bk-fill bk-adding",
            ui.button("Add my own question", partial(edit, None)),
            ui.button("Add practice questions", partial(go, screens.PRACTICE)),
            ui.button("Add text", partial(self._add, Passage())),
            self._missing,
        )
        self.widget = ui.box("bk-column bk-items")
        came_from, drafts.gap = drafts.gap, None
        if came_from:
            ui.clock.later("row", SECONDS_TO_DRAW, partial(self._scroll_to, came_from))
        ui.keep(self)

    def _undo_bar(self) -> Any:
        undo = self._ui.button("Put back what I removed", self._put_back, "bk-quiet bk-once")
        return self._ui.box("bk-row bk-undo", undo)

    def _scroll_to(self, number: int) -> None:
        self._ui.browser.scroll_to(f".bk-items > :nth-child({number})")

    def close(self) -> None:
        self._ui.discard([it.widget for it in self._rows])

    def update(self) -> None:
        made, spare = self._drafts.open, self._rows
        self._rows = [self._row_for(it, spare) for it in made.items]
        for row, (number, note) in zip(self._rows, self._summaries.margins(made), strict=True):
            row.number.value, row.note.value = number, note and f"<p class='bk-changed'>{note}</p>"
            show(row.note, note)
            row.buttons["Up"].disabled = row is self._rows[0]
            row.buttons["Down"].disabled = row is self._rows[-1]
        self._lay_out()
        self._ui.discard([it.widget for it in spare])
        self._changed()

    def _lay_out(self) -> None:
        """The buttons that add stand in the gap, and the one that undoes, where the row was."""
        gap, parts = self._drafts.gap, [it.widget for it in self._rows] or [self._empty]
        parts.insert(len(parts) if gap is None else gap, self._adding)
        if self._removed and gap is None:
            parts.insert(min(self._removed[-1][0], len(parts) - 1), self._undo)
        self.widget.children = parts
        mark(self._adding, "bk-gap", gap is not None)
        missing = {it: self._gist(it) for it in self._dropped()}
        self._ui.set_menu(self._missing, {"": "Choose one that you removed…", **missing}, "")
        show(self._missing, missing)

    def _dropped(self) -> list[Item]:
        """What she has just removed, and whatever else of its lesson a copy no longer has."""
        made, removed = self._drafts.open, [item for _, item in self._removed]
        had = {(it.lesson, it.id) for it in (*made.items, *removed) if isinstance(it, Borrowed)}
        for address in made.lessons:
            with suppress(BoardkitError):  # which its rows tell
                whole = self._summaries.original(address).items
                removed += [it for it in whole if (it.lesson, it.id) not in had]
        return removed

    def _gist(self, item: Item) -> str:
        words = unescape(
            re.sub(
                "<[^>]*>",
                "",
                self._summaries.html(item).replace("</h2>", ": ").replace("</p>", " "),
            )
        )
        return words[:60].strip(": ") + "…" * (len(words) > 60) or "An empty text"

    def _row_for(self, item: Item, spare: list[Row]) -> Row:
        if row := next((it for it in spare if it.item == item), None):
            spare.remove(row)
            return row
        first = (
            {}
            if isinstance(item, Passage)
            else {"Swap all": self._swap_all}
            if isinstance(item, Drill)
            else {"Edit": self._open}
        )
        moves = {"Up": partial(self._move, 0), "Down": partial(self._move, 1)}
        row = Row(
            self._ui, item, {**first, **moves, "Remove": self._remove, "Add below": self._open_gap}
        )
        row.summary.value = "" if isinstance(item, Passage) else self._summaries.html(item)
        if isinstance(item, Passage | Drill):
            self._ui.refill(row.more, partial(self._inside, row))
        mark(row.widget, "bk-own-text", isinstance(item, Passage))
        return row

    def _inside(self, row: Row) -> list[Any]:
        ui, item, keep = self._ui, row.item, partial(self._replace, row)
        if isinstance(item, Drill):
            return question_rows(ui, item, keep)
        if isinstance(item, Borrowed):
            return word_boxes(ui, item, self._summaries, keep)
        assert isinstance(item, Passage)
        return [
            ui.field(
                "Text",
                item.text,
                lambda it: keep(Passage(within(it, LONGEST_TEXT, "A text"))),
                rows=3,
            )
        ]

    def _replace(self, row: Row, item: Item) -> None:
        """The row stays, since she may be typing in it."""
        if row in self._rows:  # A last key can come after Remove.
            self._drafts.put(self._rows.index(row), [item])
            row.item = item
            row.summary.value = "" if isinstance(item, Passage) else self._summaries.html(item)

    def _open(self, row: Row) -> None:
        if isinstance(row.item, OwnQuestion):
            self._drafts.gap = self._rows.index(row) + 1
            self._edit(self._rows.index(row))
        else:
            self._ui.refill(row.more, list if row.more.children else partial(self._inside, row))
            row.buttons["Edit"].description = "Done" if row.more.children else "Edit"

    def _swap_all(self, row: Row) -> None:
        assert isinstance(row.item, Drill)
        self._drafts.put(self._rows.index(row), [reseeded(row.item)])
        self.update()

    def _move(self, down: int, row: Row) -> None:
        if 0 < (place := self._rows.index(row) + down) < len(self._rows):
            self._drafts.move_up(place)
            self.update()

    def _remove(self, row: Row) -> None:
        if row in self._rows:
            self._drafts.put(place := self._rows.index(row), [])
            self._removed.append((place, row.item))
            self._drafts.gap = None
            self.update()

    def _open_gap(self, row: Row) -> None:
        gap = self._rows.index(row) + 1
        self._drafts.gap = None if gap == self._drafts.gap else gap
        self._lay_out()
        self._ui.browser.scroll_to(".bk-gap")

    def _add(self, item: Item) -> None:
        self._drafts.put(None, [item])
        self._removed = [it for it in self._removed if it[1] is not item]
        self._drafts.gap = None
        self.update()

    def _put_back(self) -> None:
        if self._removed:
            place, item = self._removed[-1]
            self._drafts.gap = min(place, len(self._rows))
            self._add(item)

    def _put_back_here(self) -> None:
        if item := self._missing.value:
            self._add(item)
