"""How each pupil did on each question of one assignment."""

from boardkit.book.attempts import Attempt, the_one_that_counts
from boardkit.book.naming import in_order
from boardkit.book.rows import BEST, Assignment, ClassRecord, Pupil, Step
from boardkit.engine.words import counted
from boardkit.lessons.assessment import Mark, Score, score_of
from boardkit.lessons.records import WrittenRecord


def right_first_time(marks: list[Mark]) -> int:
    return marks.count(Mark.FIRST)


def right_in_the_end(marks: list[Mark]) -> int:
    return marks.count(Mark.FIRST) + marks.count(Mark.LATER)


def tried(marks: list[Mark]) -> int:
    """And has a mark."""
    return sum(it in (Mark.FIRST, Mark.LATER, Mark.SHOWN, Mark.WRONG) for it in marks)


def still_to_mark(marks: list[Mark]) -> int:
    return marks.count(Mark.TO_MARK)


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
        self.written = [it for it in self.questions if it.label["kind"] == WrittenRecord.kind]
        self.projects = [it for it in self.questions if it.guide]
        self.by_hand = [*self.written, *self.projects]  # which she marks herself
        self.out_of = sum(it.worth for it in assignment.counted_steps)
        self._scores = {
            pupil: score_of(it.counted_marks)
            for pupil, it in self.counted.items()
            if it.out_of and not self.why_no_marks(pupil)
        }

    def row(self, pupil: str) -> list[Mark]:
        attempt = self.counted.get(pupil)
        return [attempt.mark(it.id) if attempt else Mark.NOT_REACHED for it in self.questions]

    def column(self, question: Step) -> list[Mark]:
        return [it.mark(question.id) for it in self.counted.values()]

    def own_marks(self, question: Step) -> list[Mark]:
        """Its column, without those who were shown the answer before they had tried."""
        marks = zip(self.counted.values(), self.column(question), strict=True)
        return [
            mark for it, mark in marks if mark is not Mark.SHOWN or it.by_step[question.id].misses
        ]

    def answers_to_read(self, pupil: str, question: Step) -> list[Attempt]:
        """The attempts that have one and count, or may count once she has marked it."""
        found: dict[str, Attempt] = {}
        others = self.attempts.get(pupil, []) if self.assignment.rule == BEST else []
        for it in [self.counted[pupil], *others] if pupil in self.counted else ():
            outcome = it.by_step.get(question.id)
            if outcome and outcome.digest and outcome.record not in it.aside:
                found.setdefault(outcome.digest, it)
        return [*found.values()]

    def to_mark(self, pupil: str, among: list[Step] | None = None) -> int:
        """How many of their written answers and projects are waiting for her."""
        steps = self.by_hand if among is None else among
        steps = [it for it in steps if it.id not in self.assignment.left_out]
        marks = [it.mark(step.id) for step in steps for it in self.answers_to_read(pupil, step)]
        return still_to_mark(marks)

    @property
    def all_to_mark(self) -> int:
        return sum(map(self.to_mark, self.counted))

    @property
    def waiting(self) -> list[str]:
        """Such as "2 written answers" and "1 project"."""
        kinds = {"written answer": self.written, "project": self.projects}
        totals = {
            name: sum(self.to_mark(it, steps) for it in self.counted)
            for name, steps in kinds.items()
        }
        return [counted(total, name) for name, total in totals.items() if total]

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
        if attempt.to_mark and not attempt.out_of:
            return Mark.TO_MARK.value
        return "set aside" * all(it.record in attempt.aside for it in attempt.by_step.values())

    def steps_done(self, pupil: str) -> int:
        outcomes = self.counted[pupil].by_step.values() if pupil in self.counted else ()
        return sum(it.is_done for it in outcomes)

    def has_finished(self, pupil: str) -> bool:
        needed = [it.id for it in self.assignment.steps if it.holds_up]  # A quiz may have blanks.
        attempt = self.counted[pupil]
        excused = {*attempt.excused, *self.assignment.left_out}
        return bool(needed) and all(attempt.has_done(it) or it in excused for it in needed)
