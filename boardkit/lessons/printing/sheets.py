"""A set on paper: two sheets for neighbors, and then their worked keys."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.quiz import QuizEnd
from boardkit.lessons.activities.try_it import TryIt
from boardkit.lessons.answers import written
from boardkit.lessons.practice.topics import as_read
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.pages import page
from boardkit.lessons.sets.building import SetPart, board_of, set_parts
from boardkit.lessons.sets.parts import QuestionSet

SEEDS_FOR_B = range(10**6, 10**6 + 4)  # A small one would pick from the run that A is made of.


def ab_sheets(made: QuestionSet) -> str:
    """A has the numbers that everyone gets on screen, unless each has their own. B has others."""
    sheet_a = set_parts(replace(made, own_numbers=False), 0)
    sheets = {"A": sheet_a, "B": _turned(_unlike(sheet_a, made))}
    tasks = {name: [it for it in own if isinstance(it, Activity)] for name, own in sheets.items()}
    # The end of a quiz is not printed, but it keeps its number, as on screen.
    sheets = {name: _printable(parts) for name, parts in sheets.items()}
    return page("sheets", made.heading, sheets=sheets, tasks=tasks, body=_body, key=_key)


def _unlike(sheet_a: list[Any], made: QuestionSet) -> list[Any]:
    """Of a few draws, the one that repeats the fewest of A's questions."""
    on_a = {as_read(it) for it in sheet_a if isinstance(it, Problem)}
    draws = (set_parts(replace(made, own_numbers=True), seed) for seed in SEEDS_FOR_B)
    return min(draws, key=lambda b: sum(as_read(it) in on_a for it in b if isinstance(it, Problem)))


def _body(task: Activity[Any], tasks: list[Activity[Any]]) -> str:
    """What goes under a task's words. A board is printed only where it first comes."""
    if (board := board_of(task)) is None:
        return task.on_paper()
    first = [*map(board_of, tasks)].index(board)
    if tasks[first] is task:
        return paper.legend(board) + task.on_paper()
    rest = task.on_paper().replace(paper.picture(board, task.labels), "")
    return f"<p class='again'>Use the board in question {first + 1}.</p>{rest}"


def _key(task: Activity[Any]) -> str | None:
    if isinstance(task, TryIt):
        return f"In the long run: {written(task.exact_for('').get(True, 0), None)}"
    return task.key()


def _printable(parts: list[SetPart]) -> list[Any]:
    return [it for it in parts if not isinstance(it, QuizEnd)]


def _turned(parts: list[Any]) -> list[Any]:
    """A teacher's own questions have no other numbers, so the halves of each run swap."""
    turned: list[Any] = []
    for is_questions, group in groupby(parts, lambda it: isinstance(it, Problem)):
        run = list(group)
        cut = len(run) // 2 if is_questions else 0
        turned += run[cut:] + run[:cut]
    return turned
