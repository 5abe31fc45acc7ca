"""How far each marker is from home, allowing for blocks and for the danger on the way.

A distance is in steps. A square where a marker may be captured costs extra: the chance of that,
times the steps that it would have to take again. So the shortest way may be round the side.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from boardkit.games.forward_advance.grid import DIAGONAL_NUMBERS, NUMBERS, OPPONENT, Markers
from boardkit.solving.linear import Array

if TYPE_CHECKING:
    from boardkit.games.forward_advance.rules import ForwardAdvance

FEAR = 0.55  # A risk counts for less than its full cost, because waiting for safety loses races.
CREEP = 0.25  # the share of a threat that it still has from one step further off
LAST_STEP = 1.0  # what being across is worth, beyond the step itself
PAST_OWN, PAST_THEIRS = 3.0, 12.0  # the extra steps that a block is worth going round
FAR = 1_000.0
OURS = np.array(NUMBERS)[:, None]  # a column, to hold against a row of their markers


class Geometry:
    """The board as one color sees it, with its squares numbered."""

    def __init__(self, rules: ForwardAdvance, color: str) -> None:
        grid = rules.grid
        self.index, size = grid.index, len(grid.index)
        self.across = frozenset(it for it in grid.squares if not grid.ranks_to_go(color, it))
        self.is_across = np.array([it in self.across for it in grid.squares])
        self.is_goal = np.tile(self.is_across, (len(NUMBERS), 1))
        self.is_back_rank = (
            np.array([grid.advance(color, it) for it in grid.squares]) == grid.ranks - 1
        )
        self.is_safe = np.array([rules.shelters(it, color) for it in grid.squares])
        self.is_theirs_safe = np.array([rules.shelters(it, OPPONENT[color]) for it in grid.squares])
        self.setback = np.array([grid.advance(color, it) + 0.5 for it in grid.squares])
        if rules.scoring == "once":
            self.setback[self.is_across] = 0
        files, ranks = np.array(list(grid.squares.values())).T
        across, up = abs(files[:, None] - files), abs(ranks[:, None] - ranks)
        steps = [np.maximum(across, up) if n in DIAGONAL_NUMBERS else across + up for n in NUMBERS]
        # By number, from and to: the chance to get there in a turn, if nothing is in the way.
        self.reach = np.array([_reach(rules, n)[np.minimum(steps[n - 1], 4)] for n in NUMBERS])
        self.log_escape = np.log1p(-self.reach)
        self.adjacent = np.array(steps) == 1
        # Each square's neighbors, in one long row of all six numbers. The last entry is FAR.
        self.neighbors = np.full((8, len(NUMBERS) * size), -1)
        for row, (number, square) in enumerate(np.ndindex(len(NUMBERS), size)):
            near = np.flatnonzero(self.adjacent[number, square])
            self.neighbors[: len(near), row] = number * size + near

    def numbered(self, markers: Iterable[tuple[str, int]]) -> tuple[Array, Array]:
        """Their squares and numbers, in a fixed order, so that sums always round alike."""
        ordered = sorted(markers)
        squares = np.array([self.index[square] for square, _ in ordered], int)
        return squares, np.array([number for _, number in ordered], int)


def _reach(rules: ForwardAdvance, number: int) -> Array:
    """By steps, from none to four or more."""
    rolls = rules.roll_chances.items()
    one, two, three = (
        float(sum(chance for dice, chance in rolls if dice.count(number) >= times))
        for times in (1, 2, 3)
    )
    two += CREEP * one * one
    return np.minimum([0, one, two, three + CREEP * one * two, 0], 0.95)


@lru_cache(maxsize=16)
def geometry_of(rules: ForwardAdvance, color: str) -> Geometry:
    return Geometry(rules, color)


def distances(rules: ForwardAdvance, color: str, pieces: Mapping[str, Markers]) -> Array:
    """By number less one, and square: how far such a marker has to go from there."""
    board = geometry_of(rules, color)
    parked = board.across.intersection(pieces[color])
    return _distances(board, frozenset(pieces[OPPONENT[color]].items()), parked)


def threats(rules: ForwardAdvance, color: str, pieces: Mapping[str, Markers]) -> Array:
    """By number less one, and square: the steps that a marker there stands to cost the opponent."""
    board, their_board = geometry_of(rules, color), geometry_of(rules, OPPONENT[color])
    squares, numbers = board.numbered(pieces[OPPONENT[color]].items())
    at_stake = _can_take(board, squares, numbers) * their_board.setback[squares]
    return (at_stake[:, None, :] @ board.reach[:, squares])[:, 0]  # type: ignore[no-any-return]


@lru_cache(maxsize=256)  # They stay the same for most of a turn.
def _distances(
    board: Geometry, theirs: frozenset[tuple[str, int]], parked: frozenset[str]
) -> Array:
    squares, numbers = board.numbered(theirs)
    can_take = _can_take(board, squares, numbers)
    danger = FEAR * _risk(board, squares, numbers) * board.setback
    entering, is_goal = 1 + danger, board.is_goal.copy()
    entering[:, squares] += PAST_THEIRS * ~can_take
    is_goal[:, squares] &= can_take
    for square in parked:
        entering[:, board.index[square]] += PAST_OWN
        is_goal[:, board.index[square]] = False
    steps = np.minimum(_shortest(board, entering, is_goal), 40)
    return danger + np.where(board.is_across, 0, steps + LAST_STEP)  # type: ignore[no-any-return]


def _can_take(board: Geometry, squares: Array, numbers: Array) -> Array:
    """By our number and their marker."""
    return (numbers < OURS) & ~board.is_theirs_safe[squares]  # type: ignore[no-any-return]


def _risk(board: Geometry, squares: Array, numbers: Array) -> Array:
    """By our number and square: roughly the chance of being captured there in a turn."""
    escape = board.log_escape[numbers - 1, squares]
    escapes = (numbers > OURS) @ escape
    if (on_safe := board.is_theirs_safe[squares]).any():  # Their super markers take any number.
        next_door = escape * board.adjacent[numbers - 1, squares]
        escapes += (on_safe & (numbers <= OURS)) @ next_door
    return (1 - np.exp(escapes)) * ~board.is_safe  # type: ignore[no-any-return]


def _shortest(board: Geometry, entering: Array, is_goal: Array) -> Array:
    """Let each square take the best of its neighbors, until none improves (Bellman and Ford)."""
    steps, entering = np.where(is_goal, 0, FAR).ravel(), entering.ravel()
    onward = np.full(len(steps) + 1, FAR)
    while True:
        np.add(steps, entering, out=onward[:-1])
        better = np.minimum(steps, np.minimum.reduce(onward[board.neighbors]))
        if better.tobytes() == steps.tobytes():  # NumPy's own comparison takes as long as a round.
            return steps.reshape(is_goal.shape)
        steps = better
