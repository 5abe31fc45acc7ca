"""How a pupil's practice goes, at one level of one topic."""

from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.assessment import Mark
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.limits import STREAK_LENGTH
from boardkit.lessons.practice.topics import as_read, problem
from boardkit.lessons.records import StreakRecord

NEEDED = 4  # A level is secure while so many of the latest were right first time.


def new_streak(topic: str, level: int) -> StreakRecord:
    return StreakRecord(id=fingerprint_of([topic, level]), topic=topic, level=level)


def is_secure(streak: StreakRecord) -> bool:
    return sum(streak.latest) >= NEEDED


def _problem(streak: StreakRecord, seed: int) -> Problem:
    seed = int(fingerprint_of([str(seed), streak.topic, streak.level, streak.asked]), 16)
    return problem(streak.topic, streak.level, seed, streak.like)


def open_problem(streak: StreakRecord, seed: int) -> Problem:
    found = _problem(streak, seed)
    if not (streak.fingerprint and found.fingerprint.startswith(streak.fingerprint)):
        streak.fingerprint, streak.tries, streak.helped = found.fingerprint, [], False
        streak.drafts.clear()
    return found


def count_try(streak: StreakRecord, asked: Problem) -> None:
    """A first try counts at once, so that walking away from a miss does not hide it."""
    if len(streak.tries) == 1 and not streak.helped:
        streak.latest = [*streak.latest, asked.assess(streak).mark is Mark.FIRST][-STREAK_LENGTH:]


def move_on(streak: StreakRecord, seed: int) -> None:
    last = _problem(streak, seed)
    streak.like, streak.fingerprint = "" if streak.latest[-1:] == [True] else last.kind, ""
    streak.asked += 1
    while as_read(_problem(streak, seed)) == as_read(last):  # whose answer was just on show
        streak.asked += 1
