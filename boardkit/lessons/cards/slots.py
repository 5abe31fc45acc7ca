"""A lesson's places on the page, each filled with its card when the pupil is ready for it.

Every widget that exists is sent to the browser, shown or not. So none is made before its turn, and
answers stay in Python until they are due.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from boardkit.lessons import records
from boardkit.lessons.cards import asking, fill_in, on_the_board, outcomes, problem  # noqa: F401

from boardkit.lessons.cards import quiz_diagrams, rolling, tally  # noqa: F401  # isort: skip
from boardkit.lessons.cards import try_it, written  # noqa: F401  # isort: skip
from boardkit.lessons.cards.card import Card, card_for
from boardkit.lessons.cards.guide import Guide
from boardkit.lessons.cards.pacing import SKIPPED, STOPPED, Note, moved_past
from boardkit.lessons.matching import Matches, matches, relabeled
from boardkit.session import messages
from boardkit.session.clock import Clock
from boardkit.session.session import current_session, entered
from boardkit.widgets.setting import is_served_as_app
from boardkit.widgets.ui import mark, with_classes

if TYPE_CHECKING:
    from boardkit.lessons.activities.activity import Activity
    from boardkit.lessons.activities.stem import Stem

WAITING = "<i>{} opens when the steps above are done.</i>"
CHANGED = "The lesson has changed since you did this, so it starts afresh."
REMARKED = "The answer to this has changed since you did it. Have another look."
PREDICT_FIRST = "<i>Lock in your prediction first.</i>"
SECONDS_TO_SETTLE = 0.1  # A lesson that is loading goes through every step that is done.


class Slots:
    def __init__(self, activities: Callable[[], Sequence[Activity[Any]]], *, saves: bool) -> None:
        self._activities, self._session = activities, current_session()
        self._saved = records.records_in(self._session.host.visit.work) if saves else []
        self._matches: Matches = {}
        self._slots: dict[Activity[Any], Any] = {}
        self._cards: dict[Activity[Any], Card[Any, Any]] = {}
        self._notes: dict[Activity[Any], Note] = {}
        self._guides: dict[Activity[Any], Guide] = {}  # The first step's slot holds the only one.
        self._stems: dict[Stem, Any] = {}
        self._gone_back_to: set[Activity[Any]] = set()
        self._runs: dict[Activity[Any], list[Activity[Any]]] = {}  # what each note stands for
        self._calls = self._session.host.news.pace.calls
        self._turned_to = 0  # the step that they have picked, or have been brought to
        self._place: int | None = None
        self._tells_place = saves and self._session.host.visit.is_in_class
        if saves:
            self._session.steps = activities
            self._clock = Clock(self._session.post)
            self._session.autosave.keep("lesson", lambda: [it.stored() for it in self.records()])
            # For Learn, which runs no lesson.
            self._session.autosave.keep("done", lambda: sum(map(self.is_done, self.current())))
            self._session.host.listen(lambda: self._clock.run(self._heard))

    def show(self, activity: Activity[Any]) -> Any:
        """The activity's slot, which is empty until its turn."""
        before, self._matches = self._matches, matches(self._activities(), self._saved)
        # Cells run one by one, and a later one may turn out to be a record's true owner.
        if any(before.get(it) is not self._matches.get(it) for it in self._cards):
            self._empty_all()
        self._record_what_was_shown()
        self._open_what_is_due()
        if not (activity in self._cards or activity in self._notes or is_served_as_app()):
            self.slot_of(activity).children = self._way_round(activity)
        if activity.lesson:
            self._show_any_reveal()
        return self.slot_of(activity)

    def slot_of(self, activity: Activity[Any]) -> Any:
        if activity not in self._slots:
            self._slots[activity] = widgets.Box()
            mark(self._slots[activity], "bk-step", True)
            mark(self._slots[activity], "bk-counted", bool(activity.number))
            mark(self._slots[activity], "bk-later-part", activity.letter > "a")
        return self._slots[activity]

    def record_of(self, activity: Activity[Any]) -> Any:
        if activity in self._cards:
            return self._cards[activity].record
        return self._matches.get(activity) or activity.record_type()

    def is_done(self, activity: Activity[Any]) -> bool:
        card = self._cards.get(activity)
        return (card.assessment if card else activity.assess(self.record_of(activity))).is_done

    def is_skipped(self, activity: Activity[Any]) -> bool:
        number = self._activities().index(activity) + 1
        return self._session.host.news.pace.skips(activity.id, number)

    def is_excused(self, activity: Activity[Any]) -> bool:
        return self.is_skipped(activity) or bool(self.record_of(activity).passed)

    def current(self) -> Matches:
        begun = (it for it in self._activities() if it in self._cards or it in self._matches)
        return {it: self.record_of(it) for it in begun if it.record_type is not records.Record}

    def records(self) -> list[records.Record]:
        return relabeled(self.current(), self._saved)

    def cards(self) -> list[Card[Any, Any]]:
        return list(self._cards.values())

    def close(self, activity: Activity[Any]) -> None:
        for widget in (
            it.get(activity) for it in (self._cards, self._notes, self._guides, self._slots)
        ):
            if widget:
                widget.close()
        if activity.stem in self._stems:
            self._stems.pop(activity.stem).close()

    def _empty_all(self) -> None:
        for activity, card in self._cards.items():
            card.close()
            self.slot_of(activity).children = ()
            mark(self.slot_of(activity), "bk-done", False)
        self._cards.clear()

    def _open(self, activity: Activity[Any]) -> None:
        if activity not in self._cards:
            record = deepcopy(self.record_of(activity))  # which may yet prove to be another's
            with entered(self._session):
                card = card_for(activity)(activity, record, self._go_on)
            self._cards[activity], self.slot_of(activity).children = card, (card,)
            if news := self._what_changed(activity):
                card.say_what_changed(news)

    def _what_changed(self, activity: Activity[Any]) -> str:
        if record := self._matches.get(activity):
            is_new_key = not activity.fingerprint.startswith(record.fingerprint)
            return REMARKED * (is_new_key and record.is_begun and activity.is_marked)
        known = (it for it in self._saved if it.is_begun)
        same = (it.step == activity.id if it.step else it.task == activity.prompt for it in known)
        return CHANGED * any(same)

    def _go_on(self) -> None:
        self._turned_to = 0
        self._open_what_is_due()

    def _turn_to(self, number: int) -> None:
        self._turned_to = number
        self._open_what_is_due()

    def _open_what_is_due(self) -> None:
        pace, passed, waits_at = self._session.host.news.pace, [], None
        reached = 0  # the last step that they can see
        for reached, activity in enumerate(self._activities(), 1):
            is_in_a_quiz = activity.is_marked and not activity.holds_up  # so it stays open
            is_to_do = not (is_in_a_quiz or self.is_done(activity))
            if pace.start and (is_to_do or self.record_of(activity).is_only_shown):
                self._excuse(activity, reached < pace.start)
            if is_to_do and 0 < pace.stop < reached:
                self._fill(waits_at := activity, STOPPED, has_card=False)
                self._turned_to = 0
                break
            if is_to_do and self.is_excused(activity):
                passed.append(activity)
                continue
            self._fill(
                activity,
                SKIPPED.format(activity.shown_number) * self.is_skipped(activity),
                has_card=True,
            )
            if is_to_do and activity.holds_up:
                break
        for activity in self._activities()[reached:] if pace.start else ():
            self._excuse(activity, False)
        self._pass_over(passed)
        self._place_stems(pace.start)
        for activity, slot in self._slots.items():
            is_done = activity in self._cards and self._cards[activity].is_done
            mark(slot, "bk-done", is_done or activity in passed)
            mark(slot, "bk-passed-over", activity in passed)
            mark(slot, "bk-stopped", activity is waits_at)
            mark(slot, "bk-optional", self._is_open(activity) and not activity.holds_up)
        if self._tells_place:
            self._tell(messages.WAITING if waits_at else self._place_among(reached))

    def _place_stems(self, start: int) -> None:
        """Each stands over its first open part, or the one that the class was brought to."""
        opened = [it for it in self._activities() if it.stem and self._is_open(it)]
        for stem in {it.stem for it in opened if it.stem}:
            parts = [it for it in opened if it.stem is stem]
            due = (it for it in parts if it.number >= start or not self.is_done(it))
            first = next(due, parts[0])
            if stem not in self._stems:
                html = stem.headed(first.shown_number)
                self._stems[stem] = widgets.HTML(html, **with_classes(["bk-passage"]))
            for part in parts:
                slot, widget = self.slot_of(part), self._stems[stem]
                others = [it for it in slot.children if it is not widget]
                slot.children = [widget] * (part is first) + others

    def _is_open(self, activity: Activity[Any]) -> bool:
        return self._cards.get(activity) in self.slot_of(activity).children

    def _place_among(self, reached: int) -> int:
        """Where they have turned, or the first step to do that they have not left behind."""
        place = messages.FINISHED
        for number, it in enumerate(self._activities()[:reached], 1):
            if number == self._turned_to and self._is_open(it):
                return number
            if self.is_done(it) and it.holds_up:
                place = messages.FINISHED
            elif not (place or self.is_done(it) or self.is_excused(it)):
                place = number
        return place

    def _tell(self, place: int) -> None:
        """The teacher's strip counts them where their own page says that they are."""
        if place != self._place:
            self._place, request = place, messages.TellPlace(place)
            self._clock.later("place", SECONDS_TO_SETTLE, lambda: self._session.host.send(request))

    def _excuse(self, activity: Activity[Any], is_passed: bool) -> None:
        """Its record says so, which outlasts the teacher's word and excuses it in the marks."""
        if bool(self.record_of(activity).passed) != is_passed:
            self._record_to_change(activity).passed = is_passed

    def _record_to_change(self, activity: Activity[Any]) -> Any:
        """It is saved, even if its card has yet to open."""
        self._session.autosave.touch()
        record = self.record_of(activity)
        if activity not in self._cards and activity not in self._matches:
            vars(record).update(activity.label_fields)
            self._saved.append(self._matches.setdefault(activity, record))
        return record

    def _record_what_was_shown(self) -> None:
        """A reveal ends with the period, but having seen it does not. A quiz is closed instead."""
        news = self._session.host.news
        for it in self._predictions()[:1] if news.is_revealed else ():
            if not (self.is_done(it) or self.record_of(it).late):
                self._record_to_change(it).late = True
        for it in self._activities() if news.keys_shown else ():
            if it.holds_up and it.identity in news.keys_shown and self._is_untried(it):
                self._record_to_change(it).helped = True
                if it in self._cards:
                    self._cards[it].catch_up()

    def _is_untried(self, question: Activity[Any]) -> bool:
        record = self.record_of(question)
        return not (record.helped or getattr(record, record.grows))

    def _pass_over(self, passed: list[Activity[Any]]) -> None:
        """Steps in a row share one note. One that has a comment is open, to show the work."""
        opened = [it for it in passed if it in self._gone_back_to or self._comment_on(it)]
        folded = {it.number for it in passed if it not in opened and not self.is_skipped(it)}
        run: list[Activity[Any]] = []
        for activity in passed:
            number, run = activity.number, [*run, activity]
            if {number, number + 1} <= folded:
                self._fill(activity, "", has_card=False)
                continue
            why = moved_past(run[0].shown_number, activity.shown_number) * (number in folded)
            why = SKIPPED.format(activity.shown_number) if self.is_skipped(activity) else why
            self._runs[activity], is_open = run, activity in opened
            self._fill(activity, why, has_card=is_open, closed=0 if is_open else len(run))
            run = []

    def _comment_on(self, activity: Activity[Any]) -> str:
        return self._session.host.news.comments.get(self.record_of(activity).id, "")

    def _fill(self, activity: Activity[Any], pace: str, *, has_card: bool, closed: int = 0) -> None:
        if has_card:
            self._open(activity)
        parts: list[Any] = [self._cards[activity]] if has_card else []
        if (comment := self._comment_on(activity)) or pace:
            if activity not in self._notes:
                self._notes[activity] = Note(partial(self._go_back_to, activity))
            self._notes[activity].say(pace, comment, closed)
            parts.insert(0, self._notes[activity])
        if activity.number == 1 and is_served_as_app():  # Lab's window is its own.
            if activity not in self._guides:
                self._guides[activity] = Guide(self._turn_to if self._tells_place else None)
            parts.append(self._guides[activity])
        slot = self.slot_of(activity)
        stem = [it for it in slot.children if has_card and it in self._stems.values()]
        slot.children = stem + parts

    def _go_back_to(self, activity: Activity[Any]) -> None:
        self._gone_back_to.update(run := self._runs[activity])
        self._clock.run(lambda: self._turn_to(run[0].number))
        self._show_step(run[0].number)

    def _heard(self) -> None:
        pace, before = self._session.host.news.pace, self._place
        if is_called := pace.calls != self._calls:
            self._turned_to = pace.start
        self._calls = pace.calls
        self._record_what_was_shown()
        self._open_what_is_due()
        self._show_any_reveal()
        if is_called or self._place != before:
            self._show_step(pace.start if is_called else self._place or 0)

    def _show_step(self, number: int) -> None:
        for guide in self._guides.values():
            guide.go_to(number)

    def _way_round(self, activity: Activity[Any]) -> tuple[Any, ...]:
        """Someone who is changing cells may skip ahead, but not past a prediction."""
        name = f"Step {activity.number}" if activity.number else "This"
        note, button = widgets.HTML(WAITING.format(name)), widgets.Button(description="Open it now")

        def pressed(_: object) -> None:
            if all(it.is_done or it is activity for it in self._predictions()):
                self._open(activity)
            else:
                note.value = PREDICT_FIRST

        button.on_click(pressed)
        return note, button

    def _predictions(self) -> list[Activity[Any]]:
        return [it for it in self._activities() if it.record_type is records.PredictionRecord]

    def _show_any_reveal(self) -> None:
        predictions, notice = self._predictions(), ""
        if predictions and self._session.host.news.is_revealed:
            notice = f"{predictions[0].prompt} The answer: {predictions[0].key()}"
        self._session.post(notice)
