"""A class's records, each set beside the activity that it is for. Nothing here builds a widget."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons import DiceTally, TryIt
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.tally import first_with_dice
from boardkit.lessons.pool import Pool
from boardkit.lessons.progress import matches
from boardkit.lessons.records import DiceTallyRecord, Note, Record, Run, TryItRecord, records_in
from boardkit.lessons.running import tasks_of
from boardkit.lessons.sets.building import set_tasks
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.reading import read_set
from boardkit.storage.codec import Json
from boardkit.storage.lessons import read_lesson
from boardkit.storage.rows import Import, LessonWork, PaperRow, Pupil, PupilWork

EXPORT_HEADS = ("nickname", "lesson", "part", "task", "what", "value", "set aside", "old version")
ANY_DICE = DiceTally("")  # for rolls from paper, in a lesson that has no tally of them


class Content(NamedTuple):
    title: str
    activities: list[Activity[Any]]
    is_random: bool = False  # so each pupil has a version of their own
    fault: str = ""  # why the notebook could not be run


def content_of(lesson: str | QuestionSet, seed: int = 0) -> Content:
    """Run a lesson here too, for its questions and answers as the pupil with this seed saw them."""
    versions = _versions(lesson)
    if versions[0].is_random and seed not in versions:
        versions[seed] = _run(lesson, seed)
    return versions.get(seed, versions[0])


def forget_lessons() -> None:
    """One may have been edited since this kernel last ran it."""
    _versions.cache_clear()


@lru_cache(maxsize=32)
def _versions(lesson: str | QuestionSet) -> dict[int, Content]:
    """By seed. They are dropped together, since a view goes through them all in turn."""
    return {0: _run(lesson, 0)}


def _run(lesson: str | QuestionSet, seed: int) -> Content:
    if isinstance(lesson, QuestionSet):
        return Content(lesson.heading, set_tasks(lesson, seed), lesson.differs_by_pupil)
    if not lesson.startswith("lessons/"):
        return Content("", [])
    random.seed(seed)
    untouched, title = random.getstate(), Path(lesson).stem
    try:
        title = (file := read_lesson(Path(lesson))).title
        return Content(title, tasks_of(file), random.getstate() != untouched)
    except BoardkitError as error:
        return Content(title, [], fault=str(error))


def tasks_for(lesson: str | QuestionSet, seed: int) -> list[Activity[Any]]:
    if (content := content_of(lesson, seed)).fault:
        raise BoardkitError(content.fault)
    return content.activities


@dataclass(frozen=True)
class Entry:
    record: Record
    activity: Activity[Any] | None
    version: Activity[Any] | None  # the activity as this pupil had it
    is_aside: bool
    is_old: bool  # for a version of the task that the lesson no longer has

    @property
    def task(self) -> str:
        return self.version.prompt if self.version else self.record.task

    @property
    def is_begun(self) -> bool:
        return self.record.done or any(value for _, value in self.record.notes())


class ClassWork:
    """What is old or set aside is left out of everything but `entries` and the export."""

    def __init__(self, handed_in: LessonWork) -> None:
        self.class_id, self.lesson = handed_in.class_id, handed_in.lesson
        self._source = read_set(handed_in.made) if handed_in.made else self.lesson
        self.content, self.imports = content_of(self._source), handed_in.imports
        self.entries = {it.pupil: self._entries(it) for it in handed_in.pupils}
        self.days = {it.pupil.id: it.day for it in handed_in.pupils}

    @classmethod
    def empty(cls) -> "ClassWork":
        return cls(LessonWork("", "", [], []))

    def _entries(self, own: PupilWork) -> list[Entry]:
        records = records_in(own.work)
        found, entries = self._matches(records, own.work.get("seed", 0)), []
        for it in records:
            activity, version = found.get(it.id, (None, None))
            if isinstance(activity, DiceTally) and isinstance(it, DiceTallyRecord):
                it.labels = it.labels or activity.stored_labels  # A code leaves them behind.
            is_old = self._is_old(it, it.id in found)
            entries.append(Entry(it, activity, version, it.id in own.aside, is_old))
        return entries

    def _is_old(self, record: Record, is_matched: bool) -> bool:
        return record.old if self.content.fault else not is_matched

    def _matches(self, records: list[Record], seed: int) -> dict[str, tuple[Any, Any]]:
        """By a record's id, its activity and the pupil's own version of that."""
        activities = theirs = self.content.activities
        found = matches(activities, records)
        # Running a lesson again is slow. But a problem's picture may differ where its words do not.
        same = [r for it, r in found.items() if it.prompt == r.task and not isinstance(it, Problem)]
        if self.content.is_random and len(same) < len(records):
            theirs = content_of(self._source, seed).activities
            found = matches(theirs, records)
        ours, pairs = dict(zip(theirs, activities, strict=False)), found.items()
        return {record.id: (ours[it], it) for it, record in pairs if type(ours.get(it)) is type(it)}

    def all(self, kind: type[Any]) -> list[Any]:
        return [it for it in self.content.activities if isinstance(it, kind)]

    def entries_for(self, activity: Activity[Any]) -> Iterator[tuple[Pupil, Entry]]:
        for pupil, entries in self.entries.items():
            yield from (
                (pupil, it) for it in entries if it.activity is activity and not it.is_aside
            )

    def records_of(self, activity: Activity[R]) -> list[R]:
        records: list[Any] = [it.record for _, it in self.entries_for(activity)]
        return records

    def has_finished(self, pupil: Pupil) -> bool:
        done = {it.activity for it in self.entries[pupil] if it.record.done}
        tasks = [it for it in self.content.activities if it.holds_up]  # A quiz may have blanks.
        return bool(tasks) and done.issuperset(tasks)

    @property
    def has_results_to_pool(self) -> bool:
        return bool(self.all(TryIt) or self.all(DiceTally) or self.imports)

    def experiment_of(self, done: Import) -> TryIt | None:
        """The one that it was imported for, if the lesson still has that."""
        tasks = [Record.read(done.task)] if done.task else []
        found: Any = next(iter(matches(self.all(TryIt), tasks)), None)
        return found if found and done.task and done.task["choice"] in found.choices else None

    def tally_of(self, done: Import) -> DiceTally | None:
        if done.task is None:
            return first_with_dice(self.all(DiceTally)) or ANY_DICE
        found: Any = next(iter(matches(self.all(DiceTally), [Record.read(done.task)])), None)
        return found or None

    def _tallies(self) -> dict[DiceTally, str]:
        """Each with the name of its pool, which is numbered if another has the same."""
        tallies = self.all(DiceTally)
        if not tallies or ANY_DICE in map(self.tally_of, self.imports):
            tallies.append(ANY_DICE)
        names = [_tally_name(it) for it in tallies]
        return {
            it: name + f" {names[: n + 1].count(name)}" * (names.count(name) > 1)
            for n, (it, name) in enumerate(zip(tallies, names, strict=True))
        }

    def size_of(self, done: Import, count: int) -> str:
        """So many rolls, spins or other results."""
        if tally := self.tally_of(done):
            return counted(count, tally.die.words.use, tally.die.words.uses)
        return counted(count, "result")

    def pool_name(self, done: Import) -> str:
        if tally := self.tally_of(done):
            return self._tallies()[tally]
        if done.task and (experiment := self.experiment_of(done)):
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
        pools = dict[str, Pool]()
        for it in self.all(TryIt):
            pools |= it.pool([*self.records_of(it), *self._from_paper(it)], self._name_of(it))
        for tally, name in self._tallies().items():
            typed = (Counter(record.mine) for record in self.records_of(tally))
            rows = (row for it in self.imports if self.tally_of(it) is tally for row in it.rows)
            pools[name] = tally.pool([*typed, *(dict(row.counts) for row in rows if not row.aside)])
        return pools

    def export_rows(self) -> Iterator[tuple[object, ...]]:
        title = self.content.title
        for pupil, entries in self.entries.items():
            for it in entries:
                about = (pupil.nickname, title, it.record.part, it.task)
                for note in it.record.notes():
                    yield *about, *note, "yes" * it.is_aside, "yes" * it.is_old
        for done in self.imports:
            is_old = not (self.content.fault or self.tally_of(done) or self.experiment_of(done))
            for row in done.rows:
                about = (row.name, title, "On paper", done.source)
                for note in paper_notes(done, row):
                    yield *about, *note, "yes" * row.aside, "yes" * is_old


def _tally_name(tally: DiceTally) -> str:
    if tally.stored_labels:
        return f"Real {tally.die.words.device}"
    return "Real dice" if len(tally.die.labels) == 6 else f"Real d{len(tally.die.labels)}"


def tally_task(tally: DiceTally) -> Json:
    about = {"task": tally.prompt, "fingerprint": tally.fingerprint}
    return {"kind": DiceTallyRecord.kind, **about, "labels": tally.stored_labels}


def task_for(experiment: TryIt, choice: str) -> Json:
    """A blank record, by which an import finds its experiment again as a pupil's work does."""
    about = {"task": experiment.prompt, "fingerprint": experiment.fingerprint, "choice": choice}
    return {"kind": TryItRecord.kind, **about}


def paper_notes(done: Import, row: PaperRow) -> Iterable[Note]:
    if done.labels:
        return [(f"count of {done.labels[place - 1]}", times) for place, times in row.counts]
    if done.task is None or done.is_tally:
        return [(f"rolls of {face}", times) for face, times in row.counts]
    return TryItRecord(runs={done.task["choice"]: Run(0, 0, row.counts, [])}).notes()
