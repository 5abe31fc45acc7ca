"""The bots that play on for people who resigned from a game of several."""

from boardkit.engine.bots import opponent_for
from boardkit.engine.game import Game


class StandIns:
    def __init__(self, game: Game, since: dict[str, int]) -> None:
        """`since` has the steps that had been played when each seat resigned, the latest last."""
        self._game, self._since = game, since
        self.bot = opponent_for(game.rules, "expert")  # A partner's game rests on it.
        self._undone: list[tuple[str, object]] = []  # each seat, and where the game then stood

    def take_over(self, seat: str) -> None:
        self._undone = [it for it in self._undone if it != (seat, self._place)]
        self._since[seat] = len(self._game.history)
        self._game.bots = {**self._game.bots, seat: self.bot}

    @property
    def is_latest(self) -> bool:
        """Whether no step stands after the last resignation."""
        return any(steps >= len(self._game.history) for steps in self._since.values())

    def give_back(self) -> None:
        seat, _ = self._since.popitem()
        self._undone.append((seat, self._place))
        self._game.bots = {**self._game.bots, seat: None}

    @property
    def can_redo(self) -> bool:
        """Whether a resignation was taken back here, and nothing else was played in its place."""
        return bool(self._undone) and self._undone[-1][1] == self._place

    def redo(self) -> None:
        self.take_over(self._undone.pop()[0])

    @property
    def _place(self) -> object:
        return self._game.history, self._game.undone
