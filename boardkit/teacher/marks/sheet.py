"""How each pupil did on each question of one assignment."""

from typing import NamedTuple

from boardkit.book.attempts import Attempt, the_one_that_counts
from boardkit.book.naming import in_order
from boardkit.book.rows import Assignment, ClassRecord, Pupil, Step
from boardkit.lessons.assessment import Mark


class Score(NamedTuple):
    right: int
    out_of: int

    @property
    def percent(self) -> int:
        return (200 * self.right + self.out_of) // (2 * self.out_of)  # A half rounds up.


def right_first_time(marks: list[Mark]) -> int:
    return marks.count(Mark.FIRST)


def right_in_the_end(marks: list[Mark]) -> int:
    return marks.count(Mark.FIRST) + marks.count(Mark.LATER)


def tried(marks: list[Mark]) -> int:
    return sum(it not in (Mark.NOT_REACHED, Mark.NOT_ASKED, Mark.ASIDE) for it in marks)


def in_name_order(record: ClassRecord) -> list[Pupil]:
    return sorted(
        record.rows, key=lambda it: (record.about.has_list > it.is_listed, in_order(it.called))
    )


class MarkSheet:
    """`attempts` are by the id of each pupil's row."""

    def __init__(self, assignment: Assignment, attempts: dict[str, list[Attempt]]) -> None:
        self.assignment, self.attempts = assignment, attempts
        self.counted = {pupil: the_one_that_counts(own) for pupil, own in attempts.items()}
        self.questions = [it for it in assignment.steps if it.is_marked]
        self.out_of = len(assignment.counted_steps)
        self._scores = {
            pupil: Score(it.score[0], it.out_of)
            for pupil, it in self.counted.items()
            if it.out_of and not self.why_no_marks(pupil)
        }

    def row(self, pupil: str) -> list[Mark]:
        attempt = self.counted.get(pupil)
        return [attempt.mark(it.id) if attempt else Mark.NOT_REACHED for it in self.questions]

    def column(self, question: Step) -> list[Mark]:
        return [it.mark(question.id) for it in self.counted.values()]

    def score(self, pupil: str) -> Score | None:
        """Those that were right first time."""
        return self._scores.get(pupil)

    def why_no_marks(self, pupil: str) -> str:
        """What to say in place of their totals, where a 0 would mislead."""
        attempt = self.counted.get(pupil)
        if attempt is None or attempt.is_blank:
            return "no work"
        if any(it.outcomes is None for it in attempt.sittings):
            return "not marked"
        if not attempt.by_step:
            return "old version"
        return "set aside" * all(it.record in attempt.aside for it in attempt.by_step.values())

    def steps_done(self, pupil: str) -> int:
        outcomes = self.counted[pupil].by_step.values() if pupil in self.counted else ()
        return sum(it.is_done for it in outcomes)

    def has_finished(self, pupil: str) -> bool:
        needed = [it.id for it in self.assignment.steps if it.holds_up]  # A quiz may have blanks.
        attempt = self.counted[pupil]
        excused = {*attempt.excused, *self.assignment.left_out}
        return bool(needed) and all(attempt.has_done(it) or it in excused for it in needed)
