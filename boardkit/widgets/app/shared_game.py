"""One device's copy of a game at a table. Each step goes to the server, and comes back from it."""

from typing import Any, NoReturn

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import replay_step
from boardkit.engine.step import Step
from boardkit.storage.games import restored_game
from boardkit.widgets.desk import desk


class SharedGame(Game):
    def __init__(self) -> None:
        so_far = restored_game(desk.ask("table_game"))
        super().__init__(so_far.rules, bots=so_far.bots, seed=so_far.seed, start=so_far.start)
        for step in so_far.history:
            self._push(step)
        self._is_catching_up = False

    def catch_up(self) -> None:
        self._is_catching_up = True
        try:
            for step in desk.ask("steps_from", number=len(self._steps)):
                replay_step(self, step)
        finally:
            self._is_catching_up = False

    def _take(self, step: Step) -> Step:
        if self._is_catching_up:
            return super()._take(step)
        if step.typed or not (step.move or step.dice):
            self._refuse()
        desk.ask("take_step", number=len(self._steps), move=step.move and str(step.move))
        self.catch_up()
        return self._steps[-1]

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise BoardkitError("At a table you can only roll and move. Undo would show coming dice.")

    undo = redo = rearrange = _refuse
