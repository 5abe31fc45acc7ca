"""What every boardkit widget is built on."""

import os
from typing import Any

import ipywidgets as widgets

from boardkit.drawing.colors import TOKENS
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, with_classes


def is_served_as_app() -> bool:
    return "VOILA_PREHEAT" in os.environ  # Voilà sets it, to True or False, in every kernel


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
