"""The bar at the foot of a pupil's page: where they are, and the aids to reading."""

from anywidget import AnyWidget

from boardkit.widgets.browser import static_text

PACKAGE = "boardkit.lessons"


class Guide(AnyWidget):
    """It reads the page itself, so nothing that it does waits for Python."""

    _esm = "".join(static_text(f"{it}.js", PACKAGE) for it in ("key_words", "reading", "guide"))
    _css = static_text("guide.css", PACKAGE)
