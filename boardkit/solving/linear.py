"""Solving x = b + Qx, the one equation behind every question about a Markov chain.

Q holds the chances of steps between states, from all of which play can come to a stop.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Solver = Callable[[Array], Array]

SMALL = 64  # states. Up to here plain Python is quick, takes fractions and spares loading SciPy.


def solver(size: int, rows: Array, columns: Array, chances: Array) -> Solver:
    """A function from b to x. Entries of Q that are given twice add up."""
    if size <= SMALL:
        return _Elimination(size, rows, columns, chances).solve
    return _sparse_solver(size, rows, columns, chances)


def _sparse_solver(size: int, rows: Array, columns: Array, chances: Array) -> Solver:
    from scipy.sparse import csc_array, identity
    from scipy.sparse.csgraph import connected_components
    from scipy.sparse.linalg import splu

    cells = rows.astype(np.int32), columns.astype(np.int32)  # what SciPy's solvers work in
    matrix = csc_array(identity(size) - csc_array((chances, cells), shape=(size, size)))
    _, loops = connected_components(matrix, connection="strong")
    if np.bincount(loops).max() > SMALL:
        solve: Solver = splu(matrix).solve
        return solve
    # Play hardly ever goes back. SciPy numbers the loops in the order that leaves the matrix all
    # but triangular, which is solved far faster than in the order that splu would choose.
    order = loops.argsort()
    factors = splu(matrix[order][:, order], permc_spec="NATURAL", diag_pivot_thresh=0)
    original = order.argsort()
    return lambda b: factors.solve(b[order])[original]


class _Elimination:
    """Gaussian elimination of I - Q, which neither NumPy nor SciPy does in fractions.

    No rows need swapping: because play can stop, nothing on the diagonal ever becomes zero.
    """

    def __init__(self, size: int, rows: Array, columns: Array, chances: Array) -> None:
        one = chances[0] / chances[0] if len(chances) else 1  # a Fraction among fractions
        self._rows: list[dict[int, Any]] = [{i: one} for i in range(size)]
        for i, j, chance in zip(rows.tolist(), columns.tolist(), chances.tolist(), strict=True):
            self._rows[i][j] = self._rows[i].get(j, 0) - chance
        self._pivots: list[Any] = []
        self._subtractions: list[tuple[int, int, Any]] = []
        for column in range(size):
            self._clear_below(column)

    def _clear_below(self, column: int) -> None:
        top = self._rows[column]
        self._pivots.append(top.pop(column))
        for i, row in enumerate(self._rows[column + 1 :], column + 1):
            if column in row:
                factor = row.pop(column) / self._pivots[column]
                self._subtractions.append((i, column, factor))
                for j, value in top.items():
                    row[j] = row.get(j, 0) - factor * value

    def solve(self, b: Array) -> Array:
        x = b.copy()
        for i, above, factor in self._subtractions:
            x[i] -= factor * x[above]
        for i in reversed(range(len(x))):
            x[i] = (x[i] - sum(v * x[j] for j, v in self._rows[i].items())) / self._pivots[i]
        return x
