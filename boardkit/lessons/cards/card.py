"""What all cards share: the prompt, the reply, and the way on."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from boardkit.engine.spreadsheet import csv_text
from boardkit.lessons.assessment import VERDICTS, Mark, verdict_keys
from boardkit.lessons.cards.hand_in import HandInForm
from boardkit.lessons.fingerprint import fingerprint_of
from boardkit.lessons.limits import MOST_CHECKS_KEPT
from boardkit.lessons.records import CheckedRecord, Record
from boardkit.lessons.stacking import stacked
from boardkit.notebook_folder.own_pages import is_set
from boardkit.widgets.panel import Panel
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.activity import Activity

A = TypeVar("A", bound="Activity[Any]")
R = TypeVar("R", bound=Record)
C = TypeVar("C", bound=CheckedRecord)

TRIES_BEFORE_HELP = 2
HAND_IN = "<h2>Hand in</h2><p>Your teacher gets this only when you give them the file or code.</p>"
ON_A_PLATFORM = (
    "<p>When the top of this page says <b>Saved</b>, your teacher has your work. "
    "You need a file only if it does not, or if your teacher asks for one.</p>"
)
PROJECT_BY_FILE = (
    "<h2>Hand in</h2><p>Your teacher needs a file to mark your project. "
    "Get your file here, and give it to your teacher.</p>"
)


_CARDS: dict[str, type[Card[Any, Any]]] = {}


def card_for(activity: Activity[Any]) -> type[Card[Any, Any]]:
    """A `Question` is shown by a `QuestionCard`, and so is any subclass that has no card."""
    activity.load_card()
    prefix = "Quiz" * getattr(activity, "is_in_a_quiz", False)
    names = (f"{prefix}{kind.__name__}Card" for kind in type(activity).__mro__)
    return next(_CARDS[name] for name in names if name in _CARDS)


class Card(Panel, Generic[A, R]):
    """It puts the pupil's inputs in its record, and shows what its activity makes of them."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _CARDS[cls.__name__] = cls

    def __init__(self, activity: A, record: R, on_done: Callable[[], None]) -> None:
        super().__init__("activity", "boardkit.lessons")
        self.activity, self.record, self._on_done = activity, record, on_done
        ui, self.assessment = self._ui, activity.assess(record)
        ui.drafts = None if type(record) is Record else record.drafts
        number = f'<b class="bk-number">{activity.shown_number}</b> ' * bool(activity.number)
        kicker = f'<p class="bk-kicker">{number}{activity.heading}</p>'
        title = f"{kicker}<p>{stacked(self._opening())}</p>"
        self._reply = ui.html("bk-reply")
        parts = [ui.html("bk-prompt", title), *self._build(ui)]
        if ui.alert not in parts:
            parts.append(ui.alert)
        self._fill(ui.box("bk-card", *parts))
        self._show_reply(*self._standing_reply())

    @property
    def is_done(self) -> bool:
        return self.assessment.is_done

    @property
    def marks(self) -> list[Mark]:
        """One for each that it is worth, with the teacher's if she has read it as it now is."""
        step, verdicts = self.activity, self._ui.host.news.verdicts
        if self.assessment.mark is not Mark.TO_MARK:
            return [self.assessment.mark]
        digest = self.record.digest_in(step.id or fingerprint_of(step.prompt))
        return [VERDICTS[verdicts.get(it)] for it in verdict_keys(digest, step.guide)]

    def _build(self, ui: UI) -> Iterable[Any]:
        raise NotImplementedError

    def _opening(self) -> str:
        return self.activity.prompt

    def _standing_reply(self) -> tuple[str, str]:
        return self.assessment.reply, self.assessment.mood

    def _assess(self) -> None:
        """The record has changed, so reply to it. Once it is done, the lesson goes on."""
        self.assessment = self.activity.assess(self.record)
        self.say(*self._standing_reply())
        if self.is_done:
            self._on_done()

    def _follow_her_marks(self) -> None:
        self._verdicts = self._ui.host.news.verdicts

        def heard() -> None:
            if self._verdicts != (verdicts := self._ui.host.news.verdicts):
                self._verdicts = verdicts
                self.catch_up()

        self._ui.listen(heard)

    def catch_up(self) -> None:
        """Something other than the pupil has changed its record or its mark."""
        self.assessment = self.activity.assess(self.record)
        self._show_reply(*self._standing_reply())
        self._update()

    def _update(self) -> None:
        """Make its controls fit its record."""

    def say(self, text: str, mood: str = "") -> None:
        self._show_reply(text, mood)
        self._ui.browser.announce(text)

    def say_what_changed(self, news: str) -> None:
        if not self.is_done:
            self.say(news)

    def _show_reply(self, text: str, mood: str) -> None:
        sign = {"right": "✓ ", "wrong": "✗ "}.get(mood, "")
        # Advice on how to type an answer must show the slash.
        html = stacked(text) if sign or self.is_done else escape(text)
        self._reply.value = f'<p class="bk-{mood if sign else "plain"}">{sign}{html}</p>'
        show(self._reply, text)

    def _dock(self, *controls: Any) -> Any:
        """These and the reply stay at the foot of the screen while a tall card scrolls by."""
        return self._ui.box("bk-column bk-dock", *controls, self._reply)

    def _way_on(self, not_yet: str, is_ready: Callable[[], object] = lambda: True) -> list[Any]:
        """The reply line, and a Continue button that says what is still to do."""

        def pressed() -> None:
            if is_ready() and self.activity.assess(replace(self.record, confirmed=True)).is_done:
                self.record.confirmed = True
                show(onward, False)
                self._assess()
            else:
                self.say(not_yet)

        onward = self._ui.button("Continue", pressed, "bk-onward")
        show(onward, not self.is_done)
        return [self._ui.alert, self._reply, onward]


class CheckedCard(Card[A, C]):
    """A diagram or a grid, which is checked as a whole."""

    _was_warned = False

    @property
    def _may_ask(self) -> bool:
        return len(self.assessment.misses) >= TRIES_BEFORE_HELP and not self.is_done

    def _check_these(self, given: Any) -> None:
        if self.is_done:
            return
        if given or self._was_warned or self.record.checks:
            self._add_check(given)
        else:  # A stray tap should not cost a mark.
            self._was_warned = True
            self.say("There is nothing to check yet. Give your answer first.")

    def _add_check(self, given: Any) -> None:
        """Only a few are kept. Those that cost no try go first, so that the mark stands."""
        checks = self.record.checks
        if len(checks) >= MOST_CHECKS_KEPT:
            activity: Any = self.activity
            faults = map(activity.fault_in, checks, [None, *checks])
            del checks[next((n for n, it in enumerate(faults) if not it.miss), -1)]
        checks.append(given)
        self._assess()
        self._update()

    def _finish_for_them(self) -> None:
        if self._may_ask:
            self.record.helped = True
            self._assess()
            self._update()


class EndingCard(Card["Activity[Record]", Record]):
    def _build(self, ui: UI) -> Iterable[Any]:
        visit = ui.host.visit
        is_homework = visit.is_site or (is_set(visit.notebook) and not visit.is_in_class)
        if is_homework and not visit.is_preview:
            # A platform's report has no room for a poster.
            has_project = any(it.guide for it in ui.session.steps())
            on_a_platform = PROJECT_BY_FILE if has_project else ON_A_PLATFORM
            heading = ui.html(value=on_a_platform if visit.is_package else HAND_IN)
            table = ui.button("Download as a spreadsheet", self._download, "bk-quiet bk-onward")
            return [heading, HandInForm(ui).widget, ui.alert, table]
        return [ui.button("Download my work", self._download, "bk-primary bk-onward")]

    def _download(self) -> None:
        rows: list[tuple[object, ...]] = [("part", "task", "what", "value")]
        if nickname := self._ui.host.visit.nickname:
            rows.append(("Pupil", "", "nickname", nickname))
        current = {it.id: step for step, it in self.activity.slots.current().items()}
        has_parts = any(it.letter for it in current.values())
        for it in self.activity.slots.records():
            notes = list(it.notes()) or [("finished", "yes" if it.confirmed else "no")]
            part = it.part + " (old version)" * (it.id not in current)
            if has_parts and it.id in current:
                part += f" {current[it.id].shown_number}"
            rows += [(part, it.task, *note) for note in notes]
        # JupyterLab tells a kernel which notebook it is for.
        notebook = self._ui.host.visit.notebook or os.environ.get("JPY_SESSION_NAME", "")
        self._ui.download(f"{Path(notebook).stem} my work", "csv", csv_text(rows))
