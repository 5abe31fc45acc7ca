"""How each pupil did on each question of one lesson or set."""

from enum import Enum
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.records import (
    CheckedRecord,
    QuestionRecord,
    QuizEndRecord,
    QuizRecord,
    Record,
    TreeGrowerRecord,
)
from boardkit.storage.rows import Pupil
from boardkit.teacher.class_work import ClassWork, Entry


class Mark(Enum):
    FIRST = "right first time"
    LATER = "right later"
    SHOWN = "shown"
    WRONG = "wrong"
    NOT_REACHED = "not reached"
    ASIDE = "set aside"


def mark_of(record: Record) -> Mark:
    match record:
        case QuestionRecord(tries=[("right", _), *_]):
            return Mark.FIRST
        case QuestionRecord(tries=[*_, (verdict, _)]):
            return {"right": Mark.LATER, "was shown": Mark.SHOWN}.get(verdict, Mark.WRONG)
        case CheckedRecord(helped=True):
            return Mark.SHOWN
        case TreeGrowerRecord(done=True) if record.grown and not record.answers:
            return Mark.SHOWN  # It filled itself in.
        case CheckedRecord(done=True):
            return Mark.LATER if record.checks else Mark.FIRST
        case CheckedRecord() if record.checks:
            return Mark.WRONG
    return Mark.NOT_REACHED


def right_first_time(marks: list[Mark]) -> int:
    return marks.count(Mark.FIRST)


def right_in_the_end(marks: list[Mark]) -> int:
    return marks.count(Mark.FIRST) + marks.count(Mark.LATER)


def tried(marks: list[Mark]) -> int:
    return len(marks) - marks.count(Mark.NOT_REACHED) - marks.count(Mark.ASIDE)


def questions_in(work: ClassWork) -> list[Activity[Any]]:
    """All that is marked, which includes the diagrams and grids that are checked."""
    kinds = (QuestionRecord, CheckedRecord)
    return [it for it in work.content.activities if issubclass(it.record_type, kinds)]


def _has_finished_a_quiz(entries: list[Entry]) -> bool:
    ends = (it for it in entries if isinstance(it.record, QuizEndRecord))
    return any(it.record.done and not it.is_old for it in ends)


class MarkSheet:
    def __init__(self, work: ClassWork) -> None:
        self.work, self.questions = work, questions_in(work)
        self._entries = {pupil.id: entries for pupil, entries in work.entries.items()}
        self._rows = {owner: self._marks(entries) for owner, entries in self._entries.items()}

    def _marks(self, entries: list[Entry]) -> list[Mark]:
        marks = {it.activity: Mark.ASIDE if it.is_aside else mark_of(it.record) for it in entries}
        row = [marks.get(question, Mark.NOT_REACHED) for question in self.questions]
        blank = Mark.WRONG if _has_finished_a_quiz(entries) else Mark.NOT_REACHED
        return [blank if it is Mark.NOT_REACHED else it for it in row]

    def is_still_sitting(self, pupil: Pupil | None) -> bool:
        """In a quiz whose answers they can still change."""
        entries = self._entries.get(pupil.id if pupil else "", [])
        has_begun = any(isinstance(it.record, QuizRecord) and it.is_begun for it in entries)
        return has_begun and not _has_finished_a_quiz(entries)

    def row(self, pupil: Pupil | None) -> list[Mark]:
        return self._rows.get(pupil.id if pupil else "") or self._marks([])

    def column(self, number: int) -> list[Mark]:
        return [row[number] for row in self._rows.values()]

    def why_no_marks(self, pupil: Pupil | None) -> str:
        """What to say in place of their totals, where a 0 would mislead."""
        begun = [it for it in self._entries.get(pupil.id if pupil else "", ()) if it.is_begun]
        if self.work.content.fault:
            return "not marked"
        if not begun:
            return "no work"
        if all(it.is_old for it in begun):
            return "old version"
        return "set aside" if all(it.is_aside or it.is_old for it in begun) else ""
