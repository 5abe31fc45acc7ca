"""The time before the first roll, in a game whose players may arrange their own pieces."""

import random
from collections.abc import Sequence
from dataclasses import replace

from boardkit.engine.game import Game
from boardkit.engine.state import Move

SHUFFLE_SWAPS = 60


class Arranging:
    def __init__(self, game: Game, waiting: list[str] | None) -> None:
        """`waiting` are the seats that have yet to arrange, if that is known already."""
        self._game = game
        self.waiting = _may_arrange(game) if waiting is None else waiting

    def _people(self) -> list[str]:
        if self._game.history:
            self.waiting.clear()
        return [seat for seat in self.waiting if seat not in self._game.bots]

    @property
    def seat(self) -> str | None:
        """Who is arranging now."""
        return next(iter(self._people()), None)

    @property
    def is_last(self) -> bool:
        return len(self._people()) == 1

    def moves(self) -> Sequence[Move]:
        return self._game.rules.rearrangements(self._game.start, self.seat) if self.seat else ()

    def swap(self, move: Move) -> None:
        self._game.rearrange(self._game.rules.rearranged(self._game.start, move))

    def shuffle(self) -> None:
        if seat := self.seat:
            rules, start, rng = self._game.rules, self._game.start, random.Random()
            for _ in range(SHUFFLE_SWAPS):
                start = rules.rearranged(start, rng.choice(rules.rearrangements(start, seat)))
            self._game.rearrange(start)

    def keep(self, seat: str) -> None:
        if seat == self.seat:
            self.waiting.remove(seat)


def _may_arrange(game: Game) -> list[str]:
    """A start that was chosen on purpose is left as it is."""
    rules = game.rules
    usual = replace(rules.start(), turn=game.start.turn)
    is_fresh = not game.history and not game.undone and game.start == usual
    return [seat for seat in rules.seats if is_fresh and rules.rearrangements(game.start, seat)]
