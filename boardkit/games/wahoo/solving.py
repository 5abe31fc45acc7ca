"""Best play for a lone Wahoo player, quick enough for all four marbles.

With nobody to capture them, marbles only go forward. So positions can be valued from the finish
backward, in one pass, and all that are equally far along can be valued at once by NumPy.
A position is a mask, with one bit for each place that holds a marble.
"""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from boardkit.engine.state import Move
from boardkit.games.wahoo.features import route_arrays
from boardkit.games.wahoo.state import WahooState
from boardkit.games.wahoo.track import FOUR_ARMS, HOLDING
from boardkit.solving.goal import TOLERANCE, TURNS, final_worth
from boardkit.solving.linear import Array
from boardkit.solving.walk import move_edge

if TYPE_CHECKING:
    from boardkit.games.wahoo.rules import Wahoo

# These are indexed by place, and HOLDING, being -1, picks the last entry.
BITS = np.array([*(1 << place for place in range(FOUR_ARMS.center + 1)), 0, 0], dtype=np.int64)
PROGRESS = np.array(
    [*range(FOUR_ARMS.center), FOUR_ARMS.corners[-1] - 1, HOLDING]
)  # every move raises this
OUTSIDE_HOME = ~BITS[FOUR_ARMS.first_home : FOUR_ARMS.last_home + 1].sum()


class Solitaire:
    """The worth of every position, whether or not play from the start can reach it."""

    def __init__(self, rules: Wahoo) -> None:
        places = _all_positions(rules)
        masks = BITS[places].sum(axis=1)
        order = masks.argsort()
        places, self._masks = places[order], masks[order]
        self._done = (places != HOLDING).all(axis=1) & (self._masks & OUTSIDE_HOME == 0)
        self._wins = self._done.astype(float)
        self._turns = np.zeros(len(places))
        rolls = _Rolls(rules)
        progress = PROGRESS[places].sum(axis=1)
        for level in np.unique(progress[~self._done])[::-1]:
            layer = np.flatnonzero((progress == level) & ~self._done)
            self._value(layer, *self._best_moves(layer, places[layer], rolls), rolls)

    def _best_moves(self, layer: Array, places: Array, rolls: _Rolls) -> tuple[Array, Array]:
        """The win chance and turns left by position and roll. The chance is -1 for a pass."""
        masks = self._masks[layer, None, None, None]
        change = rolls.change[places]  # by position, marble, route and roll
        legal = (change != 0) & (rolls.in_the_way[places] & masks == 0)
        after = np.searchsorted(self._masks, (masks ^ change)[legal])
        ends_turn = np.broadcast_to(rolls.move_ends_turn, legal.shape)[legal] | self._done[after]
        wins, turns = np.full(legal.shape, -1.0), np.full(legal.shape, np.inf)
        wins[legal], turns[legal] = self._wins[after], self._turns[after] + ends_turn
        # A die that lacks some faces can strand a marble, so winning at all comes before speed.
        best = wins.max(axis=(1, 2))
        turns[wins < best[:, None, None] - TOLERANCE] = np.inf
        return best, turns.min(axis=(1, 2))

    def _value(self, layer: Array, wins: Array, turns: Array, rolls: _Rolls) -> None:
        # A pass leads back to the same position: x = a + (1 - moving) x, so x = a / moving.
        can_move = wins >= 0
        moving = (can_move * rolls.chances).sum(axis=1)
        wins = (np.where(can_move, wins, 0) * rolls.chances).sum(axis=1)
        turns = (np.where(can_move, turns, rolls.pass_ends_turn) * rolls.chances).sum(axis=1)
        free = moving > 0
        self._wins[layer[free]] = wins[free] / moving[free]
        self._turns[layer[free]] = turns[free] / moving[free]
        self._turns[layer[~free]] = np.inf

    def __len__(self) -> int:
        return len(self._masks)

    def worth(self, state: WahooState) -> Array:
        if state.is_over:
            return final_worth(state)
        if state.dice:
            return self._worth_of(state, self.best_move(state))
        index = self._masks.searchsorted(sum(1 << place for place in state.marbles[0]))
        return np.array([self._wins[index], self._turns[index]])

    def best_move(self, state: WahooState) -> Move:
        worths = {move: self._worth_of(state, move) for move in state.moves()}
        surest = max(worth[0] for worth in worths.values())
        safe = [move for move, worth in worths.items() if worth[0] >= surest - TOLERANCE]
        return min(safe, key=lambda move: worths[move][TURNS])

    def _worth_of(self, state: WahooState, move: Move) -> Array:
        after: Any
        after, _, ends_turn = move_edge(state, move)
        worth = self.worth(after)
        worth[TURNS] += ends_turn
        return worth


class _Rolls:
    """The engine's own routes as arrays, so that no rule of movement is written twice."""

    def __init__(self, rules: Wahoo) -> None:
        faces = rules.die.faces
        self.chances = np.array([float(rules.roll_chances[face,]) for face in faces])
        self.move_ends_turn = ~np.isin(faces, rules.again_on)
        self.pass_ends_turn = self.move_ends_turn | (not rules.again_when_blocked)
        has_route, targets, in_the_way = route_arrays(rules)
        change = (BITS[:, None, None] | BITS[targets]) * has_route
        rolls = np.subtract(faces, 1)
        self.change = change.swapaxes(1, 2).take(rolls, axis=2)
        self.in_the_way = (in_the_way @ BITS).swapaxes(1, 2).take(rolls, axis=2)


def _all_positions(rules: Wahoo) -> Array:
    """One row of places for each position."""
    places = range((FOUR_ARMS.center if rules.center else FOUR_ARMS.last_home) + 1)
    rows = (
        (HOLDING,) * (rules.marbles - in_play) + chosen
        for in_play in range(rules.marbles + 1)
        for chosen in combinations(places, in_play)
    )
    return np.fromiter(rows, dtype=np.dtype((np.int8, (rules.marbles,))))
