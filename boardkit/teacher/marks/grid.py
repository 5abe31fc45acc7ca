"""A grid of pupils against anything. It is one piece of HTML, which is quick to replace."""

from collections.abc import Iterable
from functools import partial
from html import escape

from boardkit.book.rows import Pupil
from boardkit.lessons.assessment import Score
from boardkit.teacher.shown import Shown, Ways
from boardkit.widgets.ui import UI

SECURE, SHAKY = 80, 50  # percent

Line = tuple[str, Iterable[str]]  # the HTML of a row's heading, and of its cells


def grid_html(corner: str, heads: Iterable[str], body: Iterable[Line], foot: Iterable[Line]) -> str:
    def rows(lines: Iterable[Line]) -> str:
        return "".join(f'<tr><th scope="row">{head}</th>{"".join(it)}</tr>' for head, it in lines)

    top = "".join(f'<th scope="col">{it}</th>' for it in (corner, *heads))
    parts = f"<thead><tr>{top}</tr></thead><tbody>{rows(body)}</tbody><tfoot>{rows(foot)}</tfoot>"
    return f"<table>{parts}</table>"


def pupil_link(ui: UI, ways: Ways, shown: Shown, pupil: Pupil) -> str:
    link = ui.link(f"pupil {pupil.id}", escape(pupil.called), partial(ways.to_pupil, pupil.id))
    if pupil.nickname.endswith(")"):  # Another has the same, and perhaps the same name too.
        link += f" <small>{escape(pupil.nickname)}</small>"
    if shown.live and shown.work.lesson and pupil.id in shown.live.wandered:
        return f"{link} <small>wandered off</small>"
    is_here = shown.live and pupil.id in shown.live.present
    return link + '<span class="bk-here" role="img" aria-label="here now"></span>' * bool(is_here)


def percent_cell(score: Score | None, otherwise: str = "", to_mark: int = 0) -> str:
    if score is None:
        return f'<td class="bk-note">{otherwise}</td>'
    look = "later" if score.percent >= SECURE else "shown" if score.percent >= SHAKY else "wrong"
    text = f"{score.percent}%" + f" <small>and {to_mark} to mark</small>" * bool(to_mark)
    return f'<td class="bk-is-{look}" title="{score.right} of {score.out_of}">{text}</td>'
