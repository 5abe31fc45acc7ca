"""A class's work on one lesson, beside its activities. Nothing here builds a widget."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from boardkit.book.attempts import class_attempts
from boardkit.book.requests import ChooseCounting
from boardkit.book.rows import ClassRecord, Import, PaperRow, Step
from boardkit.engine.words import counted
from boardkit.lessons import DiceTally, LookBack, TryIt
from boardkit.lessons.activities.activity import Activity, R
from boardkit.lessons.activities.stem import labels_of
from boardkit.lessons.activities.tally import first_with_dice
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.matching import matches
from boardkit.lessons.pool import Pool
from boardkit.lessons.records import Note, Record, Run, TryItRecord
from boardkit.storage.codec import Json
from boardkit.teacher.marks.marking import as_it_stands
from boardkit.teacher.marks.sheet import MarkSheet
from boardkit.teacher.versions import Placed, versions_of

ANY_DICE = DiceTally("")  # for rolls from paper, in a lesson that has no tally of them


class ClassWork:
    """Of each pupil, it has the attempt that counts, without what is set aside or impossible."""

    def __init__(self, record: ClassRecord, lesson: str) -> None:
        self.class_id, self.lesson, self.imports = record.about.id, lesson, record.imports
        given = record.assignment(lesson)
        self.versions = versions_of(given)
        self.sheet = MarkSheet(
            given if given.steps else as_it_stands(given), class_attempts(record)[lesson]
        )

    @cached_property
    def _placed(self) -> list[tuple[str, Placed]]:
        found = []
        for pupil, attempt in self.sheet.counted.items():
            left_out = attempt.aside | {it.record for it in attempt.outcomes.values() if it.fault}
            placed = self.versions.placed(attempt.records, attempt.work["seed"])
            found += [(pupil, it) for it in placed if it.record.id not in left_out]
        return found

    def all(self, kind: type[Any]) -> list[Any]:
        return [it for it in self.versions.steps if isinstance(it, kind)]

    def activity_for(self, step: Step) -> Activity[Any] | None:
        """Unless the lesson has since lost it, or changed its answer."""
        ours = (self.versions.steps[n] for n, it in self._ids.items() if it == step.id)
        return next((it for it in ours if it.fingerprint == step.label["fingerprint"]), None)

    @cached_property
    def _ids(self) -> dict[int, str]:
        return self.versions.ids_in(self.sheet.assignment)

    def id_of(self, number: int) -> str:
        """Blank, if that step has been added since the class was given the lesson."""
        return self._ids.get(number - 1, "")

    def shown_number(self, number: int) -> str:
        """Such as 3(a), for the step at that place."""
        return dict(enumerate(labels_of(self.versions.steps), 1)).get(number, str(number))

    def is_skipped(self, number: int) -> bool:
        return self.id_of(number) in self.sheet.assignment.left_out

    def leaving_out(self, step: str) -> ChooseCounting:
        """The request that leaves it out, or puts it back."""
        given = self.sheet.assignment
        left_out = sorted({*given.left_out} ^ {step})
        return ChooseCounting(self.class_id, self.lesson, given.counts, left_out)

    def step_of(self, pupil: str) -> int:
        """The number of the step that they are at, or 0 if they have finished."""
        attempts, given = self.sheet.attempts.get(pupil), self.sheet.assignment
        latest = attempts[-1] if attempts else None
        if latest and latest.has_done(given.quiz_end):
            return 0
        for place, step in sorted(self._ids.items()):
            is_past = latest and (latest.has_done(step) or step in latest.excused)
            is_optional = not (given.quiz_end or self.versions.steps[place].holds_up)
            if not (is_past or is_optional or step in given.left_out):
                return place + 1
        return 0

    def differs_by_pupil(self, step: Activity[Any]) -> bool:
        ours = step.wording, step.fingerprint
        versions = (it.version for _, it in self.placed_at(step))
        return any((it.wording, it.fingerprint) != ours for it in versions)

    def sentences(self, step: LookBack) -> dict[str, str]:
        """By a digest, so that one which is changed must be let through again."""
        written = (it for it in self.records_of(step) if it.sentence)
        return {fingerprint_of([it.id, it.sentence]): it.sentence for it in written}

    def placed_at(self, activity: Activity[Any]) -> list[tuple[str, Placed]]:
        """Each with its pupil's id."""
        return [
            (pupil, it) for pupil, it in self._placed if self.versions.steps[it.place] is activity
        ]

    def records_of(self, activity: Activity[R]) -> list[R]:
        records: list[Any] = [it.record for _, it in self.placed_at(activity)]
        return records

    @property
    def has_results_to_pool(self) -> bool:
        return bool(self.all(TryIt) or self.all(DiceTally) or self.imports)

    def experiment_of(self, done: Import) -> TryIt | None:
        """The one that it was imported for, if the lesson still has that."""
        tasks = [Record.read(done.task)] if done.task else []
        found: Any = next(iter(matches(self.all(TryIt), tasks)), None)
        return found if found and done.task and done.choice in found.choices else None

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
            return ": ".join(filter(None, (self._name_of(experiment), done.choice)))
        return "Old version, not pooled"

    def _name_of(self, experiment: TryIt) -> str:
        experiments = self.all(TryIt)
        return f"Trials {experiments.index(experiment) + 1}" if experiments[1:] else "Trials"

    def _from_paper(self, experiment: TryIt) -> Iterator[TryItRecord]:
        for done in self.imports:
            if done.task and self.experiment_of(done) is experiment:
                runs = (Run(0, 0, row.counts, []) for row in done.rows if not row.aside)
                yield from (TryItRecord(runs={done.choice: run}) for run in runs)

    def pools(self, step: Activity[Any] | None = None) -> dict[str, Pool]:
        """All that can be pooled in the lesson, or in one step, by the name that she sees."""
        pools = dict[str, Pool]()
        for it in (it for it in self.all(TryIt) if step in (None, it)):
            pools |= it.pool([*self.records_of(it), *self._from_paper(it)], self._name_of(it))
        for tally, name in (it for it in self._tallies().items() if step in (None, it[0])):
            typed = (Counter(record.mine) for record in self.records_of(tally))
            rows = (row for it in self.imports if self.tally_of(it) is tally for row in it.rows)
            pools[name] = tally.pool([*typed, *(dict(row.counts) for row in rows if not row.aside)])
        return pools


def _tally_name(tally: DiceTally) -> str:
    if tally.stored_labels:
        return f"Real {tally.die.words.device}"
    return "Real dice" if len(tally.die.labels) == 6 else f"Real d{len(tally.die.labels)}"


def tally_task(tally: DiceTally) -> Json:
    """A blank record, by which an import finds its step again as a pupil's work does."""
    return tally.blank_record.stored() | {"labels": tally.stored_labels}


def task_for(experiment: TryIt, choice: str) -> Json:
    return experiment.blank_record.stored() | {"choice": choice}


def paper_notes(done: Import, row: PaperRow) -> Iterable[Note]:
    if done.labels:
        return [(f"count of {done.labels[place - 1]}", times) for place, times in row.counts]
    if done.task is None or done.is_tally:
        return [(f"rolls of {face}", times) for face, times in row.counts]
    return TryItRecord(runs={done.choice: Run(0, 0, row.counts, [])}).notes()
