"""Activities on the real board."""

from collections.abc import Iterable
from contextlib import suppress
from html import escape
from typing import Any

from boardkit.engine.bots import opponent_for
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import replay_step
from boardkit.engine.saving import step_record
from boardkit.engine.state import State
from boardkit.engine.words import counted
from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.printing import paper
from boardkit.widgets.analysis.editor import Editor
from boardkit.widgets.board import figures
from boardkit.widgets.board.board import Board
from boardkit.widgets.ui import UI


class Play(Activity):
    """A few rolls from a position, with no odds on show. Bots take the other seats."""

    heading = "Play"

    def __init__(
        self, prompt: str, position: State, *, rolls: int = 3, paper: str | None = None
    ) -> None:
        super().__init__(prompt, paper)
        self._position, self._rolls = position, rolls
        self._game: Game | None = None
        self._earlier_rolls: list[str] = []

    def _build(self, ui: UI) -> Iterable[Any]:
        self._stage = ui.box("bk-bare")
        if not self._saved:
            self._start_again()
        not_yet = f"Make {counted(self._rolls, 'roll')} first. You can start again if you need to."
        way_on = self._way_on(lambda: len(self._own_rolls()) >= self._rolls, not_yet)
        again = ui.button("Start again", self._start_again, "bk-quiet")
        return [self._stage, *way_on[:-1], ui.box("bk-row", way_on[-1], again)]

    def _start_again(self) -> None:
        self._earlier_rolls = self._own_rolls()
        self._show(self._new_game())

    def _new_game(self, seed: int | None = None) -> Game:
        start, rules = self._position, self._position.rules
        bots = {seat: opponent_for(rules) for seat in rules.seats if seat != start.turn}
        return Game(rules, bots=bots, seed=seed, start=start)

    def _show(self, game: Game) -> None:
        self._game = game
        self._ui.refill(self._stage, lambda: [self._ui.keep(Board(game, odds=None))])

    def _own_rolls(self) -> list[str]:
        steps = self._game.history if self._game else ()
        own = (step.dice for step in steps if step.dice and step.before.turn == self._position.turn)
        return [*self._earlier_rolls, *("".join(map(str, dice)) for dice in own)]

    def _notes(self) -> Iterable[Note]:
        return [("rolls", " ".join(self._own_rolls()))] if self._game else ()

    def _record(self) -> Record:
        game = self._game or self._new_game()
        steps = [step_record(step) for step in game.history]
        return {"earlier": self._earlier_rolls, "seed": game.seed, "steps": steps}

    def _restore(self, record: Record) -> None:
        self._earlier_rolls, game = record["earlier"], self._new_game(record["seed"])
        with suppress(BoardkitError):  # The teacher may have changed a house rule since.
            for step in record["steps"]:
                replay_step(game, step)
        self._show(game)

    def _on_paper(self) -> str:
        return paper.picture(self._position) + paper.legend(self._position)


class MoveAndWatch(Activity):
    """Pieces to move about freely, with the chance of each capture kept up to date."""

    heading = "Explore"

    def __init__(self, prompt: str, position: State, *, paper: str | None = None) -> None:
        super().__init__(prompt, paper)
        self._position = position

    def _build(self, ui: UI) -> Iterable[Any]:
        self._editor = editor = ui.keep(_WatchedEditor(self._position))
        not_yet = "Move a piece first: tap it, then tap where it goes."
        return [ui.box("bk-bare", editor), *self._way_on(lambda: len(editor.seen) > 1, not_yet)]

    def _record(self) -> Record:
        return {"position": self._editor.state.position_keywords()}

    def _restore(self, record: Record) -> None:
        rules: Any = self._position.rules
        with suppress(BoardkitError):
            self._editor._show(rules.position(**record["position"]))

    def _on_paper(self) -> str:
        return paper.picture(self._position) + paper.ANSWER_LINE


class _WatchedEditor(Editor):
    """An editor that shows the threats where it would show the link and the code."""

    def __init__(self, state: State) -> None:
        self.seen: set[State] = set()
        super().__init__(state)

    def _results_html(self) -> str:
        state = self.state
        self.seen.add(state)
        found = figures.dangers_from(state, state.turn)
        self._view.tag(figures.largest_by_piece(found))
        lines = [f"{escape(it.name)}: <b>{escape(str(it.chance))}</b>" for it in found]
        items = "".join(f"<p>{line}</p>" for line in lines or ["Nothing is within reach."])
        return f'<div class="bk-recap"><h3>Chance of being captured this turn</h3>{items}</div>'
