"""A board at a table of classmates, on which this device plays one color."""

from functools import partial
from typing import Any

from boardkit.drawing.scene import Scene
from boardkit.engine.bots import opponent_for
from boardkit.engine.words import titled
from boardkit.session.clock import Action
from boardkit.widgets.app.shared_game import SharedGame
from boardkit.widgets.board.board import Board
from boardkit.widgets.desk import desk


class SharedBoard(Board):
    _game: SharedGame

    def __init__(self) -> None:
        self._news: dict[str, Any] = desk.news["table"]
        self.code = self._news["code"]
        game = SharedGame()
        odds = None if game.rules.die.mystery else False  # or one player could reveal the die
        self._only_seat = self._news["seat"]
        super().__init__(game, odds=odds)

    def hear(self, table: dict[str, Any]) -> None:
        before, self._news = self._news, table
        if table["bots"] != self._game.bots:
            self._game.bots = table["bots"]
        if table["steps"] > len(self._game.history):
            self._game.catch_up()
        elif {**before, "steps": 0} != {**table, "steps": 0}:
            self._settle()

    def _who_plays(self, seat: str) -> str:
        name = self._news["names"].get(seat)
        if seat in self._game.bots:
            return super()._who_plays(seat)
        if seat == self._news["seat"]:
            return "you"
        return f"{name}{' (away)' * self._is_empty(seat)}" if name else "empty seat"

    def _is_empty(self, seat: str) -> bool:
        return seat not in (*self._game.bots, *self._news["present"], self._news["seat"])

    def _other_actions(self, scene: Scene) -> dict[str, Action]:
        state = self._game.state
        if not state.is_over and self._is_empty(state.turn):
            ask = partial(desk.ask, "seat_bot", seat=state.turn, bot=opponent_for(state.rules))
            return {f"Let a bot play {titled(state.turn)}": ask}
        actions = super()._other_actions(scene)
        return {label: action for label, action in actions.items() if label != "Play from here"}

    def _status_words(self) -> tuple[str, str]:
        headline, hint = super()._status_words()
        free = (seat for seat in self._game.rules.seats if seat not in self._news["names"])
        if not self._game.history and any(map(self._is_empty, free)):
            return f"Table code: {self.code}", "Friends press Together and type this code."
        return headline, hint
