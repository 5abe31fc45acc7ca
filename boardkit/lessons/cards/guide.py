"""The bar at the foot of a pupil's page: where they are, and the aids to reading."""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget

from boardkit.widgets.browser import static_text

PACKAGE = "boardkit.lessons"


class Guide(AnyWidget):
    """It reads the page itself, so nothing that it does waits for Python."""

    _esm = "".join(static_text(f"{it}.js", PACKAGE) for it in ("key_words", "reading", "guide"))
    _css = static_text("guide.css", PACKAGE)

    def __init__(self, turned_to: Callable[[int], None] | None = None, **traits: Any) -> None:
        super().__init__(**traits)
        if turned_to:
            self.on_msg(lambda _, message, __: turned_to(int(message["turned_to"])))

    def go_to(self, number: int) -> None:
        self.send({"go_to": number})
