"""Every arrangement that one player's marbles can reach in a turn of extra rolls."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from boardkit.games.wahoo.hunt import Batch, Hunt
from boardkit.odds.chance import TOLERANCE

# While the search is this small, it goes on in the hope of being exact.
CHEAP_ARRANGEMENTS, CHEAP_ROLLS = 2_000, 60
# A die loaded toward extra rolls can reach these limits, and then gets a looser bound.
MOST_ARRANGEMENTS, MOST_ROLLS = 150_000, 300

NOWHERE = -1  # for a move that is not legal, or that leaves no hope


class Layer(NamedTuple):
    """The arrangements after so many rolls that could still land on a victim."""

    size: int
    weights: dict[int, int]  # of each face that the next roll can show
    hits: dict[int, Batch]  # by face
    onward: dict[int, Batch]  # by face that rolls again: each move's column in the next layer


class Chase:
    """`unexplored` is the chance that a turn outlasts the layers, and `open` whom it might hit."""

    def __init__(self, hunt: Hunt, rolled: tuple[int, ...]) -> None:
        self.hunt, self.layers, self.unexplored = hunt, list[Layer](), Fraction(1)
        die, own = hunt.rules.die, hunt.start
        weights = {face: die.weights[face - 1] for face in die.faces}
        while own.size:
            self.open = hunt.in_reach(own)
            own = self._add_layer(own, {rolled[0]: 1} if rolled and not self.layers else weights)

    def _add_layer(self, own: Batch, weights: dict[int, int]) -> Batch:
        """Return the arrangements of the next, if there is to be one."""
        free = self.hunt.free(own)
        self.layers.append(layer := Layer(own.shape[1], weights, self.hunt.hits(own, free), {}))
        again = [face for face in weights if face in self.hunt.rules.again_on]
        self.unexplored *= Fraction(sum(weights[face] for face in again), sum(weights.values()))
        if self._is_deep_enough():
            return own[:, :0]
        afters, are_kept = zip(*(self._moves(own, free, face) for face in again), strict=True)
        reached, columns = _distinct(np.concatenate(afters, axis=1), np.concatenate(are_kept))
        ends = np.cumsum([len(it) for it in are_kept])
        layer.onward.update(zip(again, np.split(columns, ends), strict=False))
        self.unexplored *= bool(reached.size)
        return reached

    def _is_deep_enough(self) -> bool:
        size, rolls = sum(it.size for it in self.layers), len(self.layers)
        if self.unexplored < TOLERANCE:
            return not self.unexplored or size > CHEAP_ARRANGEMENTS or rolls > CHEAP_ROLLS
        return size > MOST_ARRANGEMENTS or rolls > MOST_ROLLS

    def _moves(self, own: Batch, free: Batch, face: int) -> tuple[Batch, Batch]:
        after, is_legal = self.hunt.moves(own, free, face)
        if self.hunt.rules.again_when_blocked:
            after = np.concatenate([after, own[:, None]], axis=1)
            is_legal = np.concatenate([is_legal, ~is_legal.any(axis=0, keepdims=True)])
        return after, is_legal & self.hunt.is_hopeful(after)


def _distinct(after: Batch, is_kept: Batch) -> tuple[Batch, Batch]:
    """Each arrangement once, and the column of each move's."""
    kind = np.dtype("<u4" if len(after) <= 4 else "<u8")  # a byte for each row
    keys = sum(row.astype(kind) << 8 * n for n, row in enumerate(after))
    found, places = np.unique(np.extract(is_kept, keys), return_inverse=True)
    columns = np.full(is_kept.shape, NOWHERE, np.int32)
    columns[is_kept] = places
    return found.view(np.uint8).reshape(-1, kind.itemsize).T[: len(after)].copy(), columns
