"""The strip on a served page: whether work is saved and, in a class, the nickname and the pause."""

from html import escape
from typing import Any

from boardkit.storage.names import spaced
from boardkit.widgets.desk import NOT_SAVED, SAVED, desk
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, show

PAUSED = '<div role="alert"><h2>Paused</h2><p>Look up, please. Your work is waiting here.</p></div>'


class StatusBar(Panel):
    def __init__(self, place: dict[str, Any]) -> None:
        super().__init__("statusbar")
        ui, self._place = self._ui, place
        self._status, self._notices = ui.html("bk-saved"), ui.html("bk-notices")
        self._pause, self._more = ui.html("bk-pause bk-hidden"), ui.box("bk-row bk-hidden")
        row = [self._status]
        if desk.nickname:
            self._links = ui.html("bk-ways-out")
            name = ui.html(
                "bk-nickname", f"<p><span>You are </span><b>{escape(desk.nickname)}</b></p>"
            )
            self._opener = ui.button("Resume code", self._toggle, "bk-quiet bk-opener")
            row = [name, self._status, self._links, self._opener]
        elif place["is_lesson"]:
            self._opener = ui.button("Start over", self._toggle, "bk-quiet bk-opener")
            row = [self._status, self._opener]
        mark(self, "bk-strip", len(row) > 1)
        mark(self, "bk-in-class", bool(desk.nickname))
        self._fill(ui.box("bk-row", *row), self._more, ui.alert, self._notices, self._pause)
        desk.on_status = self._update
        desk.listen(ui.clock, self._update)
        self._update()

    def _toggle(self) -> None:
        build = self._resuming if desk.nickname else self._starting_over
        self._ui.refill(self._more, list if self._more.children else build)
        show(self._more, self._more.children)
        mark(self._opener, "bk-on", bool(self._more.children))

    def _resuming(self) -> list[Any]:
        text = (
            f'<p>Your resume code is <b class="bk-code">{spaced(self._place["resume_code"])}</b>. '
            "To carry on from another device, type it there in place of the class code. "
            'Keep it to yourself. <a href="/join">I have a code from another device</a></p>'
        )
        return [self._ui.html(value=text)]

    def _starting_over(self) -> list[Any]:
        warning = self._ui.html(value="<p>This clears your answers in this lesson.</p>")
        return [warning, self._ui.button("Clear my answers", lambda: desk.ask("start_over"))]

    def _update(self) -> None:
        news = desk.news
        trouble = news["trouble"] or desk.error
        status = NOT_SAVED if trouble else desk.status
        self._status.value = f"<p>{'✓ ' * (status == SAVED)}{status}</p>" if status else ""
        warning = f'<p class="bk-alert" role="alert">{escape(trouble)}</p>'
        answer = f'<p class="bk-revealed" role="status">{escape(desk.key)}</p>'
        self._notices.value = warning * bool(trouble) + answer * bool(
            news.get("revealed") and desk.key
        )
        self._pause.value = PAUSED if desk.is_paused else ""
        show(self._pause, desk.is_paused)
        if desk.nickname:
            is_away = news["lesson"] not in ("", self._place["notebook"])
            link = f'<a href="/{escape(news["lesson"])}"><span>Back to the </span>lesson</a>'
            self._links.value = link if is_away else ""

    def __repr__(self) -> str:
        return "<StatusBar>"  # the Voilà template looks for this
