"""A pupil's status bar in a live class, which is also the way into the fair."""

from typing import Any

from boardkit.session.session import entered
from boardkit.widgets.app.status_bar import StatusBar
from boardkit.widgets.ui import show


class ClassBar(StatusBar):
    def _controls(self) -> list[Any]:
        self._way = self._ui.button(
            "", self._go_in_or_out, "bk-primary bk-quiet bk-once bk-fair-way"
        )
        return [*super()._controls(), self._way]

    def _go_in_or_out(self) -> None:
        self._show_fair(not self._more.children)
        self._update()

    def _show_fair(self, is_on: bool) -> None:
        """It covers the lesson, which stays just as it was."""
        from boardkit.lessons.designs.ui.fair import Fair  # here, so that lessons start sooner

        with entered(self._ui.session):
            self._ui.refill(self._more, lambda: [self._ui.keep(Fair())] if is_on else [])
        show(self._more, is_on)

    def _update(self) -> None:
        super()._update()
        is_open = self._ui.host.news.fair
        if self._more.children and not is_open:
            self._show_fair(False)
            self._ui.browser.announce("The game room has closed.")
        self._way.description = "Back to my work" if self._more.children else "Go to the game room"
        show(self._way, is_open)
