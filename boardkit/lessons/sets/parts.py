"""What a set is made of. It is all data, so opening one runs nothing that its author wrote."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from boardkit.engine.dice import Face
from boardkit.engine.state import State
from boardkit.lessons.fingerprint import ONLY_WORDS, fingerprint_of
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.story import Story
from boardkit.lessons.sets.typed import Typed
from boardkit.storage.names import distinct

LESSON, STARTER, QUIZ, HOMEWORK = PURPOSES = ("lesson", "starter", "exit quiz", "homework")
USES = ("question", "prediction", "experiment")
JOINS = ("and", "or")

MOST_PARTS, MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 8, 20, 14, 80
MOST_ITEMS, MOST_TASKS, MOST_ROLLS, MOST_DEVICES = 60, 40, 12, 24
LONGEST_TITLE, LONGEST_TEXT = 80, 1_000


@dataclass(frozen=True)
class Clause:
    """One thing that may be true of some results. `clauses.py` says what each `test` means."""

    test: str
    faces: tuple[Face, ...] = ()
    number: int = 0
    feat: str = ""


@dataclass(frozen=True)
class Situation:
    """An event in a `Draws`, or in the next `rolls` of whoever is to play in a game."""

    start: State
    clauses: tuple[Clause, ...]
    join: str = "and"
    given: Clause | None = None
    rolls: int = 1
    story: Story = field(default=Story(), repr=False, metadata={ONLY_WORDS: True})


@dataclass(frozen=True)
class OwnTask:
    situation: Situation
    use: str = "question"
    text: str = ""
    id: str = ""


Task = OwnTask | Typed | Ask  # Each kind has `text` and an `id`, and is one step.


@dataclass(frozen=True)
class OwnQuestion:
    """Its parts are lettered if there are several, and share all the rest."""

    parts: tuple[Task, ...]
    intro: str = ""
    table: tuple[tuple[str, ...], ...] = ()
    picture: str = ""
    description: str = ""  # of the picture, for a pupil who cannot see it


@dataclass(frozen=True)
class Drill:
    """So many practice questions on one topic."""

    topic: str
    level: int
    count: int
    seed: int
    id: str = ""
    keeps_kinds: bool = False  # for a pupil with numbers of their own
    swaps: tuple[tuple[int, int], ...] = ()  # a question's number, and the seed of its stand-in


@dataclass(frozen=True)
class Passage:
    text: str = ""


@dataclass(frozen=True)
class LessonStep:
    """A step of a lesson that is already here, with any words of the teacher's in its place."""

    lesson: str  # its address, such as "two-dice"
    id: str
    text: str = ""
    paper: str = ""  # the worksheet's task
    work_first: bool = False  # In the studio, pupils work out a stall's answer before they see it.


@dataclass(frozen=True)
class LessonText:
    """One of a lesson's texts. None keeps the lesson's words."""

    lesson: str
    id: str
    heading: str | None = None
    text: str | None = None


Borrowed = LessonStep | LessonText
Item = OwnQuestion | Drill | Passage | Borrowed
T = TypeVar("T", bound=Task | Drill)


@dataclass(frozen=True)
class QuestionSet:
    id: str  # 12 hex digits, which it keeps however it is corrected
    title: str = ""
    purpose: str = LESSON
    own_numbers: bool = False
    items: tuple[Item, ...] = ()
    corrected: tuple[str, ...] = ()  # the ids of the items that an earlier link may not have had

    @property
    def is_quiz(self) -> bool:
        return self.purpose == QUIZ

    @property
    def heading(self) -> str:
        return self.title.strip() or self.purpose.capitalize()

    @property
    def size(self) -> int:
        own = sum(it.count if isinstance(it, Drill) else 1 for it in tasks_in(self.items))
        return own + sum(isinstance(it, LessonStep) for it in self.items)

    @property
    def lessons(self) -> list[str]:
        """The addresses of those that it is a copy of."""
        return [*dict.fromkeys(it.lesson for it in self.items if isinstance(it, Borrowed))]

    @property
    def differs_by_pupil(self) -> bool:
        return self.own_numbers and any(isinstance(it, Drill) for it in self.items)

    @property
    def notebook(self) -> str:
        """What its page, and the work done there, are called."""
        return f"sets/{self.id}.ipynb"


def tasks_in(items: Iterable[Item]) -> Iterator[Task | Drill]:
    """All that the set itself asks, in order."""
    for item in items:
        if isinstance(item, OwnQuestion):
            yield from item.parts
        elif isinstance(item, Drill):
            yield item


def essence(task: Task | Drill) -> str:
    """A digest of what it asks, in whatever words."""
    bare = replace(task, swaps=()) if isinstance(task, Drill) else replace(task, text="")
    return fingerprint_of(replace(bare, id=""))


def with_ids(items: Iterable[Item]) -> tuple[Item, ...]:
    """A task that has no id of its own is named for what it asks."""
    items = tuple(items)
    taken = [it.id for it in tasks_in(items)]

    def named(task: T) -> T:
        taken.append(task.id or distinct(essence(task)[:6], taken))
        return replace(task, id=taken[-1])

    def whole(item: Item) -> Item:
        if isinstance(item, OwnQuestion):
            return replace(item, parts=tuple(map(named, item.parts)))
        return named(item) if isinstance(item, Drill) else item

    return tuple(map(whole, items))
