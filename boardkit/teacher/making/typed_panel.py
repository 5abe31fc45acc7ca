"""The answer that a teacher types: a number, the right one of some choices, or a model answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.forms.label_rows import ListOfferedError
from boardkit.lessons.sets.typed import CHOICE, MOST_CHOICES, NUMBER, Typed, accepted
from boardkit.widgets.ui import UI, show

FEWEST_ROWS = 3
TICK = "<p class='bk-note'>Type the choices, and tick the one that is right.</p>"
MARKED_BY_HER = "<p class='bk-note'>You mark each pupil's answer with a tap, in the class book.</p>"


class TypedPanel:
    """`changed` hears the part as it stands, whether or not it is whole."""

    def __init__(self, ui: UI, task: Typed, changed: Callable[[Typed], None]) -> None:
        self._ui, self._task, self._changed = ui, task, changed
        answer = {NUMBER: self._number, CHOICE: self._choices}.get(task.kind, self._written)()
        why = self._field("Explanation", "why", "Optional. Pupils see it afterward.", rows=2)
        self.widget = ui.box("bk-column", *answer, why)

    def _field(self, label: str, name: str, example: str, rows: int = 1) -> Any:
        def typed(text: str) -> None:
            self._change(**{name: text})

        return self._ui.field(
            label, getattr(self._task, name), typed, rows=rows, placeholder=example
        )

    def _change(self, **changes: Any) -> None:
        self._task = replace(self._task, **changes)
        self._changed(self._task)
        if self._task.kind == NUMBER:
            self._show_reading()

    def _written(self) -> list[Any]:
        model = self._field("Model answer", "answer", "Optional", rows=2)
        return [model, self._ui.html(value=MARKED_BY_HER)]

    def _number(self) -> list[Any]:
        self._reading = self._ui.html("bk-exact-answer")
        self._show_reading()
        answer = self._field("Answer", "answer", "e.g. 12, 3/8 or 37.5%")
        unit = self._field("Unit", "unit", "Optional")
        return [self._ui.box("bk-pair", answer, unit), self._reading]

    def _show_reading(self) -> None:
        try:
            said = f"<p>{escape(accepted(self._task.answer, self._task.unit))}</p>"
        except BoardkitError as error:
            said = alert_html(error)
        self._reading.value = said
        show(self._reading, self._task.answer.strip())

    def _choices(self) -> list[Any]:
        ui, task = self._ui, self._task
        texts = [*task.choices, *[""] * MOST_CHOICES][:MOST_CHOICES]
        right = texts.index(task.answer) if task.answer and task.answer in texts else None
        self._ticks = [
            ui.checkbox(f"Choice {n + 1} is right", n == right, partial(self._ticked, n))
            for n in range(MOST_CHOICES)
        ]
        self._texts = [
            ui.field(f"Choice {n}", text, lambda _: self._read_rows(), placeholder=f"Choice {n}")
            for n, text in enumerate(texts, 1)
        ]
        self._rows = [
            ui.box("bk-choice-row", *it) for it in zip(self._ticks, self._texts, strict=True)
        ]
        self._show_rows()
        return [ui.html(value=TICK), ui.box("bk-column bk-series bk-choice-rows", *self._rows)]

    def _ticked(self, place: int) -> None:
        for other in self._ticks[:place] + self._ticks[place + 1 :]:
            self._ui.set(other, value=False)
        self._read_rows()

    def _read_rows(self) -> None:
        texts = tuple(it.value for it in self._texts)
        ticked = (text for text, tick in zip(texts, self._ticks, strict=True) if tick.value)
        self._change(choices=texts, answer=next(ticked, ""))
        self._show_rows()

    def _show_rows(self) -> None:
        """There is always one to spare."""
        used = max((n for n, it in enumerate(self._texts, 1) if it.value), default=0)
        for place, row in enumerate(self._rows):
            show(row, place <= used or place < FEWEST_ROWS or self._ticks[place].value)


def alert_html(error: BoardkitError) -> str:
    if isinstance(error, ListOfferedError):
        return f"<p>{escape(error.for_players)}</p>"
    return f'<p class="bk-alert" role="alert">{escape(error.for_players)}</p>'
