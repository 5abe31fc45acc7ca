"""The status bar of a package. It cannot start over or open work: the platform counts attempts."""

from html import escape
from typing import Any

from boardkit.lessons.cards.hand_in import HandInForm
from boardkit.widgets.app.status_bar import StatusBar
from boardkit.widgets.ui import mark, show

ONLY_LOOKING = "<p>You are only looking. Changes are not kept.</p>"
KEEP_IT = "<p>Before you close this page, get a file for your teacher.</p>"


class PlatformBar(StatusBar):
    def _controls(self) -> list[Any]:
        ui = self._ui
        ui.saves_each_action = False
        mark(self, "bk-homework", True)
        mark(self, "bk-platform", True)
        who = ui.html("bk-nickname", f"<p><b>{escape(self._visit.name)}</b></p>")
        if self._visit.is_preview:
            return [who, ui.html("bk-saved", ONLY_LOOKING)]
        self._opener = ui.button("Hand in a file", self._toggle, "bk-quiet bk-primary")
        self._trouble.children += (ui.html(value=KEEP_IT), self._opener)
        close = ui.button("Close", self._toggle, "bk-quiet")
        self._more.children = (HandInForm(ui).widget, close)
        self._is_open = False
        return [who, self._status]

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        show(self._more, self._is_open)
        self._update()

    def _explained(self, trouble: str) -> str:
        return trouble  # The host gives a whole sentence.

    def _update(self) -> None:
        super()._update()
        if not self._visit.is_preview and self._is_open:
            show(self._trouble, False)  # A small frame has no room for both.
