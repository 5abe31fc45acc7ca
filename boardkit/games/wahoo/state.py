"""A Wahoo position, and how a roll is played in it."""

from __future__ import annotations

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import partial
from typing import TYPE_CHECKING, Any, final

from boardkit.engine.dice import Dice
from boardkit.engine.frozen import FrozenDict
from boardkit.engine.state import Move, Place, State
from boardkit.games.wahoo import text_board, words
from boardkit.games.wahoo.track import FIRST_HOME, HOLDING, LAST_HOME, NUMBERS, PASS, written

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

Marbles = tuple[int, ...]


class _Draft:
    """The fields of a WahooState, still open to change. See `_ongoing`."""

    __slots__ = (
        *("rules", "marbles", "turn", "dice", "winner", "stopped"),
        *("is_over", "needs_roll", "_moves"),  # State can work these out, but a slot is quicker
    )


@final
@dataclass(frozen=True, kw_only=True, repr=False)
class WahooState(_Draft, State):
    __slots__ = ()

    if TYPE_CHECKING:
        rules: Wahoo
    marbles: tuple[Marbles, ...]  # for each seat, the sorted places of its marbles in play

    def __post_init__(self) -> None:
        is_over = self.winner is not None or self.stopped
        object.__setattr__(self, "is_over", is_over)
        object.__setattr__(self, "needs_roll", not is_over and not self.dice)
        object.__setattr__(self, "_moves", self._moves_for(self.dice[0]) if self.dice else ())

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle would otherwise assign to the slots, which a frozen class forbids.
        return partial(WahooState, **{f.name: getattr(self, f.name) for f in fields(self)}), ()

    @property
    def pieces(self) -> Mapping[str, tuple[Place, ...]]:
        """Each color's places. Marbles in the holding row are left out."""
        places = (tuple(map(written, marbles)) for marbles in self.marbles)
        return FrozenDict(zip(self.rules.seats, places, strict=True))

    def legal_moves(self) -> tuple[Move, ...]:
        return self._moves

    def _moves_for(self, roll: int) -> tuple[Move, ...]:
        marbles, lane = self.marbles, self.rules.lanes[self.turn]
        own, routes = marbles[lane.seat], lane.routes[roll]
        may_enter = routes[HOLDING] and len(own) < self.rules.marbles
        moves: tuple[Move, ...] = ()
        for place in (HOLDING, *own) if may_enter else own:
            for route in routes[place]:
                if route.in_the_way.isdisjoint(own):
                    move = route.move
                    for other, their_place in lane.crossings[route.target]:
                        if their_place in marbles[other]:
                            move = route.capture
                    moves += (move,)
        return moves or (PASS,)

    def victim(self, color: str, place: int) -> tuple[int, int] | None:
        """The seat and place of the opponent in the hole that `color` calls `place`."""
        for other, their_place in self.rules.lanes[color].crossings[place]:
            if their_place in self.marbles[other]:
                return other, their_place
        return None

    def after_roll(self, dice: Dice) -> WahooState:
        return _ongoing(self.rules, self.marbles, self.turn, dice, self._moves_for(dice[0]))

    def after_move(self, move: Move) -> WahooState:
        rules, marbles, turn = self.rules, self.marbles, self.turn
        lane = rules.lanes[turn]
        if move.path:
            marbles = self._moved(lane.seat, move)
            if marbles[lane.seat][0] >= FIRST_HOME and all_home(marbles[lane.seat], rules):
                return WahooState(rules=rules, marbles=marbles, turn=turn, winner=turn)
        return _ongoing(rules, marbles, turn if self.rolls_again(move) else lane.next_turn, (), ())

    def _moved(self, seat: int, move: Move) -> tuple[Marbles, ...]:
        marbles, target = [*self.marbles], NUMBERS[move.target]
        own = [*marbles[seat]]
        if move.source is not None:
            own.remove(NUMBERS[move.source])
        insort(own, target)
        marbles[seat] = tuple(own)
        if move.captures and (victim := self.victim(self.turn, target)):
            other, their_place = victim
            left = [*marbles[other]]
            left.remove(their_place)
            marbles[other] = tuple(left)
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

    def feats(self, move: Move) -> tuple[str, ...]:
        return words.feats(move)

    def position_keywords(self) -> dict[str, Any]:
        pieces = {color: list(places) for color, places in self.pieces.items()}
        dice = {"dice": list(self.dice)} if self.dice else {}
        return {"pieces": pieces, "turn": self.turn, **dice}

    def __str__(self) -> str:
        return text_board.draw(self)


def _ongoing(
    rules: Wahoo, marbles: tuple[Marbles, ...], turn: str, dice: Dice, moves: tuple[Move, ...]
) -> WahooState:
    """Quickly build a state whose game goes on.

    Every roll makes two states, and a frozen class is slow to fill. So this fills a draft that has
    the same slots, and freezes it by changing its class.
    """
    state: Any = _Draft()
    state.rules, state.marbles, state.turn = rules, marbles, turn
    state.dice, state.needs_roll, state._moves = dice, not dice, moves
    state.winner, state.stopped, state.is_over = None, False, False
    state.__class__ = WahooState
    return state  # type: ignore[no-any-return]


def all_home(marbles: Marbles, rules: Wahoo) -> bool:
    return len(marbles) == rules.marbles and marbles[0] >= FIRST_HOME and marbles[-1] <= LAST_HOME
