"""The menus from which an event is built."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.games.registry import LEAFLETS
from boardkit.lessons.sets import clauses
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.parts import JOINS, MOST_ROLLS, Clause, Situation
from boardkit.widgets.ui import UI, show

MOST_OPTIONS = 500
MenuOptions = list[tuple[str, Any]]


class ClauseMenus:
    """As in "Exactly", "2", "are 6s". Each menu offers only what fits the set-up."""

    def __init__(self, ui: UI, name: str, changed: Callable[[], None]) -> None:
        self._ui = ui
        self._test, self._number, self._what = (
            ui.dropdown(f"{name}{part}", [], None, changed) for part in ("", ": number", ": what")
        )
        self.widget = ui.box("bk-row bk-clause", self._test, self._number, self._what)

    @property
    def clause(self) -> Clause:
        what = self._what.value
        faces, feat = ((), what) if isinstance(what, str) else (what or (), "")
        return Clause(self._test.value, faces, self._number.value or 0, feat)

    def offer(self, wanted: Clause, within: Situation) -> Clause:
        """Show the clause that is nearest to this one, and return it."""
        of = results_of(within)
        tests = [(clauses.menu_label(it, of), it) for it in clauses.tests_for(of)]
        test = self._fill(self._test, tests, wanted.test, 0)
        numbers = _numbers(test, within)
        had_one = wanted.number if self._number.options or wanted.number else None
        middle = 1 if test in clauses.COUNTS else len(numbers) // 2
        number = self._fill(self._number, numbers, had_one, middle)
        whats = _whats(Clause(test, number=number or 0), within)
        highest = len(of.faces) - 1 if test in clauses.TAKES_FACES and of.faces[0] == 1 else 0
        self._fill(self._what, whats, wanted.feat or wanted.faces, highest)
        return self.clause

    def _fill(self, menu: Any, options: MenuOptions, wanted: object, otherwise: int) -> Any:
        values = [value for _, value in options]
        index = values.index(wanted) if wanted in values else otherwise
        self._ui.set(menu, options=options, index=index if options else None)
        show(menu, options)
        return menu.value


def _numbers(test: str, within: Situation) -> MenuOptions:
    numbers = clauses.numbers_for(test, results_of(within))
    return [(str(it), it) for it in numbers[:MOST_OPTIONS]]


def _whats(clause: Clause, within: Situation) -> MenuOptions:
    of, test = results_of(within), clause.test
    if test in clauses.FEATS:
        return [(it, it) for it in LEAFLETS[type(within.start.rules)].feats]
    if test not in clauses.TAKES_FACES:
        return []
    is_plural = test == "all" or (test in clauses.COUNTS and clause.number != 1)
    verb = ("are " if is_plural else "is ") * (test in clauses.COUNTS)
    groups = [*((face,) for face in of.faces), *clauses.face_groups(of.faces)]
    return [(verb + clauses.faces_named(it, of.faces)[is_plural], it) for it in groups]


def require_fit(it: Situation) -> None:
    """Call it before an event is counted or added. It refuses one that names what has gone."""
    faces = results_of(it).faces
    for clause in filter(None, (*it.clauses, it.given)):
        if gone := [face for face in clause.faces if face not in faces]:
            raise BoardkitError(f"There is no “{gone[0]}” now. Choose the event again.")


class EventMenus:
    def __init__(self, ui: UI, changed: Callable[[Situation], None]) -> None:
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
            self._rolls,
            self._has_condition,
            self._given.widget,
        )

    def offer(self, wanted: Situation) -> Situation:
        """Show the event that is nearest to this one and fits its set-up, and return it.

        A situation with no clauses gets a first event. Check the result with `require_fit`.
        """
        ui, is_a_game = self._ui, type(wanted.start.rules) in LEAFLETS
        wanted = replace(wanted, clauses=wanted.clauses or (Clause(""),))
        it = replace(wanted, rolls=wanted.rolls if is_a_game else 1)
        rows = zip((self._first, self._second), it.clauses, strict=False)
        fitted = tuple(menus.offer(clause, it) for menus, clause in rows)
        self._situation = replace(
            it, clauses=fitted, given=it.given and self._given.offer(it.given, it)
        )
        ui.set(self._join, value=it.join if fitted[1:] else "")
        ui.set(self._has_condition, value=bool(it.given))
        ui.set(self._rolls, value=it.rolls)
        show(self._second.widget, fitted[1:])
        show(self._given.widget, it.given)
        show(self._rolls, is_a_game)
        return self._situation

    def _chosen(self) -> None:
        def of(menus: ClauseMenus) -> Clause:
            return menus.clause if menus.clause.test else Clause("some")

        join = self._join.value
        wanted = replace(
            self._situation,
            clauses=(of(self._first), of(self._second)) if join else (of(self._first),),
            join=join or JOINS[0],
            given=of(self._given) if self._has_condition.value else None,
            rolls=self._rolls.value,
        )
        self._changed(wanted)
