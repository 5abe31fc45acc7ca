"""What the database gives out. Pages are sent these too, so nothing here needs SQLite."""

from dataclasses import dataclass
from typing import Any

from boardkit.storage.codec import Json


@dataclass(frozen=True)
class SchoolClass:
    id: str
    code: str
    name: str
    started: str
    lesson: str  # the chosen notebook, or "" while the class plays games
    paused: bool
    size: int
    is_revealed: bool  # the chosen lesson's answer


@dataclass(frozen=True)
class Pupil:
    id: str
    nickname: str
    resume_code: str
    notebook: str  # where they were last
    arrived: bool


@dataclass(frozen=True)
class PupilWork:
    pupil: Pupil
    work: Json  # as their page saved it
    aside: list[str]  # the ids of the records that the teacher has set aside


@dataclass(frozen=True)
class PaperRow:
    name: str
    counts: list[tuple[Any, int]]  # of each face, or other result
    id: str = ""
    aside: bool = False

    @property
    def content(self) -> object:
        return self.name, frozenset((result, times) for result, times in self.counts if times)


@dataclass(frozen=True)
class Import:
    source: str  # such as a file's name
    task: Json | None  # a blank record of the experiment that it is for, or None for real dice
    rows: list[PaperRow]
    id: str = ""
    added: str = ""

    @property
    def pool(self) -> object:
        """Equal for imports that are pooled together."""
        return self.task and (self.task["fingerprint"], self.task["choice"])


@dataclass(frozen=True)
class LessonWork:
    """All that a class has handed in for one lesson."""

    class_id: str
    lesson: str
    pupils: list[PupilWork]
    imports: list[Import]
