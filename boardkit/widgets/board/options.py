"""The drawer under a board: pace, real dice, and ways to stop early."""

from collections.abc import Callable
from typing import Any

from boardkit.drawing.places import numbers_of
from boardkit.engine.game import Game
from boardkit.engine.words import titled
from boardkit.widgets.board.autoplay import PACES, Autoplay
from boardkit.widgets.ui import UI, mark, show


class Options:
    def __init__(self, ui: UI, game: Game, autoplay: Autoplay, changed: Callable[[], None]) -> None:
        self._ui, self._game, self._autoplay, self._changed = ui, game, autoplay, changed
        self._is_open = self.shows_numbers = False
        self.opener = ui.button("Options", self._toggle, "bk-quiet bk-opener")
        self.widget = ui.box("bk-card bk-options bk-hidden")

    def copy(self, other: "Options") -> None:
        self._autoplay.pause_seconds = other._autoplay.pause_seconds
        self._autoplay.plays_forced_moves = other._autoplay.plays_forced_moves
        self.shows_numbers = other.shows_numbers
        is_alone = self._autoplay.only_seat is None
        self._autoplay.uses_real_dice = other._autoplay.uses_real_dice and is_alone

    def _toggle(self) -> None:
        if not self.widget.children:  # built on demand, so that the board appears sooner
            self.widget.children = self._build()
        self._is_open = not self._is_open
        mark(self.opener, "bk-on", self._is_open)
        show(self.widget, self._is_open)
        self.update()

    def _build(self) -> tuple[Any, ...]:
        ui, auto = self._ui, self._autoplay
        self._pace = ui.dropdown("Pace", PACES.items(), auto.pause_seconds, self._read)
        self._forced = ui.checkbox("Play forced moves for me", auto.plays_forced_moves, self._read)
        real = f"Type in real {self._game.state.next_device().words.several}"
        self._real_dice = ui.checkbox(real, auto.uses_real_dice, self._read)
        self._resign = ui.button("Resign", self._resigned, "bk-quiet")
        self._draw = ui.button("Agree a draw", self._game.agree_draw, "bk-quiet")
        endings = ui.box("bk-row bk-fill", self._resign, self._draw)
        alone = (self._real_dice, endings) if auto.only_seat is None else ()
        self._numbers = ui.checkbox("Number the holes", self.shows_numbers, self._read)
        show(self._numbers, numbers_of(self._game.start))
        return self._pace, self._forced, self._numbers, *alone

    def _read(self) -> None:
        self._autoplay.pause_seconds = self._pace.value
        self._autoplay.plays_forced_moves = self._forced.value
        self._autoplay.uses_real_dice = self._real_dice.value
        self.shows_numbers = self._numbers.value
        self._changed()

    def update(self) -> None:
        if self._is_open:
            people, is_over = self._people(), self._game.state.is_over
            is_named = people and people[0] != "you"
            self._resign.description = f"Resign as {titled(people[0])}" if is_named else "Resign"
            self._resign.disabled = is_over or not people
            self._draw.disabled = is_over or len(self._game.rules.seats) < 2

    def _people(self) -> list[str]:
        """The people at the table, starting with the next to play."""
        seats = self._game.rules.seats
        first = seats.index(self._game.state.turn)
        return [seat for seat in (*seats[first:], *seats[:first]) if seat not in self._game.bots]

    def _resigned(self) -> None:
        game, people = self._game, self._people()
        if len(people) > 1 and len(game.rules.seats) > 2:
            game.bots = {**game.bots, people[0]: "random"}  # the others play on
        elif people:
            game.resign(people[0])
