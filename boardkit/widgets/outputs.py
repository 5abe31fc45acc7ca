"""A widget's outputs in a notebook: a picture that outlasts the kernel, and when to let go.

A saved notebook holds no running widget. So each widget is followed by a second output, its
picture, which is kept up to date. static/notebook.css shows one of the two at a time.
"""

from __future__ import annotations

import gc
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Box, Output, Widget
from ipywidgets.widgets.widget import _instances

from boardkit.drawing.scene import Scene
from boardkit.engine.game import Game
from boardkit.widgets.browser import static_text, style_tags

if TYPE_CHECKING:
    from boardkit.widgets.panel import PicturedPanel
    from boardkit.widgets.pictures import Poster

DEEPEST = 6  # how far inside a variable to look for a widget


def as_output(picture: Scene | Poster, text: str) -> dict[str, str]:
    return {"image/png": b64encode(picture.png()).decode(), "text/plain": text}


@dataclass
class _Showing:
    picture: Scene | Poster
    handles: list[tuple[str | None, Any]] = field(default_factory=list)  # each with its cell's id


class _Courier(AnyWidget):
    _esm = static_text("notebook.js")


class Outputs:
    """Which cells show which widgets."""

    def __init__(self, shell: Any) -> None:
        self._shell, self._courier = shell, _Courier()
        self._showings: dict[PicturedPanel, _Showing] = {}
        self._has_run: set[str | None] = set()
        self._is_a_rerun = False
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def show(self, panel: PicturedPanel, view: dict[str, Any] | None) -> None:
        """A panel that has been closed has no view."""
        self.refresh(panel)
        showing = self._showings.setdefault(panel, _Showing(panel._picture()))
        if view:
            display(view, raw=True)
        handle = display(as_output(showing.picture, repr(panel)), raw=True, display_id=True)
        if view:
            sheet = f'<div class="bk-pictured">{style_tags("notebook")}</div>'
            display({"text/html": sheet}, raw=True)
        cell = self._shell.get_parent().get("metadata", {}).get("cellId")
        showing.handles.append((cell, handle))
        self._has_run.add(cell)

    def refresh(self, panel: PicturedPanel) -> None:
        showing = self._showings.get(panel)
        if showing and showing.handles and (picture := panel._picture()) != showing.picture:
            showing.picture, output = picture, as_output(picture, repr(panel))
            for _, handle in showing.handles:
                handle.update(output, raw=True)
            self._courier.send({"widget": panel.comm and panel.model_id, "data": output})

    def _before_cell(self, run: Any) -> None:
        """Running a cell clears its outputs."""
        self._is_a_rerun = run.cell_id is not None and run.cell_id in self._has_run
        if self._is_a_rerun:
            for showing in self._showings.values():
                showing.handles = [it for it in showing.handles if it[0] != run.cell_id]

    def _after_cell(self, _: object) -> None:
        unseen = [panel for panel, it in self._showings.items() if not it.handles]
        in_use = self._in_use() if unseen and self._is_a_rerun else unseen
        for panel in list(self._showings):
            if panel in unseen and panel not in in_use:
                panel.close()
            if panel.comm is None:
                del self._showings[panel]
            self.refresh(panel)

    def _in_use(self) -> list[PicturedPanel]:
        """Those that the user's variables or another widget hold. IPython's `Out` is no use."""
        names, widgets = self._shell.user_ns, list(_instances.values())
        held = [it for name, it in names.items() if name not in self._shell.user_ns_hidden]
        held += [child for it in widgets if isinstance(it, Box) for child in it.children]
        reached = _reached(held, but={id(names["Out"]), id(self._shell), id(_instances)})
        captured = repr([it.outputs for it in widgets if isinstance(it, Output)])
        panels = (it for it in self._showings if it.comm is not None)
        return [it for it in panels if id(it) in reached or it.model_id in captured]


def _reached(things: Iterable[object], but: set[int]) -> set[int]:
    """The ids of these things, and of whatever they hold."""
    seen = set(but)
    for _ in range(DEEPEST):
        new = {id(it): it for it in things if gc.is_tracked(it) and id(it) not in seen}
        seen |= new.keys()
        things = gc.get_referents(*filter(_may_hold, new.values()))
    return seen


def _may_hold(thing: object) -> bool:
    """A game knows its boards, and a board its parts, but that is no use of them."""
    is_globals = type(thing) is dict and "__builtins__" in thing
    return not is_globals and not issubclass(type(thing), (ModuleType, Game, Widget))


@cache
def outputs() -> Outputs:
    return Outputs(get_ipython())
