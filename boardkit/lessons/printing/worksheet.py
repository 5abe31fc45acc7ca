"""Where a worksheet must turn the page, to hide what the screen would still be holding back."""

from collections.abc import Sequence
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.activities.prediction import Prediction
from boardkit.lessons.activities.question import Question

AFTER_A_PREDICTION = "Write down your prediction before you turn the page."
BEFORE_AN_ANSWER = "Write down your answers before you turn the page."


def page_turns(tasks: Sequence[Activity[Any]]) -> dict[Activity[Any], str]:
    """The tasks that end a page, each with what to print under it."""
    turns: dict[Activity[Any], str] = {}
    on_the_page: list[Activity[Any]] = []
    for task in tasks:
        shown = task.answers_on_paper()
        if any(isinstance(it, Question) and it.answer in shown for it in on_the_page):
            turns[on_the_page[-1]], on_the_page = BEFORE_AN_ANSWER, []
        on_the_page.append(task)
        if isinstance(task, Prediction):  # Anything that follows could give it away.
            turns[task], on_the_page = AFTER_A_PREDICTION, []
    return turns
