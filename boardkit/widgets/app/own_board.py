"""The board for a game on this device."""

from boardkit.session.clock import Action
from boardkit.storage.codec import Json
from boardkit.storage.shelf import Kind, Sitting
from boardkit.widgets.board.board import Board


class OwnBoard(Board):
    """It keeps its sitting up to date with all that a saved game does not say."""

    def __init__(self, sitting: Sitting, preferences: Json) -> None:
        self._sitting, self._preferences = sitting, preferences
        self._to_arrange, self._resigned = sitting.to_arrange, sitting.resigned
        super().__init__(sitting.game)
        sitting.to_arrange = self._arranging.waiting

    def _build(self, odds: bool | None) -> None:
        super()._build(odds)
        self._autoplay.is_stopped = self._sitting.is_paused

    def _take_by_hand(self, step: Action) -> None:
        if self._sitting.kind is Kind.UNPLAYED:
            self._sitting.kind = Kind.PLAYED
        super()._take_by_hand(step)

    def _settle(self, autoplay: bool = True) -> None:
        if self._sitting.is_paused != self._autoplay.is_stopped:
            self._ui.autosave.touch()
            self._sitting.is_paused = self._autoplay.is_stopped
        super()._settle(autoplay)
