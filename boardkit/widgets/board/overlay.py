"""What is laid over a board's canvas, as HTML, and how a line of text points into it."""

from collections.abc import Mapping, Sequence
from html import escape

from boardkit.drawing.scene import Scene
from boardkit.drawing.shapes import BASELINE, Bounds, Point
from boardkit.drawing.tags import FACE, Tag, arranged

WORN = 0.72  # in radii: how far below its middle a piece wears its hole's number


def pointing(mark: str, better: str = "", *, takes_focus: bool = True) -> str:
    """The attributes of a line that draws these paths on the board. pointing.js does the rest."""
    if not mark and not better:
        return ""
    paths = f' data-mark="{mark}"' + f' data-better="{better}"' * bool(better)
    return paths + ' tabindex="0"' * takes_focus


def empty_marks(scene: Scene) -> str:
    """Each mark is drawn twice, to give it an edge that shows on any ground."""
    paths = (
        f'<path class="bk-{kind} {layer}" stroke-width="{scene.radius * width:.1f}"/>'
        for kind in ("mark", "better")
        for layer, width in (("bk-edge", 0.42), ("bk-core", 0.22))
    )
    return _picture(scene, "".join(paths), "bk-marks")


def tags_html(tags: Sequence[Tag], scene: Scene, numbers: Mapping[Point, str]) -> str:
    worn = [Point(it.x, it.y + WORN * scene.radius) for it in scene.pieces if it.at in numbers]
    places = arranged(tags, scene, worn, numbers) if tags else {}
    leaders = "".join(_leader(tag.at, _middle(it), scene) for tag, it in places.items())
    labels = "".join(_label(tag, _middle(it), scene) for tag, it in places.items())
    return _picture(scene, leaders, "bk-leaders") + labels if places else ""


def _middle(place: Bounds) -> Point:
    return Point((place.left + place.right) / 2, (place.top + place.bottom) / 2)


def _label(tag: Tag, at: Point, scene: Scene) -> str:
    style = f"left:{at.x / scene.width:.2%};top:{at.y / scene.height:.2%};width:{tag.width:.2f}em"
    text = escape(tag.text)
    return f'<span class="bk-tag {tag.kind}" aria-hidden="true" style="{style}">{text}</span>'


def _leader(piece: Point, tag: Point, scene: Scene) -> str:
    """A wedge from a tag to the edge of its piece's face."""
    across, down = tag.x - piece.x, tag.y - piece.y
    share = 0.85 * FACE * scene.radius / max(abs(across), abs(down))
    half = 0.38 * scene.radius / (across**2 + down**2) ** 0.5
    corners = (
        (piece.x + across * share, piece.y + down * share),
        (tag.x - down * half, tag.y + across * half),
        (tag.x + down * half, tag.y - across * half),
    )
    return f'<polygon points="{" ".join(f"{x:.0f},{y:.0f}" for x, y in corners)}"/>'


def covered_numbers(numbers: Mapping[Point, str], scene: Scene) -> str:
    """A piece hides its hole's number, so it wears the number below its emblem."""
    size = scene.radius * 0.75
    down = WORN * scene.radius + BASELINE * size
    worn = "".join(
        f'<text x="{piece.x:g}" y="{piece.y + down:g}" font-size="{size:g}">'
        f"{escape(numbers[piece.at])}</text>"
        for piece in scene.pieces
        if piece.at in numbers
    )
    return worn and _picture(scene, worn, "bk-numbers")


def _picture(scene: Scene, body: str, kind: str) -> str:
    view = f"0 0 {scene.width:g} {scene.height:g}"
    return f'<svg class="bk-overlay {kind}" aria-hidden="true" viewBox="{view}">{body}</svg>'
