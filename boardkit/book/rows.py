"""What the class book gives out. Pages are sent these, so nothing here needs SQLite."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from cattrs import structure

from boardkit.lessons.activities.stem import labels_of
from boardkit.lessons.assessment import Mark, Miss
from boardkit.lessons.records import QuizEndRecord
from boardkit.session.messages import FairGame
from boardkit.storage.codec import Json

FIRST, BEST, LAST = COUNTS = ("first", "best", "last")


@dataclass(frozen=True)
class SchoolClass:
    id: str
    code: str
    name: str
    started: str
    lesson: str  # the chosen notebook, or "" while the class plays games
    size: int
    has_list: bool


class Listed(NamedTuple):
    """One line of a class list."""

    name: str  # in full, as the pupil would type it
    given: str  # the first name, if the list says which that is
    cells: dict[str, str]  # her roster's own columns


@dataclass(frozen=True)
class Pupil:
    id: str
    name: str
    nickname: str
    is_listed: bool = False
    cells: dict[str, str] = field(default_factory=dict, compare=False)
    author: str = ""
    joined_to: str = ""

    @property
    def called(self) -> str:
        return self.name or self.nickname

    @property
    def in_full(self) -> str:
        """With what tells them from another of the same name."""
        return self.called + f", who joins as {self.nickname}" * ("(" in self.nickname)


@dataclass(frozen=True)
class Step:
    """One activity of an assignment, as data, so that no later edit can change it."""

    id: str
    label: Json  # a blank record
    key: str
    topic: str
    is_marked: bool
    holds_up: bool
    is_random: bool = False  # like its lesson, so each pupil has a version of their own
    letter: str = ""  # if it is a part of a question
    guide: dict[str, str] = field(default_factory=dict)  # a project's, with a mark for each line

    @property
    def worth(self) -> int:
        return len(self.guide) or 1

    @property
    def prompt(self) -> str:
        return str(self.label.get("task", ""))


@dataclass(frozen=True)
class Assignment:
    lesson: str
    title: str = ""
    made: Json = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)  # none, until the teacher's page has run it
    counts: str = ""
    left_out: list[str] = field(default_factory=list)

    @property
    def quiz_end(self) -> str:
        """The id of the step that hands it in, if it is a quiz."""
        return next((it.id for it in self.steps if it.label["kind"] == QuizEndRecord.kind), "")

    def number_of(self, step: Step) -> str:
        """The one that it has on screen and on paper."""
        return labels_of(self.steps)[self.steps.index(step)]

    @property
    def counted_steps(self) -> list[Step]:
        return [it for it in self.steps if it.is_marked and it.id not in self.left_out]

    @property
    def differs_by_pupil(self) -> bool:
        """Until its steps are known, it may."""
        is_a_copy = any("lesson" in it for it in self.made.get("items", ()))
        may_differ = is_a_copy or self.made.get("own_numbers", True)
        return self.steps[0].is_random if self.steps else may_differ

    @property
    def rule(self) -> str:
        """A quiz shows its answers at the end, so a second go is no test."""
        return self.counts or (FIRST if self.quiz_end else BEST)


@dataclass  # A term has thousands, and a frozen one is slower to make.
class Outcome:
    """What one record came to, when it was assessed."""

    record: str
    step: str  # or "", if the assignment has no such step
    is_done: bool = False
    mark: Mark = Mark.NOT_REACHED
    misses: list[Miss] = field(default_factory=list)
    fault: str = ""  # why it could not be real
    excuses: list[str] = field(default_factory=list)  # steps that came or changed after it
    digest: str = ""  # of an answer that the teacher marks


@dataclass
class Sitting:
    id: str
    lesson: str
    pupil: str
    moved_from: str
    signed: str
    time: int
    seed: str
    work: Json  # Blank, unless it was asked for or is still to be marked.
    outcomes_json: str  # A term has too many to read on their way to the page as well.
    aside: list[str]
    verdicts: dict[str, bool]  # whether she gave each mark, by `Attempt.verdict_keys`

    @cached_property
    def outcomes(self) -> list[Outcome] | None:
        """None, until it has been marked."""
        kept = json.loads(self.outcomes_json)
        return None if kept is None else structure(kept, list[Outcome])

    @property
    def when(self) -> datetime | None:
        return datetime.fromtimestamp(self.time / 1000) if self.time else None


@dataclass(frozen=True)
class PaperRow:
    name: str
    counts: list[tuple[Any, int]]  # of each face's place, or of an experiment's results
    aside: bool = False

    @property
    def content(self) -> object:
        return self.name, frozenset((result, times) for result, times in self.counts if times)


@dataclass(frozen=True)
class Import:
    lesson: str
    source: str  # such as a file's name
    task: Json | None  # a blank record of its experiment or tally, or None for any real dice
    rows: list[PaperRow]
    id: str = ""
    added: str = ""

    @property
    def pool(self) -> object:
        """Equal for imports that could be of the same results."""
        if self.task is None or (self.is_tally and not self.labels):
            return None
        return self.task["fingerprint"], self.choice

    @property
    def is_tally(self) -> bool:
        return self.task is None or self.task["kind"] == "DiceTally"

    @property
    def choice(self) -> str:
        return str((self.task or {}).get("choice", ""))

    @property
    def labels(self) -> list[str]:
        """Of a tally's places 1, 2, 3..., unless it is of a die."""
        return list((self.task or {}).get("labels", ()))


@dataclass(frozen=True)
class ClassRecord:
    """One class, with as much of its work as was asked for."""

    about: SchoolClass
    pupils: list[Pupil]
    assignments: list[Assignment]
    sittings: list[Sitting]  # the earliest first
    imports: list[Import]
    fair: list[FairGame] = field(default_factory=list)  # of the lesson that was asked for

    def assignment(self, lesson: str) -> Assignment:
        return next((it for it in self.assignments if it.lesson == lesson), Assignment(lesson))

    @property
    def rows(self) -> list[Pupil]:
        """Each pupil once."""
        return [it for it in self.pupils if not it.joined_to]

    @property
    def doubts(self) -> list[Pupil]:
        """Those who have come to a class with a list, and are not on it."""
        return [it for it in self.rows if self.about.has_list and not it.is_listed]


@dataclass(frozen=True)
class Contents:
    """What the book holds besides any one class's work."""

    classes: list[SchoolClass]
    open_class: str
    sets: dict[str, str]  # the titles of hers, and of the class's, by their notebooks
    lessons_done: list[str]  # by the class that was asked for
    own_set: Json  # her latest version of the lesson that was asked for, if it is a set
    site: str  # the address of hers, if she has given it
    needs_a_copy: bool


@dataclass(frozen=True)
class Receipt:
    """What became of one piece of homework."""

    outcome: Literal["new", "already here", "not kept"]
    note: str = ""
    may_insist: bool = False  # It is kept if she says that its pupil is in this class too.
