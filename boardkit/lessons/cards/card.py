"""What all cards share: the prompt, the reply, and the way on."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from boardkit.engine.spreadsheet import csv_text
from boardkit.lessons.cards.hand_in import HandInForm
from boardkit.lessons.records import CheckedRecord, Record
from boardkit.storage.own_pages import is_set
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.activity import Activity

A = TypeVar("A", bound="Activity[Any]")
R = TypeVar("R", bound=Record)
C = TypeVar("C", bound=CheckedRecord)

TRIES_BEFORE_HELP = 2
HAND_IN = "<h2>Hand in</h2><p>Your teacher gets this only when you give them the file or code.</p>"


class Card(Panel, Generic[A, R]):
    """It is built from its record, whether that is new or saved, and keeps no other copy of it."""

    def __init__(self, activity: A, record: R, on_done: Callable[[], None]) -> None:
        super().__init__("activity", "boardkit.lessons")
        self.activity, self.record, self._on_done = activity, record, on_done
        ui = self._ui
        ui.drafts = None if type(record) is Record else record.drafts
        title = f'<p class="bk-kicker">{activity.heading}</p><p>{escape(self._opening())}</p>'
        self._reply = ui.html("bk-reply")
        parts = [ui.html("bk-prompt", title), *self._build(ui)]
        if ui.alert not in parts:
            parts.append(ui.alert)
        self._fill(ui.box("bk-card", *parts))
        self._show_reply()

    def _build(self, ui: UI) -> Iterable[Any]:
        raise NotImplementedError

    def _opening(self) -> str:
        return self.activity.prompt

    def _say(self, text: str, mood: str = "") -> None:
        """Reply to the pupil. `mood` is "right", "wrong" or neither."""
        self.record.said = (text, mood)
        self._show_reply()
        self._ui.browser.announce(text)

    def _show_reply(self) -> None:
        text, mood = self.record.said
        sign = {"right": "✓ ", "wrong": "✗ "}.get(mood, "")
        self._reply.value = f'<p class="bk-{mood if sign else "plain"}">{sign}{escape(text)}</p>'
        show(self._reply, text)

    def _way_on(self, is_ready: Callable[[], object], not_yet: str, then: str = "") -> list[Any]:
        """The reply line, and a Continue button that says what is still to do."""

        def pressed() -> None:
            self._say(then if (may_go_on := is_ready()) else not_yet)
            if may_go_on:
                show(onward, False)
                self._finish()

        onward = self._ui.button("Continue", pressed, "bk-onward")
        show(onward, not self.record.done)
        return [self._ui.alert, self._reply, onward]

    def _finish(self) -> None:
        self.record.done = True
        self._on_done()


class CheckedCard(Card[A, C]):
    """A diagram or a grid, which is checked as a whole."""

    @property
    def _may_ask(self) -> bool:
        return self.record.checks >= TRIES_BEFORE_HELP and not self.record.done

    def _finish_for_them(self) -> None:
        if self._may_ask:
            self.record.helped = True
            self._end()
            self._update()

    def _end(self) -> None:
        activity: Any = self.activity
        self._say(*activity.praise(self.record.helped))
        self._finish()

    def _update(self) -> None:
        raise NotImplementedError


class EndingCard(Card["Activity[Record]", Record]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self.record.done = True
        visit = ui.host.visit
        if visit.author or (is_set(visit.notebook) and not visit.nickname):
            heading = ui.html(value=HAND_IN)
            table = ui.button("Download as a spreadsheet", self._download, "bk-quiet bk-onward")
            return [heading, HandInForm(ui).widget, ui.alert, table]
        return [ui.button("Download my work", self._download, "bk-primary bk-onward")]

    def _download(self) -> None:
        rows: list[tuple[object, ...]] = [("part", "task", "what", "value")]
        if nickname := self._ui.host.visit.nickname:
            rows.append(("Pupil", "", "nickname", nickname))
        for it in self.activity.slots.records():
            notes = list(it.notes()) or [("finished", "yes" if it.done else "no")]
            rows += [(it.part + " (old version)" * it.old, it.task, *note) for note in notes]
        # JupyterLab tells a kernel which notebook it is for.
        notebook = self._ui.host.visit.notebook or os.environ.get("JPY_SESSION_NAME", "")
        self._ui.download(f"{Path(notebook).stem} my work", "csv", csv_text(rows))
