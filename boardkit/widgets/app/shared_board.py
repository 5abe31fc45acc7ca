"""A board at a table of classmates, on which this device plays one color."""

from functools import partial

from boardkit.drawing.scene import Scene
from boardkit.engine.bots import opponent_for
from boardkit.engine.words import titled
from boardkit.session.clock import Action
from boardkit.session.messages import SeatBot, TableNews
from boardkit.widgets.app.shared_game import SharedGame
from boardkit.widgets.board.board import Board


class SharedBoard(Board):
    _game: SharedGame

    def __init__(self, table: TableNews) -> None:
        self._table, self.code, self._only_seat = table, table.code, table.seat
        game = SharedGame(table.game, lambda step: self._ui.ask(step))
        odds = None if game.rules.die.mystery else False  # or one player could reveal the die
        super().__init__(game, odds=odds)

    def hear(self, table: TableNews) -> None:
        before, self._table = self._table, table
        if table.game != before.game:
            self._take(partial(self._game.catch_up, table.game))
        elif table != before:
            self._settle()

    def _who_plays(self, seat: str) -> str:
        name = self._table.names.get(seat)
        if seat in self._game.bots:
            return super()._who_plays(seat)
        if seat == self._table.seat:
            return "you"
        return f"{name}{' (away)' * self._is_empty(seat)}" if name else "empty seat"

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
        if not self._game.history and any(map(self._is_empty, free)):
            return f"Table code: {self.code}", "Friends press Together and type this code."
        return headline, hint
