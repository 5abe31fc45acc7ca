"""What a pupil's inputs amount to. The card, the projector and the marks all read this."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from boardkit.engine.errors import BoardkitError

SHOWN_TO_THE_CLASS = "Your teacher showed this one to the class. "


class Mark(StrEnum):
    FIRST = "right first time"
    LATER = "right later"
    SHOWN = "shown"
    WRONG = "wrong"
    NOT_REACHED = "not reached"
    NOT_ASKED = "not asked"  # It was added or replaced after the pupil's turn at it.
    ASIDE = "set aside"
    TO_MARK = "to mark"  # by the teacher, who has yet to read it


VERDICTS = {True: Mark.FIRST, False: Mark.WRONG, None: Mark.TO_MARK}  # the teacher's own


def verdict_keys(digest: str, guide: Iterable[str]) -> list[str]:
    """A written answer's digest, or a project's with each line of its guide."""
    return [f"{digest} {it}" for it in guide] or [digest]


@dataclass(frozen=True)
class Miss:
    """A wrong answer."""

    given: str
    slip: str = ""  # the reply, if it is one of the question's typical slips


@dataclass(frozen=True)
class Assessment:
    is_done: bool = False
    reply: str = ""
    mood: str = ""  # "right", "wrong" or neither
    mark: Mark = Mark.NOT_REACHED
    misses: tuple[Miss, ...] = ()


def mark_for(misses: Sequence[Miss], *, is_right: bool, is_helped: bool) -> Mark:
    if is_right:
        return Mark.LATER if misses else Mark.FIRST
    return Mark.SHOWN if is_helped else Mark.WRONG if misses else Mark.NOT_REACHED


def unanswered(*, is_excused: bool, is_handed_in: bool) -> Mark:
    """A blank is wrong only in a quiz that has been handed in."""
    return Mark.NOT_ASKED if is_excused else Mark.WRONG if is_handed_in else Mark.NOT_REACHED


class Score(NamedTuple):
    right: int
    out_of: int

    @property
    def percent(self) -> int:
        return (200 * self.right + self.out_of) // (2 * self.out_of)  # A half rounds up.


def score_of(marks: Sequence[Mark]) -> Score:
    """Those that were right first time, of those that were asked and can be marked yet."""
    left_out = marks.count(Mark.NOT_ASKED) + marks.count(Mark.TO_MARK)
    return Score(marks.count(Mark.FIRST), len(marks) - left_out)


class Impossible(BoardkitError):
    """Something that an activity's card could not have given."""


def require(is_possible: object, what: str) -> None:
    if not is_possible:
        raise Impossible(what)
