"""From sittings to attempts, and which of those counts. Nothing here is stored.

An attempt is a run of sittings that carry on from one another. They share the seed that the work
was given when it began.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from boardkit.book.rows import BEST, FIRST, Assignment, ClassRecord, Outcome, Sitting
from boardkit.lessons.assessment import Mark
from boardkit.storage.codec import Json

SETTLED = (Mark.FIRST, Mark.LATER, Mark.SHOWN)


@dataclass(frozen=True, eq=False)
class Attempt:
    assignment: Assignment
    sittings: tuple[Sitting, ...]

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """By record."""
        return {it.record: it for sitting in self.sittings for it in sitting.outcomes or ()}

    @cached_property
    def by_step(self) -> dict[str, Outcome]:
        return {it.step: it for it in self.outcomes.values() if it.step}

    @cached_property
    def aside(self) -> set[str]:
        return {record for sitting in self.sittings for record in sitting.aside}

    @cached_property
    def work(self) -> Json:
        return laid_over(it.work for it in self.sittings)

    @property
    def is_blank(self) -> bool:
        return all(it.outcomes == [] for it in self.sittings)

    @property
    def is_draft(self) -> bool:
        """A quiz whose answers can still be changed."""
        return bool(end := self.assignment.quiz_end) and not self.has_done(end)

    def has_done(self, step: str) -> bool:
        return step in self.by_step and self.by_step[step].is_done

    def mark(self, step: str) -> Mark:
        outcome = self.by_step.get(step)
        if outcome and outcome.record in self.aside:
            return Mark.ASIDE
        if outcome and outcome.mark is not Mark.NOT_REACHED:
            return outcome.mark
        return Mark.WRONG if self.has_done(self.assignment.quiz_end) else Mark.NOT_REACHED

    def remark_on(self, record: str) -> str:
        """Its mark, or why it has none."""
        if (outcome := self.outcomes.get(record)) is None:
            return ""
        if record in self.aside:
            return Mark.ASIDE
        if not outcome.step:
            return outcome.fault or "old version"
        return "" if outcome.mark is Mark.NOT_REACHED else outcome.mark

    @cached_property
    def score(self) -> tuple[int, int]:
        """How many were right first time, and in the end."""
        marks = [self.mark(it) for it in counted_steps(self.assignment)]
        return marks.count(Mark.FIRST), marks.count(Mark.FIRST) + marks.count(Mark.LATER)

    def goes_on_in(self, later: Sitting) -> bool:
        """A hand-in holds all of its work, so it must still have every answer that was given."""
        if later.seed != self.sittings[0].seed:
            return False
        if not later.signed or self.is_draft:
            return True
        now = {it.record: it for it in later.outcomes or ()}
        answered = (it for it in self.outcomes.values() if it.mark is not Mark.NOT_REACHED)
        is_final = bool(self.assignment.quiz_end)
        return all(_follows(it, now.get(it.record), is_final) for it in answered)


def _follows(earlier: Outcome, later: Outcome | None, is_final: bool) -> bool:
    if later is None or later.misses[: len(earlier.misses)] != earlier.misses:
        return False
    return later.mark is earlier.mark or not (is_final or earlier.mark in SETTLED)


def counted_steps(assignment: Assignment) -> list[str]:
    return [it.id for it in assignment.steps if it.is_marked and it.id not in assignment.left_out]


def laid_over(works: Iterable[Json]) -> Json:
    """Each record as the latest sitting that has it left it."""
    whole, records = Json(), dict[str, Json]()
    for work in works:
        whole |= work
        records |= {it["id"]: it for it in work.get("lesson", ())}
    return whole and whole | {"lesson": [*records.values()]}


def attempts_in(assignment: Assignment, sittings: Iterable[Sitting]) -> list[Attempt]:
    """One pupil's, the earliest first. One with nothing in it is no attempt, unless it is alone."""
    found: list[Attempt] = []
    for sitting in sittings:
        places = (n for n in reversed(range(len(found))) if found[n].goes_on_in(sitting))
        if (n := next(places, None)) is None:
            found.append(Attempt(assignment, (sitting,)))
        else:
            found[n] = Attempt(assignment, (*found[n].sittings, sitting))
    return [it for it in found if not it.is_blank] or found[-1:]


def the_one_that_counts(attempts: list[Attempt]) -> Attempt:
    finished = [it for it in attempts if not it.is_draft] or attempts[-1:]
    rule = attempts[0].assignment.rule
    if rule == BEST:
        return max(reversed(finished), key=lambda it: (it.score, len(it.by_step)))
    return finished[0 if rule == FIRST else -1]


def class_attempts(record: ClassRecord) -> dict[str, dict[str, list[Attempt]]]:
    """By lesson, and then by the id of the pupil's row."""
    row = {it.id: it.joined_to or it.id for it in record.pupils}
    sittings = defaultdict[tuple[str, str], list[Sitting]](list)
    for it in record.sittings:
        sittings[it.lesson, row[it.pupil]].append(it)
    assignments = {it.lesson: it for it in record.assignments}
    found = defaultdict[str, dict[str, list[Attempt]]](dict)
    for (lesson, pupil), own in sittings.items():
        found[lesson][pupil] = attempts_in(assignments[lesson], own)
    return found
