"""What the teacher of a live class has said about a step, on the pupil's page."""

from html import escape
from typing import Any

import ipywidgets as widgets

from boardkit.session.clock import Action
from boardkit.widgets.ui import with_classes

STOPPED = "Wait here. Your teacher wants to talk to the class before you go on."
SKIPPED = "Your teacher says to skip step {}. It does not count in your marks."
PASSED = "The class is now at a later step. You do not need to finish {}."


def moved_past(first: str, last: str) -> str:
    if first == last:
        return PASSED.format(f"step {first}")
    return PASSED.format(f"steps {first} to {last}")


class Note(widgets.Box):
    """It stands over a step's card, or in its place."""

    def __init__(self, go_back: Action) -> None:
        self._pace = widgets.HTML()
        self._comment = widgets.HTML(**with_classes(["bk-comment"]))
        self._back = widgets.Button()
        self._back.on_click(lambda _: go_back())
        super().__init__(**with_classes(["bk-from-teacher"]))

    def say(self, pace: str, comment: str, closed: int) -> None:
        """`closed` is how many steps its button would open."""
        self._pace.value = f'<p role="status">{pace}</p>'
        self._comment.value = f'<p role="status"><b>From your teacher:</b> {escape(comment)}</p>'
        self._back.description = "Do them anyway" if closed > 1 else "Do it anyway"
        parts: dict[Any, object] = {self._pace: pace, self._back: closed, self._comment: comment}
        self.children = [part for part, is_wanted in parts.items() if is_wanted]
