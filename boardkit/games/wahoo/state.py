"""A Wahoo position, and how a roll is played in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, final

from boardkit.engine.dice import Dice, Face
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
        *("_lane", "_taken"),  # that of the seat to play, and a bit for each hole that has a marble
    )


@final
@dataclass(frozen=True, kw_only=True, repr=False)
class WahooState(_Draft, State):
    """A position in Wahoo. `pieces` gives the places of each color's marbles.

    >>> import boardkit as bk
    >>> bk.Wahoo(players=2).position({"red": [5]}).roll(2).play("5-7").pieces
    {'red': (7,), 'yellow': ()}
    """

    _workings = ("hits_partner", "lane_of", "mover", "rolls_again", "victim")

    __slots__ = ()

    if TYPE_CHECKING:
        rules: Wahoo
        _lane: Lane = field(init=False)
        _taken: int = field(init=False)
    marbles: tuple[Marbles, ...]  # for each seat, the sorted places of its marbles in play

    def __post_init__(self) -> None:
        is_over = self.winner is not None or self.stopped
        lanes = self.rules.lanes
        taken = (it.bits[place] for it in lanes.values() for place in self.marbles[it.seat])
        object.__setattr__(self, "_lane", lanes[self.turn])
        object.__setattr__(self, "_taken", sum(taken))
        object.__setattr__(self, "is_over", is_over)
        object.__setattr__(self, "needs_roll", not is_over and not self.dice)
        object.__setattr__(self, "_moves", self.after_roll(self.dice)._moves if self.dice else ())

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

    def roll(self, *faces: Face) -> WahooState:
        if (
            len(faces) == 1
            and type(faces[0]) is int
            and self.needs_roll
            and faces in self._lane.rolls
        ):
            return self.after_roll(faces)  # the usual case, made quick
        return State.roll(self, *faces)

    def after_roll(self, dice: Dice) -> WahooState:
        lane, taken = self._lane, self._taken
        mover = self.lane_of(self.turn) if lane.partner else lane
        own, routes = self.marbles[mover.seat], mover.routes[dice[0]]
        moves: list[Move] = []
        for place in (HOLDING, *own) if routes[HOLDING] and len(own) < lane.marbles else own:
            for route in routes[place]:
                if not taken & route.holes:  # the usual case, made quick
                    moves.append(route.move)
                elif route.in_the_way.isdisjoint(own):
                    moves.append(route.capture if taken & route.lands else route.move)
        return _ongoing(self.rules, self.marbles, taken, lane, dice, tuple(moves) or (PASS,))

    def after_move(self, move: Move) -> WahooState:
        rules, lane = self.rules, self._lane
        if not move.path:
            lane = lane if self.rolls_again(move) else lane.following
            return _ongoing(rules, self.marbles, self._taken, lane, (), ())
        mover = self.lane_of(self.turn) if lane.partner else lane
        route = mover.route_of[move.notation]
        marbles = self._without_victim(mover, route.target) if move.captures else [*self.marbles]
        own = [*marbles[mover.seat], route.target]
        if move.source is not None:
            own.remove(route.source)
        own.sort()
        marbles[mover.seat] = tuple(own)
        if own[0] >= mover.first_home and has_won(self.turn, marbles, rules):
            return WahooState(rules=rules, marbles=tuple(marbles), turn=self.turn, winner=self.turn)
        lane = lane if self.dice[0] in lane.again_on else lane.following
        return _ongoing(
            rules, tuple(marbles), self._taken ^ route.leaves | route.lands, lane, (), ()
        )

    def _without_victim(self, lane: Lane, target: int) -> list[Marbles]:
        marbles = [*self.marbles]
        for other, theirs in lane.crossings[target]:
            if theirs in marbles[other]:
                marbles[other] = tuple(place for place in marbles[other] if place != theirs)
        return marbles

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
    rules: Wahoo,
    marbles: tuple[Marbles, ...],
    taken: int,
    lane: Lane,
    dice: Dice,
    moves: tuple[Move, ...],
) -> WahooState:
    """Quickly build a state whose game goes on.

    Every roll makes two states, and a frozen class is slow to fill. So this fills a draft that has
    the same slots, and freezes it by changing its class.
    """
    state: Any = _Draft()
    state.rules, state.marbles, state._taken = rules, marbles, taken
    state._lane, state.turn = lane, lane.color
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


def has_won(seat: str, marbles: Sequence[Marbles], rules: Wahoo) -> bool:
    return all(all_home(marbles[rules.lanes[color].seat], rules) for color in rules.team_of(seat))
