"""Which questions the class gets wrong."""

from collections.abc import Iterator
from html import escape

from boardkit.engine.words import listed
from boardkit.lessons import Question
from boardkit.teacher.pooling import Difficulty, difficulty
from boardkit.teacher.state import ClassState
from boardkit.widgets.ui import UI

HEADS = ("Question", "Wrong at first", "Shown the answer", "Commonest wrong answers")


class Questions:
    def __init__(self, ui: UI) -> None:
        self.widget = ui.html("bk-sheet")

    def update(self, state: ClassState) -> Iterator[None]:
        questions = [it for it in state.activities if isinstance(it, Question)]
        rows = "".join(
            _row(question, difficulty(state.entries, question), state.is_revealed)
            for question in questions
        )
        heads = "".join(f'<th scope="col">{head}</th>' for head in HEADS)
        self.widget.value = (
            f'<div tabindex="0"><table><tr>{heads}</tr>{rows}</table></div>'
            if questions
            else "<p>Choose a lesson, and its questions will be listed here.</p>"
        )
        yield


def _row(question: Question, fared: Difficulty, is_revealed: bool) -> str:
    key = f"<br><mark>{escape(question._key())}</mark>" if is_revealed else ""
    wrong = f"{fared.wrong_at_first} of {fared.tried}" if fared.tried else "not tried yet"
    share = fared.wrong_at_first / max(1, fared.tried)
    answers = listed(f"{given} ({times})" for given, times in fared.wrong_answers)
    return (
        f'<tr><th scope="row">{escape(question.prompt)}{key}</th>'
        f'<td>{wrong}<span class="bk-meter" style="--share:{share:.0%}"></span></td>'
        f"<td>{fared.shown or ''}</td><td>{escape(answers)}</td></tr>"
    )
