"""The menus from which an event is built. When its situation changes, they never swap it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.games.registry import LEAFLETS
from boardkit.lessons.sets import clauses
from boardkit.lessons.sets.counting import count, results_of
from boardkit.lessons.sets.parts import JOINS, MOST_ROLLS, Clause, Situation
from boardkit.widgets.ui import UI, show

MOST_OPTIONS = 500
MenuOptions = list[tuple[str, Any]]
CHOOSE = ("Choose…", None)


def _misfit(clause: Clause, within: Situation) -> str:
    """Why the clause cannot be asked here, if it cannot."""
    of, test = results_of(within), clause.test
    if test not in clauses.tests_for(of):
        return "The event that you chose does not fit this set-up."
    if test in clauses.FEATS and clause.feat not in _feats(within):
        return f"In this game, a player cannot {clause.feat}."
    if gone := [it for it in clause.faces if it not in of.faces_for(test)]:
        return f"The event is about “{gone[0]}”, which is not there now."
    if (numbers := clauses.numbers_for(test, of)) and clause.number not in numbers:
        return f"The event has the number {clause.number}, which cannot come up now."
    return ""


def require_fit(it: Situation) -> None:
    """Call it before an event is counted or added. It refuses one that names what has gone."""
    for clause in filter(None, (*it.clauses, it.given)):
        if why := _misfit(clause, it):
            raise BoardkitError(f"{why} Choose the event again.")


def first_event(it: Situation) -> Situation:
    """In a game, it is the first feat that is neither impossible nor certain, if there is one."""
    events = [replace(it, clauses=(Clause("can", feat=feat),)) for feat in _feats(it)]
    if not events:
        return replace(it, clauses=(_usual(it),))
    with suppress(BoardkitError):  # The form says why nothing can be counted.
        return next((event for event in events if 0 < count(event).chance < 1), events[0])
    return events[0]


def _feats(within: Situation) -> list[str]:
    leaflet = LEAFLETS.get(type(within.start.rules))
    return [*leaflet.feats] if leaflet else []


def _usual(within: Situation, test: str = "", like: Clause | None = None) -> Clause:
    """A whole clause for this test, which keeps what it can of another."""
    of, like = results_of(within), like or Clause("")
    test = test or next(it for it in clauses.tests_for(of) if it not in clauses.FEATS)
    if test in clauses.FEATS:
        return Clause(test, feat=like.feat or _feats(within)[0])
    numbers, number = clauses.numbers_for(test, of), 0
    if numbers:
        number = 1 if test in clauses.COUNTS else numbers[len(numbers) // 2]
        is_kept = like.test in (*clauses.COUNTS, *clauses.SCORES) and like.number in numbers
        number = like.number if is_kept else number
    if test not in clauses.TAKES_FACES:
        return Clause(test, number=number)
    faces = of.faces_for(test)
    usual = faces[-1:] if faces[0] == 1 else faces[:1]
    is_of_another_stage = set(like.faces) <= set(of.faces) and not set(like.faces) <= set(faces)
    return Clause(test, usual if is_of_another_stage else like.faces or usual, number)


def _whats(clause: Clause, within: Situation) -> MenuOptions:
    of, test = results_of(within), clause.test
    if test in clauses.FEATS:
        return [(it, it) for it in _feats(within)]
    if test not in clauses.TAKES_FACES:
        return []
    is_plural = test == "all" or (test in clauses.COUNTS and clause.number != 1)
    verb = ("are " if is_plural else "is ") * (test in clauses.COUNTS)
    faces = of.faces_for(test)
    groups = [*((face,) for face in faces), *clauses.face_groups(faces)]
    if clause.faces not in groups and set(clause.faces) <= set(faces):  # as a file can have
        groups.append(clause.faces)
    return [(verb + clauses.faces_named(it, faces)[is_plural], it) for it in groups]


class ClauseMenus:
    """As in "Exactly", "2", "are 6s". A menu whose choice no longer fits says "Choose…"."""

    def __init__(self, ui: UI, name: str, changed: Callable[[], None]) -> None:
        self._ui, self._changed, self.clause = ui, changed, Clause("")
        self._test = ui.dropdown(name, [], None, partial(self._chosen, "test"))
        self._number = ui.dropdown(f"{name}: number", [], None, partial(self._chosen, "number"))
        self._what = ui.dropdown(f"{name}: what", [], None, partial(self._chosen, "what"))
        self.widget = ui.box("bk-row bk-clause", self._test, self._number, self._what)

    def offer(self, clause: Clause, within: Situation) -> None:
        self.clause, self._within, of = clause, within, results_of(within)
        tests = clauses.tests_for(of)
        self._fill(self._test, [(clauses.menu_label(it, of), it) for it in tests], clause.test)
        fits = clause.test in tests
        numbers = clauses.numbers_for(clause.test, of) if fits else ()
        shown = sorted({*numbers[:MOST_OPTIONS], *[clause.number] * (clause.number in numbers)})
        self._fill(self._number, [(str(it), it) for it in shown], clause.number)
        self._fill(self._what, _whats(clause, within) if fits else [], clause.feat or clause.faces)

    def _fill(self, menu: Any, options: MenuOptions, wanted: object) -> None:
        values = [value for _, value in options]
        if options and wanted not in values:
            options, values = [CHOOSE, *options], [wanted]
        if tuple(options) != tuple(menu.options):  # Sending them again would close the menu.
            self._ui.set(menu, options=options)
        self._ui.set(menu, index=values.index(wanted) if options else None)
        show(menu, options)

    def _chosen(self, menu: str) -> None:
        test, number, what = self._test.value, self._number.value, self._what.value
        # Her choice may have crossed with new options on the way.
        {"test": self._test, "number": self._number, "what": self._what}[menu].send_state("index")
        if menu == "test" and test:
            was_fit = self.clause.test in clauses.tests_for(results_of(self._within))
            self.clause = _usual(self._within, test, self.clause)
            if not was_fit and _misfit(self.clause, self._within):  # She is starting afresh.
                self.clause = _usual(self._within, test)
        elif menu == "number" and number is not None:
            self.clause = replace(self.clause, number=number)
        elif menu == "what" and what:
            faces, feat = ((), what) if isinstance(what, str) else (what, "")
            self.clause = replace(self.clause, faces=faces, feat=feat)
        self._changed()


class EventMenus:
    """If it `is_plain`, it offers no condition and no number of rolls."""

    def __init__(
        self, ui: UI, changed: Callable[[Situation], None], *, is_plain: bool = False
    ) -> None:
        self._ui, self._changed = ui, changed
        self._first, self._second, self._given = (
            ClauseMenus(ui, name, self._chosen) for name in ("Event", "Second part", "Condition")
        )
        joins = [("(and nothing more)", ""), *((it, it) for it in JOINS)]
        self._join = ui.dropdown("And, or", joins, "", self._chosen)
        self._has_condition = ui.checkbox("Given that…", False, self._chosen)
        rolls = [(f"{n} rolls" if n > 1 else "this roll", n) for n in range(1, MOST_ROLLS + 1)]
        self._rolls = ui.dropdown("Within", rolls, 1, self._chosen)
        self.widget = ui.box(
            "bk-column",
            self._first.widget,
            ui.box("bk-row bk-clause bk-join", self._join),
            self._second.widget,
            *(() if is_plain else (self._rolls, self._has_condition, self._given.widget)),
        )

    def offer(self, wanted: Situation) -> Situation:
        """Show this event and return it, even if it no longer fits: `require_fit` says so.

        A situation with no clauses gets a first event.
        """
        ui, is_a_game = self._ui, type(wanted.start.rules) in LEAFLETS
        it = replace(wanted, rolls=wanted.rolls if is_a_game else 1)
        it = it if it.clauses else first_event(it)
        for menus, clause in zip((self._first, self._second), it.clauses, strict=False):
            menus.offer(clause, it)
        if it.given:
            self._given.offer(it.given, it)
        ui.set(self._join, value=it.join if it.clauses[1:] else "")
        ui.set(self._has_condition, value=bool(it.given))
        ui.set(self._rolls, value=it.rolls)
        show(self._second.widget, it.clauses[1:])
        show(self._given.widget, it.given)
        show(self._rolls, is_a_game)
        self._situation = it
        return it

    def _chosen(self) -> None:
        it, join = self._situation, self._join.value
        # A table's second thing to ask about is its column.
        fresh = _usual(it, "second" if it.story.noun else "")
        second = self._second.clause if it.clauses[1:] else fresh
        given = self._given.clause if it.given else fresh
        self._changed(
            replace(
                it,
                clauses=(self._first.clause, second) if join else (self._first.clause,),
                join=join or JOINS[0],
                given=given if self._has_condition.value else None,
                rolls=self._rolls.value,
            )
        )
