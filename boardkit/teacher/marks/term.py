"""A class's marks across its assignments and topics. Nothing here builds a widget."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from boardkit.book.attempts import class_attempts
from boardkit.book.rows import ClassRecord
from boardkit.lessons.activities.stem import labels_of
from boardkit.lessons.assessment import Mark, Score
from boardkit.lessons.practice.topics import TOPICS
from boardkit.notebook_folder.own_pages import PRACTICE, is_set
from boardkit.storage.names import distinct
from boardkit.teacher.marks.sheet import MarkSheet, in_name_order, right_first_time, tried
from boardkit.teacher.marks.wrong_answers import are_alike

WEAKEST, FEWEST_ANSWERS = 3, 5


class Misconception(NamedTuple):
    reply: str
    places: list[str]  # the questions in which it came up


class Term:
    def __init__(self, record: ClassRecord) -> None:
        self.record, self.pupils, attempts = record, in_name_order(record), class_attempts(record)
        self._practice = attempts[PRACTICE]
        sheets = (
            MarkSheet(it, attempts[it.lesson]) for it in record.assignments if it.lesson != PRACTICE
        )
        begun = {it.lesson: it.time for it in reversed(record.sittings) if it.outcomes != []}
        marked = [
            it
            for it in sheets
            if it.assignment.lesson in begun and (it.questions or not it.assignment.steps)
        ]
        self.sheets: dict[str, MarkSheet] = {}  # by title, the earliest first
        lessons = {it.assignment.title for it in marked if not is_set(it.assignment.lesson)}
        for it in sorted(marked, key=lambda it: begun[it.assignment.lesson]):
            title = it.assignment.title
            title += " (your copy)" * bool(
                title and title in lessons and is_set(it.assignment.lesson)
            )
            self.sheets[distinct(title or "Not marked", self.sheets)] = it

    def average(self, pupil: str) -> Score | None:
        """Of the assignments that they have begun."""
        return total(it.score(pupil) for it in self.sheets.values())

    @cached_property
    def by_topic(self) -> dict[str, dict[str, Score]]:
        """By topic and then by pupil: how many of those that they tried were right first time."""
        marks = defaultdict[str, defaultdict[str, list[Mark]]](lambda: defaultdict(list))
        for topic, pupil, mark in self._marks():
            marks[topic][pupil].append(mark)
        scores = {
            topic: {
                pupil: Score(right_first_time(it), tried(it))
                for pupil, it in marks[topic].items()
                if tried(it)
            }
            for topic in TOPICS
        }
        return {topic: it for topic, it in scores.items() if it}

    def _marks(self) -> Iterator[tuple[str, str, Mark]]:
        for sheet in self.sheets.values():
            steps = [it for it in sheet.assignment.counted_steps if not it.guide]  # not projects
            for pupil, attempt in sheet.counted.items():
                yield from ((it.topic, pupil, mark) for it in steps for mark in attempt.marks(it))
        for pupil, attempts in self._practice.items():
            latest = {record: it for attempt in attempts for record, it in attempt.outcomes.items()}
            yield from ((it.step, pupil, it.mark) for it in latest.values())

    def weakest_topics(self) -> dict[str, Score]:
        totals = ((topic, total(it.values())) for topic, it in self.by_topic.items())
        known = [
            (topic, it) for topic, it in totals if it and FEWEST_ANSWERS <= it.out_of > it.right
        ]
        return dict(sorted(known, key=lambda pair: pair[1].percent)[:WEAKEST])

    def misconceptions(self, pupil: str) -> list[Misconception]:
        """The typical slips that they have made, the commonest first."""
        found: list[Misconception] = []
        for slip, place in self._slips(pupil):
            if (known := next((it for it in found if are_alike(it.reply, slip)), None)) is None:
                found.append(known := Misconception(slip, []))
            known.places.extend([place] * (place not in known.places))
        return sorted(found, key=lambda it: -len(it.places))

    def _slips(self, pupil: str) -> Iterator[tuple[str, str]]:
        for title, sheet in self.sheets.items():
            steps = sheet.assignment.steps
            for attempt in sheet.attempts.get(pupil, ()):
                for number, step in zip(labels_of(steps), steps, strict=True):
                    outcome = attempt.by_step.get(step.id)
                    misses = (
                        outcome.misses if outcome and outcome.record not in attempt.aside else ()
                    )
                    yield from ((it.slip, f"{title}, step {number}") for it in misses if it.slip)


def total(scores: Iterable[Score | None]) -> Score | None:
    known = [it for it in scores if it]
    return Score(*map(sum, zip(*known, strict=True))) if known else None
