"""Running a lesson's notebook with no page, for its text and its steps."""

import random
from typing import Any, NamedTuple

from boardkit.engine.checks import one_of
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.lesson import Ending, Lesson
from boardkit.lessons.practice.topics import TOPICS
from boardkit.notebook_folder.lessons import LessonFile
from boardkit.notebook_folder.modules import import_from
from boardkit.session.host import NoHost
from boardkit.session.messages import Visit
from boardkit.session.session import Session, entered

NOT_ON_PAPER = {"links", "extension"}


class TextCell(NamedTuple):
    id: str
    markdown: str


class LessonRun(NamedTuple):
    parts: list[TextCell | Activity[Any]]
    is_random: bool  # so each pupil has a version of their own
    topic: str  # of any step that names none


def run_lesson(file: LessonFile, seed: int) -> LessonRun:
    """As the pupil with this seed has it."""
    if topic := file.plan.get("topic", ""):
        one_of(topic, f"The topic of {file.path.name}", list(TOPICS))
    before = random.getstate()
    random.seed(seed)
    untouched = random.getstate()
    try:
        return LessonRun(_run(file), random.getstate() != untouched, topic)
    finally:
        random.setstate(before)


def _run(file: LessonFile) -> list[TextCell | Activity[Any]]:
    import_from(file.path.parent)
    host = NoHost()  # so that nothing is saved as the reader's own work
    host.visit = Visit(file.path.name)  # A page runs each cell once, as Lab need not.
    names: dict[str, Any] = {"__name__": "__main__"}
    parts: list[TextCell | Activity[Any]] = []
    for number, cell in enumerate(file.cells, 1):
        source = "".join(cell.get("source", ""))
        if NOT_ON_PAPER.intersection(cell.get("metadata", {}).get("tags", ())):
            continue
        if cell.get("cell_type") == "markdown":
            parts.append(TextCell(str(cell.get("id") or fingerprint_of(source)), source))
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
