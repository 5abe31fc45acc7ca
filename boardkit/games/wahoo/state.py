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
from boardkit.games.wahoo.track import HOLDING, PASS, Lane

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
        places = (tuple(map(self.rules.track.written, marbles)) for marbles in self.marbles)
        return FrozenDict(zip(self.rules.seats, places, strict=True))

    @property
    def mover(self) -> str:
        """The color whose marbles this turn's rolls move."""
        return self.lane_of(self.turn).color

    def lane_of(self, seat: str) -> Lane:
        """The lane in which a seat plays: its own, or its partner's once its marbles are home."""
        rules = self.rules
        lane = rules.lanes[seat]
        if lane.partner and all_home(self.marbles[lane.seat], rules):
            return rules.lanes[lane.partner]
        return lane

    def legal_moves(self) -> tuple[Move, ...]:
        return self._moves

    def _moves_for(self, roll: int) -> tuple[Move, ...]:
        marbles, lane = self.marbles, self.rules.lanes[self.turn]
        if lane.partner:
            lane = self.lane_of(self.turn)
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
        """The seat and place of the other color in the hole that `color` calls `place`."""
        for other, their_place in self.rules.lanes[color].crossings[place]:
            if their_place in self.marbles[other]:
                return other, their_place
        return None

    def hits_partner(self, move: Move) -> bool:
        rules = self.rules
        if not (rules.partners and move.captures):
            return False
        victim = self.victim(self.mover, rules.track.numbers[move.target])
        return victim is not None and rules.seats[victim[0]] in rules.team_of(self.turn)

    def after_roll(self, dice: Dice) -> WahooState:
        return _ongoing(self.rules, self.marbles, self.turn, dice, self._moves_for(dice[0]))

    def after_move(self, move: Move) -> WahooState:
        rules, marbles, turn = self.rules, self.marbles, self.turn
        lane = rules.lanes[turn]
        if move.path:
            moving = self.lane_of(turn) if lane.partner else lane
            marbles = self._moved(moving, move)
            if marbles[moving.seat][0] >= moving.first_home and has_won(turn, marbles, rules):
                return WahooState(rules=rules, marbles=marbles, turn=turn, winner=turn)
        return _ongoing(rules, marbles, turn if self.rolls_again(move) else lane.next_turn, (), ())

    def _moved(self, lane: Lane, move: Move) -> tuple[Marbles, ...]:
        seat, numbers = lane.seat, lane.numbers
        marbles, target = [*self.marbles], numbers[move.target]
        own = [*marbles[seat]]
        if move.source is not None:
            own.remove(numbers[move.source])
        insort(own, target)
        marbles[seat] = tuple(own)
        if move.captures and (victim := self.victim(lane.color, target)):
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
        return words.label(self.rules.track, move)

    def spell_out(self, move: Move) -> str:
        return words.spell_out(self.rules.track, move)

    def renumbered(self, text: str) -> str:
        return words.renumbered(self.rules.track, self.mover, text)

    def feats(self, move: Move) -> tuple[str, ...]:
        return words.feats(self.rules.track, move)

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
    track = rules.track
    return (
        len(marbles) == rules.marbles
        and track.first_home <= marbles[0]
        and marbles[-1] <= track.last_home
    )


def has_won(seat: str, marbles: tuple[Marbles, ...], rules: Wahoo) -> bool:
    return all(all_home(marbles[rules.lanes[color].seat], rules) for color in rules.team_of(seat))
