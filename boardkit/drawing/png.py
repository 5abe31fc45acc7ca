"""Shapes as PNG, for places that have no browser to draw them."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from boardkit.drawing.colors import WHITE
from boardkit.drawing.shapes import BASELINE, Box, Circle, Path, Shape, Stamp, Text
from boardkit.drawing.svg import Label

OVERSAMPLE = 3  # Pillow does not smooth edges, so draw large and shrink
ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
PLAINER = str.maketrans("\u2212\u2013", "--")  # Pillow's font has no long dashes


def encoded(shapes: Iterable[Shape], width: float, height: float, pixels: int) -> bytes:
    file = io.BytesIO()
    next(film([(tuple(shapes), ())], width, height, pixels)).save(file, "PNG")
    return file.getvalue()


def film(
    frames: Iterable[tuple[Sequence[Shape], Sequence[Shape]]],
    width: float,
    height: float,
    pixels: int,
) -> Iterator[Image.Image]:
    """A picture of each backdrop and foreground. A backdrop that stays the same is drawn once."""
    scale, drawn = pixels * OVERSAMPLE / width, None
    blank = behind = Image.new("RGB", (round(width * scale), round(height * scale)), WHITE)
    for backdrop, foreground in frames:
        if backdrop != drawn:
            behind, drawn = _over(blank, backdrop, scale), backdrop
        yield _over(behind, foreground, scale).reduce(OVERSAMPLE)


def _over(image: Image.Image, shapes: Sequence[Shape], scale: float) -> Image.Image:
    image = image.copy()
    pen = _Pen(ImageDraw.Draw(image, "RGBA"), 0, 0, scale)
    for shape in shapes:
        pen.draw(shape)
    return image


@dataclass(frozen=True)
class _Pen:
    """Draws with its origin at (left, top) in the image."""

    canvas: ImageDraw.ImageDraw
    left: float
    top: float
    scale: float

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x * self.scale, self.top + y * self.scale

    def draw(self, shape: Shape) -> None:
        match shape:
            case Circle(x, y, radius):
                self._rounded(shape, x - radius, y - radius, x + radius, y + radius, radius)
            case Box(x, y, width, height, corner):
                self._rounded(shape, x, y, x + width, y + height, corner)
            case Path():
                self._path(shape)
            case Text():
                self._text(shape)
            case Stamp(look, x, y, scale):
                pen = _Pen(self.canvas, *self.at(x, y), self.scale * scale)
                for part in look:
                    pen.draw(part)

    def _rounded(
        self, shape: Circle | Box, left: float, top: float, right: float, low: float, corner: float
    ) -> None:
        def outline(grown: float, fill: str | None, stroke: str | None) -> None:
            box = (self.at(left - grown, top - grown), self.at(right + grown, low + grown))
            line = max(1, round(shape.line * self.scale))
            if isinstance(shape, Circle):
                self.canvas.ellipse(box, fill, stroke, line)
            else:
                self.canvas.rounded_rectangle(
                    box, (corner + grown) * self.scale, fill, stroke, line
                )

        if shape.fill:
            outline(0, shape.fill, None)
        if shape.stroke:
            outline(shape.line / 2, None, shape.stroke)  # Pillow strokes inside the edge

    def _path(self, path: Path) -> None:
        points = [self.at(x, y) for x, y in path.points]
        if path.fill:
            self.canvas.polygon(points, path.fill)
            points += points[:1]
        if path.stroke:
            self.canvas.line(points, path.stroke, max(1, round(path.line * self.scale)), "curve")
            for x, y in (path.points[0], path.points[-1]):
                self.draw(Circle(x, y, path.line / 2, fill=path.stroke))

    def _text(self, text: Text) -> None:
        size = max(1, text.size * self.scale)
        at = self.at(text.x, text.y + BASELINE * text.size)
        font = ImageFont.load_default(size)
        anchor, bold = (ANCHORS[text.anchor], 0) if isinstance(text, Label) else ("ms", size / 30)
        words = text.text.translate(PLAINER)
        self.canvas.text(at, words, text.fill, font, anchor=anchor, stroke_width=round(bold))
