"""A set on paper: two sheets for neighbors, and then their worked keys."""

from dataclasses import replace
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.quiz import QuizEnd
from boardkit.lessons.printing.pages import page
from boardkit.lessons.sets.building import SetPart, set_parts
from boardkit.lessons.sets.parts import QuestionSet


def ab_sheets(made: QuestionSet) -> str:
    """A has the numbers that everyone gets on screen, and B has others."""
    sheet_a = _printable(set_parts(replace(made, own_numbers=False), 0))
    sheet_b = _turned(_printable(set_parts(replace(made, own_numbers=True), 1)))
    sheets = {"A": sheet_a, "B": sheet_b}
    tasks = {name: [it for it in own if isinstance(it, Activity)] for name, own in sheets.items()}
    return page("sheets", made.heading, sheets=sheets, tasks=tasks)


def _printable(parts: list[SetPart]) -> list[Any]:
    return [it for it in parts if not isinstance(it, QuizEnd)]


def _turned(parts: list[Any]) -> list[Any]:
    """A teacher's own questions have no other numbers, so each run of them changes its order."""
    turned: list[Any] = []
    start = 0
    for part in parts:
        turned.insert(start if isinstance(part, Problem) else len(turned), part)
        start = start if isinstance(part, Problem) else len(turned)
    return turned
