"""A class's records, each set beside the activity that it is for. Nothing here builds a widget."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.lessons import DiceTally, TryIt
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.pool import Pool, pool_of_sixes
from boardkit.lessons.progress import Matches, matches
from boardkit.lessons.records import Note, Record, Run, TryItRecord, records_in
from boardkit.lessons.running import tasks_of
from boardkit.storage.codec import Json
from boardkit.storage.lessons import read_lesson
from boardkit.storage.rows import Import, LessonWork, PaperRow, PupilWork

EXPORT_HEADS = ("nickname", "lesson", "part", "task", "what", "value", "set aside", "old version")
REAL_DICE = "Real dice"


class Content(NamedTuple):
    title: str
    activities: list[Activity[Any]]
    is_random: bool = False  # so each pupil has a version of their own
    fault: str = ""  # why the notebook could not be run


@lru_cache(maxsize=128)  # every lesson, and each pupil's own version of a random one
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


def tasks_for(lesson: str, seed: int) -> list[Activity[Any]]:
    """As the pupil who has this seed saw them."""
    content = content_of(lesson, seed) if content_of(lesson).is_random else content_of(lesson)
    if content.fault:
        raise BoardkitError(content.fault)
    return content.activities


@dataclass(frozen=True)
class Entry:
    record: Record
    activity: Activity[Any] | None
    is_aside: bool
    is_old: bool  # for a version of the task that the lesson no longer has

    @property
    def task(self) -> str:
        return self.activity.prompt if self.activity else self.record.task


class ClassWork:
    """What is old or set aside is left out of everything but `entries` and the export."""

    def __init__(self, handed_in: LessonWork) -> None:
        self.class_id, self.lesson = handed_in.class_id, handed_in.lesson
        self.content, self.imports = content_of(self.lesson), handed_in.imports
        self.entries = {it.pupil: self._entries(it) for it in handed_in.pupils}

    @classmethod
    def empty(cls) -> "ClassWork":
        return cls(LessonWork("", "", [], []))

    def _entries(self, own: PupilWork) -> list[Entry]:
        records = records_in(own.work)
        found = self._matches(records, own.work.get("seed", 0))
        owners = {record.id: activity for activity, record in found.items()}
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

    def experiment_of(self, done: Import) -> TryIt | None:
        """The one that it was imported for, if the lesson still has that."""
        tasks = [Record.read(done.task)] if done.task else []
        found: Any = next(iter(matches(self.all(TryIt), tasks)), None)
        return found if found and done.task and done.task["choice"] in found.choices else None

    def pool_name(self, done: Import) -> str:
        if done.task is None:
            return REAL_DICE
        if experiment := self.experiment_of(done):
            return ": ".join(filter(None, (self._name_of(experiment), done.task["choice"])))
        return "Old version, not pooled"

    def _name_of(self, experiment: TryIt) -> str:
        experiments = self.all(TryIt)
        return f"Trials {experiments.index(experiment) + 1}" if experiments[1:] else "Trials"

    def _from_paper(self, experiment: TryIt) -> Iterator[TryItRecord]:
        for done in self.imports:
            if done.task and self.experiment_of(done) is experiment:
                runs = (Run(0, 0, row.counts, []) for row in done.rows if not row.aside)
                yield from (TryItRecord(runs={done.task["choice"]: run}) for run in runs)

    def pools(self) -> dict[str, Pool]:
        """Everything in the lesson that can be pooled, by the name that the teacher sees."""
        tallies, pools = self.all(DiceTally), dict[str, Pool]()
        for it in self.all(TryIt):
            pools |= it.pool([*self.records_of(it), *self._from_paper(it)], self._name_of(it))
        typed = (Counter(record.mine) for it in tallies for record in self.records_of(it))
        rows = (row for it in self.imports if it.task is None for row in it.rows if not row.aside)
        paper = (Counter(dict(row.counts)) for row in rows)
        die = tallies[0].die if tallies else Die()
        return pools | {REAL_DICE: pool_of_sixes([*typed, *paper], die)}

    def export_rows(self) -> Iterator[tuple[object, ...]]:
        title = self.content.title
        for pupil, entries in self.entries.items():
            for it in entries:
                about = (pupil.nickname, title, it.record.part, it.task)
                for note in it.record.notes():
                    yield *about, *note, "yes" * it.is_aside, "yes" * it.is_old
        for done in self.imports:
            is_old = bool(done.task and not self.content.fault and not self.experiment_of(done))
            for row in done.rows:
                about = (row.name, title, "On paper", done.source)
                for note in paper_notes(done, row):
                    yield *about, *note, "yes" * row.aside, "yes" * is_old


def task_for(experiment: TryIt, choice: str) -> Json:
    """A blank record, by which an import finds its experiment again as a pupil's work does."""
    about = {"task": experiment.prompt, "fingerprint": experiment.fingerprint, "choice": choice}
    return {"kind": TryItRecord.kind, **about}


def paper_notes(done: Import, row: PaperRow) -> Iterable[Note]:
    if done.task is None:
        return [(f"rolls of {face}", times) for face, times in row.counts]
    return TryItRecord(runs={done.task["choice"]: Run(0, 0, row.counts, [])}).notes()
