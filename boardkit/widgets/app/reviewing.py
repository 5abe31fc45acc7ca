"""The app's review, which keeps its place through a retry and a reload."""

from collections.abc import Callable
from dataclasses import dataclass

from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.storage.codec import Json
from boardkit.widgets.analysis.review import Review
from boardkit.widgets.board.board import Board


@dataclass
class Bookmark:
    seed: int  # which tells the reviewed game from others
    step: int


class Reviewing:
    def __init__(self, retry: Callable[[Game], None]) -> None:
        self._retry = retry
        self.review: Review | None = None
        self.bookmark: Bookmark | None = None

    def open(self, board: Board) -> Review:
        game = board.game
        if not game.history:
            raise BoardkitError("There is nothing to review yet. Play, or open a saved game.")
        if not self.review or self.review._game.history != game.history:
            bookmark = self.bookmark
            if self.review or not bookmark or bookmark.seed != game.seed:
                bookmark = Bookmark(game.seed, len(game.history))
            self.close()
            self.review, self.bookmark = _MarkedReview(board, bookmark), bookmark
            self.review._on_retry = self._retry
        elif self.review._review:  # It has waited through a retry, whose board has options too.
            self.review._follow_preferences()
        return self.review

    def record(self) -> Json | None:
        return vars(self.bookmark) if self.bookmark else None

    def close(self) -> None:
        if self.review:
            self.review.close()
        self.review = self.bookmark = None


class _MarkedReview(Review):
    def __init__(self, board: Board, bookmark: Bookmark) -> None:
        self._bookmark, self._preferences = bookmark, board._preferences
        self._first_step = min(bookmark.step, len(board.game.history))
        super().__init__(board.game)

    def _show(self, steps: int) -> None:
        self._bookmark.step = steps
        super()._show(steps)
