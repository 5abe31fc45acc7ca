"""What is in some text boxes while it makes no sense, kept so that it can be typed again."""

from collections.abc import Iterator
from typing import Any

import ipywidgets as widgets


def texts_in(widget: Any) -> list[list[str]]:
    return [[box.description, box.value] for box in _boxes(widget)]


def retype(widget: Any, texts: list[list[str]]) -> None:
    """One at a time, since each may bring up another row."""
    for place, (label, text) in enumerate(texts):
        for box in [*_boxes(widget)][place : place + 1]:
            if box.description == label:
                box.value = text


def _boxes(widget: Any) -> Iterator[Any]:
    if isinstance(widget, widgets.Text):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _boxes(child)
