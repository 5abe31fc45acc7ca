"""Telling a teacher that her pupils' work could outgrow what a platform keeps."""

from pathlib import Path

from boardkit.engine.words import listed
from boardkit.lessons.hand_in.suspending import ROOM
from boardkit.lessons.loading import load
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.teacher.packaging.fullest import room_needed

MOST_NAMED = 6
MAY_NOT_FIT = (
    f"A pupil's work on this may not fit. A school's platform keeps only {ROOM:,} characters for "
    "each pupil, and long written answers and projects can need more. Anyone who runs out of room "
    "is told, and can hand in a file. To be sure that it fits, {}. Or give pupils a link instead."
)


def warning_for(source: str | QuestionSet) -> str:
    """Blank if work on it always fits. This runs it, so call it from the notebooks' folder."""
    steps = load(read_lesson(Path(source)) if isinstance(source, str) else source).steps
    if not (numbers := [it.shown_number for it in room_needed(steps).causes]):
        return ""
    remedy = f"take out step{'s' * (len(numbers) > 1)} {listed(numbers)}"
    if len(numbers) > MOST_NAMED:
        remedy = "split it into shorter sets"
    copy = "press “Copy and edit” in Teach, and " if isinstance(source, str) else ""
    return MAY_NOT_FIT.format(copy + remedy)
