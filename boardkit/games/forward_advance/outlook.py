"""How far each marker is from home, allowing for blocks and for the danger on the way.

A square where a marker may be captured costs extra: the chance of that, times the steps that it
would have to take again. So the shortest way may be round the side. It is all in whole numbers,
which are quick, and the same on every machine.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from boardkit.games.forward_advance.grid import AREA_DEPTH, DIAGONAL_NUMBERS, NUMBERS
from boardkit.games.forward_advance.lattice import NUMBER_OF, Lattice
from boardkit.solving.linear import Array

STEP, CERTAIN = 16, 128  # the units of a distance, and of a chance
FEAR = 0.55  # A risk counts for less than its full cost, because waiting for safety loses races.
CREEP = 0.25  # the share of a threat that it still has from one step further off
# The extra steps that a block is worth going round.
PAST_OWN, PAST_THEIRS = np.int16(3 * STEP), np.int16(8 * STEP)
FAR = np.int16(250 * STEP)
SIDES = np.arange(2)[:, None, None]
OURS = np.array(NUMBERS, np.int8)[:, None]
DIAGONALS = slice(None, None, 5)  # the 1s and the 6s


class Terrain:
    """What never changes. Each side sees the squares as cells, rank by rank from its own edge."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, grid = lattice, lattice.rules.grid
        self.shape = grid.ranks, grid.files
        files = np.array([file for file, _ in grid.squares.values()])
        cells = lattice.advance[:, :-1] * grid.files + files
        self.cell = np.column_stack([cells, [lattice.off] * 2])  # by side and square
        squares = cells.argsort(axis=1)
        # By our side, their number and square, and our cell and number: the chance of a capture.
        self.hazard = [_hazard(lattice, side, squares[side]) for side in range(2)]
        setback = np.rint(FEAR * STEP * (np.arange(grid.ranks) + 0.5)).astype(np.int16)
        setback[-AREA_DEPTH:] *= lattice.rules.scoring != "once"
        self.setback = setback.repeat(grid.files)[:, None, None, None]


@lru_cache(maxsize=4)
def terrain_of(lattice: Lattice) -> Terrain:
    return Terrain(lattice)


def _hazard(lattice: Lattice, side: int, squares: Array) -> Array:
    """Roughly, since it takes no account of what is in the attacker's way."""
    files, ranks = np.array(list(lattice.rules.grid.squares.values())).T
    across, up = abs(files[:, None] - files[squares]), abs(ranks[:, None] - ranks[squares])
    hazard = np.zeros((len(NUMBERS), lattice.off + 1, lattice.off, len(NUMBERS)), np.int16)
    for theirs in NUMBERS:
        steps = np.maximum(across, up) if theirs in DIAGONAL_NUMBERS else across + up
        chance = _reach(lattice, theirs)[np.minimum(steps, 4)] * ~lattice.is_safe[side, squares]
        is_super = lattice.is_safe[1 - side, :-1, None] & (steps == 1)
        for ours in NUMBERS:
            hazard[theirs - 1, :-1, :, ours - 1] = chance * (is_super | (theirs > ours))
    return hazard


def _reach(lattice: Lattice, number: int) -> Array:
    """The chance to go so many steps in a turn, from none to four or more."""
    rolls = lattice.rules.roll_chances.items()
    one, two, three = (
        float(sum(chance for dice, chance in rolls if dice.count(number) >= times))
        for times in (1, 2, 3)
    )
    two += CREEP * one * one
    return np.array([round(CERTAIN * it) for it in (0, one, two, three + CREEP * one * two, 0)])


def outlook(lattice: Lattice, at: Array) -> tuple[Array, Array]:
    """By side, marker and position, as `at` is: how far it has to go, and its risk where it is."""
    land, rows = terrain_of(lattice), np.arange(at.shape[-1])
    risk, blocks = _risks(land, at), _blocks(land, at)
    entering = risk * land.setback // CERTAIN + blocks + STEP
    onward = _shortest(*(it.reshape(*land.shape, *it.shape[1:]) for it in (entering, blocks == 0)))

    is_missing = at == lattice.off
    cell = np.where(is_missing, 0, land.cell[SIDES, at])
    where = ((cell * 2 + SIDES) * len(NUMBERS) + NUMBER_OF[:, None] - 1) * len(rows) + rows
    to_go = lattice.to_go[SIDES, at]
    # A marker that is short of home pays a step for its own square, which rewards getting across.
    way = np.where(to_go, onward.take(where), entering.take(where) - STEP - PAST_OWN)
    return np.where(is_missing, STEP * (to_go + 3), way), risk.take(where) * ~is_missing


def _risks(land: Terrain, at: Array) -> Array:
    """By cell, side, number and position: the chance that such a marker would be captured."""
    risk = np.empty((land.lattice.off, 2, len(NUMBERS), at.shape[-1]), np.int16)
    for side, hazard in enumerate(land.hazard):
        total = np.zeros((at.shape[-1], *hazard.shape[2:]), np.int16)
        for number, squares in zip(NUMBER_OF, at[1 - side], strict=True):
            total += hazard[number - 1].take(squares, axis=0)
        risk[:, side] = total.transpose(1, 2, 0)
    return risk.clip(0, CERTAIN, out=risk)


def _blocks(land: Terrain, at: Array) -> Array:
    """Laid out as the risks: the cost of their markers that stand firm, and of ours across."""
    lattice, rows, theirs = land.lattice, np.arange(at.shape[-1]), at[::-1]
    firmness = np.zeros((lattice.off + 1, 2, 1, len(rows)), np.int8)
    parked = np.zeros(firmness.shape, np.int16)
    firmness[land.cell[SIDES, theirs], SIDES, 0, rows] = np.where(
        lattice.is_safe[1 - SIDES, theirs], max(NUMBERS), NUMBER_OF[:, None]
    )
    parked[land.cell[SIDES, at], SIDES, 0, rows] = PAST_OWN * (lattice.to_go[SIDES, at] == 0)
    return np.asarray((firmness[:-1] >= OURS) * PAST_THEIRS + parked[:-1])


def _shortest(entering: Array, is_free: Array) -> Array:
    """The cost of entering each cell and going on home, forward or sideways, from the far rank."""
    ranks, files = entering.shape[:2]
    onward = np.full((ranks + 1, *entering.shape[1:]), FAR)
    for rank in reversed(range(ranks)):
        here, ahead, toll = onward[rank], onward[rank + 1], entering[rank]
        here[:] = ahead
        slanting, beyond = here[:, :, DIAGONALS], ahead[:, :, DIAGONALS]
        np.minimum(slanting[1:], beyond[:-1], out=slanting[1:])
        np.minimum(slanting[:-1], beyond[1:], out=slanting[:-1])
        if rank >= ranks - AREA_DEPTH:
            here *= ~is_free[rank]
        here += toll
        cells, tolls = list(here), list(toll)
        for file in range(1, files):
            np.minimum(cells[file], cells[file - 1] + tolls[file], out=cells[file])
        for file in reversed(range(files - 1)):
            np.minimum(cells[file], cells[file + 1] + tolls[file], out=cells[file])
    return onward[:-1]
