"""The drawer under a board: pace, real dice, and ways to stop early."""

from collections.abc import Callable
from typing import Any

from boardkit.drawing.places import numbers_of
from boardkit.engine.game import Game
from boardkit.storage.codec import Json
from boardkit.widgets.board.autoplay import PACES, Autoplay
from boardkit.widgets.board.endings import Endings
from boardkit.widgets.board.stand_ins import StandIns
from boardkit.widgets.ui import UI, mark, show

CHOICES = ("pause_seconds", "plays_forced_moves", "uses_real_dice")


class Options:
    def __init__(
        self,
        ui: UI,
        game: Game,
        autoplay: Autoplay,
        stand_ins: StandIns,
        preferences: Json,
        changed: Callable[[], None],
    ) -> None:
        """It starts from the `preferences`, and writes each change into them."""
        self._ui, self._game, self._autoplay, self._changed = ui, game, autoplay, changed
        self._stand_ins, self._preferences = stand_ins, preferences
        self._is_open, self.offers_endings, self.offers_real_dice = False, True, True
        self.opener = ui.button("Options", self._toggle, "bk-quiet bk-opener")
        self.widget = ui.box("bk-card bk-options bk-hidden")
        self._tell_autoplay()

    @property
    def shows_numbers(self) -> bool:
        return bool(self._preferences.get("shows_numbers"))

    def _tell_autoplay(self) -> None:
        for name in self._preferences.keys() & CHOICES:
            setattr(self._autoplay, name, self._preferences[name])
        self._autoplay.uses_real_dice &= self._autoplay.only_seat is None

    def _toggle(self) -> None:
        if not self.widget.children:  # built on demand, so that the board appears sooner
            self.widget.children = self._build()
        self._is_open = not self._is_open
        self._endings.dismiss()
        mark(self.opener, "bk-on", self._is_open)
        show(self.widget, self._is_open)
        self.update()

    def _build(self) -> tuple[Any, ...]:
        ui, auto = self._ui, self._autoplay
        self._pace = ui.dropdown("Pace", PACES.items(), auto.pause_seconds, self._read)
        self._forced = ui.checkbox("Play forced moves for me", auto.plays_forced_moves, self._read)
        real = f"Type in real {self._game.state.next_device().words.several}"
        self._real_dice = ui.checkbox(real, auto.uses_real_dice, self._read)
        self._endings = Endings(ui, self._game, self._stand_ins)
        show(self._endings.widget, self.offers_endings)
        alone = [*[self._real_dice] * self.offers_real_dice, self._endings.widget]
        self._numbers = ui.checkbox("Number the holes", self.shows_numbers, self._read)
        show(self._numbers, numbers_of(self._game.start))
        return self._pace, self._forced, self._numbers, *(alone if auto.only_seat is None else ())

    def _read(self) -> None:
        self._ui.autosave.touch()
        self._preferences.update(
            pause_seconds=self._pace.value,
            plays_forced_moves=self._forced.value,
            uses_real_dice=self._real_dice.value,
            shows_numbers=self._numbers.value,
        )
        self._tell_autoplay()
        self._changed()

    def update(self) -> None:
        if self._is_open:
            self._ui.set(self._numbers, value=self.shows_numbers)  # The review has this box too.
            self._endings.update()
