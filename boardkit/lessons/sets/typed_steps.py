"""From what a teacher typed to activities: a part's own, and all that a question's parts share."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.own_answers import OwnProblem, OwnQuizProblem, QuizWritten, Written
from boardkit.lessons.activities.stem import Stem
from boardkit.lessons.answers.given import GivenNumber
from boardkit.lessons.sets.parts import OwnQuestion
from boardkit.lessons.sets.typed import CHOICE, WRITTEN, Typed


def typed_activity(task: Typed, is_quiz: bool = False) -> Activity[Any]:
    text = task.text.strip()
    if task.kind == WRITTEN:
        written = QuizWritten if is_quiz else Written
        return written(text, model_answer=task.answer, why=task.why, id=task.id)
    problem = OwnQuizProblem if is_quiz else OwnProblem
    if task.kind == CHOICE:
        return problem(text, task.answer, choices=task.choices, why=task.why, id=task.id)
    given = GivenNumber(task.answer, task.unit, text)
    return problem(text, given.value, unit=given.unit, given=given, why=task.why, id=task.id)


def give_stem(question: OwnQuestion, steps: Sequence[Activity[Any]]) -> None:
    shared = question.intro.strip(), question.table, question.picture
    stem = Stem(*shared, question.description) if any(shared) else None
    for step, letter in zip(steps, ascii_lowercase, strict=False):
        step.settle(stem=stem, letter=letter * (len(steps) > 1))
