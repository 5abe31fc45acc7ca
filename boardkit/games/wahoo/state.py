"""A Wahoo position, and how a roll is played in it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, final

from boardkit.engine.dice import Dice
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.state import Move, Place, State
from boardkit.games.wahoo import text_board, words
from boardkit.games.wahoo.track import FIRST_HOME, HOLDING, LAST_HOME, PASS, numbered, written

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

Marbles = tuple[int, ...]


@final
@dataclass(frozen=True, kw_only=True, repr=False)
class WahooState(State):
    rules: Wahoo = field(hash=False)
    marbles: tuple[Marbles, ...]  # for each seat, the sorted places of its marbles in play

    @property
    def pieces(self) -> Mapping[str, tuple[Place, ...]]:
        """Each color's places. Marbles in the holding row are left out."""
        places = (tuple(map(written, marbles)) for marbles in self.marbles)
        return FrozenDict(zip(self.rules.seats, places, strict=True))

    def legal_moves(self) -> list[Move]:
        rules = self.rules
        seat = rules.seats.index(self.turn)
        own = self.marbles[seat]
        routes = rules.routes[self.dice[0]]
        moves = []
        for place in (HOLDING, *own) if len(own) < rules.marbles else own:
            for route in routes[place]:
                if route.in_the_way.isdisjoint(own):
                    moves.append(route.capture if self.victim(seat, route.target) else route.move)
        return moves or [PASS]

    def victim(self, seat: int, place: int) -> tuple[int, int] | None:
        """The seat and place of the opponent in the hole that `seat` calls `place`."""
        for crossing in self.rules.crossings[seat][place]:
            other, their_place = crossing
            if their_place in self.marbles[other]:
                return crossing
        return None

    def after_roll(self, dice: Dice) -> WahooState:
        return WahooState(rules=self.rules, turn=self.turn, dice=dice, marbles=self.marbles)

    def after_move(self, move: Move) -> WahooState:
        rules = self.rules
        seat = rules.seats.index(self.turn)
        marbles = self.marbles if move.target is None else self._moved(seat, move)
        if all_home(marbles[seat], rules):
            return WahooState(rules=rules, turn=self.turn, winner=self.turn, marbles=marbles)
        if not self.rolls_again(move):
            seat = (seat + 1) % rules.players
        return WahooState(rules=rules, turn=rules.seats[seat], marbles=marbles)

    def _moved(self, seat: int, move: Move) -> tuple[Marbles, ...]:
        marbles = list(self.marbles)
        target = numbered(move.target)
        marbles[seat] = tuple(sorted({*marbles[seat], target} - {numbered(move.source)}))
        if move.captures and (victim := self.victim(seat, target)):
            other, their_place = victim
            marbles[other] = tuple(place for place in marbles[other] if place != their_place)
        return tuple(marbles)

    def rolls_again(self, move: Move) -> bool:
        rules = self.rules
        moved = move.target is not None
        return self.dice[0] in rules.again_on and (moved or rules.again_when_blocked)

    def ends_turn(self, action: Move | Dice, after: WahooState) -> bool:
        return isinstance(action, Move) and not self.rolls_again(action)

    def why_not(self, notation: str) -> str:
        return words.why_not(self, notation)

    def describe_move(self, move: Move, after: WahooState) -> str:
        return words.describe(self, move, after)

    def label(self, move: Move) -> str:
        return words.label(move)

    def position_keywords(self) -> dict[str, Any]:
        pieces = {color: list(places) for color, places in self.pieces.items()}
        dice = {"dice": list(self.dice)} if self.dice else {}
        return {"pieces": pieces, "turn": self.turn, **dice}

    def __str__(self) -> str:
        return text_board.draw(self)


def all_home(marbles: Marbles, rules: Wahoo) -> bool:
    return len(marbles) == rules.marbles and marbles[0] >= FIRST_HOME and marbles[-1] <= LAST_HOME
