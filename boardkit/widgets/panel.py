"""What every boardkit widget is built on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from boardkit.drawing.colors import TOKENS
from boardkit.widgets.browser import style_tags
from boardkit.widgets.setting import is_in_a_notebook, is_served_as_app
from boardkit.widgets.ui import UI, with_classes

if TYPE_CHECKING:
    from boardkit.drawing.scene import Scene
    from boardkit.widgets.pictures import Poster

PICTURE_SECONDS = 0.3  # of rest, before a picture is drawn again


class Panel(widgets.Box):
    """A box with its own style sheets, controls, clock and place for errors."""

    def __init__(self, name: str, package: str = "boardkit.widgets") -> None:
        self._ui = ui = UI()
        sheets = f"<style>{TOKENS}</style>" + style_tags("page") + style_tags(name, package=package)
        self._fittings = (ui.html("bk-hidden", sheets), ui.browser)
        classes = ["bk", f"bk-{name}", *["bk-served"] * is_served_as_app()]
        super().__init__(**with_classes(classes), layout=ui.layout)

    def _fill(self, *children: Any) -> None:
        self.children = (*self._fittings, *children)

    def close(self) -> None:
        super().close()
        if ui := self.__dict__.get("_ui"):  # absent if the constructor refused its arguments
            ui.close()

    def __dir__(self) -> list[str]:
        """What completion offers: our own names, and not the many of every widget."""
        inherited = set(dir(widgets.Box)) - {"close", "layout"}
        return [it for it in super().__dir__() if it not in inherited and not it.startswith("_")]

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class PicturedPanel(Panel):
    """One that leaves a picture of itself in a notebook, as `outputs.py` describes."""

    _is_displayed = False

    def _picture(self) -> Scene | Poster:
        raise NotImplementedError

    def _picture_changed(self) -> None:
        if self._is_displayed:
            from boardkit.widgets.outputs import outputs

            self._ui.clock.later("picture", PICTURE_SECONDS, lambda: outputs().refresh(self))

    def _ipython_display_(self) -> None:
        if not is_in_a_notebook():
            raise NotImplementedError  # IPython then asks for the usual bundle.
        from boardkit.widgets.outputs import outputs

        self._is_displayed = True
        view = self.comm and super()._repr_mimebundle_() | {"text/plain": ""}
        outputs().show(self, view)
