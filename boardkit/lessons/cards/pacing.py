"""What the teacher of a live class has said about a step, on the pupil's page."""

from html import escape
from typing import Any

import ipywidgets as widgets

from boardkit.session.clock import Action
from boardkit.widgets.ui import with_classes

STOPPED = "Wait here. Your teacher wants to talk to the class before you go on."
SKIPPED = "Your teacher says to skip step {}. It does not count in your marks."
PASSED = "Your teacher has moved the class past step {}. You do not need to finish it."


class Note(widgets.Box):
    """It stands over a step's card, or in its place."""

    def __init__(self, go_back: Action) -> None:
        self._text = widgets.HTML()
        self._back = widgets.Button(description="Do it anyway")
        self._back.on_click(lambda _: go_back())
        super().__init__(**with_classes(["bk-from-teacher"]))

    def say(self, pace: str, comment: str, *, may_go_back: bool) -> None:
        lines = [pace, comment and f"<b>From your teacher:</b> {escape(comment)}"]
        self._text.value = "".join(f'<p role="status">{it}</p>' for it in lines if it)
        parts: list[Any] = [self._text, self._back]
        self.children = parts[: 1 + may_go_back]
