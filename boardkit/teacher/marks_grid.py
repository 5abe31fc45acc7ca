"""The grid of pupils against questions.

Its cells are one piece of HTML, which is quick to replace. The buttons over the columns are
widgets, which stay where they are.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.lessons.activities.activity import Activity
from boardkit.teacher.class_list import Member
from boardkit.teacher.marks import Mark, MarkSheet, right_first_time, right_in_the_end, tried
from boardkit.widgets.ui import UI

SYMBOLS = dict(zip(Mark, "✓↻S✗·⊘", strict=True))
PUPIL_TOTALS = {"First time": right_first_time, "In the end": right_in_the_end}
QUESTION_TOTALS = {
    "Right first time": right_first_time,
    "Right in the end": right_in_the_end,
    "Tried it": tried,
}


class MarksGrid:
    def __init__(self, ui: UI, find: Callable[[int], None]) -> None:
        self._ui, self._find = ui, find
        self._questions: list[Activity[Any]] = []
        self._legend, self._heads, self._cells = ui.html("bk-legend"), ui.box("bk-heads"), ui.html()
        grid = ui.box("bk-mark-grid", self._heads, self._cells)
        self.widget = ui.box("bk-column bk-grid-side", self._legend, grid)

    def update(self, sheet: MarkSheet, everyone: list[Member]) -> None:
        if sheet.questions != self._questions:
            self._questions = sheet.questions
            self._ui.refill(self._heads, self._headings)
        self._legend.value = _legend(any(Mark.ASIDE in sheet.row(it.pupil) for it in everyone))
        self._cells.value = _table(sheet, everyone)

    def _headings(self) -> Iterator[Any]:
        ui = self._ui
        yield ui.html("bk-who", f"<p>Right, out of {len(self._questions)}:</p>")
        yield from (ui.html("bk-sum", f"<p>{head}</p>") for head in PUPIL_TOTALS)
        for number, it in enumerate(self._questions):
            yield ui.button(str(number + 1), partial(self._find, number), tooltip=it.prompt)


def _legend(has_aside: bool) -> str:
    marks = (it for it in Mark if has_aside or it is not Mark.ASIDE)
    keys = (f'<span><b class="{_look(it)}">{SYMBOLS[it]}</b> {it.value}</span>' for it in marks)
    return f"<p>{' '.join(keys)}</p>"


def _look(mark: Mark) -> str:
    return f"bk-is-{mark.name.lower()}"


def _table(sheet: MarkSheet, everyone: list[Member]) -> str:
    numbers = range(len(sheet.questions))
    names = ("Pupil", *PUPIL_TOTALS, *(f"Question {number + 1}" for number in numbers))
    heads = "".join(f'<th scope="col"><span class="bk-unseen">{it}</span></th>' for it in names)
    rows = "".join(_pupil_row(sheet, it) for it in everyone)
    columns = [sheet.column(number) for number in numbers]
    totals = "".join(
        _row(head, ['<td colspan="2"></td>', *(f"<td>{total(it)}</td>" for it in columns)])
        for head, total in QUESTION_TOTALS.items()
    )
    return (
        f'<table style="--questions:{len(columns)}"><thead><tr>{heads}</tr></thead>'
        f"<tbody>{rows}</tbody><tfoot>{totals}</tfoot></table>"
    )


def _pupil_row(sheet: MarkSheet, member: Member) -> str:
    marks, nickname = sheet.row(member.pupil), member.nickname
    who = escape(member.name or nickname)
    who += f" <small>{escape(nickname)}</small>" * (member.name not in ("", nickname))
    who += " <small>(not finished)</small>" * sheet.is_still_sitting(member.pupil)
    totals = [f'<td class="bk-sum">{total(marks)}</td>' for total in PUPIL_TOTALS.values()]
    if reason := sheet.why_no_marks(member.pupil):
        totals = [f'<td colspan="2" class="bk-note">{reason}</td>']
    cells = (f'<td class="{_look(it)}" title="{it.value}">{SYMBOLS[it]}</td>' for it in marks)
    return _row(who, [*totals, *cells])


def _row(head: str, cells: Iterable[str]) -> str:
    return f'<tr><th scope="row">{head}</th>{"".join(cells)}</tr>'
