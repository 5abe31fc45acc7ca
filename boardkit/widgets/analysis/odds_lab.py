"""The app's page for a question of your own: set up a position, see its odds, try it."""

import time
from typing import Any

from boardkit.engine.game import Game
from boardkit.engine.links import link_to
from boardkit.engine.state import State
from boardkit.odds.questions import questions_about
from boardkit.storage.own_pages import MAKE
from boardkit.widgets.analysis.editor import Editor
from boardkit.widgets.analysis.experiment import Experiment
from boardkit.widgets.board.board import Board
from boardkit.widgets.ui import UI, mark_chosen, show


class OddsLab:
    SET_UP, ODDS, EXPERIMENT = "Set up", "See the odds", "Experiment"

    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._editor: Editor | None = None
        self._tabs = ui.toggles((self.SET_UP, self.ODDS, self.EXPERIMENT), self._go_to)
        self._question = ui.dropdown("Question", [], None, self._ask)
        self._stage = ui.box("bk-stage")
        self._asking = ui.html()
        show(self._asking, ui.host.visit.notebook and not ui.host.visit.nickname)
        tabs = ui.box("bk-tabs", *self._tabs.values())
        steps = ui.box("bk-row bk-steps", tabs, self._question, self._asking)
        self.widget = ui.box("bk-stage", steps, self._stage)

    def open(self, state: State, step: str) -> None:
        self.close()
        self._editor = Editor(state)
        self._editor._on_change = self._offer_to_ask
        self._offer_to_ask(state)
        self._go_to(step)

    def _offer_to_ask(self, state: State) -> None:
        """The time tells this link from the last, which a reload of that page would repeat."""
        link = f"{link_to(state, MAKE)}&at={time.time_ns()}"
        self._asking.value = f'<a class="bk-link" href="{link}">Ask the class</a>'

    def _go_to(self, step: str) -> None:
        ui, editor = self._ui, self._editor
        if editor is None:
            return
        mark_chosen(self._tabs, step)
        show(self._question, step == self.EXPERIMENT)
        if step == self.EXPERIMENT:
            questions = [(question.text, question) for question in questions_about(editor.state)]
            ui.set(self._question, options=questions, index=0 if questions else None)
            self._ask()
        elif step == self.ODDS:
            game = Game(editor.state.rules, start=editor.state)
            ui.refill(self._stage, lambda: [ui.keep(Board(game, odds=True))])
        else:
            ui.refill(self._stage, lambda: [editor])

    def _ask(self) -> None:
        self._ui.refill(self._stage, lambda: [self._experiment()])

    def _experiment(self) -> Any:
        ui, question = self._ui, self._question.value
        if question is None:
            return ui.html("bk-steps", "<p>This game is over. Set up one that is not.</p>")
        return ui.keep(Experiment(question.future, question.quantity, title=question.title))

    def close(self) -> None:
        self._ui.refill(self._stage, list)
        if self._editor:
            self._editor.close()
