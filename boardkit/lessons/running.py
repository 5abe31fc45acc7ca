"""Running a lesson's notebook with no page, for its text, questions and answers."""

from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.lesson import Ending, Lesson
from boardkit.session.host import NoHost
from boardkit.session.session import Session, entered
from boardkit.storage.lessons import LessonFile
from boardkit.storage.modules import import_from

NOT_ON_PAPER = {"links", "extension"}


def tasks_of(file: LessonFile) -> list[Activity[Any]]:
    return [part for part in run_lesson(file) if not isinstance(part, str)]


def run_lesson(file: LessonFile) -> list[str | Activity[Any]]:
    """Run a notebook's cells, giving its text and its tasks in order."""
    import_from(file.path.parent)
    names: dict[str, Any] = {"__name__": "__main__"}
    parts: list[str | Activity[Any]] = []
    for number, cell in enumerate(file.cells, 1):
        source = "".join(cell.get("source", ""))
        if NOT_ON_PAPER.intersection(cell.get("metadata", {}).get("tags", ())):
            continue
        if cell.get("cell_type") == "markdown":
            parts.append(source)
        elif cell.get("cell_type") == "code":
            _run_cell(source, names, f"{file.path.name}, cell {number}")
            lessons = (value for value in names.values() if isinstance(value, Lesson))
            parts += [it for lesson in lessons for it in lesson.activities if it not in parts]
    return [part for part in parts if not isinstance(part, Ending)]


def _run_cell(source: str, names: dict[str, Any], where: str) -> None:
    try:
        with entered(Session(NoHost())):  # so that nothing is saved as the reader's own work
            exec(compile(source, where, "exec"), names)
    except Exception as error:
        raise BoardkitError(f"{where} failed with {type(error).__name__}: {error}") from error
