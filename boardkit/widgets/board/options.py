"""The drawer under a board: pace, real dice, and ways to stop early."""

from collections.abc import Callable, Mapping
from typing import Any

from boardkit.drawing.places import numbers_of
from boardkit.engine.game import Game
from boardkit.widgets.board.autoplay import PACES, Autoplay
from boardkit.widgets.board.endings import Endings
from boardkit.widgets.ui import UI, mark, show

CHOICES = ("pause_seconds", "plays_forced_moves", "uses_real_dice")


class Options:
    def __init__(self, ui: UI, game: Game, autoplay: Autoplay, changed: Callable[[], None]) -> None:
        self._ui, self._game, self._autoplay, self._changed = ui, game, autoplay, changed
        self._is_open = self.shows_numbers = False
        self.opener = ui.button("Options", self._toggle, "bk-quiet bk-opener")
        self.widget = ui.box("bk-card bk-options bk-hidden")

    def record(self) -> dict[str, Any]:
        choices = {name: getattr(self._autoplay, name) for name in CHOICES}
        return choices | {"shows_numbers": self.shows_numbers}

    def take_up(self, record: Mapping[str, Any]) -> None:
        self.shows_numbers = record.get("shows_numbers", False)
        for name in record.keys() & CHOICES:
            setattr(self._autoplay, name, record[name])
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
        self._endings = Endings(ui, self._game)
        alone = (self._real_dice, self._endings.widget) if auto.only_seat is None else ()
        self._numbers = ui.checkbox("Number the holes", self.shows_numbers, self._read)
        show(self._numbers, numbers_of(self._game.start))
        return self._pace, self._forced, self._numbers, *alone

    def _read(self) -> None:
        self._ui.autosave.touch()
        self._autoplay.pause_seconds = self._pace.value
        self._autoplay.plays_forced_moves = self._forced.value
        self._autoplay.uses_real_dice = self._real_dice.value
        self.shows_numbers = self._numbers.value
        self._changed()

    def update(self) -> None:
        if self._is_open:
            self._endings.update()
