"""A row of buttons that come and go, such as "End turn" and "Continue"."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from boardkit.engine.state import Move, State
from boardkit.session.clock import Action
from boardkit.widgets.board.numbering import shown_text
from boardkit.widgets.ui import UI

PAUSE = "Pause"


def labeled(state: State, moves: Sequence[Move]) -> dict[str, Move]:
    """What each move's button says. Moves with the same label are told apart by their notation."""
    labels = {move: shown_text(state, state.label(move)) for move in moves}
    uses = Counter(labels.values())
    return {it if uses[it] == 1 else f"{it} ({move})": move for move, it in labels.items()}


class Actions:
    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._actions: Mapping[str, Action] = {}
        self._buttons: dict[str, Any] = {}
        self.widget = ui.box("bk-contents")

    def offer(self, actions: Mapping[str, Action]) -> None:
        """Show a button for each label. A late click on any other does nothing."""
        self._actions = actions
        for label in actions.keys() - self._buttons.keys():
            self._buttons[label] = self._ui.button(label, partial(self._pressed, label), "bk-next")
        self.widget.children = tuple(self._buttons[label] for label in actions)
        for button in self.widget.children:
            button.disabled = False

    def hold(self) -> None:
        """Gray out the buttons until the next offer, except the one that stops the bots."""
        for button in self.widget.children:
            button.disabled = button.description != PAUSE

    def _pressed(self, label: str) -> None:
        if label in self._actions:
            self._actions[label]()
