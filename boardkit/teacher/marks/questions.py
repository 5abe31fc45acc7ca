"""Each question in words, with a button for each of its commonest wrong answers."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

from boardkit.book.rows import Step
from boardkit.engine.words import counted
from boardkit.lessons import Question
from boardkit.lessons.assessment import Mark
from boardkit.session.messages import Spotlight
from boardkit.teacher.class_work import ClassWork
from boardkit.teacher.marks.sheet import right_first_time, still_to_mark, tried
from boardkit.teacher.marks.wrong_answers import Mistake, mistakes_in
from boardkit.widgets.ui import UI, mark, show

COMMONEST, MOST_BUTTONS = 3, 6
ABOUT = (
    "<h2>Questions</h2><p class='bk-note'>Tap a wrong answer to put it on the projector, "
    "with no name.{}</p>"
)
VERSIONS = " Pupils have their own versions, so the wording here is only an example."


class Questions:
    def __init__(self, ui: UI, project: Callable[[Spotlight], None]) -> None:
        self._ui, self._project = ui, project
        self._about, self._list = ui.html(), ui.box("bk-column")
        self._rows: list[QuestionRow] = []
        self._listed: object = None
        self.widget = ui.box("bk-card bk-questions", self._about, self._list)

    def update(self, work: ClassWork, is_revealed: bool) -> None:
        self._about.value = ABOUT.format(VERSIONS * work.versions.content.is_random)
        if (listing := (work.class_id, work.lesson, work.sheet.questions)) != self._listed:
            self._listed, numbers = listing, range(len(work.sheet.questions))
            for row in self._rows:
                row.close()
            self._rows = [QuestionRow(self._ui, number, self._project) for number in numbers]
            self._list.children = [row.widget for row in self._rows]
        for row in self._rows:
            row.update(work, is_revealed)

    def sort_afresh(self) -> None:
        for row in self._rows:
            row.drop_buttons()

    def find(self, number: int) -> None:
        for other, row in enumerate(self._rows):
            mark(row.widget, "bk-found", other == number)
        self._ui.browser.scroll_to(".bk-found")


class QuestionRow:
    """While it is on show, a button keeps its place and its meaning. Only its count changes."""

    def __init__(self, ui: UI, number: int, project: Callable[[Spotlight], None]) -> None:
        self._ui, self._number, self._project = ui, number, project
        self._text, self._answers = ui.html(), ui.box("bk-row bk-wrong-answers")
        self._buttons: dict[Spotlight, Any] = {}
        self._stem = ui.html("bk-hidden")
        self.widget = ui.box("bk-question", self._stem, self._text, self._answers)

    def update(self, work: ClassWork, is_revealed: bool) -> None:
        step = work.sheet.questions[self._number]
        link, number = self._leaving_out(work, step), work.sheet.assignment.number_of(step)
        self._text.value = _text(number, step, work.sheet.own_marks(step), is_revealed, link)
        question = work.activity_for(step)
        self._stem.value = _stem_over(work, self._number)
        show(self._stem, self._stem.value)
        if isinstance(question, Question):
            mistakes = mistakes_in(work, question)
            self._add_buttons(work.lesson, step, mistakes[:COMMONEST])
            self._label_buttons(mistakes)

    def _leaving_out(self, work: ClassWork, step: Step) -> str:
        given, request = work.sheet.assignment, work.leaving_out(step.id)
        label = (
            "It is left out. Count it again"
            if step.id in given.left_out
            else "Leave it out of the totals"
        )
        return self._ui.link(f"{label} {self._number}", label, partial(self._ui.ask, request))

    def _add_buttons(self, lesson: str, step: Step, commonest: list[Mistake]) -> None:
        for mistake in commonest:
            is_here = any(mistake.answer_of(it.pupil, it.answer) for it in self._buttons)
            if not is_here and (len(self._buttons) < MOST_BUTTONS or mistake.pupils > 1):
                first = mistake.answers[0]
                spot = Spotlight(lesson, step.id, first.pupil, first.written)
                self._buttons[spot] = self._ui.button("", partial(self._project, spot), "bk-quiet")
        self._answers.children = tuple(self._buttons.values())

    def _label_buttons(self, mistakes: list[Mistake]) -> None:
        for spot, button in self._buttons.items():
            found = next((it for it in mistakes if it.answer_of(spot.pupil, spot.answer)), None)
            button.disabled = not found  # as when it has been set aside
            if found:
                others = " and the like" * (not found.is_one_answer)
                button.description = f"{spot.answer}{others} ({counted(found.pupils, 'pupil')})"

    def drop_buttons(self) -> None:
        self._answers.children = ()
        self._ui.discard(self._buttons.values())
        self._buttons = {}

    def close(self) -> None:
        self.drop_buttons()
        self._ui.discard([self.widget, self._stem, self._text, self._answers])


def _stem_over(work: ClassWork, place: int) -> str:
    """Its question's introduction, table and picture, unless the row above has them."""
    steps = [None, *map(work.activity_for, work.sheet.questions[max(0, place - 1) : place + 1])]
    above, own = (it and it.stem for it in steps[-2:])
    return own.html if own and own is not above else ""


def _text(number: str, question: Step, marks: list[Mark], is_revealed: bool, link: str) -> str:
    key = f" <mark>{escape(question.key)}</mark>" if is_revealed else ""
    missed, shown = tried(marks) - right_first_time(marks), marks.count(Mark.SHOWN)
    fared = f"{missed} of {tried(marks)} wrong at first" if tried(marks) else "not tried yet"
    if question.guide and tried(marks):
        fared = f"{right_first_time(marks)} of {tried(marks)} with full marks"
    if waiting := still_to_mark(marks):
        fared = f"{fared}, " * bool(tried(marks)) + f"{waiting} to mark"
    meter = f'<span class="bk-meter" style="--share:{missed / max(1, tried(marks)):.0%}"></span>'
    return (
        f"<p><b>{number}.</b> {escape(question.prompt)}{key}</p>"
        f'<p class="bk-note">{meter}{fared}{f", {shown} shown" * bool(shown)} {link}</p>'
    )
