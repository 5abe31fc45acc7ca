"""What every boardkit widget is built on."""

import os
from typing import Any

import ipywidgets as widgets

from boardkit.widgets.kit import Kit
from boardkit.widgets.link import static_text


def is_served_as_app() -> bool:
    return "VOILA_PREHEAT" in os.environ  # Voilà sets it, to True or False, in every kernel


class Page(widgets.Box):
    """A box with its own style sheets, controls, clock and place for errors."""

    def __init__(self, name: str, package: str = "boardkit.widgets") -> None:
        self._kit = kit = Kit()
        sheets = static_text("page.css") + static_text(f"{name}.css", package)
        self._fittings = (kit.html("bk-hidden", f"<style>{sheets}</style>"), kit.link)
        classes = ["bk", f"bk-{name}", *["bk-served"] * is_served_as_app()]
        super().__init__(_dom_classes=classes, layout=kit.layout)

    def _fill(self, *children: Any) -> None:
        self.children = (*self._fittings, *children)

    def close(self) -> None:
        super().close()
        if kit := self.__dict__.get("_kit"):  # absent if the constructor refused its arguments
            kit.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
