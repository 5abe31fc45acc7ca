"""The board itself: a canvas to look at, with real buttons laid over what can be chosen.

The canvas takes no input. Its own events miss taps, block scrolling and trap the Tab key.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import ipywidgets as widgets

from boardkit.drawing.motion import film_of
from boardkit.drawing.places import number_stamp
from boardkit.drawing.scene import Scene
from boardkit.drawing.shapes import Point, Shape
from boardkit.drawing.tags import Tag
from boardkit.engine.step import Step
from boardkit.session.clock import Action
from boardkit.widgets.board import overlay
from boardkit.widgets.board.canvas import FRAME_MS, Painter
from boardkit.widgets.ui import UI


@dataclass(frozen=True)
class Offer:
    """Something to choose on the board. `kind` is its CSS classes."""

    at: Point
    kind: str
    label: str
    action: Action


class BoardView:
    def __init__(self, ui: UI, scene: Scene, on_ready: Callable[[], None] = lambda: None) -> None:
        self._ui = ui
        self.scene = scene
        self._on_ready = on_ready
        self._painter = Painter(ui, scene.width, scene.height, self._repaint)
        self._offers: dict[tuple[Point, str], Offer] = {}
        self._buttons: dict[tuple[Point, str], Any] = {}
        self._spots = ui.box("bk-spots")
        self._tags = ui.html("bk-captions bk-tags")
        self._tags_by_kind: dict[str, list[Tag]] = {}
        self._numbers: Mapping[Point, str] = {}
        self._number_stamps: tuple[Shape, ...] = ()
        marks = ui.html("bk-captions", overlay.empty_marks(scene))
        self._caption = ui.html("bk-captions")
        # As large as fits in the window's height, so that nothing needs scrolling to.
        width = f"min(var(--bk-table-height) * {scene.width / scene.height:.3f}, 48em)"
        self.widget = ui.make(
            widgets.Box,
            "bk-table",
            children=(self._painter.screen, self._caption, self._spots, marks, self._tags),
            layout=ui.keep(widgets.Layout(width=width)),
        )

    @property
    def _backdrop(self) -> Sequence[Shape]:
        backdrop = self.scene.backdrop
        return (*backdrop, *self._number_stamps) if self._numbers else backdrop

    def _repaint(self) -> None:
        self._painter.paint(self._backdrop, self.scene.foreground)
        self._on_ready()

    def show(self, scene: Scene) -> None:
        """Draw a scene. The first is left for the page to ask for when it opens."""
        is_same, self.scene = scene == self.scene, scene
        if not is_same:
            self._painter.paint(self._backdrop, scene.foreground)
        self._lay_over()

    def animate(self, step: Step, scene: Scene) -> float:
        """Play a step that leads to `scene`. Return the seconds that it takes."""
        film, self.scene = film_of(step, scene), scene
        self._painter.paint(self._backdrop, film.still, film.frames)
        self._tags_by_kind, self._tags.value = {}, ""
        return (len(film.frames) - 1) * FRAME_MS / 1000

    def caption(self, banner: str = "") -> None:
        """Describe the scene for screen readers, and lay `banner`, which is HTML, across it."""
        picture = f'<div role="img" aria-label="{escape(self.scene.description)}"></div>'
        self._caption.value = picture + (f'<p class="bk-banner">{banner}</p>' if banner else "")

    def number(self, numbers: Mapping[Point, str]) -> None:
        """Write these numbers on the board, in place of any others."""
        if numbers != self._numbers:
            self._numbers, radius = numbers, self.scene.radius
            self._number_stamps = tuple(number_stamp(n, at, radius) for at, n in numbers.items())
            self._painter.paint(self._backdrop, self.scene.foreground)
            self._lay_over()

    def tag(self, tags: Mapping[Point, str], kind: str = "") -> None:
        """Pin a few characters beside each point, in place of any of that kind (a CSS class).

        They must also be said elsewhere.
        """
        wanted = [Tag(at, text, kind) for at, text in tags.items()]
        if wanted != self._tags_by_kind.get(kind, []):
            self._tags_by_kind[kind] = wanted
            self._lay_over()

    def _lay_over(self) -> None:
        tags = [tag for of_a_kind in self._tags_by_kind.values() for tag in of_a_kind]
        worn = overlay.covered_numbers(self._numbers, self.scene)
        self._tags.value = overlay.tags_html(tags, self.scene, self._numbers) + worn

    def offer(self, offers: Sequence[Offer]) -> None:
        self._offers = {(offer.at, offer.kind): offer for offer in offers}
        self._spots.children = tuple(map(self._button, self._offers.values()))

    def _button(self, offer: Offer) -> Any:
        # A button keeps its place and kind for good, so a late click cannot mean something else.
        key = (offer.at, offer.kind)
        if key not in self._buttons:
            layout = self._ui.keep(self._layout_at(offer.at))
            classes = f"bk-spot {offer.kind}"
            self._buttons[key] = self._ui.button(
                offer.label, lambda: self._chosen(key), classes, layout=layout
            )
        self._buttons[key].description = offer.label
        return self._buttons[key]

    def _chosen(self, key: tuple[Point, str]) -> None:
        if key in self._offers:
            self._offers[key].action()

    def _layout_at(self, at: Point) -> Any:
        scene, radius = self.scene, self.scene.radius
        return widgets.Layout(
            margin=f"{(at.y - radius) / scene.width:.2%} 0 0 {(at.x - radius) / scene.width:.2%}",
            width=f"{2 * radius / scene.width:.2%}",
        )
