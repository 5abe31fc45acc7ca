"""The app's page for a question of your own: set up a position, see its odds, try it."""

from functools import partial
from typing import Any

from boardkit.engine.game import Game
from boardkit.engine.state import State
from boardkit.odds.questions import questions_about
from boardkit.widgets.board import Board
from boardkit.widgets.editor import Editor
from boardkit.widgets.experiment import Experiment
from boardkit.widgets.kit import Kit, mark, show


class OddsLab:
    SET_UP, ODDS, EXPERIMENT = "Set up", "See the odds", "Experiment"

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._editor: Editor | None = None
        self._tabs = {
            name: kit.button(name, partial(self._go_to, name), "bk-toggle")
            for name in (self.SET_UP, self.ODDS, self.EXPERIMENT)
        }
        self._question = kit.dropdown("Question", [], None, self._ask)
        self._stage = kit.box("bk-stage")
        steps = kit.box("bk-row bk-steps", kit.box("bk-tabs", *self._tabs.values()), self._question)
        self.widget = kit.box("bk-stage", steps, self._stage)

    def open(self, state: State, step: str) -> None:
        self.close()
        self._editor = Editor(state)
        self._go_to(step)

    def _go_to(self, step: str) -> None:
        kit, editor = self._kit, self._editor
        if editor is None:
            return
        for name, tab in self._tabs.items():
            mark(tab, "bk-on", name == step)
        show(self._question, step == self.EXPERIMENT)
        if step == self.EXPERIMENT:
            questions = [(question.text, question) for question in questions_about(editor.state)]
            kit.set(self._question, options=questions, index=0 if questions else None)
            self._ask()
        elif step == self.ODDS:
            game = Game(editor.state.rules, start=editor.state)
            kit.refill(self._stage, lambda: [kit.keep(Board(game, odds=True))])
        else:
            kit.refill(self._stage, lambda: [editor])

    def _ask(self) -> None:
        self._kit.refill(self._stage, lambda: [self._experiment()])

    def _experiment(self) -> Any:
        kit, question = self._kit, self._question.value
        if question is None:
            return kit.html("bk-steps", "<p>This game is over. Set up one that is not.</p>")
        return kit.keep(Experiment(question.future, question.quantity, title=question.title))

    def close(self) -> None:
        self._kit.refill(self._stage, list)
        if self._editor:
            self._editor.close()
