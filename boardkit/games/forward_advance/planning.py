"""Planning whole turns: a beam search through the ways to spend the dice, for many at once."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from boardkit.games.forward_advance.lattice import Lattice, Positions, has_won, options
from boardkit.games.forward_advance.network import ValueNetwork, features
from boardkit.solving.linear import Array

# Waiting is often the safest play, so a plan also answers for the steps that are left: these are
# the log odds for one of ours, and for one of theirs. With more the expert loses to blockers, and
# with less, games between two experts drag on.
HASTE, DELAY = 3 / 64, 1 / 128
WIN = 1_000.0
FUSS = 2.0**-12  # the cost of a move, so that the shorter of two equal plans is taken
AT_ONCE = 500  # More positions than this would not fit in the processor's cache.


class Plans(NamedTuple):
    appeal: Array
    ends: Positions


@dataclass(frozen=True)
class Planner:
    lattice: Lattice
    side: int
    weights: ValueNetwork
    breadth: int  # how many unfinished turns are followed up, for each plan
    haste: float = HASTE
    delay: float = DELAY

    def unhurried(self) -> Planner:
        """One that charges nothing for steps, so that its appeal is the log odds of a win."""
        return replace(self, haste=0, delay=0)

    def best(self, starts: Positions, groups: Array) -> Plans:
        """The best end to the turn for each group of starts. The groups count up from 0."""
        appeal = self.weigh(starts)
        tops = _leaders(groups, appeal, 1)
        plans, now, moves = Plans(appeal[tops], starts.take(tops)), starts, 0
        while len(going := np.flatnonzero(now.dice.any(axis=1) & (appeal < WIN / 2))):
            going = going[_leaders(groups[going], appeal[going], self.breadth)]
            parent, _, _, now = options(self.lattice, self.side, now.take(going))
            if not len(parent):
                break
            groups, moves = groups[going][parent], moves + 1
            appeal = self.weigh(now) - FUSS * moves
            tops = _leaders(groups, appeal, 1)
            tops = tops[appeal[tops] > plans.appeal[groups[tops]]]
            plans.appeal[groups[tops]] = appeal[tops]
            plans.ends.put(groups[tops], now.take(tops))
        return plans

    def weigh(self, ends: Positions) -> Array:
        """The appeal of ending the turn in each of these positions."""
        appeal = np.empty(len(ends.at))
        for first in range(0, len(appeal), AT_ONCE):
            rows = slice(first, first + AT_ONCE)
            seen, (ours, theirs) = features(self.lattice, self.side, ends.take(rows))
            appeal[rows] = self.weights.log_odds(seen) - self.haste * ours - self.delay * theirs
        return np.where(has_won(self.lattice, self.side, ends), WIN, appeal)


def _leaders(groups: Array, appeal: Array, count: int) -> Array:
    """The rows of the best few in each group, group by group. The earlier row wins a tie."""
    order = np.lexsort((-appeal, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]
