"""A question's wrong answers, gathered so that the same mistake is counted as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache

from boardkit.lessons import Question
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.answers import short
from boardkit.teacher.class_work import ClassWork

LEAST_LIKENESS = 0.6  # the share of words that two versions of one slip's reply have in common
SAME_MISCONCEPTION = 0.8  # and that those of different questions have
PLAIN_NUMBER = re.compile(r"-?[0-9.,]{1,12}(/[0-9]{1,12})?%?")


@dataclass(frozen=True)
class WrongAnswer:
    pupil: str
    question: Question  # as this pupil had it
    value: Fraction | str
    written: str  # a number or a choice, with nothing else that was typed
    slip: str  # the reply, if it is one of the question's typical slips


@dataclass(frozen=True)
class Mistake:
    answers: list[WrongAnswer]

    @property
    def pupils(self) -> int:
        return len({it.pupil for it in self.answers})

    @property
    def is_one_answer(self) -> bool:
        """And not one slip, made in different versions of the question."""
        return all(_is_equal(self.answers[0], it) for it in self.answers)

    def answer_of(self, pupil: str, written: str) -> WrongAnswer | None:
        return next((it for it in self.answers if (it.pupil, it.written) == (pupil, written)), None)


def mistakes_in(work: ClassWork, question: Question, tries: int | None = None) -> list[Mistake]:
    """The commonest first. With `tries`, only among each pupil's first so many wrong ones."""
    answers, mistakes = list(_wrong_answers(work, question, tries)), list[Mistake]()
    varies = not all(_is_same_version(question, it.question) for it in answers)
    for answer in answers:
        is_same = _is_same_slip if varies and answer.slip else _is_equal
        if known := next((it for it in mistakes if is_same(it.answers[0], answer)), None):
            known.answers.append(answer)
        else:
            mistakes.append(Mistake([answer]))
    return sorted(mistakes, key=lambda it: -it.pupils)


def _wrong_answers(work: ClassWork, question: Question, tries: int | None) -> Iterator[WrongAnswer]:
    for pupil, (record, _, version) in work.placed_at(question):
        if isinstance(version, Question):
            for miss in version.assess(record).misses[:tries]:
                if reading := _read(version, miss.given):
                    yield WrongAnswer(pupil, version, *reading, miss.slip)


@lru_cache(maxsize=8_192)  # The page asks about the whole class's every second.
def _read(question: Question, text: str) -> tuple[Fraction | str, str] | None:
    if question.judge(text).verdict != "wrong":  # An unclear answer has no number to show.
        return None
    if question.choices:
        choice = next((it for it in question.choices if it.strip() == text.strip()), "")
        return (choice, choice) if choice else None
    if (last := question.read_stored(text)) is None:
        return None
    return last.value, last.text if PLAIN_NUMBER.fullmatch(last.text) else short(last.value)


def _is_same_version(one: Question, other: Question) -> bool:
    return one is other or _version(one) == _version(other)


def _version(question: Question) -> object:
    return question.prompt, question.fingerprint, list(question.slips)


def _is_equal(one: WrongAnswer, other: WrongAnswer) -> bool:
    return one.value == other.value and _is_same_version(one.question, other.question)


def _is_same_slip(one: WrongAnswer, other: WrongAnswer) -> bool:
    """A slip has no name, but its reply changes only in its numbers and a word or two."""
    if _kind(one.question) != _kind(other.question):
        return False
    return one.slip == _nearest(other.slip, tuple(one.question.slips.values())) and (
        other.slip == _nearest(one.slip, tuple(other.question.slips.values()))
    )


def _kind(question: Question) -> str:
    return question.kind if isinstance(question, Problem) else ""


@lru_cache(maxsize=8_192)
def _nearest(reply: str, replies: tuple[str, ...]) -> str | None:
    likeness = {it: SequenceMatcher(None, _wording(reply), _wording(it)).ratio() for it in replies}
    alike = (it for it in replies if likeness[it] >= LEAST_LIKENESS)
    return max(alike, key=lambda it: (likeness[it], it == reply), default=None)


def are_alike(reply: str, other: str) -> bool:
    """Whether two questions' replies are to the same slip."""
    return SequenceMatcher(None, _wording(reply), _wording(other)).ratio() >= SAME_MISCONCEPTION


def _wording(reply: str) -> list[str]:
    return re.sub(r"\d+", "0", reply).split()
