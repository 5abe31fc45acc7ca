"""Pieces of HTML that activities share, on the screen and on a worksheet."""

from collections.abc import Iterable, Sequence
from html import escape

from boardkit.drawing.dice import die_look
from boardkit.drawing.ink import for_paper, gray_stamp
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Stamp
from boardkit.drawing.svg import icon
from boardkit.drawing.tables import html_table
from boardkit.engine.state import State
from boardkit.engine.words import titled

ANSWER_LINE = '<p class="line"></p>'


def picture(state: State | None, *, printed: bool = True) -> str:
    if state is None:
        return ""
    scene = scene_of(state).showing(state)
    return f"<figure>{(for_paper(scene) if printed else scene).svg()}</figure>"


def legend(state: State) -> str:
    """Which piece is whose, since the colors are gone on paper."""
    sides = scene_of(state).sides.items()
    tokens = ((seat, gray_stamp(Stamp(side.token, 0, 0)).look) for seat, side in sides)
    entries = (f"<span>{icon(look)} {escape(titled(seat))}</span>" for seat, look in tokens)
    return f'<p class="legend">{"".join(entries)}</p>'


def dice_pictures(dice: Iterable[int]) -> str:
    faces = "".join(f'<span role="img" aria-label="{d}">{icon(die_look(d))}</span>' for d in dice)
    return f'<span class="bk-dice">{faces}</span>'


def tick_boxes(choices: Iterable[str]) -> str:
    return f'<ul class="ticks">{"".join(f"<li>{escape(choice)}</li>" for choice in choices)}</ul>'


def table(heads: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "") -> str:
    return html_table([heads, *rows], kind)


def boxes(count: int) -> str:
    """A box for each trial's result."""
    return f'<div class="boxes">{"<span></span>" * count}</div>'
