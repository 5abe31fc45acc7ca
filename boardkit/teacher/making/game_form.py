"""Choosing a game's house rules, and setting up a position."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.games.leaflet import HouseRule
from boardkit.games.registry import LEAFLETS
from boardkit.widgets.analysis.editor import Editor
from boardkit.widgets.ui import UI, mark, show


class _Placing(Editor):
    """An editor for pieces alone."""

    def _side(self) -> Any:
        return self._ui.box("bk-side", *self._piece_tools(), self._board_tools())


class GameForm:
    def __init__(self, ui: UI, state: State, changed: Callable[[State], None]) -> None:
        self._ui, self._changed, self._stage = ui, changed, ui.box("bk-bare")
        self._lay_out(state)
        house_rules = LEAFLETS[type(state.rules)].house_rules
        self._menus = {it.keyword: self._menu(it) for it in house_rules}
        self._house = ui.box("bk-column bk-hidden", *self._menus.values())
        self._is_open = False
        self._opener = ui.button("House rules", self._toggle, "bk-quiet bk-opener")
        self.widget = ui.box("bk-column", self._stage, self._opener, self._house)
        ui.keep(self)

    def close(self) -> None:
        self._editor.close()

    def _lay_out(self, state: State) -> None:
        self._editor = _Placing(state)
        self._editor._on_change, self._stage.children = self._changed, (self._editor,)

    def _menu(self, rule: HouseRule) -> Any:
        value = getattr(self._editor.state.rules, rule.keyword)
        choices = {name: it for name, it in rule.choices.items() if not callable(it)}  # no mystery
        choices |= {} if value in choices.values() else {"As it was": value}
        return self._ui.dropdown(rule.label, choices.items(), value, self._rules_chosen)

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        show(self._house, self._is_open)
        mark(self._opener, "bk-on", self._is_open)

    def _rules_chosen(self) -> None:
        state = self._editor.state
        try:
            rules: Any = type(state.rules)(**{name: it.value for name, it in self._menus.items()})
        except BoardkitError:
            self._put_menus_back()
            raise
        pieces = (state.position_keywords() or {})["pieces"]
        kept = {seat: own for seat, own in pieces.items() if seat in rules.seats}
        try:
            turn = state.turn if state.turn in rules.seats else rules.seats[0]
            moved = rules.position(kept, turn=turn)
        except BoardkitError as error:
            self._put_menus_back()
            advice = "Lift some pieces, or press Empty board, and choose it again."
            raise BoardkitError(
                f"This position does not fit that rule. {error.for_players} {advice}"
            ) from None
        self.close()
        self._lay_out(moved)
        self._changed(moved)

    def _put_menus_back(self) -> None:
        for name, menu in self._menus.items():
            self._ui.set(menu, value=getattr(self._editor.state.rules, name))


def before_the_roll(state: State) -> State:
    """A question is about what comes next, so any dice that are showing are picked up."""
    keywords, rules = state.position_keywords() or {}, state.rules
    if rules.die.mystery:
        rules = replace(rules, die=type(rules)().die)
    kept = {name: keywords[name] for name in ("pieces", "turn", "scored") if name in keywords}
    found: State = rules.position(**kept)  # type: ignore[attr-defined]
    return found
