"""The strip on a served page: whether work is saved and, in a class, the name and the pause."""

from html import escape
from typing import Any

from boardkit.notebook_folder.own_pages import has_tasks
from boardkit.session.autosave import NOT_SAVED, SAVED, SAVING
from boardkit.session.messages import StartOver
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import mark, show

PAUSED = (
    '<div role="alert"><h2>Paused</h2>'
    "<p>Please look at your teacher. Your work is waiting here.</p></div>"
)
NOT_YOU = '<a href="/who">Not you?</a>'
TROUBLE = (
    "Work is not being saved ({}). You can carry on, "
    "but it will be lost if boardkit is stopped before that is put right."
)


class StatusBar(Panel):
    def __init__(self) -> None:
        super().__init__("statusbar")
        ui = self._ui
        self._visit = ui.host.visit
        self._status, self._notices = ui.html("bk-saved"), ui.html("bk-notices")
        self._pause, self._more = ui.html("bk-pause bk-hidden"), ui.box("bk-row bk-more bk-hidden")
        self._warning = ui.html()
        self._trouble = ui.box("bk-trouble bk-hidden", self._warning)
        row = self._controls()
        mark(self, "bk-strip", len(row) > 1)
        mark(self, "bk-in-class", self._visit.is_in_class)
        notices = (ui.alert, self._trouble, self._notices, self._pause)
        self._fill(ui.box("bk-row", *row), self._more, *notices)
        ui.session.on_status.append(self._update)
        ui.listen(self._update)
        self._update()

    def _controls(self) -> list[Any]:
        ui, visit = self._ui, self._visit
        if visit.is_in_class:
            self._links = ui.html("bk-ways-out")
            name = ui.html(
                "bk-nickname",
                f"<p><span>You are </span><b>{escape(visit.nickname)}</b> {NOT_YOU}</p>",
            )
            return [name, self._status, self._links]
        if has_tasks(visit.notebook):
            self._opener = ui.button("Start over", self._toggle, "bk-quiet bk-opener")
            return [self._status, self._opener]
        return [self._status]

    def _toggle(self) -> None:
        self._ui.refill(self._more, lambda: [] if self._more.children else self._starting_over())
        show(self._more, self._more.children)
        mark(self._opener, "bk-on", bool(self._more.children))

    def _starting_over(self) -> list[Any]:
        warning = self._ui.html(value="<p>This clears your answers in this lesson.</p>")
        clear = self._ui.button("Clear my answers", lambda: self._ui.ask(StartOver()), "bk-final")
        return [warning, clear]

    def _explained(self, trouble: str) -> str:
        return TROUBLE.format(trouble)

    def _update(self) -> None:
        news, autosave, notice = self._ui.host.news, self._ui.autosave, self._ui.session.notice
        trouble = self._explained(news.trouble) if news.trouble else autosave.error
        status = NOT_SAVED if trouble else SAVING if news.is_behind else autosave.status
        if status and news.doubt and not trouble:
            status, trouble = "", news.doubt
        self._status.value = f"<p>{'✓ ' * (status == SAVED)}{status}</p>" if status else ""
        self._warning.value = f'<p role="alert">{escape(trouble)}</p>' if trouble else ""
        show(self._trouble, trouble)
        answer = f'<p class="bk-revealed" role="status">{escape(notice)}</p>'
        self._notices.value = answer * bool(notice)
        self._pause.value = PAUSED if news.is_paused else ""
        show(self._pause, news.is_paused)
        if self._visit.is_in_class:
            is_away = news.lesson not in ("", self._visit.notebook)
            link = f'<a href="/{escape(news.lesson)}"><span>Back to the </span>lesson</a>'
            self._links.value = link if is_away else ""

    def __repr__(self) -> str:
        return "<StatusBar>"  # the Voilà template looks for this
