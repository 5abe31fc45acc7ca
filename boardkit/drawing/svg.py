"""Shapes as SVG."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from boardkit.drawing.colors import INK
from boardkit.drawing.shapes import (
    BASELINE,
    FONT,
    Box,
    Circle,
    Look,
    Painted,
    Path,
    Shape,
    Stamp,
    Text,
    reach,
)

SHOWN_WIDTH = 480

View = tuple[float, float, float, float]  # left, top, width, height


@dataclass(frozen=True)
class Label(Text):
    """A diagram's text, in a lighter face. A canvas cannot set it to one side of its point."""

    size: float = 15
    fill: str = INK
    anchor: str = "middle"  # or "start" or "end"


def document(shapes: Iterable[Shape], view: View, title: str, width: float = SHOWN_WIDTH) -> str:
    """A whole picture. One with no title is decoration, which screen readers skip."""
    shapes = tuple(shapes)
    looks = dict(_definition(shape.look) for shape in shapes if isinstance(shape, Stamp))
    meaning = f'role="img" aria-label="{escape(title)}"' if title else 'aria-hidden="true"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {meaning} '
        f'viewBox="{" ".join(f"{n:g}" for n in view)}" '
        f'width="{width:g}" height="{width * view[3] / view[2]:.0f}" '
        f'stroke-linecap="round" stroke-linejoin="round" '
        f'font-family="{FONT}" font-weight="700" text-anchor="middle">'
        f"<defs>{''.join(looks.values())}</defs>{''.join(map(_element, shapes))}</svg>"
    )


@lru_cache(maxsize=64)
def icon(look: Look, width: float = 28) -> str:
    """One look on its own, to set beside text."""
    half = reach(look)
    return document(look, (-half, -half, 2 * half, 2 * half), "", width)


@lru_cache(maxsize=256)
def _definition(look: Look) -> tuple[str, str]:
    body = "".join(map(_element, look))
    # Named by content, so that several pictures in one page cannot disagree about an id.
    name = f"bk{zlib.crc32(body.encode()):x}"
    return name, f'<g id="{name}">{body}</g>'


def _element(shape: Shape) -> str:
    match shape:
        case Circle(x, y, radius):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}"{_paint(shape)}/>'
        case Box(x, y, width, height, corner):
            size = f'width="{width:g}" height="{height:g}" rx="{corner:g}"'
            return f'<rect x="{x:g}" y="{y:g}" {size}{_paint(shape)}/>'
        case Path(points):
            tag = "polygon" if shape.fill else "polyline"
            return f'<{tag} points="{" ".join(f"{x:g},{y:g}" for x, y in points)}"{_paint(shape)}/>'
        case Text(x, y, text, size, fill):
            at = f'x="{x:g}" y="{y + BASELINE * size:g}"'
            if isinstance(shape, Label):
                at += f' text-anchor="{shape.anchor}" font-weight="500"'
            return f'<text {at} font-size="{size:g}"{_color("fill", fill)}>{escape(text)}</text>'
        case Stamp(look, x, y, scale):
            placed = f"translate({x:g} {y:g}) scale({scale:g})"
            return f'<use href="#{_definition(look)[0]}" transform="{placed}"/>'


def _paint(shape: Painted) -> str:
    fill = _color("fill", shape.fill or "none")
    if not shape.stroke:
        return fill
    return f'{fill}{_color("stroke", shape.stroke)} stroke-width="{shape.line:g}"'


def _color(attribute: str, color: str) -> str:
    # Slide and drawing programs do not all read "#rrggbbaa", so give the opacity apart.
    if len(color) == 9 and color.startswith("#"):
        opacity = int(color[7:], 16) / 255
        return f' {attribute}="{escape(color[:7])}" {attribute}-opacity="{opacity:.2f}"'
    return f' {attribute}="{escape(color)}"'
