"""From sittings to attempts, and which of those counts. Nothing here is stored.

An attempt is a run of sittings that carry on from one another. A hand-in holds all of its work. A
sitting in class holds only what was done in it, down to each try, so it can be moved alone.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from boardkit.book.rows import BEST, FIRST, Assignment, ClassRecord, Outcome, Sitting, Step
from boardkit.lessons.assessment import VERDICTS, Mark, score_of, unanswered, verdict_keys
from boardkit.lessons.hand_in.writing import DIGITS_KEPT
from boardkit.lessons.records import DiceTallyRecord, Record, grows, records_in
from boardkit.storage.codec import Json

SETTLED = (Mark.FIRST, Mark.LATER, Mark.SHOWN)


@dataclass(frozen=True, eq=False)
class Attempt:
    assignment: Assignment
    sittings: tuple[Sitting, ...]

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        """By record."""
        first, *others = self.sittings
        found = {it.record: it for it in first.outcomes or ()}
        for sitting in others:
            adds_tries = self.assignment.steps and not (sitting.signed or self.assignment.quiz_end)
            by_step = {it.step: it for it in found.values() if it.step and self.assignment.steps}
            for it in sitting.outcomes or ():
                earlier = found.pop(by_step.get(it.step, it).record, None)
                found[it.record] = _together(earlier, it) if earlier and adds_tries else it
        return found

    @cached_property
    def by_step(self) -> dict[str, Outcome]:
        return {it.step: it for it in self.outcomes.values() if it.step}

    @cached_property
    def aside(self) -> set[str]:
        return {record for sitting in self.sittings for record in sitting.aside}

    @cached_property
    def work(self) -> Json:
        whole, records = Json(), dict[str, Json]()
        for sitting in self.sittings:
            whole |= sitting.work
            by_step = {_step_of(it): it for it in records.values()}
            for it in sitting.work.get("lesson", ()):
                earlier = records.get(it["id"]) or by_step.get(_step_of(it), {})
                if earlier.get("id", it["id"]) != it["id"]:  # It was begun under two names.
                    records.pop(earlier["id"], None)
                records[it["id"]] = it if sitting.signed else _carried_on(earlier, it)
        return whole and whole | {"lesson": [*records.values()]}

    @cached_property
    def records(self) -> list[Record]:
        return records_in(self.work)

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
            return self._as_marked(outcome)
        return unanswered(
            is_excused=step in self.excused or step in self.assignment.left_out,
            is_handed_in=self.has_done(self.assignment.quiz_end),
        )

    def marks(self, step: Step) -> list[Mark]:
        """One for each mark that it is worth. A project has none until she has given them all."""
        mark, outcome = self.mark(step.id), self.by_step.get(step.id)
        if outcome and outcome.digest and mark is Mark.WRONG:
            return self.verdicts_on(outcome)
        return [mark] * step.worth

    def _as_marked(self, outcome: Outcome) -> Mark:
        """With the teacher's own verdicts, if it needs them. It is right only if they all are."""
        if not outcome.digest:
            return outcome.mark
        verdicts = self.verdicts_on(outcome)
        return next(it for it in (Mark.TO_MARK, Mark.WRONG, Mark.FIRST) if it in verdicts)

    def verdict_keys(self, outcome: Outcome) -> list[str]:
        lines = (line for it in self.assignment.steps if it.id == outcome.step for line in it.guide)
        return verdict_keys(outcome.digest, lines)

    @cached_property
    def verdicts(self) -> dict[str, bool]:
        return {key: it for sitting in self.sittings for key, it in sitting.verdicts.items()}

    def verdicts_on(self, outcome: Outcome) -> list[Mark]:
        return [VERDICTS[self.verdicts.get(it)] for it in self.verdict_keys(outcome)]

    @cached_property
    def counted_marks(self) -> list[Mark]:
        return [mark for it in self.assignment.counted_steps for mark in self.marks(it)]

    @cached_property
    def to_mark(self) -> int:
        """How many of the marks that count are still waiting for the teacher."""
        return self.counted_marks.count(Mark.TO_MARK)

    @cached_property
    def excused(self) -> set[str]:
        return {step for it in self.outcomes.values() for step in it.excuses}

    @property
    def out_of(self) -> int:
        return score_of(self.counted_marks).out_of

    def remark_on(self, record: str) -> str:
        """Its mark, or why it has none."""
        if (outcome := self.outcomes.get(record)) is None:
            return ""
        if record in self.aside:
            return Mark.ASIDE
        if not outcome.step:
            return outcome.fault or "old version"
        verdicts = self.verdicts_on(outcome) if outcome.digest else []
        if verdicts[1:] and Mark.TO_MARK not in verdicts:
            return f"{verdicts.count(Mark.FIRST)} of {len(verdicts)} marks"
        return "" if outcome.mark is Mark.NOT_REACHED else self._as_marked(outcome)

    @cached_property
    def score(self) -> tuple[int, int]:
        """How many were right first time, and in the end."""
        marks = self.counted_marks
        return marks.count(Mark.FIRST), marks.count(Mark.FIRST) + marks.count(Mark.LATER)

    def goes_on_in(self, later: Sitting) -> bool:
        """A hand-in holds all of its work, so it must still have every answer that was given."""
        if all(it.seed != later.seed for it in self.sittings):
            return False
        if not later.signed or self.is_draft:
            return True
        now = {it.record: it for it in later.outcomes or ()}
        answered = (it for it in self.outcomes.values() if it.mark is not Mark.NOT_REACHED)
        is_final = bool(self.assignment.quiz_end)
        return all(_follows(it, now.get(it.record), is_final) for it in answered)

    def moved_with(self, sitting: Sitting) -> list[Sitting]:
        """Hand-ins hold the same answers, so they go together. Work in class goes alone."""
        return [it for it in self.sittings if it.signed] if sitting.signed else [sitting]

    def can_take(self, stray: Sitting) -> bool:
        """Work in class that began under another name, and so with another seed."""
        is_its_own = self.assignment.quiz_end or self.assignment.differs_by_pupil
        return not (stray.signed or self.is_blank or is_its_own)


def _follows(earlier: Outcome, later: Outcome | None, is_final: bool) -> bool:
    if later is None or later.misses[: len(earlier.misses)] != earlier.misses:
        return False
    is_same = (later.mark, later.digest) == (earlier.mark, earlier.digest)
    return is_same or not (is_final or earlier.mark in SETTLED)


def _together(earlier: Outcome, later: Outcome) -> Outcome:
    """What one sitting's tries come to, after those of the sittings before it."""
    if earlier.mark in SETTLED or (earlier.misses and later.mark is Mark.NOT_REACHED):
        return replace(earlier, record=later.record, excuses=later.excuses)
    mark = Mark.LATER if earlier.misses and later.mark is Mark.FIRST else later.mark
    return replace(later, mark=mark, misses=[*earlier.misses, *later.misses])


def _carried_on(earlier: Json, later: Json) -> Json:
    if later["kind"] == DiceTallyRecord.kind:
        return later | {"mine": _rolls_carried_on(earlier.get("mine", []), later), "begun_with": []}
    if not (earlier and (name := grows(later))):
        return later
    if earlier.get("helped"):  # No try counts once the answer has been shown.
        return earlier | {"id": later["id"]}
    return later | {name: [*earlier.get(name, ()), *later.get(name, ())]}


def _rolls_carried_on(earlier: list[int], later: Json) -> list[int]:
    """Once a sitting has been moved, the rolls that it began with are someone else's."""
    rolls: list[int] = later.get("mine", [])
    if earlier == (begun_with := later.get("begun_with", [])):
        return rolls
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(begun_with, rolls, strict=False))
    return earlier + rolls[len([*shared]) :]


def _step_of(record: Json) -> object:
    name = record.get("step") or record.get("wording") or record["id"]
    return record["kind"], name, record.get("fingerprint", "")[:DIGITS_KEPT]


def attempts_in(assignment: Assignment, sittings: Iterable[Sitting]) -> list[Attempt]:
    """One pupil's, the earliest first. One with nothing in it is no attempt, unless it is alone."""
    found: list[Attempt] = []
    for sitting in sittings:
        latest = [*enumerate(found)][::-1]
        places = [n for n, it in latest if it.goes_on_in(sitting)]
        if places := places or [n for n, it in latest if it.can_take(sitting)]:
            found[places[0]] = Attempt(assignment, (*found[places[0]].sittings, sitting))
        else:
            found.append(Attempt(assignment, (sitting,)))
    return [it for it in found if not it.is_blank] or found[-1:]


def the_one_that_counts(attempts: list[Attempt]) -> Attempt:
    finished = [it for it in attempts if not it.is_draft] or attempts[-1:]
    rule = attempts[0].assignment.rule
    if rule == BEST:
        return max(reversed(finished), key=lambda it: (it.score, it.to_mark, len(it.by_step)))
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
