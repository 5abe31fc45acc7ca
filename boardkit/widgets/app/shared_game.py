"""One device's copy of a game at a table. Each step goes to the server, and comes back from it."""

from collections.abc import Callable
from typing import Any, NoReturn

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import replay_step
from boardkit.engine.step import Step
from boardkit.session.messages import TakeStep
from boardkit.storage.codec import Json
from boardkit.storage.games import restored_game


class SharedGame(Game):
    def __init__(self, record: Json, send: Callable[[TakeStep], None]) -> None:
        so_far = restored_game(record)
        super().__init__(so_far.rules, bots=so_far.bots, seed=so_far.seed, start=so_far.start)
        for step in so_far.history:
            self._push(step)
        self._send, self._is_catching_up = send, False

    def catch_up(self, record: Json) -> None:
        if (bots := record["saved"]["bots"]) != self.bots:
            self.bots = bots
        self._is_catching_up = True
        try:
            for step in record["saved"]["steps"][len(self._steps) :]:
                replay_step(self, step)
        finally:
            self._is_catching_up = False

    def _take(self, step: Step) -> Step:
        if self._is_catching_up:
            return super()._take(step)
        if step.typed or not (step.move or step.dice):
            self._refuse()
        self._send(TakeStep(len(self._steps), None if step.move is None else str(step.move)))
        return step

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise BoardkitError("At a table you can only roll and move. Undo would show coming dice.")

    undo = redo = rearrange = _refuse
