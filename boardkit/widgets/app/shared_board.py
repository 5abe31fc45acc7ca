"""A board at a table of classmates, on which this device plays one color."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import partial
from typing import Any, NoReturn

from boardkit.drawing.scene import Scene
from boardkit.engine.bots import opponent_for
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.replaying import replay_step
from boardkit.engine.rules import Rules
from boardkit.engine.step import Step
from boardkit.engine.words import titled
from boardkit.games.registry import GAMES
from boardkit.session.clock import Action
from boardkit.session.messages import SeatBot, TableNews, TakeStep
from boardkit.storage.codec import Json
from boardkit.storage.games import restored_game, table_record
from boardkit.widgets.board.board import Board


class SharedGame(Game):
    """One device's copy of the game. Each step goes to the server, and comes back from it."""

    def __init__(self, so_far: Game, send: Callable[[TakeStep], None]) -> None:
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
        move = None if step.move is None else str(step.move)
        self._send(TakeStep(len(self._steps), move, self._record_after(step)))
        return step

    def _record_after(self, step: Step) -> Json | None:
        if type(self.rules) in GAMES:  # The server takes the step itself.
            return None
        ahead = copy(self)
        ahead._push(step)
        return table_record(ahead)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise BoardkitError("At a table you can only roll and move. Undo would show coming dice.")

    undo = redo = rearrange = _refuse


class SharedBoard(Board):
    _game: SharedGame

    def __init__(self, table: TableNews, kinds: Iterable[type[Rules]], preferences: Json) -> None:
        self._preferences = preferences
        self._table, self.code, self._only_seat = table, table.code, table.seat
        game = SharedGame(restored_game(table.game, kinds), lambda step: self._ui.ask(step))
        odds = None if game.rules.die.mystery else False  # or one player could reveal the die
        super().__init__(game, odds=odds)

    def hear(self, table: TableNews) -> None:
        before, self._table = self._table, table
        if table.game != before.game:
            self._take(partial(self._game.catch_up, table.game))
        elif table != before:
            self._settle()

    @property
    def _names(self) -> Mapping[str, str]:
        return self._table.names

    def _who_plays(self, seat: str) -> str:
        if seat in self._game.bots:
            return super()._who_plays(seat)
        if seat == self._table.seat:
            return "you"
        if seat not in self._names:
            return "empty seat"
        return "away" if self._is_empty(seat) else "person"

    def _is_empty(self, seat: str) -> bool:
        return seat not in (*self._game.bots, *self._table.present, self._table.seat)

    def _other_actions(self, scene: Scene) -> dict[str, Action]:
        state = self._game.state
        if not state.is_over and self._is_empty(state.turn):
            ask = partial(self._ui.ask, SeatBot(state.turn, opponent_for(state.rules)))
            return {f"Let a bot play {titled(state.turn)}": ask}
        actions = super()._other_actions(scene)
        return {label: action for label, action in actions.items() if label != "Play from here"}

    def _status_words(self) -> tuple[str, str]:
        headline, hint = super()._status_words()
        free = (seat for seat in self._game.rules.seats if seat not in self._table.names)
        has_begun = any(step.before.turn not in self._game.bots for step in self._game.history)
        if not has_begun and any(map(self._is_empty, free)):
            return f"Table code: {self.code}", "Friends press Together and type this code."
        return headline, hint
