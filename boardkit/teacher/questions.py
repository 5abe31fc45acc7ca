"""Which questions the class gets wrong."""

from html import escape

from boardkit.engine.words import listed
from boardkit.lessons import Question
from boardkit.lessons.activities.question import Difficulty
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI

HEADS = ("Question", "Wrong at first", "Shown the answer", "Commonest wrong answers")


class Questions:
    def __init__(self, ui: UI) -> None:
        self.widget = ui.html("bk-sheet")

    def update(self, shown: Shown) -> None:
        work, is_revealed = shown.work, shown.school_class.is_revealed
        questions = work.all(Question)
        rows = "".join(_row(it, it.pool(work.records_of(it)), is_revealed) for it in questions)
        heads = "".join(f'<th scope="col">{head}</th>' for head in HEADS)
        self.widget.value = (
            f'<div tabindex="0"><table><tr>{heads}</tr>{rows}</table></div>'
            if questions
            else "<p>Choose a lesson, and its questions will be listed here.</p>"
        )


def _row(question: Question, fared: Difficulty, is_revealed: bool) -> str:
    key = f"<br><mark>{escape(question.key())}</mark>" if is_revealed else ""
    wrong = f"{fared.wrong_at_first} of {fared.tried}" if fared.tried else "not tried yet"
    share = fared.wrong_at_first / max(1, fared.tried)
    answers = listed(f"{given} ({times})" for given, times in fared.wrong_answers)
    return (
        f'<tr><th scope="row">{escape(question.prompt)}{key}</th>'
        f'<td>{wrong}<span class="bk-meter" style="--share:{share:.0%}"></span></td>'
        f"<td>{fared.shown or ''}</td><td>{escape(answers)}</td></tr>"
    )
