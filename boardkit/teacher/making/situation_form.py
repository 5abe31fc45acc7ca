"""Describing a situation once, for every part of a question to use."""

from collections.abc import Callable
from typing import Any

from boardkit.engine.dice import Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.games.draws import Draws
from boardkit.lessons.forms.following import Follower
from boardkit.lessons.forms.stages_form import StagesForm, can_be_shown
from boardkit.lessons.sets.parts import Situation
from boardkit.teacher.making import set_ups
from boardkit.teacher.making.game_form import GameForm
from boardkit.teacher.making.two_way_form import TwoWayForm
from boardkit.widgets.browser import style_tags
from boardkit.widgets.ui import UI

NO_SITUATION = "None: I will type the answer"
FIXED = (
    "<p>This set-up uses one bag in more than one place, so it cannot be changed here. "
    "To describe another, choose it from the menu.</p>"
)
Described = Situation | BoardkitError | None


class SituationForm(Follower):
    """`changed` hears each change: a situation with no clauses, None, or what is wrong.

    It can then call `carried` for each event that it holds.
    """

    def __init__(
        self, ui: UI, situation: Situation | None, changed: Callable[[Described], None]
    ) -> None:
        super().__init__(ui, situation, "question")
        self._ui, self._changed = ui, changed
        self._stages: StagesForm | None = None
        options = [(NO_SITUATION, ""), *set_ups.set_up_options()]
        chosen = set_ups.name_of(situation) if situation else ""
        self._source = ui.dropdown("Set-up", options, chosen, self._source_chosen)
        self._set_up = ui.box("bk-bare")
        styles = ui.html("bk-hidden", style_tags("situation", package="boardkit.lessons"))
        self.widget = ui.box(
            "bk-column bk-situation", self._source, styles, self._set_up, self.notice
        )
        ui.refill(self._set_up, self._forms)

    def _source_chosen(self) -> None:
        self.situation = set_ups.situation_for(self._source.value) if self._source.value else None
        self._ui.refill(self._set_up, self._forms)
        self._changed(self.situation)

    def _forms(self) -> list[Any]:
        ui, it = self._ui, self.situation
        self._stages = None
        self.begin(it, [])
        if it is None:
            return []
        if not isinstance(it.start.rules, Draws):
            return [GameForm(ui, it.start, self._moved).widget]
        if it.story.noun:
            return [TwoWayForm(ui, it, self._described).widget]
        if not can_be_shown(it.start.rules):
            return [ui.html("bk-note", FIXED)]
        self._stages = StagesForm(ui, it, self._described, devices_only=False)
        self.begin(it, self._stages.places)
        return [self._stages.widget]

    def _moved(self, start: State) -> None:
        self._described(Situation(start, ()), {})

    def _described(self, it: Situation | BoardkitError, renames: dict[Face, Face]) -> None:
        if isinstance(it, Situation):
            self.move_to(it, renames, self._stages.places if self._stages else [])
            # She may have made the first stage another kind.
            self._ui.set(self._source, value=set_ups.name_of(it))
        self._changed(it)
