"""Describing a situation once, for every part of a question to use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardkit.engine.dice import Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.teacher.making import set_ups
from boardkit.teacher.making.device_form import DeviceForm
from boardkit.teacher.making.game_form import GameForm
from boardkit.widgets.ui import UI

NO_SITUATION = "None: I will type the answer"
Described = Situation | BoardkitError | None


class SituationForm:
    """`changed` hears each change: a situation with no clauses, None, or what is wrong.

    It can then call `carried` for each event that it holds. With `devices_only`, the form
    offers only dice, coins, spinners and bags, and there is always a situation.
    """

    def __init__(
        self,
        ui: UI,
        situation: Situation | None,
        changed: Callable[[Described], None],
        *,
        devices_only: bool = False,
    ) -> None:
        self._ui, self._changed = ui, changed
        self._situation, self._renames = situation, dict[Face, Face]()
        options = [(NO_SITUATION, ""), *set_ups.set_up_options()]
        chosen = set_ups.name_of(situation.start) if situation else ""
        self._source = ui.dropdown("Set-up", options, chosen, self._source_chosen)
        self._set_up = ui.box("bk-bare")
        self.widget = ui.box("bk-column", self._source, self._set_up)
        self._lay_out(situation.start if situation else None)

    def carried(self, event: Situation) -> Situation:
        """The same event in the situation as it now is. It follows a row that she has renamed."""
        now = self._situation
        if now is None or now.start == event.start:
            renames = {}
        else:
            renames = self._renames

        def renamed(clause: Clause) -> Clause:
            return replace(clause, faces=tuple(renames.get(it, it) for it in clause.faces))

        return replace(
            now or event,
            clauses=tuple(map(renamed, event.clauses)),
            join=event.join,
            given=event.given and renamed(event.given),
            rolls=event.rolls,
        )

    def _source_chosen(self) -> None:
        start = set_ups.start_for(self._source.value) if self._source.value else None
        self._lay_out(start)
        self._set_up_changed(start)

    def _lay_out(self, start: State | None) -> None:
        def forms() -> list[Any]:
            if start is None:
                return []
            if isinstance(start.rules, Draws):
                return [DeviceForm(self._ui, start.rules, self._set_up_changed).widget]
            return [GameForm(self._ui, start, self._set_up_changed).widget]

        self._ui.refill(self._set_up, forms)

    def _set_up_changed(self, start: State | BoardkitError | None) -> None:
        if isinstance(start, BoardkitError):
            self._changed(start)
        else:
            self._situation = Situation(start, ()) if start else None
            self._changed(self._situation)
