"""An assignment's lesson as it now is, and as each pupil had it."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from boardkit.book.rows import Assignment, Step
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.hand_in.writing import DIGITS_KEPT
from boardkit.lessons.loading import Content, load
from boardkit.lessons.matching import matches, paired
from boardkit.lessons.records import Record
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.reading import read_set
from boardkit.notebook_folder.lessons import lesson_named
from boardkit.notebook_folder.own_pages import OWN_PAGES, PRACTICE, is_set
from boardkit.storage.names import distinct

NOT_HERS = "This set is not in your class book, so it has not been marked."


class Placed(NamedTuple):
    record: Any  # of the step's own kind
    place: int  # among the lesson's steps
    version: Activity[Any]  # that step, as this pupil had it


class Versions:
    def __init__(self, lesson: str, made: QuestionSet | None) -> None:
        self.fault = NOT_HERS * (is_set(lesson) and not made)
        title = OWN_PAGES[PRACTICE].title if lesson == PRACTICE else Path(lesson).stem
        self.content, self._by_seed = Content(title, []), dict[int, list[Activity[Any]]]()
        if made or lesson.startswith("lessons/"):
            try:
                self._source = made or lesson_named(Path(), lesson)
                self.content = load(self._source)
            except BoardkitError as error:
                self.fault = str(error)
        self.steps = self.content.steps

    def placed(self, records: list[Record], seed: int) -> list[Placed]:
        """Each of these records that belongs to one of the steps."""
        found = matches(steps := self._version_with(records, seed), records)
        places = zip(range(len(steps)), steps, self.steps, strict=False)
        return [
            Placed(found[it], n, it)
            for n, it, ours in places
            if it in found and type(it) is type(ours)
        ]

    def may_have_changed(self, step: str) -> bool:
        """A pupil can edit their copy of a set, so only her own correction excuses them."""
        made = self._source
        return not isinstance(made, QuestionSet) or step.partition(".")[0] in made.corrected

    def not_among(self, wordings: list[str], seed: int) -> list[int]:
        """The places of the questions that a pupil's quiz did not have."""
        steps = self._version_of(seed) if self.content.is_random else self.steps
        return [n for n, it in enumerate(steps) if it.is_marked and it.wording not in wordings]

    def _version_of(self, seed: int) -> list[Activity[Any]]:
        if seed not in self._by_seed:
            self._by_seed[seed] = load(self._source, seed).steps
        return self._by_seed[seed]

    def _version_with(self, records: list[Record], seed: int) -> list[Activity[Any]]:
        """Running a lesson is slow, so any version will do that has these very questions."""
        if not self.content.is_random:
            return self.steps
        if seed not in self._by_seed:
            asked = {*map(_asked, records)}
            for steps in (self.steps, *self._by_seed.values()):
                if asked <= {_asked(it.blank_record) for it in steps}:
                    return steps
        return self._version_of(seed)

    @cached_property
    def outline(self) -> list[Step]:
        found: list[Step] = []
        for it in self.steps:
            step = distinct(it.id or fingerprint_of(it.prompt), [other.id for other in found])
            about = (it.key() or "", it.topic or self.content.topic, it.is_marked, it.holds_up)
            label, is_random = it.blank_record.stored(), self.content.is_random
            found.append(Step(step, label, *about, is_random, it.letter, dict(it.guide)))
        return found

    def ids_in(self, assignment: Assignment) -> dict[int, str]:
        """By its place now, each step's id in the lesson as the class was given it."""
        given = assignment.steps
        found = paired(
            [it.blank_record for it in self.steps], [Record.read(it.label) for it in given]
        )
        return {place: given[n].id for place, n in found.items()}


def _asked(it: Record) -> tuple[str, str, str]:
    return it.step, it.wording, it.fingerprint[:DIGITS_KEPT]


def versions_of(assignment: Assignment) -> Versions:
    path = Path(assignment.lesson)
    edition = path.stat().st_mtime_ns if path.is_file() else 0
    return _versions(
        assignment.lesson, read_set(assignment.made) if assignment.made else None, edition
    )


@lru_cache(maxsize=32)  # Running a lesson is slow.
def _versions(lesson: str, made: QuestionSet | None, _edition: int) -> Versions:
    return Versions(lesson, made)


def forget_lessons() -> None:
    """A module that one imports may have been edited since this kernel last ran it."""
    _versions.cache_clear()
