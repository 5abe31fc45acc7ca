"""Telling a teacher that her pupils' work could outgrow what a platform keeps."""

from pathlib import Path

from boardkit.engine.words import listed
from boardkit.lessons.hand_in.suspending import ROOM, room_needed
from boardkit.lessons.loading import load
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.notebook_folder.lessons import read_lesson

MOST_NAMED = 6
MAY_NOT_FIT = (
    "A pupil's work on this may not fit. A school's platform keeps {room:,} characters for each "
    "pupil, and this could need about {needed:,}.{causes} A pupil who runs out of room is told, "
    "and can hand in a file instead. To avoid that, {remedy}."
)
SPLIT = "take out some steps, or split it into shorter sets"
COPY = "press Copy and edit in Teach, and make a package of a shorter copy"


def warning_for(source: str | QuestionSet) -> str:
    """None, if work on it always fits. This runs it, so call it from the notebooks' folder."""
    is_set = isinstance(source, QuestionSet)
    steps = load(read_lesson(Path(source)) if isinstance(source, str) else source).steps
    room = room_needed(steps)
    if not room.causes:
        return ""
    names = [it.shown_number for it in room.causes]
    causes = f" The most room goes to step{'s' * (len(names) > 1)} {listed(names)}."
    return MAY_NOT_FIT.format(
        room=ROOM,
        needed=round(room.characters + 50, -2),
        causes=causes * (len(names) <= MOST_NAMED),
        remedy=SPLIT if is_set else COPY,
    )
