"""Drawing shapes with ipycanvas. All Python that uses its private interface is in this file."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import _CanvasManager

from boardkit.drawing.colors import WHITE
from boardkit.drawing.shapes import (
    BASELINE,
    FONT,
    Bounds,
    Box,
    Circle,
    Look,
    Path,
    Shape,
    Stamp,
    Text,
    bounds,
    reach,
)
from boardkit.widgets.ui import UI

PIXELS = 1400  # twice a laptop's board, and scaled down by CSS, so it is sharp on dense screens
FRAME_MS = 30


class Painter:
    """One visible canvas, with hidden ones for whatever is drawn once and shown often."""

    def __init__(self, ui: UI, width: float, height: float, on_ready: Callable[[], None]) -> None:
        self._ui = ui
        # The shared manager would let one board's animation hold up all the others.
        self._manager = ui.keep(_CanvasManager(caching=True))
        ui.browser.painter = self._manager.model_id
        self._scale = PIXELS / max(width, height)
        self._size = (round(width * self._scale), round(height * self._scale))
        self.screen = self._canvas(*self._size, "bk-canvas")
        self._backdrop, self._still = self._canvas(*self._size), self._canvas(*self._size)
        self._sprites: dict[Look, Any] = {}
        self._painted: set[Look] = set()
        self._painted_backdrop: Sequence[Shape] | None = None
        self._extent = (width, height)
        self._shown: Sequence[Shape] = ()
        self._pen: dict[str, object] = {}
        self.screen.on_client_ready(lambda: ui.clock.run(lambda: self._start_over(on_ready)))

    def _start_over(self, on_ready: Callable[[], None]) -> None:
        """A new page has opened, whose canvases are all blank."""
        self._painted.clear()
        self._painted_backdrop = None
        on_ready()

    def paint(
        self,
        backdrop: Sequence[Shape],
        still: Sequence[Shape],
        frames: Sequence[Sequence[Shape]] = ((),),
    ) -> None:
        """Show `still` over the backdrop, and over that each frame's shapes in turn."""
        moving = [shape for frame in frames for shape in frame]
        with self._one_message():
            was, now = set(self._shown), set(still)
            is_new = backdrop is not self._painted_backdrop and backdrop != self._painted_backdrop
            changed = [Box(0, 0, *self._extent), *still] if is_new else [*was ^ now]
            changed += moving
            if is_new:
                self._paint_backdrop(backdrop)
            self._paint_sprites(changed)
            self._shown = [*still, *frames[-1]]
            if changed:
                self._play(bounds(changed), still, frames)

    def _play(
        self, area: Bounds, still: Sequence[Shape], frames: Sequence[Sequence[Shape]]
    ) -> None:
        with self._only(self._still, area):
            self._still.draw_image(self._backdrop)
            self._draw(self._still, filter(area.meets, still))
        with self._only(self.screen, area):
            for number, frame in enumerate(frames):
                if number:
                    self.screen.sleep(FRAME_MS)  # the browser keeps time, not the network
                self.screen.draw_image(self._still)
                self._draw(self.screen, frame)

    @contextmanager
    def _only(self, canvas: Any, area: Bounds) -> Iterator[None]:
        """Confine drawing to what changes: copying the whole canvas is slow on a modest device."""
        left, top, right, bottom = map(round, self._px(*area))
        self._pen = {}
        canvas.save()
        canvas.begin_path()
        canvas.rect(left - 1, top - 1, right - left + 2, bottom - top + 2)
        canvas.clip()
        yield
        canvas.restore()

    @contextmanager
    def _one_message(self) -> Iterator[None]:
        manager = self._manager
        # Otherwise the command that selects a canvas is left out, and a new page never heard it.
        manager._current_canvas = None
        try:
            yield
            manager.flush()
            time.sleep(0.001)  # lets the kernel's sending thread run before we carry on
        except BaseException:
            self._painted.clear()
            self._painted_backdrop = None
            raise
        finally:
            manager._commands_cache, manager._buffers_cache = [], []

    def _canvas(self, width: int, height: int, classes: str = "") -> Any:
        return self._ui.make(
            Canvas, classes, width=width, height=height, _canvas_manager=self._manager
        )

    def _paint_backdrop(self, backdrop: Sequence[Shape]) -> None:
        self._paint_sprites(backdrop)
        self._begin(self._backdrop)
        # Opaque to its corners, which CSS rounds off, so that no frame needs clearing first.
        edge = backdrop[0].fill if backdrop and isinstance(backdrop[0], Box) else None
        self._hold(self._backdrop, fill_style=(edge or WHITE)[:7])
        self._backdrop.fill_rect(0, 0, *self._size)
        self._draw(self._backdrop, backdrop)
        self._painted_backdrop = backdrop

    def _paint_sprites(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Stamp) and shape.look not in self._painted:
                self._paint_sprite(shape.look)

    def _paint_sprite(self, look: Look) -> None:
        if look not in self._sprites:
            side = 2 * math.ceil(reach(look) * self._scale)
            self._sprites[look] = self._canvas(side, side)
        sprite = self._sprites[look]
        self._begin(sprite)
        sprite.translate(sprite.width / 2, sprite.height / 2)
        self._draw(sprite, look)
        sprite.reset_transform()
        self._painted.add(look)

    def _begin(self, canvas: Any) -> None:
        canvas.clear()
        self._pen = {}

    def _draw(self, canvas: Any, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Stamp):
                self._stamp(canvas, shape)
            elif isinstance(shape, Text):
                self._text(canvas, shape)
            else:
                self._outline(canvas, shape)

    def _px(self, *lengths: float) -> list[float]:
        return [round(length * self._scale, 1) for length in lengths]

    def _hold(self, canvas: Any, **pen: object) -> None:
        """Set the pen, sending only what has changed."""
        for name, value in pen.items():
            if self._pen.get(name) != value:
                setattr(canvas, name, value)
                self._pen[name] = value

    def _stamp(self, canvas: Any, stamp: Stamp) -> None:
        sprite = self._sprites[stamp.look]
        side = round(sprite.width * stamp.scale)
        left, top = (round(center - side / 2) for center in self._px(stamp.x, stamp.y))
        canvas.draw_image(sprite, left, top, None if side == sprite.width else side)

    def _text(self, canvas: Any, text: Text) -> None:
        size, x, y = self._px(text.size, text.x, text.y + BASELINE * text.size)
        self._hold(canvas, font=f"700 {size}px {FONT}", text_align="center", fill_style=text.fill)
        canvas.fill_text(text.text, x, y)

    def _outline(self, canvas: Any, shape: Circle | Box | Path) -> None:
        canvas.begin_path()
        self._trace(canvas, shape)
        if shape.fill:
            self._hold(canvas, fill_style=shape.fill)
            canvas.fill()
        if shape.stroke:
            self._hold(canvas, line_cap="round", line_join="round")
            self._hold(canvas, stroke_style=shape.stroke, line_width=self._px(shape.line)[0])
            canvas.stroke()

    def _trace(self, canvas: Any, shape: Circle | Box | Path) -> None:
        match shape:
            case Circle(x, y, radius):
                canvas.arc(*self._px(x, y, radius), 0, 6.3)
            case Box(x, y, width, height, 0):
                canvas.rect(*self._px(x, y, width, height))
            case Box(x, y, width, height, corner):
                corners = [(x + width, y), (x + width, y + height), (x, y + height), (x, y)]
                canvas.move_to(*self._px(x + width / 2, y))
                for here, following in zip(corners, [*corners[1:], corners[0]], strict=True):
                    canvas.arc_to(*self._px(*here, *following, corner))
                canvas.close_path()
            case Path(points):
                for point in points:
                    canvas.line_to(*self._px(*point))
                if shape.fill:
                    canvas.close_path()
