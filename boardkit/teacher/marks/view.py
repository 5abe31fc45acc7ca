"""The Marks view: pupils against one assignment's questions, and the questions in words."""

from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.book.requests import ChooseCounting
from boardkit.book.rows import COUNTS, Pupil, Step
from boardkit.engine.words import counted, listed
from boardkit.lessons.assessment import Mark
from boardkit.lessons.records import DiceTallyRecord, PredictionRecord
from boardkit.teacher.marks.grid import Line, grid_html, pupil_link
from boardkit.teacher.marks.projects import Projects
from boardkit.teacher.marks.questions import Questions
from boardkit.teacher.marks.sentences import sentences_html
from boardkit.teacher.marks.sheet import (
    MarkSheet,
    in_name_order,
    right_first_time,
    right_in_the_end,
    still_to_mark,
    tried,
)
from boardkit.teacher.marks.written import WrittenAnswers
from boardkit.teacher.shown import Shown, View, Ways
from boardkit.widgets.ui import UI, show

SYMBOLS = dict(zip(Mark, "✓↻S✗·\u2013⊘?", strict=True))
RIGHT = {"Right first time": right_first_time, "Right in the end": right_in_the_end}
PRIVATE = "<p>Tap a name to see that pupil's work. Hide the pupils before you project this.</p>"
FEWER = '<p class="bk-note">A pupil who was not asked a question is marked out of fewer.</p>'
WAITING = '<p class="bk-note">An answer that is still to mark is not in the totals yet.</p>'
UNMARKED = '<p class="bk-note">There is no column for {}. Only steps with marks have one.</p>'
NO_LESSON = "<p>Choose a lesson, and its marks will be here.</p>"
NO_QUESTIONS = "<p>This has no questions to mark. Results from Practice are under <b>Term</b>.</p>"


class MarksView(View):
    def __init__(self, ui: UI, ways: Ways, download: Any) -> None:
        self._ui, self._ways, self._is_hiding = ui, ways, False
        self._questions = Questions(ui, ways.to_projector)
        self._legend, self._grid = ui.html("bk-legend"), ui.html("bk-mark-grid")
        self._sentences = ui.html("bk-written")  # They are hidden with the names.
        private = (ui.html("bk-note", PRIVATE), self._legend, self._grid, self._sentences)
        self._pupils = ui.box("bk-column bk-grid-side", *private)
        attempts = [(f"The {it} attempt", it) for it in COUNTS]
        self._counts = ui.dropdown("Count", attempts, COUNTS[0], self._count_chosen)
        self._hide = ui.button("Hide pupils", self._toggle_pupils, "bk-quiet bk-once")
        self._empty = ui.html("bk-waiting")
        self._sheet = ui.box("bk-mark-sheet", self._pupils, self._questions.widget)
        self._written, self._projects = WrittenAnswers(ui), Projects(ui)
        self._to_mark = ui.button("", self._go_to_mark, "bk-primary")
        tools = ui.box("bk-row bk-mark-tools", download, self._counts, self._hide, self._to_mark)
        by_hand = (self._written.widget, self._projects.widget)
        self.widget = ui.box("bk-column", tools, self._empty, self._sheet, *by_hand)

    def open(self) -> None:
        self._questions.sort_afresh()

    def update(self, shown: Shown) -> None:
        self._work, sheet = shown.work, shown.work.sheet
        self._shown, waiting = shown, sheet.waiting
        self._written.update(shown, self._is_hiding)
        self._projects.update(shown, self._is_hiding)
        self._to_mark.description = f"Mark {' and '.join(waiting)}"
        show(self._to_mark, waiting)
        self._grid.value = grid_html("Pupil", self._heads(sheet), self._rows(shown), _totals(sheet))
        in_use = {mark for it in sheet.questions for mark in sheet.column(it)}
        self._legend.value = _legend(in_use) + "".join(_small_print(sheet))
        self._questions.update(shown.work, shown.is_revealed)
        self._sentences.value = "".join(sentences_html(self._ui, shown, self._ways.focus_on))
        show(self._sentences, self._sentences.value)
        self._ui.set(self._counts, value=sheet.assignment.rule)
        self._empty.value = NO_QUESTIONS if shown.work.lesson else NO_LESSON
        show(self._empty, not sheet.assignment.steps)
        show(self._questions.widget, sheet.questions)
        for part in (self._sheet, self._counts, self._hide):
            show(part, sheet.assignment.steps)

    def _heads(self, sheet: MarkSheet) -> Iterator[str]:
        yield from (
            f"First time<br><small>of {sheet.out_of}</small>",
            f"In the end<br><small>of {sheet.out_of}</small>",
        )
        for place, it in enumerate(sheet.questions):
            number = sheet.assignment.number_of(it)
            text = f"<s>{number}</s>" if it.id in sheet.assignment.left_out else number
            yield self._ui.link(
                f"question {place}", text, partial(self._questions.find, place), it.prompt
            )
        yield "So far"

    def _rows(self, shown: Shown) -> Iterator[Line]:
        for pupil in in_name_order(shown.record):
            yield pupil_link(self._ui, self._ways, shown, pupil), _cells(shown.work.sheet, pupil)

    def _count_chosen(self) -> None:
        work, left_out = self._work, self._work.sheet.assignment.left_out
        self._ui.ask(ChooseCounting(work.class_id, work.lesson, self._counts.value, left_out))

    def _toggle_pupils(self) -> None:
        self._is_hiding = not self._is_hiding
        self._hide.description = "Show pupils" if self._is_hiding else "Hide pupils"
        show(self._pupils, not self._is_hiding)
        self._written.update(self._shown, self._is_hiding)
        self._projects.update(self._shown, self._is_hiding)

    def _go_to_mark(self) -> None:
        if self._is_hiding:
            self._toggle_pupils()
        sheet = self._work.sheet
        if any(sheet.to_mark(it, sheet.written) for it in sheet.counted):
            self._ui.browser.scroll_to(".bk-to-read .bk-line:has(mark)")
        else:
            self._projects.open_next()


def _cells(sheet: MarkSheet, pupil: Pupil) -> Iterator[str]:
    if reason := sheet.why_no_marks(pupil.id):
        yield f'<td colspan="2" class="bk-note">{reason}</td>'
    else:
        attempt = sheet.counted[pupil.id]
        fewer = f" <small>of {attempt.out_of}</small>" * (attempt.out_of < sheet.out_of)
        yield from (f'<td class="bk-sum">{it}{fewer}</td>' for it in attempt.score)
    for step, mark in zip(sheet.questions, sheet.row(pupil.id), strict=True):
        if step.guide and mark in (Mark.FIRST, Mark.WRONG):
            given = right_first_time(sheet.counted[pupil.id].marks(step))
            yield f'<td class="bk-sum">{given} <small>of {step.worth}</small></td>'
        else:
            yield f'<td class="{_look(mark)}" title="{mark}">{SYMBOLS[mark]}</td>'
    yield f'<td class="bk-so-far">{escape(" · ".join(_progress(sheet, pupil.id)))}</td>'


def _progress(sheet: MarkSheet, pupil: str) -> Iterator[str]:
    """With the prediction and the real rolls, so that a joke stands out."""
    if (attempt := sheet.counted.get(pupil)) is None or attempt.is_blank:
        return
    if sheet.assignment.quiz_end:
        yield "not finished" if attempt.is_draft else "finished"
    else:
        yield f"{sheet.steps_done(pupil)} of {len(sheet.assignment.steps)} steps done"
    if waiting := sheet.to_mark(pupil):
        yield f"{waiting} to mark"
    if (attempts := len(sheet.attempts[pupil])) > 1:
        yield f"{attempts} attempts"
    yield from ["has an impossible result"] * any(it.fault for it in attempt.outcomes.values())
    for it in attempt.records:
        if isinstance(it, PredictionRecord) and it.confirmed:
            yield f"predicted {it.guess}"
        elif isinstance(it, DiceTallyRecord) and it.mine and it.labels:
            yield f"{it.labels[0]} in {it.mine.count(1):,} of {len(it.mine):,}"
        elif isinstance(it, DiceTallyRecord) and it.mine:
            yield f"{counted(it.mine.count(6), 'six', 'sixes')} in {counted(len(it.mine), 'roll')}"


def _totals(sheet: MarkSheet) -> Iterator[Line]:
    """A project is not right or wrong, so it has an average instead."""
    columns = [(it, sheet.own_marks(it)) for it in sheet.questions]
    rows: dict[str, list[object]] = {
        head: ["" if it.guide else total(marks) for it, marks in columns]
        for head, total in RIGHT.items()
    }
    if sheet.projects:
        rows["Average mark"] = [_average(sheet, it) if it.guide else "" for it in sheet.questions]
    rows["Tried it"] = [tried(marks) + still_to_mark(marks) for _, marks in columns]
    if any(waiting := [still_to_mark(marks) for _, marks in columns]):
        rows["To mark"] = [*waiting]
    for head, cells in rows.items():
        yield head, ['<td colspan="2"></td>', *(f"<td>{it}</td>" for it in cells), "<td></td>"]


def _average(sheet: MarkSheet, project: Step) -> str:
    marked = (it for it in sheet.counted.values() if tried([it.mark(project.id)]))
    given = [right_first_time(it.marks(project)) for it in marked]
    if not given:
        return ""
    return f"{round(sum(given) / len(given), 1):g} <small>of {project.worth}</small>"


def _legend(in_use: set[Mark]) -> str:
    marks = (
        it for it in Mark if it in in_use or it not in (Mark.NOT_ASKED, Mark.ASIDE, Mark.TO_MARK)
    )
    keys = (f'<span><b class="{_look(it)}">{SYMBOLS[it]}</b> {it}</span>' for it in marks)
    return f"<p>{' '.join(keys)}</p>"


def _small_print(sheet: MarkSheet) -> Iterator[str]:
    if any(Mark.NOT_ASKED in it.counted_marks for it in sheet.counted.values()):
        yield FEWER
    if sheet.all_to_mark:
        yield WAITING
    unmarked = [sheet.assignment.number_of(it) for it in sheet.assignment.steps if not it.is_marked]
    if sheet.questions and unmarked:
        yield UNMARKED.format(f"step{'s' * (len(unmarked) > 1)} {listed(unmarked)}")


def _look(mark: Mark) -> str:
    return f"bk-is-{mark.name.lower()}"
