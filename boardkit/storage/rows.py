"""What the database gives out. Pages are sent these too, so nothing here needs SQLite."""

from dataclasses import dataclass

from boardkit.storage.codec import Json

PAPER = "paper"  # stands for the record, when a row that was imported is set aside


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
    id: str
    file: str
    name: str
    tally: list[int]  # of each face, from 1 up
    aside: bool


@dataclass(frozen=True)
class LessonWork:
    """All that a class has handed in for one lesson."""

    lesson: str
    pupils: list[PupilWork]
    paper: list[PaperRow]
