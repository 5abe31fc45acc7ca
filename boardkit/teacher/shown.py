"""What the teacher's views are given to show, and how one leads to another."""

from collections.abc import Callable
from typing import Any, NamedTuple

from boardkit.book.rows import ClassRecord, Contents
from boardkit.lessons.activities.activity import Activity
from boardkit.session.messages import Focus, LiveNews, Spotlight
from boardkit.teacher.class_work import ClassWork


class Shown(NamedTuple):
    contents: Contents
    record: ClassRecord
    work: ClassWork
    live: LiveNews | None  # only while these are the class and the lesson that are being taught
    is_revealed: bool
    spotlight: Spotlight | None
    focus: Focus

    @property
    def step(self) -> Activity[Any] | None:
        """The one that the projector follows."""
        return dict(enumerate(self.work.versions.steps, 1)).get(self.focus.step)

    @property
    def hides_answers(self) -> bool:
        """A live class may still be at work, so its answers wait until she asks for them."""
        return bool(self.live) and not (self.focus.shows_answers or self.focus.shows_key)


class Ways(NamedTuple):
    to_class: Callable[[str], None]
    to_lesson: Callable[[str], None]
    to_pupil: Callable[[str], None]
    to_projector: Callable[[Spotlight], None]
    focus_on: Callable[[Focus], None]


class View:
    widget: Any
    needs_the_term = False

    def open(self) -> None:
        """She has just come here, so buttons may move: no finger is over one."""

    def update(self, shown: Shown) -> None:
        raise NotImplementedError

    def take_file(self, name: str, data: bytes) -> None:
        pass
