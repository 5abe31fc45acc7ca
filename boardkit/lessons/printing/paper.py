"""Pieces of HTML that activities share, on the screen and on a worksheet."""

from collections.abc import Iterable, Sequence
from html import escape

from boardkit.drawing.devices import result_look
from boardkit.drawing.devices_scene import portrait
from boardkit.drawing.ink import for_paper, gray_stamp
from boardkit.drawing.scene import scene_of
from boardkit.drawing.shapes import Stamp
from boardkit.drawing.svg import icon
from boardkit.drawing.tables import html_table
from boardkit.drawing.tags import Labels, labeled
from boardkit.engine.dice import Die, Face
from boardkit.engine.state import State
from boardkit.engine.words import titled
from boardkit.games.draws import Draws
from boardkit.lessons.stacking import stacked

ANSWER_LINE = '<p class="line"></p>'


def picture(state: State | None, labels: Labels | None = None, *, printed: bool = True) -> str:
    if state is None:
        return ""
    scene = scene_of(state).showing(state)
    scene = labeled(scene, labels) if labels else scene
    return f"<figure>{(for_paper(scene) if printed else scene).svg()}</figure>"


def legend(state: State) -> str:
    """Which piece is whose, since the colors are gone on paper."""
    if isinstance(state.rules, Draws):
        return ""
    sides = scene_of(state).sides.items()
    tokens = ((seat, gray_stamp(Stamp(side.token, 0, 0)).look) for seat, side in sides)
    entries = (f"<span>{icon(look)} {escape(titled(seat))}</span>" for seat, look in tokens)
    return f'<p class="legend">{"".join(entries)}</p>'


def device_picture(device: Die, *, printed: bool = True) -> str:
    """A die, a coin, a spinner or a bag at rest, over a few words on what it holds."""
    scene = portrait(device)
    svg = (for_paper(scene) if printed else scene).svg(round(scene.width))
    return f'<figure class="bk-device" style="max-width:{scene.width:g}px">{svg}</figure>'


def dice_pictures(faces: Iterable[Face], device: Die | None = None) -> str:
    """A small picture of each result. Without a device, they are an ordinary die's."""
    looks = ((escape(str(face)), result_look(device or Die(), face)) for face in faces)
    icons = (f'<span role="img" aria-label="{name}">{icon(look)}</span>' for name, look in looks)
    return f'<span class="bk-dice">{"".join(icons)}</span>'


def tick_boxes(choices: Iterable[str]) -> str:
    return f'<ul class="ticks">{"".join(f"<li>{stacked(choice)}</li>" for choice in choices)}</ul>'


def table(heads: Sequence[object], rows: Iterable[Sequence[object]], kind: str = "") -> str:
    return html_table([heads, *rows], kind)


def boxes(count: int) -> str:
    """A box for each trial's result."""
    return f'<div class="boxes">{"<span></span>" * count}</div>'
