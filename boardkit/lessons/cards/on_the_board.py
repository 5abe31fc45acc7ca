"""The cards that hold a real board."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.drawing.scene import Scene
from boardkit.drawing.tags import labeled
from boardkit.engine.bots import opponent_for
from boardkit.engine.dice import Dice
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import replay_step
from boardkit.engine.saving import step_record
from boardkit.engine.state import State
from boardkit.engine.words import counted
from boardkit.games.draws import Draws
from boardkit.lessons.cards.card import Card
from boardkit.lessons.records import MoveAndWatchRecord, PlayRecord
from boardkit.lessons.stacking import stacked
from boardkit.widgets.analysis.editor import Editor
from boardkit.widgets.board import figures
from boardkit.widgets.board.board import Board
from boardkit.widgets.board.overlay import pointing
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.on_the_board import MoveAndWatch, Play  # noqa: F401


class PlayCard(Card["Play", PlayRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._stage, wanted = ui.box("bk-bare"), self.activity.rolls
        self._show_game()
        words = self.activity.position.next_device().words
        to_do = f"Make {counted(wanted, words.use, words.uses)}"
        if (each := _rolls_in_a_try(self.activity)) > 1:
            to_do = "Finish this try" if wanted == each else f"Try this {wanted // each} times"
        label = _again(self.activity)
        not_yet = f"{to_do} first. Press “{label}” if you need to."
        *feedback, onward = self._way_on(not_yet)
        again = ui.button(label, self._start_again, "bk-quiet")
        return [self._stage, *feedback, ui.box("bk-row", onward, again)]

    def _start_again(self) -> None:
        self.record.seed, self.record.steps = None, []
        self._show_game()

    def _show_game(self) -> None:
        start, rules, ui = self.activity.position, self.activity.position.rules, self._ui
        bots = {seat: opponent_for(rules) for seat in rules.seats if seat != start.turn}
        game = Game(rules, bots=bots, seed=self.record.seed, start=start)
        try:
            for step in self.record.steps:
                replay_step(game, step)
        except BoardkitError:  # The teacher has changed a house rule since.
            self._start_again()
            return
        rolls = self.record.rolls
        earlier = rolls[: len(rolls) - len(self._own_rolls(game))]
        game.watch(lambda: self._keep(game, earlier))
        ui.refill(self._stage, lambda: [ui.keep(_PlainBoard(game, self.activity, self.record))])

    def _own_rolls(self, game: Game) -> list[str]:
        turn = self.activity.position.turn
        return [_written(it.dice) for it in game.history if it.dice and it.before.turn == turn]

    def _keep(self, game: Game, earlier: list[str]) -> None:
        record = self.record
        rolls = earlier + self._own_rolls(game)
        if len(rolls) > len(record.rolls):  # On a phone, what to do next is below the screen.
            next_thing = ".bk-card > .bk-row" if self.activity.from_start else ".bk-status"
            self._ui.browser.scroll_to(next_thing)
        record.rolls = rolls
        record.seed, record.steps = game.seed, [step_record(step) for step in game.history]


class _PlainBoard(Board):
    """A few rolls need no way to undo or resign, and no log until there is something in it."""

    def __init__(self, game: Game, task: Play, record: PlayRecord) -> None:
        self._task, self._record = task, record
        super().__init__(game, odds=None)

    def _scene(self) -> Scene:
        """The labels are for where the pieces began, so they go with the first move."""
        has_moved = any(step.move for step in self.game.history)
        return super()._scene() if has_moved else labeled(super()._scene(), self._task.labels)

    def _who_plays(self, seat: str) -> str:
        return "computer" if seat in self.game.bots else "you"

    def _status_words(self) -> tuple[str, str]:
        headline, hint = super()._status_words()
        words, wanted = self._task.position.next_device().words, self._task.rolls
        done, each = len(self._record.rolls), _rolls_in_a_try(self._task)
        noun = "Tries" if each > 1 else words.uses.capitalize()
        # Not "1 of 4", which in these lessons is a probability.
        so_far = f"{noun} so far: {done // each}. You need {wanted // each}."
        if self._task.ending and self.game.state.is_over:
            headline = self._task.ending(self.game.state)
        hint = hint if self.game.history else "Everything is ready."
        return headline, f"{hint}\n{so_far} {self._next_to_do()}"

    def _next_to_do(self) -> str:
        task, state = self._task, self.game.state
        if len(self._record.rolls) >= task.rolls:
            return "You can continue now."
        if state.is_over or (task.from_start and self.game.history):
            return f"For the next one, press “{_again(task)}”."
        return f"Press “{self._roll.description}”." if self._may_roll else ""

    def _build(self, odds: bool | None) -> None:
        super()._build(odds)
        show(self._timeline.widget, False)
        self._options.offers_endings = False

    def _show_choices(self) -> None:
        super()._show_choices()
        show(self._log, self.game.history)


def _rolls_in_a_try(task: Play) -> int:
    """A pupil who is told to roll two dice three times counts three, and not six."""
    each = task.position._rolls_left() if isinstance(task.position.rules, Draws) else 1
    return each if each and not task.rolls % each and not task.from_start else 1


def _again(task: Play) -> str:
    return "Try it again" if isinstance(task.position.rules, Draws) else "Put the pieces back"


def _written(dice: Dice) -> str:
    """Such as "335", but "1,12" where the faces would run together."""
    faces = [str(face) for face in dice]
    return ("," if max(map(len, faces)) > 1 else "").join(faces)


class MoveAndWatchCard(Card["MoveAndWatch", MoveAndWatchRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        state = self.activity.position
        rules: Any = state.rules
        with suppress(BoardkitError):  # The teacher may have changed a house rule since.
            state = rules.position(**self.record.position) if self.record.position else state
        self._seen = {self.activity.position}
        editor = ui.keep(_WatchedEditor(state, self._keep))
        not_yet = "Move a piece first: tap it, then tap where it goes."
        *_, onward = self._way_on(not_yet, lambda: len(self._seen) > 1)
        return [ui.box("bk-bare", editor), self._dock(onward)]

    def _keep(self, state: State) -> None:
        self._seen.add(state)
        self.record.position = state.position_keywords()


class _WatchedEditor(Editor):
    """An editor that shows the threats where it would show the link and the code."""

    def __init__(self, state: State, changed: Callable[[State], None]) -> None:
        self._changed = changed
        super().__init__(state)

    def _results_html(self) -> str:
        self._changed(self.state)
        found = figures.dangers_from(self.state, self.state.turn)
        self._view.tag(figures.largest_by_piece(found))
        lines = (
            f"<p{pointing(it.mark)}>{escape(it.name)}: <b>{stacked(str(it.chance))}</b></p>"
            for it in found
        )
        items = "".join(lines) or "<p>Nothing is within reach.</p>"
        return f'<div class="bk-recap"><h3>Probability of a capture this turn</h3>{items}</div>'
