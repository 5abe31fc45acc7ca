"""A class's records, each set beside the activity that it is for. Nothing here builds a widget."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.lessons import DiceTally, TryIt
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.pool import Pool, pool_of_sixes
from boardkit.lessons.progress import Matches, matches
from boardkit.lessons.records import Record, records_in
from boardkit.lessons.running import tasks_of
from boardkit.storage.lessons import read_lesson
from boardkit.storage.rows import LessonWork, PupilWork

EXPORT_HEADS = ("nickname", "lesson", "part", "task", "what", "value", "set aside", "old version")


class Content(NamedTuple):
    title: str
    activities: list[Activity[Any]]
    is_random: bool = False  # so each pupil has a version of their own
    fault: str = ""  # why the notebook could not be run


@cache
def content_of(lesson: str, seed: int = 0) -> Content:
    """Run a lesson here too, for its questions and their answers."""
    if not lesson.startswith("lessons/"):
        return Content("", [])
    random.seed(seed)
    untouched, title = random.getstate(), Path(lesson).stem
    try:
        title = (file := read_lesson(Path(lesson))).title
        return Content(title, tasks_of(file), random.getstate() != untouched)
    except BoardkitError as error:
        return Content(title, [], fault=str(error))


@dataclass(frozen=True)
class Entry:
    record: Record
    activity: Activity[Any] | None
    is_aside: bool
    is_old: bool  # for a version of the task that the lesson no longer has


class ClassWork:
    """What is old or set aside is left out of everything but `entries` and the export."""

    def __init__(self, handed_in: LessonWork) -> None:
        self.lesson, self.paper = handed_in.lesson, handed_in.paper
        self.content = content_of(self.lesson)
        self.entries = {it.pupil: self._entries(it) for it in handed_in.pupils}

    def _entries(self, own: PupilWork) -> list[Entry]:
        records = records_in(own.work)
        owners = {
            it.id: task for task, it in self._matches(records, own.work.get("seed", 0)).items()
        }
        return [
            Entry(it, owners.get(it.id), it.id in own.aside, self._is_old(it, it.id in owners))
            for it in records
        ]

    def _is_old(self, record: Record, is_matched: bool) -> bool:
        return record.old if self.content.fault else not is_matched

    def _matches(self, records: list[Record], seed: int) -> Matches:
        activities = self.content.activities
        found = matches(activities, records)
        if self.content.is_random and len(found) < len(records):
            theirs = content_of(self.lesson, seed).activities
            ours = dict(zip(theirs, activities, strict=False))
            pairs = matches(theirs, records).items()
            return {ours[it]: record for it, record in pairs if type(ours.get(it)) is type(it)}
        return found

    def all(self, kind: type[Any]) -> list[Any]:
        return [it for it in self.content.activities if isinstance(it, kind)]

    def records_of(self, activity: Activity[R]) -> list[R]:
        own = (it for entries in self.entries.values() for it in entries if it.activity is activity)
        records: list[Any] = [it.record for it in own if not it.is_aside]
        return records

    def pools(self) -> dict[str, Pool]:
        """Everything in the lesson that can be pooled, by the name that the teacher sees."""
        experiments, tallies, pools = self.all(TryIt), self.all(DiceTally), dict[str, Pool]()
        for number, it in enumerate(experiments, 1):
            name = f"Trials {number}" if len(experiments) > 1 else "Trials"
            pools |= it.pool(self.records_of(it), name)
        typed = (Counter(record.mine) for it in tallies for record in self.records_of(it))
        paper = (Counter(dict(enumerate(row.tally, 1))) for row in self.paper if not row.aside)
        die = tallies[0].die if tallies else Die()
        return pools | {"Real dice": pool_of_sixes([*typed, *paper], die)}

    def export_rows(self) -> Iterator[tuple[object, ...]]:
        title = self.content.title
        for pupil, entries in self.entries.items():
            for it in entries:
                about = (pupil.nickname, title, it.record.part, it.record.task)
                for note in it.record.notes():
                    yield *about, *note, "yes" * it.is_aside, "yes" * it.is_old
        for row in self.paper:
            about = (row.name, title, "On paper", row.file)
            for face, times in enumerate(row.tally, 1):
                yield *about, f"rolls of {face}", times, "yes" * row.aside, ""
