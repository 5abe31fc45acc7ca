"""A Wahoo position, and how a roll is played in it."""

from __future__ import annotations

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, final

from boardkit.engine.dice import Dice
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.state import Move, Place, State
from boardkit.games.wahoo import text_board, words
from boardkit.games.wahoo.track import FIRST_HOME, HOLDING, LAST_HOME, NUMBERS, PASS, written

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

Marbles = tuple[int, ...]


@final
@dataclass(frozen=True, init=False, repr=False)
class WahooState(State):
    rules: Wahoo = field(hash=False)
    marbles: tuple[Marbles, ...]  # for each seat, the sorted places of its marbles in play

    def __init__(
        self,
        rules: Wahoo,
        marbles: tuple[Marbles, ...],
        turn: str,
        dice: Dice = (),
        winner: str | None = None,
        stopped: bool = False,
    ) -> None:
        # A frozen dataclass's own __init__ is three times slower, and every roll makes two states.
        fields = self.__dict__
        fields["rules"], fields["marbles"], fields["turn"] = rules, marbles, turn
        fields["dice"], fields["winner"], fields["stopped"] = dice, winner, stopped

    @property
    def pieces(self) -> Mapping[str, tuple[Place, ...]]:
        """Each color's places. Marbles in the holding row are left out."""
        places = (tuple(map(written, marbles)) for marbles in self.marbles)
        return FrozenDict(zip(self.rules.seats, places, strict=True))

    def legal_moves(self) -> list[Move]:
        rules, marbles = self.rules, self.marbles
        seat = rules.seat_numbers[self.turn]
        own, routes, crossings = marbles[seat], rules.routes[self.dice[0]], rules.crossings[seat]
        moves = []
        for place in (HOLDING, *own) if len(own) < rules.marbles else own:
            for route in routes[place]:
                if route.in_the_way.isdisjoint(own):
                    move = route.move
                    for other, their_place in crossings[route.target]:
                        if their_place in marbles[other]:
                            move = route.capture
                    moves.append(move)
        return moves or [PASS]

    def victim(self, seat: int, place: int) -> tuple[int, int] | None:
        """The seat and place of the opponent in the hole that `seat` calls `place`."""
        crossings = self.rules.crossings[seat][place]
        return next(((other, at) for other, at in crossings if at in self.marbles[other]), None)

    def after_roll(self, dice: Dice) -> WahooState:
        return WahooState(self.rules, self.marbles, self.turn, dice)

    def after_move(self, move: Move) -> WahooState:
        rules, marbles, turn = self.rules, self.marbles, self.turn
        seat = rules.seat_numbers[turn]
        if move.target is not None:
            marbles = self._moved(seat, move)
            if marbles[seat][0] >= FIRST_HOME and all_home(marbles[seat], rules):
                return WahooState(rules, marbles, turn, winner=turn)
        if not self.rolls_again(move):
            turn = rules.seats[(seat + 1) % rules.players]
        return WahooState(rules, marbles, turn)

    def _moved(self, seat: int, move: Move) -> tuple[Marbles, ...]:
        marbles, target = [*self.marbles], NUMBERS[move.target]
        own = [*marbles[seat]]
        if move.source is not None:
            own.remove(NUMBERS[move.source])
        insort(own, target)
        marbles[seat] = tuple(own)
        if move.captures and (victim := self.victim(seat, target)):
            other, their_place = victim
            marbles[other] = tuple(place for place in marbles[other] if place != their_place)
        return tuple(marbles)

    def rolls_again(self, move: Move) -> bool:
        rules = self.rules
        return self.dice[0] in rules.again_on and (bool(move.path) or rules.again_when_blocked)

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
