"""What the database gives out. Pages are sent these too, so nothing here needs SQLite."""

from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar, Literal

from boardkit.storage.codec import Json


@dataclass(frozen=True)
class SchoolClass:
    id: str
    code: str
    name: str
    started: str
    lesson: str  # the chosen notebook, or "" while the class plays games
    size: int
    is_revealed: bool  # the chosen lesson's answer
    class_list: str = ""  # the teacher's, with a name on each line


@dataclass(frozen=True)
class Pupil:
    id: str
    nickname: str
    resume_code: str
    notebook: str  # where they were last
    arrived: bool
    name: str = ""  # or seat number, which only the teacher sees


@dataclass(frozen=True)
class PupilWork:
    pupil: Pupil
    work: Json  # as their page saved it
    aside: list[str]  # the ids of the records that the teacher has set aside
    day: str = ""  # on which it was last changed or handed in, such as 2026-12-31


@dataclass(frozen=True)
class PaperRow:
    name: str
    counts: list[tuple[Any, int]]  # of each face's place, or of an experiment's results
    id: str = ""
    aside: bool = False

    @property
    def content(self) -> object:
        return self.name, frozenset((result, times) for result, times in self.counts if times)


@dataclass(frozen=True)
class Import:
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
        return self.task["fingerprint"], self.task.get("choice")

    @property
    def is_tally(self) -> bool:
        return self.task is None or self.task["kind"] == "DiceTally"

    @property
    def labels(self) -> list[str]:
        """Of a tally's places 1, 2, 3..., unless it is of a die."""
        return list((self.task or {}).get("labels", ()))


@dataclass(frozen=True)
class WhichTally:
    """Enough to pick out one tally's work without running its lesson."""

    fingerprint: str
    prompt: str
    prompts: list[str]  # of all the lesson's tallies that have this fingerprint
    takes_dice: bool  # those from paper that name no tally


@dataclass(frozen=True)
class LessonWork:
    """All that a class has handed in for one lesson."""

    class_id: str
    lesson: str
    pupils: list[PupilWork]
    imports: list[Import]
    made: Json | None = None  # the set, if that is what it is


@dataclass(frozen=True)
class Receipt:
    """What became of one piece of homework."""

    outcome: Literal["new", "updated", "already here", "older than what is here", "not kept"]
    note: str = ""

    @property
    def is_kept(self) -> bool:
        return self.outcome in ("new", "updated")


SAT_TWICE = "They sat this quiz again after seeing its answers. The first sitting counts."


@dataclass(frozen=True)
class HandIn:
    """One person's work on one lesson, from the static site."""

    author: str
    name: str
    notebook: str
    time: int  # in milliseconds since 1970
    work: Json

    TIME: ClassVar[str] = "handed_in"  # where saved work keeps the time of the code that it is from

    @property
    def day(self) -> str:
        try:
            return date.fromtimestamp(self.time / 1000).isoformat()
        except (OverflowError, OSError, ValueError):  # The device's clock was far out.
            return ""

    def receipt(self, here: Json, name: str) -> Receipt:
        """The later version wins. `here` and `name` are what this author has given already."""
        # Two who shared a device without pressing Not you? are one author, so tell the teacher.
        note = f"This is the same person's work as “{name}”, so only the later counts."
        note *= name not in ("", self.name)
        time, earlier = here.get(self.TIME), _finished_quiz(here)
        if time is None:
            return Receipt("new", note)
        if earlier is not None and (now := _finished_quiz(self.work)) != earlier:
            if time < self.time:
                return Receipt("not kept", SAT_TWICE)
            if now is not None:
                return Receipt("updated", SAT_TWICE)
        if time < self.time:
            return Receipt("updated", note)
        return Receipt("already here" if time == self.time else "older than what is here", note)


def _finished_quiz(work: Json) -> list[str] | None:
    """Its answers, if this work is a quiz whose key the pupil has seen."""
    records = work.get("lesson", ())
    if not any(it["kind"] == "QuizEnd" and it.get("done") for it in records):
        return None
    return sorted(
        f"{it['fingerprint']} {text}" for it in records for _, text in it.get("tries", ())
    )
