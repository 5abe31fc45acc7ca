"""How a pupil's practice is going, at each level of each topic. This is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from cattrs import structure

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.practice.topics import as_read, problem
from boardkit.lessons.records import ProblemRecord

VERSION = 1
LATEST, NEEDED = 5, 4  # A level is secure while 4 of the latest 5 were right first time.


@dataclass
class Streak:
    topic: str
    level: int
    asked: int = 0  # or skipped, before the one that is open
    earlier: list[bool] = field(default_factory=list)  # whether each was right first time
    kind: str = ""  # of the problem that was just missed
    record: ProblemRecord = field(default_factory=ProblemRecord)

    @property
    def latest(self) -> list[bool]:
        """A first try counts at once, so that walking away from a miss does not hide it."""
        now = [verdict == "right" for verdict, _ in self.record.tries[:1]]
        return [*self.earlier, *now][-LATEST:]

    @property
    def is_secure(self) -> bool:
        return sum(self.latest) >= NEEDED

    def _problem(self, seed: int) -> Problem:
        seed = int(fingerprint_of([str(seed), self.topic, self.level, self.asked]), 16)
        return problem(self.topic, self.level, seed, self.kind)

    def open_problem(self, seed: int) -> Problem:
        found = self._problem(seed)
        if self.record.fingerprint != found.fingerprint:
            self.record = ProblemRecord(fingerprint=found.fingerprint)
        return found

    def move_on(self, seed: int) -> None:
        last = self._problem(seed)
        self.kind = "" if self.latest[-1] else last.kind
        self.asked, self.earlier, self.record = self.asked + 1, self.latest, ProblemRecord()
        while as_read(self._problem(seed)) == as_read(last):  # whose answer was just on show
            self.asked += 1


@dataclass
class Mastery:
    version: int = VERSION
    streaks: list[Streak] = field(default_factory=list)
    open: tuple[str, int] | None = None  # the topic and level on show

    @classmethod
    def read(cls, saved: Mapping[str, Any]) -> Self:
        if saved.get("version", VERSION) > VERSION:
            raise BoardkitError("This practice was saved by a newer boardkit. Upgrade to go on.")
        return structure(saved, cls)

    def streak(self, topic: str, level: int) -> Streak:
        found = (it for it in self.streaks if (it.topic, it.level) == (topic, level))
        return next(found, None) or Streak(topic, level)

    def begin(self, topic: str, level: int) -> None:
        self.open, streak = (topic, level), self.streak(topic, level)
        self.streaks += [streak] * (streak not in self.streaks)
