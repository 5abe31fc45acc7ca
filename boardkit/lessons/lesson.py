"""A lesson: its activities in order."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from boardkit.engine.checks import true_or_false
from boardkit.engine.errors import BoardkitError
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import shown
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment
from boardkit.lessons.records import Record
from boardkit.session.session import current_session

if TYPE_CHECKING:
    from boardkit.lessons.cards.slots import Slots

A = TypeVar("A", bound=Activity[Any])


class Ending(Activity[Record]):
    heading = "Well done"

    @property
    def number(self) -> int:
        return 0  # It is no step.

    def assess(self, record: Record) -> Assessment:
        return Assessment(is_done=True)


class Lesson(Tidy):
    """Activities in order, which open one at a time. End each cell with `lesson.add(...)`.

    The last cell is `lesson.end()`. Without `intervals`, experiments keep their intervals and log
    axis behind a switch.

    >>> from boardkit.lessons import Lesson, Question
    >>> lesson = Lesson()
    >>> lesson.add(Question("What is the chance of a six?", 1 / 6))
    <Activity: Question>
    """

    _workings = ("slots",)

    def __init__(self, *, intervals: bool = True) -> None:
        self.intervals = true_or_false(intervals, "intervals")
        self._activities: dict[object, Activity[Any]] = {}

    @property
    def activities(self) -> tuple[Activity[Any], ...]:
        return tuple(self._activities.values())

    def add(self, activity: A) -> A:
        """Make this the next activity. Running its cell again replaces it."""
        if not isinstance(activity, Activity):
            raise BoardkitError(
                f"A lesson takes activities such as Question, not {shown(activity)}."
            )
        if activity.id in self._activities and current_session().host.visit.notebook:
            raise BoardkitError(f"Two activities have the id {activity.id!r}. Change one.")
        self._activities[activity.id or (type(activity), activity.known_as)] = activity
        activity.settle(lesson=self)
        vars(activity).pop("slots", None)  # It may have been shown on its own.
        return activity

    def end(self) -> Activity[Record]:
        """The last card, from which the pupil downloads their work."""
        return self.add(
            Ending("That is the whole lesson. Keep your predictions, data and answers.")
        )

    @cached_property
    def slots(self) -> Slots:
        """Its cards' places on the page. A lesson that is only read has none."""
        from boardkit.lessons.cards.slots import Slots  # here, because it loads ipywidgets

        return Slots(lambda: self.activities, saves=True)
