"""One wrong answer, for the whole class to talk about. It says how many gave it, and never who."""

from html import escape

from boardkit.engine.words import counted
from boardkit.lessons import Question
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.printing import paper
from boardkit.session.messages import Spotlight
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.marks.wrong_answers import Mistake, WrongAnswer, mistakes_in


def spotlit(work: ClassWork, spot: Spotlight | None) -> tuple[WrongAnswer, Mistake] | None:
    """None if the answer no longer counts."""
    if spot is None or spot.lesson != work.lesson:
        return None
    question = next(
        (work.activity_for(it) for it in work.sheet.questions if it.id == spot.step), None
    )
    for mistake in mistakes_in(work, question) if isinstance(question, Question) else ():
        if answer := mistake.answer_of(spot.pupil, spot.answer):
            return answer, mistake
    return None


def spotlight_html(answer: WrongAnswer, mistake: Mistake, is_revealed: bool) -> str:
    verdict = _verdict(answer) if is_revealed else "<p>What were they thinking?</p>"
    words = _asked(answer.question) + _given(answer, mistake) + verdict
    return f"{_picture(answer.question)}<section>{words}</section>"


def _picture(question: Question) -> str:
    figure = question.figure(printed=False) if isinstance(question, Problem) else ""
    stem = question.stem.html if question.stem else ""
    picture = stem + figure + paper.picture(question.position, question.labels, printed=False)
    return picture and f'<div class="bk-shown-with">{picture}</div>'


def _asked(question: Question) -> str:
    choices = escape(" · ".join(question.choices))
    return f"<h2>{escape(question.prompt)}</h2>" + (choices and f'<p class="bk-note">{choices}</p>')


def _given(answer: WrongAnswer, mistake: Mistake) -> str:
    pupils = counted(mistake.pupils, "pupil")
    who = f"{pupils} answered"
    if not mistake.is_one_answer:
        who = f"{pupils} made the same slip, each in their own version. In this one it gives"
    return f'<p>{who}</p><p class="bk-given">{escape(answer.written)}</p>'


def _verdict(answer: WrongAnswer) -> str:
    question = answer.question
    reply = answer.slip and f"<p>{escape(answer.slip)}</p>"
    steps = question.steps() if isinstance(question, Problem) else ""
    return f"{reply}<p><mark>The answer: {escape(question.key())}</mark></p>{steps}"
