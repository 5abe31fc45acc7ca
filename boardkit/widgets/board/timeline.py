"""Going back through a game: undo, redo, and a slider that only looks."""

from collections.abc import Callable

from boardkit.engine.game import Game
from boardkit.engine.state import State
from boardkit.engine.step import Step
from boardkit.widgets.board.autoplay import has_called_for_dice
from boardkit.widgets.board.stand_ins import StandIns
from boardkit.widgets.ui import UI, show


class Timeline:
    def __init__(
        self,
        ui: UI,
        game: Game,
        stand_ins: StandIns,
        changed: Callable[[], None],
        *,
        has_undo: bool,
    ) -> None:
        self._ui, self._game, self._stand_ins, self._changed = ui, game, stand_ins, changed
        self._steps_shown: int | None = None  # None is the present
        self.is_traveling = False  # while true, the game's changes need not be drawn
        self._undo = ui.button("Undo", self.undo, "bk-quiet")
        self._redo = ui.button("Redo", self.redo, "bk-quiet")
        self._slider = ui.slider("History", self._slid)
        self.widget = ui.box("bk-row bk-timeline", self._undo, self._slider, self._redo)
        for button in (self._undo, self._redo):
            show(button, has_undo)

    @property
    def is_looking_back(self) -> bool:
        return self._steps_shown is not None

    @property
    def history(self) -> tuple[Step, ...]:
        """The steps up to the position that is shown."""
        return self._game.history[: self._steps_shown]

    @property
    def state(self) -> State:
        history = self.history
        return history[-1].after if history else self._game.start

    def update(self) -> None:
        steps = len(self._game.history)
        self._undo.disabled = not steps and not self._stand_ins.is_latest
        self._redo.disabled = not self._can_redo
        self._ui.set(self._slider, max=steps, value=len(self.history), disabled=not steps)

    def forget_looking(self) -> None:
        self._steps_shown = None

    def return_to_present(self) -> None:
        self.forget_looking()
        self._changed()

    def _slid(self) -> None:
        is_past = self._slider.value < len(self._game.history)
        self._steps_shown = self._slider.value if is_past else None
        self._changed()

    def play_from_here(self) -> None:
        keep = len(self.history)
        if self.is_looking_back:
            self._travel(self._take_back, until=lambda: len(self._game.history) == keep)

    def undo(self) -> None:
        """Go back to a person's last choice, over whatever the bots did since."""
        game, stand_ins = self._game, self._stand_ins
        ended_by_hand, bots = game.state.stopped, len(game.bots)

        def is_there() -> bool:
            if ended_by_hand or len(game.bots) < bots:  # To resign was a choice too.
                return True
            return not stand_ins.is_latest and (not game.history or self._can_rest())

        if game.history or stand_ins.is_latest:
            self._travel(self._take_back, is_there)

    def _take_back(self) -> None:
        if self._stand_ins.is_latest:
            self._stand_ins.give_back()
        else:
            self._game.undo()

    @property
    def _can_redo(self) -> bool:
        return bool(self._game.undone) or self._stand_ins.can_redo

    def redo(self) -> None:
        if self._can_redo:
            self._travel(self._do_again, until=lambda: not self._can_redo or self._can_rest())

    def _do_again(self) -> None:
        if self._stand_ins.can_redo:
            self._stand_ins.redo()
        else:
            self._game.redo()

    def _can_rest(self) -> bool:
        state, bots = self._game.state, self._game.bots
        has_a_say = state.turn not in bots and len(state.moves()) != 1
        has_a_say = has_a_say and not has_called_for_dice(self._game)
        return has_a_say or len(bots) == len(state.rules.seats)

    def _travel(self, take_one: Callable[[], object], until: Callable[[], bool]) -> None:
        self.is_traveling = True
        try:
            take_one()
            while not until():
                take_one()
        finally:
            self.is_traveling = False
        self._ui.browser.announce(
            f"Now at step {len(self._game.history)}. {self._game.state.status()}"
        )
        self.return_to_present()
