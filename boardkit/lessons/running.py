"""Running a lesson's notebook with no page, for its text, questions and answers."""

from collections.abc import Iterator
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activity import Activity
from boardkit.lessons.lesson import Lesson
from boardkit.storage.lessons import LessonFile

NOT_ON_PAPER = {"links", "extension"}


def tasks_of(file: LessonFile) -> list[Activity]:
    """The activities that a pupil does, without building their cards or saving anything."""
    Lesson._is_only_read = True
    try:
        activities = [part for part in run_lesson(file) if isinstance(part, Activity)]
    finally:
        Lesson._is_only_read = False
    return [activity for activity in activities if activity._paper]  # all but the last card


def run_lesson(file: LessonFile) -> Iterator[str | Activity]:
    """Run a notebook's cells, giving its text and its activities in order."""
    names: dict[str, Any] = {"__name__": "__main__"}
    seen: list[Activity] = []
    for number, cell in enumerate(file.cells, 1):
        source = "".join(cell.get("source", ""))
        if NOT_ON_PAPER.intersection(cell.get("metadata", {}).get("tags", ())):
            continue
        if cell.get("cell_type") == "markdown":
            yield source
        elif cell.get("cell_type") == "code":
            _run_cell(source, names, f"{file.path.name}, cell {number}")
            lessons = (value for value in names.values() if isinstance(value, Lesson))
            new = [it for lesson in lessons for it in lesson.activities if it not in seen]
            seen += new
            yield from new


def _run_cell(source: str, names: dict[str, Any], where: str) -> None:
    try:
        exec(compile(source, where, "exec"), names)
    except Exception as error:
        raise BoardkitError(f"{where} failed with {type(error).__name__}: {error}") from error
