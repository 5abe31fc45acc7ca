"""A lesson's text and steps, from a notebook or from a teacher's set, with no page."""

import random
from dataclasses import dataclass
from typing import Any

from boardkit.engine.checks import one_of
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.lesson import Ending, Lesson
from boardkit.lessons.practice.topics import TOPICS
from boardkit.lessons.sets.building import set_parts
from boardkit.lessons.sets.parts import Passage, QuestionSet
from boardkit.notebook_folder.lessons import LessonFile
from boardkit.notebook_folder.modules import import_from
from boardkit.session.host import NoHost
from boardkit.session.messages import Visit
from boardkit.session.session import Session, entered

NOT_ON_PAPER = {"links", "extension"}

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
        return Content(source.heading, [*set_parts(source, seed)], source.differs_by_pupil)
    if topic := source.plan.get("topic", ""):
        one_of(topic, f"The topic of {source.path.name}", list(TOPICS))
    before = random.getstate()
    random.seed(seed)
    untouched = random.getstate()
    try:
        return Content(source.title, _run(source), random.getstate() != untouched, topic)
    finally:
        random.setstate(before)


def _run(file: LessonFile) -> list[Part]:
    import_from(file.path.parent)
    host = NoHost()  # so that nothing is saved as the reader's own work
    host.visit = Visit(file.path.name)  # A page runs each cell once, as Lab need not.
    names: dict[str, Any] = {"__name__": "__main__"}
    parts: list[Part] = []
    for number, cell in enumerate(file.cells, 1):
        source = "".join(cell.get("source", ""))
        if NOT_ON_PAPER.intersection(cell.get("metadata", {}).get("tags", ())):
            continue
        if cell.get("cell_type") == "markdown":
            parts.append(source)
        elif cell.get("cell_type") == "code":
            with entered(Session(host)):
                _run_cell(source, names, f"{file.path.name}, cell {number}")
            lessons = (value for value in names.values() if isinstance(value, Lesson))
            parts += [it for lesson in lessons for it in lesson.activities if it not in parts]
    return [part for part in parts if not isinstance(part, Ending)]


def _run_cell(source: str, names: dict[str, Any], where: str) -> None:
    try:
        exec(compile(source, where, "exec"), names)
    except Exception as error:
        raise BoardkitError(f"{where} failed with {type(error).__name__}: {error}") from error
