"""Describing a situation once, for every part of a question to use."""

from collections.abc import Callable
from dataclasses import replace
from html import escape
from typing import Any

from boardkit.engine.dice import Dice, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.lessons.sets.clauses import PLACES, face_groups, tests_for
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.teacher.making import set_ups
from boardkit.teacher.making.game_form import GameForm
from boardkit.teacher.making.stages_form import StagesForm, can_be_shown
from boardkit.teacher.making.two_way_form import TwoWayForm
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI, show

NO_SITUATION = "None: I will type the answer"
FIXED = (
    "<p>This set-up uses one bag in more than one place, so it cannot be changed here. "
    "To describe another, choose it from the menu.</p>"
)
STAGE_GONE = "The question was about a stage that has gone or moved. Check its event."
Described = Situation | BoardkitError | None


class SituationForm:
    """`changed` hears each change: a situation with no clauses, None, or what is wrong.

    It can then call `carried` for each event that it holds. With `devices_only`, the form
    offers only dice, coins, spinners and bags, and begins with dice if it is given nothing.
    """

    def __init__(
        self,
        ui: UI,
        situation: Situation | None,
        changed: Callable[[Described], None],
        *,
        devices_only: bool = False,
    ) -> None:
        self._ui, self._changed, self._devices_only = ui, changed, devices_only
        self.situation = situation or (set_ups.situation_for("Dice") if devices_only else None)
        self._renames: dict[Face, Face] = {}
        self._followed = ""
        self._stages: StagesForm | None = None
        self._places: tuple[list[Any], list[Any]] = ([], [])  # before the last change, and after
        self._set_up, self._notice = ui.box("bk-bare"), ui.html("bk-hidden")
        styles = ui.html("bk-hidden", style_tags("situation", package="boardkit.teacher"))
        self.widget = ui.box("bk-column bk-situation", styles, self._set_up, self._notice)
        self._source: Any = None
        if not devices_only:
            options = [(NO_SITUATION, ""), *set_ups.set_up_options()]
            chosen = set_ups.name_of(situation) if situation else ""
            self._source = ui.dropdown("Set-up", options, chosen, self._source_chosen)
            self.widget.children = (self._source, *self.widget.children)
        ui.refill(self._set_up, self._forms)

    def carried(self, event: Situation) -> Situation:
        """The same event in the situation as it now is. It follows a row that she has renamed."""
        now = self.situation or event
        old, new = results_of(event), results_of(now)

        def same(clause: Clause) -> Clause:
            if (test := self._same_stage(clause.test, old.size, tests_for(new))) != clause.test:
                return replace(clause, test=test, faces=self.renamed(clause.faces, new.faces))
            if any(clause.test not in tests_for(it) for it in (old, new)):
                return replace(clause, faces=self.renamed(clause.faces, new.faces))
            before, after = old.faces_for(clause.test), new.faces_for(clause.test)
            # "Even" still means even when a die gets more sides.
            groups = {name: faces for faces, name in face_groups(after).items()}
            group = groups.get(face_groups(before).get(clause.faces, ""))
            return replace(clause, faces=group or self.renamed(clause.faces, after))

        return replace(
            now,
            clauses=tuple(map(same, event.clauses)),
            join=event.join,
            given=event.given and same(event.given),
            rolls=event.rolls,
        )

    def _same_stage(self, test: str, size: int, tests: list[str]) -> str:
        """An event stays with its stage: "second" becomes "first" when the one before goes."""
        before, after = self._places
        if test not in PLACES or len(before) != size or not -size <= PLACES[test] < size:
            return test
        place = PLACES[test] % size
        stage, turn = before[place], before[:place].count(before[place])
        places = [n for n, it in enumerate(after) if it is stage]
        if test == "last" and places[-1:] == [len(after) - 1] and test in tests:
            return test
        names = {PLACES[it] % len(after): it for it in reversed(tests) if it in PLACES}
        if places[turn:] and (name := (names or {0: "some"}).get(places[turn])):
            return name
        self._say(STAGE_GONE)
        return test

    def _say(self, notice: str) -> None:
        self._followed = ""
        self._notice.value = f"<p class='bk-changed' role='status'>{escape(notice)}</p>"
        show(self._notice, True)

    def dismiss_notice(self) -> None:
        show(self._notice, False)

    def renamed(self, faces: Dice, among: Dice) -> Dice:
        """Their new names. One that is still `among` the results keeps its own."""
        names = {it: it if it in among else self._renames.get(it, it) for it in faces}
        for new in (str(new) for old, new in names.items() if str(old) != str(new)):
            self._say(f"The question has followed the label that now says “{new}”.")
            self._followed = new
        return tuple(names.values())

    def _source_chosen(self) -> None:
        self.situation = set_ups.situation_for(self._source.value) if self._source.value else None
        self._ui.refill(self._set_up, self._forms)
        self._renames = {}
        self.dismiss_notice()
        self._changed(self.situation)

    def _forms(self) -> list[Any]:
        ui, it = self._ui, self.situation
        self._stages, self._places = None, ([], [])
        if it is None:
            return []
        if not isinstance(it.start.rules, Draws):
            return [GameForm(ui, it.start, self._moved).widget]
        if it.story.noun:
            return [TwoWayForm(ui, it, self._described).widget]
        if not can_be_shown(it.start.rules):
            return [ui.html("bk-note", FIXED)]
        self._stages = StagesForm(ui, it, self._described, devices_only=self._devices_only)
        self._places = ([], self._stages.places)
        return [self._stages.widget]

    def _moved(self, start: State) -> None:
        self._described(Situation(start, ()), {})

    def _described(self, it: Situation | BoardkitError, renames: dict[Face, Face]) -> None:
        if isinstance(it, Situation):
            self.situation, self._renames = it, renames
            self._places = (self._places[1], self._stages.places if self._stages else [])
            if self._followed and self._followed not in map(str, results_of(it).faces):
                self.dismiss_notice()
            if self._source:  # She may have made the first stage another kind.
                self._ui.set(self._source, value=set_ups.name_of(it))
        self._changed(it)
