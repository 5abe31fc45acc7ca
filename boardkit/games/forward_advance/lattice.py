"""Forward Advance as arrays, so that the expert can look at many positions at once.

A side is 0 for red and 1 for green. Its twelve markers are in the order 1, 1, 2, 2 ... 6, 6.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from boardkit.games.forward_advance.grid import (
    AREA_DEPTH,
    COLORS,
    COPIES,
    DIAGONAL,
    LONGEST_JUMP,
    NUMBERS,
    STRAIGHT,
)
from boardkit.solving.linear import Array

if TYPE_CHECKING:
    from boardkit.games.forward_advance.rules import ForwardAdvance
    from boardkit.games.forward_advance.state import ForwardAdvanceState

NUMBER_OF = np.repeat(NUMBERS, COPIES)  # by marker


class Lattice:
    """The board with its squares numbered. One more square, `off`, holds any missing marker."""

    def __init__(self, rules: ForwardAdvance) -> None:
        grid = rules.grid
        self.rules, self.off = rules, len(grid.index)
        # These three are by side and square.
        self.advance = np.array(
            [[*(grid.advance(c, it) for it in grid.index), 0] for c in COLORS], np.int16
        )
        self.to_go = np.maximum(0, grid.ranks - AREA_DEPTH - self.advance)
        self.is_safe = np.array(
            [[*(rules.shelters(it, c) for it in grid.index), False] for c in COLORS]
        )
        # By number less one, square, direction and distance less one.
        shape = len(NUMBERS), self.off + 1, len(STRAIGHT + DIAGONAL), LONGEST_JUMP
        self.rays = np.full(shape, self.off)
        for number in NUMBERS:
            for square, at in grid.index.items():
                for way, ray in enumerate(grid.rays(square, number)):
                    self.rays[number - 1, at, way, : len(ray)] = [grid.index[it] for it in ray]


@lru_cache(maxsize=4)
def lattice_of(rules: ForwardAdvance) -> Lattice:
    return Lattice(rules)


class Positions(NamedTuple):
    at: Array  # by position, side and marker: its square
    scored: Array  # by position, side and number less one: whether it is scored for good
    dice: Array  # by position and number less one: how many such dice are left

    @classmethod
    def of(cls, state: ForwardAdvanceState) -> Positions:
        index = state.rules.grid.index
        at = np.full((len(COLORS), len(NUMBER_OF)), len(index))
        for side, color in enumerate(COLORS):
            for square, number in sorted(state.pieces[color].items()):
                first = COPIES * (number - 1)
                at[side, first + (at[side, first] != len(index))] = index[square]
        scored = [[number in state.scored[color] for number in NUMBERS] for color in COLORS]
        return cls(at[None], np.array([scored]), counted([state.dice]))

    def take(self, rows: Array | slice) -> Positions:
        return Positions(self.at[rows], self.scored[rows], self.dice[rows])

    def put(self, rows: Array, others: Positions) -> None:
        self.at[rows], self.scored[rows], self.dice[rows] = others


def counted(rolls: Sequence[Sequence[int]]) -> Array:
    """How many dice of each roll show each number."""
    return np.array([[dice.count(number) for number in NUMBERS] for dice in rolls], np.int8)


class Hops(NamedTuple):
    """Moves, and where they lead. A capture comes once for each square to put the marker on."""

    parent: Array  # the row of the position that it is played in
    source: Array
    target: Array
    after: Positions


def options(lattice: Lattice, side: int, now: Positions) -> Hops:
    """Every move that the dice allow, apart from ending the turn."""
    parent, marker = np.nonzero(now.dice[:, NUMBER_OF - 1])
    number, source = NUMBER_OF[marker], now.at[parent, side, marker]
    rays = lattice.rays[number - 1, source]
    there = _numbers_on(lattice, side, now)[parent[:, None, None], rays]
    strength = np.where(lattice.is_safe[side, source], max(NUMBERS) + 1, number)[:, None, None]
    may_take = (there < 0) & (-there < strength) & ~lattice.is_safe[1 - side, rays]
    is_legal = ((there == 0) | may_take) & (rays != lattice.off)
    is_legal &= np.arange(LONGEST_JUMP) < now.dice[parent, number - 1][:, None, None]
    for jumped in range(LONGEST_JUMP - 1):
        is_legal[..., jumped + 1 :] &= there[..., jumped, None] != 0

    mover, way, jumps = np.nonzero(is_legal)
    parent, number, target = parent[mover], number[mover], rays[mover, way, jumps]
    after, rows = now.take(parent), np.arange(len(parent))
    after.at[rows, side, marker[mover]] = target
    after.dice[rows, number - 1] -= (jumps + 1).astype(np.int8)
    if lattice.rules.scoring == "once":
        after.scored[rows, side, number - 1] |= lattice.to_go[side, target] == 0

    takes, victim = np.nonzero(after.at[:, 1 - side] == target[:, None])
    if len(takes):
        which, square = returns(lattice, side, after.take(takes))
        rows = np.concatenate([np.delete(rows, takes), takes[which]])
        after = after.take(rows)
        after.at[np.arange(len(rows) - len(which), len(rows)), 1 - side, victim[which]] = square
    return Hops(parent[rows], source[mover][rows], target[rows], after)


def returns(lattice: Lattice, side: int, now: Positions) -> tuple[Array, ...]:
    """The rows and squares where this side may put back a marker that it has captured."""
    is_empty = _numbers_on(lattice, side, now)[:, :-1] == 0
    advance = lattice.advance[1 - side, :-1]
    nearest = np.where(is_empty, advance, lattice.off).min(axis=1, keepdims=True)
    return np.nonzero(is_empty & (advance <= np.maximum(AREA_DEPTH - 1, nearest)))


def has_won(lattice: Lattice, side: int, now: Positions) -> Array:
    is_across = lattice.to_go[side, now.at[:, side]] == 0
    return np.asarray((is_across[:, ::2] | is_across[:, 1::2] | now.scored[:, side]).all(axis=1))


def _numbers_on(lattice: Lattice, side: int, now: Positions) -> Array:
    """By position and square. This side's numbers are positive, and the other's negative."""
    on, rows = np.zeros((len(now.at), lattice.off + 1), np.int8), np.arange(len(now.at))[:, None]
    on[rows, now.at[:, 1 - side]] = -NUMBER_OF
    on[rows, now.at[:, side]] = NUMBER_OF
    return on
