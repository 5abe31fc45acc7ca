"""A lesson: its activities in order, each opened when the pupil is ready for it."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import ipywidgets as widgets

from boardkit.engine.errors import BoardkitError
from boardkit.engine.spreadsheet import csv_text
from boardkit.engine.words import shown
from boardkit.lessons.activity import Activity
from boardkit.lessons.prediction import Prediction
from boardkit.widgets.kit import Kit
from boardkit.widgets.page import is_served_as_app

A = TypeVar("A", bound=Activity)

WAITING = "<i>This opens when the steps above are done.</i>"
PREDICT_FIRST = "<i>Lock in your prediction first.</i>"


class Lesson:
    def __init__(self) -> None:
        self._activities: dict[tuple[type, str], Activity] = {}

    @property
    def activities(self) -> tuple[Activity, ...]:
        return tuple(self._activities.values())

    def add(self, activity: A) -> A:
        """Make this the next activity. Running its cell again replaces it."""
        if not isinstance(activity, Activity):
            raise BoardkitError(
                f"A lesson takes activities such as Question, not {shown(activity)}."
            )
        self._activities[type(activity), activity.prompt] = activity
        activity._on_done = self._open_what_is_due
        self._open_what_is_due()
        if activity._card is None and not is_served_as_app():
            activity.children = self._way_round(activity)
        return activity

    def end(self) -> Activity:
        """The last card, from which the pupil downloads their work."""
        return self.add(_End(self))

    def _open_what_is_due(self) -> None:
        for activity in self.activities:
            activity._open()
            if not activity.is_done:
                return

    def _way_round(self, activity: Activity) -> tuple[Any, ...]:
        """Someone who is changing cells may skip ahead, but not past a prediction."""
        note, button = widgets.HTML(WAITING), widgets.Button(description="Open it now")

        def pressed(_: object) -> None:
            if all(it.is_done or it is activity for it in self._predictions()):
                activity._open()
            else:
                note.value = PREDICT_FIRST

        button.on_click(pressed)
        return note, button

    def _predictions(self) -> list[Activity]:
        return [activity for activity in self.activities if isinstance(activity, Prediction)]

    def _rows(self) -> Iterator[tuple[object, ...]]:
        yield "part", "task", "what", "value"
        for activity in self.activities:
            for what, value in activity._notes():
                yield activity.heading, activity.prompt, what, value


class _End(Activity):
    heading = "Well done"

    def __init__(self, lesson: Lesson) -> None:
        super().__init__("That is the whole lesson. Keep your predictions, data and answers.")
        self._lesson, self._paper = lesson, ""
        self._finish()

    def _build(self, kit: Kit) -> Iterable[Any]:
        def download() -> None:
            kit.link.download("my-work.csv", csv_text(self._lesson._rows()))

        return [kit.button("Download my work", download, "bk-primary bk-onward")]
