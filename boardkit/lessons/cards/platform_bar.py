"""The status bar of a package. It cannot start over or open work: the platform counts attempts."""

from html import escape
from typing import Any

from boardkit.lessons.cards.hand_in import HandInForm, download_work
from boardkit.widgets.app.status_bar import StatusBar
from boardkit.widgets.browser import style_tags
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
        self._advice = ui.html(value=KEEP_IT)
        self._opener = ui.button("Hand in a file", self._hand_in, "bk-quiet bk-primary")
        self._trouble.children += (self._advice, self._opener)
        self._more.children = (ui.html(value=style_tags("hand_in")),)
        if not self._visit.name:
            close = ui.button("Close", lambda: self._ask_for_a_name(False), "bk-quiet")
            self._more.children = (HandInForm(ui).widget, close)
        return [who, self._status]

    def _hand_in(self) -> None:
        if not self._visit.name:
            self._ask_for_a_name(True)
            return
        said = f"Look in your downloads for {download_work(self._ui)}. Give it to your teacher."
        self._advice.value = f"<p>{said} If you do more work, get a new file.</p>"
        self._ui.browser.announce(said)

    def _ask_for_a_name(self, is_asked: bool) -> None:
        show(self._more, is_asked)
        for part in (self._advice, self._opener):  # A small frame has room only for the reason.
            show(part, not is_asked)

    def _explained(self, trouble: str) -> str:
        return trouble  # The host gives a whole sentence.
