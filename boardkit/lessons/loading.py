"""A lesson's text and steps, from a notebook or from a teacher's set, with no page."""

from dataclasses import dataclass
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.running import TextCell, run_lesson
from boardkit.lessons.sets.borrowing import borrows_random
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.parts import Passage, QuestionSet
from boardkit.notebook_folder.lessons import LessonFile

Part = str | Passage | Activity[Any]  # A notebook's text is Markdown, and a set's is plain.


@dataclass(frozen=True)
class Content:
    title: str
    parts: list[Part]
    is_random: bool = False  # so each pupil has a version of their own
    topic: str = ""  # of any step that names none

    @property
    def steps(self) -> list[Activity[Any]]:
        return [it for it in self.parts if isinstance(it, Activity)]


def load(source: LessonFile | QuestionSet, seed: int = 0) -> Content:
    """As the pupil with this seed has it."""
    if isinstance(source, QuestionSet):
        is_random = source.differs_by_pupil or borrows_random(source)
        return Content(source.heading, [*set_parts(source, seed)], is_random)
    run = run_lesson(source, seed)
    parts = [it.markdown if isinstance(it, TextCell) else it for it in run.parts]
    return Content(source.title, [*parts], run.is_random, run.topic)
