"""A lesson: its activities in order, each opened when the pupil is ready for it."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, TypeVar

import ipywidgets as widgets

from boardkit.engine.errors import BoardkitError
from boardkit.engine.spreadsheet import csv_text
from boardkit.engine.words import shown
from boardkit.lessons.activity import Activity, Record
from boardkit.lessons.prediction import Prediction
from boardkit.widgets.desk import desk
from boardkit.widgets.panel import is_served_as_app
from boardkit.widgets.ui import UI

A = TypeVar("A", bound=Activity)

WAITING = "<i>This opens when the steps above are done.</i>"
PREDICT_FIRST = "<i>Lock in your prediction first.</i>"


class Lesson:
    _is_only_read: ClassVar[bool] = False  # on the teacher's page, which shows none of its cards

    def __init__(self) -> None:
        self._activities: dict[tuple[type, str], Activity] = {}
        self._saved: dict[str, Record] = desk.saved("lesson") or {}
        if not self._is_only_read:
            desk.keep("lesson", self._record)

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
        if self._is_only_read:
            return activity
        activity._saved = self._saved.get(activity._saved_as)
        if isinstance(activity, Prediction) and not desk.key:
            desk.key = f"{activity.prompt} The answer: {activity._key()}"
            desk.on_status()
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

    def _record(self) -> dict[str, Record]:
        """Work on a task that the notebook no longer has is kept too."""
        opened = (it for it in self.activities if it._card and not isinstance(it, _End))
        return self._saved | {activity._saved_as: activity._whole_record() for activity in opened}

    def _rows(self) -> Iterator[tuple[object, ...]]:
        yield "part", "task", "what", "value"
        if desk.nickname:
            yield "Pupil", "", "nickname", desk.nickname
        for activity in self.activities:
            for what, value in activity._notes():
                yield activity.heading, activity.prompt, what, value


class _End(Activity):
    heading = "Well done"

    def __init__(self, lesson: Lesson) -> None:
        super().__init__("That is the whole lesson. Keep your predictions, data and answers.")
        self._lesson, self._paper = lesson, ""
        self._finish()

    def _build(self, ui: UI) -> Iterable[Any]:
        def download() -> None:
            ui.browser.download(desk.file_name("my work", "csv"), csv_text(self._lesson._rows()))

        return [ui.button("Download my work", download, "bk-primary bk-onward")]
