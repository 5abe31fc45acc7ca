"""One event, or rows of them with a name or some points for each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.forms.event_menus import EventMenus, require_fit
from boardkit.lessons.sets import asks, first_asks
from boardkit.lessons.sets.asks import Event
from boardkit.lessons.sets.events import with_event
from boardkit.lessons.sets.parts import Situation
from boardkit.widgets.ui import UI, show


def whole_in(text: str, what: str, low: int, high: int) -> int:
    bare = text.strip().replace("\u2212", "-")
    is_whole = re.fullmatch(r"[-+]?([0-9]{1,9}|[0-9]{1,3}([, ][0-9]{3})+)", bare)
    if not is_whole or not low <= (number := int(re.sub("[, ]", "", bare))) <= high:
        raise BoardkitError(f"{what} must be a whole number, from {low:,} to {high:,}.")
    return number


def points_in(text: str, what: str) -> int:
    return whole_in(
        text.strip() or "0", f"The points for {what}", -asks.MOST_POINTS, asks.MOST_POINTS
    )


class EventPicker:
    def __init__(
        self, ui: UI, within: Situation, event: Event, changed: Callable[[], None]
    ) -> None:
        self._menus, self._changed = EventMenus(ui, self._chosen, is_plain=True), changed
        self._chosen_one = self._menus.offer(with_event(within, event))
        self.widget = self._menus.widget

    @property
    def as_shown(self) -> Event:
        return Event(self._chosen_one.clauses, self._chosen_one.join)

    def event(self) -> Event:
        require_fit(self._chosen_one)
        return self.as_shown

    def follow(self, within: Situation, was: Event, now: Event) -> None:
        """A choice that she has made since it `was` reported stays."""
        event = now if self.as_shown == replace(was, name="") else self.as_shown
        self._chosen_one = self._menus.offer(with_event(within, event))

    def _chosen(self, wanted: Situation) -> None:
        self._chosen_one = self._menus.offer(wanted)
        self._changed()


class EventRow(NamedTuple):
    picker: EventPicker
    box: Any
    remover: Any
    widget: Any


@dataclass
class EventRows:
    """Some events, each with a box for its name or its points."""

    ui: UI
    within: Situation
    changed: Callable[[], None]
    box_label: str
    sizes: range
    adding: str = "Add an event"
    first_text: str = ""  # in the box of a row that is added

    def lay_out(self, rows: Sequence[tuple[Event, str]]) -> Any:
        self._controls: list[EventRow] = []
        self._adder = self.ui.button(self.adding, self._add, "bk-quiet")
        self.widget = self.ui.box("bk-column")
        self._show([self._row(*it) for it in rows])
        return self.widget

    @property
    def as_shown(self) -> list[Event]:
        return [it.picker.as_shown for it in self._controls]

    def rows(self) -> list[tuple[Event, str]]:
        return [(it.picker.event(), it.box.value) for it in self._controls]

    def follow(self, within: Situation, was: Sequence[Event], now: Sequence[Event]) -> None:
        self.within, rows = within, self._controls
        if self.as_shown == [replace(it, name="") for it in was]:
            rows = [*rows[: len(now)], *(self._row(it, "") for it in now[len(rows) :])]
        else:  # She has changed them since.
            now = self.as_shown
        for row, event in zip(rows, now, strict=True):
            row.picker.follow(within, row.picker.as_shown, event)
        self._show(rows)

    def _row(self, event: Event, text: str) -> EventRow:
        ui, example = self.ui, "optional" * ("Name" in self.box_label)
        picker = EventPicker(ui, self.within, event, self.changed)
        box = ui.field("", text, lambda _: self.changed(), placeholder=example)
        remove = ui.button("Remove", partial(self._remove, picker), "bk-quiet")
        widget = ui.box("bk-column bk-event-row", picker.widget, ui.box("bk-row", box, remove))
        return EventRow(picker, box, remove, widget)

    def _show(self, rows: list[EventRow]) -> None:
        self._controls = rows
        for number, row in enumerate(rows, 1):
            row.box.description = self.box_label.format(number)
            show(row.remover, len(rows) - 1 in self.sizes)
        show(self._adder, len(rows) + 1 in self.sizes)
        self.widget.children = [*(it.widget for it in rows), self._adder]

    def _add(self) -> None:
        if len(self._controls) + 1 in self.sizes:
            event = first_asks.another_event(self.within, self.as_shown)
            self._show([*self._controls, self._row(event, self.first_text)])
            self.changed()

    def _remove(self, picker: EventPicker) -> None:
        if len(self._controls) - 1 in self.sizes:
            self._show([it for it in self._controls if it.picker is not picker])
            self.changed()
