"""Telling a teacher how much of her pupils' work a platform can keep."""

from pathlib import Path
from typing import NamedTuple

from boardkit.lessons.hand_in.suspending import ROOM, Steps
from boardkit.lessons.loading import load
from boardkit.lessons.records import LookBackRecord, StudioRecord, WrittenRecord
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.teacher.packaging.fullest import room_needed, words_that_fit

USUAL_WORDS = 30  # in an answer of a sentence or two
LIMIT = (
    f"A school's platform keeps only {ROOM:,} characters for each pupil. {{}} "
    "Anyone who runs out of room is told, and can hand in a file."
)
WRITING = (
    "That leaves room for about {} words of writing in all, in English{}. "
    "Some languages need more room."
)
PROJECT = ", beside a project with six versions of a 100-square race"
ONLY_LONG_ONES = "Ordinary answers to this fit, but many very long ones may not."
UNKNOWN = "There is no telling how large the work on this can get, so it may not fit."
TOO_MUCH = "Even ordinary work on this may not fit."
REMEDY = " You could split it into shorter sets, or give pupils a link instead."


class Advice(NamedTuple):
    text: str = ""  # which is blank if work always fits
    is_urgent: bool = False  # She should read it before she downloads the package.


def advice_for(source: str | QuestionSet) -> Advice:
    """This runs it, so call it from the notebooks' folder."""
    return advice_on(load(read_lesson(Path(source)) if isinstance(source, str) else source).steps)


def advice_on(steps: Steps) -> Advice:
    if room_needed(steps) <= ROOM:
        return Advice()
    if (words := words_that_fit(steps)) is None:
        return Advice(LIMIT.format(UNKNOWN))
    kinds = [it.record_type for it in steps]
    boxes = sum(map(kinds.count, (WrittenRecord, LookBackRecord, StudioRecord)))
    room = WRITING.format(words // 10 * 10, PROJECT * (StudioRecord in kinds))
    if words >= USUAL_WORDS * boxes:
        return Advice(LIMIT.format(room if boxes else ONLY_LONG_ONES))
    return Advice(LIMIT.format(f"{room} {TOO_MUCH}" if words >= 10 else TOO_MUCH) + REMEDY, True)
