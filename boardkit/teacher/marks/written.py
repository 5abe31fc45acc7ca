"""The class's written answers, in a list for each question, where the teacher marks them."""

from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.book.attempts import Attempt
from boardkit.book.requests import GiveMarks
from boardkit.book.rows import Pupil, Step
from boardkit.lessons.assessment import Mark
from boardkit.lessons.stacking import stacked
from boardkit.teacher.marks.sheet import in_name_order
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI, show

ABOUT = (
    "<h2>Written answers</h2><p class='bk-note'>Tap Right or Wrong. You can change a mark at any "
    "time. If a pupil changes their answer, it waits for your mark again.</p>"
)
NONE_YET = "<p class='bk-note'>Nobody has answered this yet.</p>"
VERDICTS = {"✓ Right": Mark.FIRST, "✗ Wrong": Mark.WRONG}


def verdict_button(ui: UI, label: str, request: GiveMarks, is_given: bool) -> str:
    is_right = all(request.verdicts.values())
    link = ui.link(repr(request), label, partial(ui.ask, request))
    looks = f'class="bk-is-{"first" if is_right else "wrong"}" ' * is_given
    return link.replace(">", f' {looks}aria-pressed="{str(is_given).lower()}">', 1)


class WrittenAnswers:
    def __init__(self, ui: UI) -> None:
        self._ui, self._questions = ui, ui.box("bk-column")
        self._lists: dict[str, Any] = {}
        self.widget = ui.box("bk-card bk-to-read", ui.html(value=ABOUT), self._questions)

    def update(self, shown: Shown, is_hiding: bool) -> None:
        work, steps = shown.work, shown.work.sheet.written
        subject = (work.versions, steps)  # A picture is sent once, and not with every mark.
        self._ui.follow(self._questions, subject, lambda: [self._block(shown, it) for it in steps])
        for step in steps:
            self._lists[step.id].value = "".join(self._lines(shown, step)) or NONE_YET
        show(self.widget, steps and not is_hiding)

    def _block(self, shown: Shown, step: Step) -> Any:
        ui, activity = self._ui, shown.work.activity_for(step)
        stem = activity.stem.html if activity and activity.stem else ""
        number = shown.work.sheet.assignment.number_of(step)
        model = step.key and f'<p class="bk-model"><b>Your answer:</b> {stacked(step.key)}</p>'
        question = f"{stem}<p><b>{number}.</b> {stacked(step.prompt)}</p>{model}"
        self._lists[step.id] = ui.html()
        return ui.box("bk-reading", ui.html(value=question), self._lists[step.id])

    def _lines(self, shown: Shown, step: Step) -> Iterator[str]:
        for pupil in in_name_order(shown.record):
            answered = shown.work.sheet.answers_to_read(pupil.id, step)
            yield from (self._line(shown, step, pupil, it) for it in answered)

    def _line(self, shown: Shown, step: Step, pupil: Pupil, attempt: Attempt) -> str:
        outcome, mark, work = attempt.by_step[step.id], attempt.mark(step.id), shown.work
        notes = (it.notes() for it in attempt.records if it.id == outcome.record)
        text = escape("\n".join(str(value) for own in notes for _, value in own))

        give = partial(GiveMarks, work.class_id, pupil.id, work.lesson)
        buttons = "".join(
            verdict_button(
                self._ui, label, give({outcome.digest: verdict is Mark.FIRST}), mark is verdict
            )
            for label, verdict in VERDICTS.items()
        )
        waits = " <mark>to mark</mark>" * (mark is Mark.TO_MARK)
        words = f"<div><b>{escape(pupil.called)}</b>{waits}<p>{text}</p></div>"
        return f'<div class="bk-line">{words}<span>{buttons}</span></div>'
