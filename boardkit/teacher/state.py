"""What the teacher's page knows at one moment."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from boardkit.lessons.activity import Activity
from boardkit.lessons.running import tasks_of
from boardkit.storage.lessons import read_lesson
from boardkit.teacher.pooling import Entries
from boardkit.widgets.desk import desk


@dataclass(frozen=True)
class ClassState:
    news: dict[str, Any]
    entries: Entries

    @classmethod
    def fetch(cls) -> "ClassState":
        return cls(desk.news, desk.ask("entries", lesson=desk.news["lesson"]))

    @property
    def lesson(self) -> str:
        """The chosen notebook, or "" while the class plays games."""
        return str(self.news["lesson"])

    @property
    def is_revealed(self) -> bool:
        return self.lesson in self.news["revealed"]

    @property
    def activities(self) -> list[Activity]:
        return activities_of(self.lesson) if Path(self.lesson).is_file() else []


@cache
def activities_of(lesson: str) -> list[Activity]:
    """Run a lesson here too, for its questions and their answers."""
    return tasks_of(read_lesson(Path(lesson)))


@cache
def title_of(lesson: str) -> str:
    return read_lesson(Path(lesson)).title if Path(lesson).is_file() else Path(lesson).stem
