"""The small neural network that gives Forward Advance's win chances, and what it is shown.

Every input and weight is a whole number of 4,096ths or coarser, so no sum is ever rounded. That
makes the expert choose alike on every machine, in whatever order NumPy adds.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from boardkit.games.forward_advance.lattice import Lattice, Positions
from boardkit.games.forward_advance.outlook import CERTAIN, SIDES, STEP, outlook
from boardkit.solving.linear import Array

GRAIN = 4_096
USUAL_RANKS = 8  # A longer board is shrunk to the one that the network learned on.
FURTHEST = 24  # A way that is longer than this will open up before it is taken.
STEPS_LEFT = [0, 11]  # where they are among the features: ours, and theirs


class ValueNetwork(NamedTuple):
    hidden: Array
    bias: Array
    output: Array
    direct: Array  # straight from the features

    def log_odds(self, seen: Array) -> Array:
        """From features by row and positions by column."""
        hidden = np.maximum(self.hidden @ seen + self.bias[:, None], 0)
        return np.asarray(self.output @ hidden + self.direct @ seen)


@cache
def learned_weights() -> ValueNetwork:
    """Made by training/forward_advance.py."""
    with (files(__package__) / "expert.npz").open("rb") as file, np.load(file) as stored:
        return ValueNetwork(*(stored[name] / GRAIN for name in ValueNetwork._fields))


@cache
def plain_weights() -> ValueNetwork:
    """These only compare the steps that the two sides have left."""
    plain = ValueNetwork(*map(np.zeros_like, learned_weights()))
    plain.direct[STEPS_LEFT] = -1, 1
    return plain


def features(lattice: Lattice, side: int, now: Positions) -> tuple[Array, Array]:
    """How things stand when this side has ended its turn, and its steps left, then the other's."""
    numbers = _by_number(lattice, now)[:: -1 if side else 1]
    nearer, totals = numbers[:, 0], numbers.sum(axis=2)
    steps = 8 * totals[:, 0]
    # A lead is soon lost to a capture, so it counts for little until the end is near.
    nearness = [2 / (2 + steps), 8 / (8 + steps), nearer.max(axis=1)]
    rules = np.full((1, len(now.at)), lattice.rules.scoring == "once", np.float32)
    parts = (totals / 2, *nearness, numbers, rules)
    seen = np.concatenate([it.reshape(-1, len(now.at)) for it in parts])
    return np.rint(seen * GRAIN) / GRAIN, steps


def _by_number(lattice: Lattice, now: Positions) -> Array:
    """By side, feature, number and position. Of each pair of markers, the nearer comes first."""
    at = np.ascontiguousarray(now.at.transpose(1, 2, 0))
    way, risk = outlook(lattice, at)
    to_go = lattice.to_go[SIDES, at]
    ranks = max(USUAL_RANKS, lattice.rules.grid.ranks)
    way = np.minimum(way.astype(np.int32) * USUAL_RANKS // ranks, FURTHEST * STEP)
    units = np.array([8 * STEP, ranks, CERTAIN, 2], np.float32)[:, None, None, None]
    markers = np.stack([way, to_go, risk, lattice.is_safe[SIDES, at]], dtype=np.float32) / units
    markers = np.rint(markers * 256) / 256
    one, other = markers[:, :, ::2], markers[:, :, 1::2]
    swap = (other - one) * (other[0] < one[0])
    nearer, further = one + swap, other - swap
    at_stake = nearer[2] * (np.minimum(further[0], 1.25) - nearer[0]).clip(0)
    at_stake = np.rint(at_stake * 256) / 256
    straggling = np.rint(nearer[0] ** 2 * 64) / 256
    short = (np.minimum(to_go[:, ::2], to_go[:, 1::2]) > 0) * np.float32(0.5)
    numbers = np.stack([*nearer, *further, at_stake, straggling, short], axis=1)
    return np.asarray(numbers * ~now.scored.transpose(1, 2, 0)[:, None])
