"""Solving x = b + Qx, the one equation behind every question about a Markov chain.

Q holds the chances of steps between states, from all of which play can come to a stop.
"""

from functools import cached_property
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from boardkit.engine.errors import BoardkitError

Array = NDArray[Any]

SMALL = 64  # states. Up to here plain Python is quick, takes fractions and spares loading SciPy.
FEW_SWEEPS, MAX_SWEEPS = 1_000, 100_000
MOST_SUBTRACTIONS = 30_000_000  # in an elimination, which then takes some seconds
ROUNDING = 1e-15


class Solver(Protocol):
    def __call__(self, b: Array, guess: Array | None = None) -> Array:
        """x, with a column for each of b's. A guess that is close may save time."""


def uses_scipy(size: int) -> bool:
    return size > SMALL and find_spec("scipy") is not None  # a browser has none


def plain_solver(size: int, rows: Array, columns: Array, chances: Array) -> Solver:
    """A solver that needs only NumPy."""
    if size <= SMALL:
        return _Elimination(size, rows, columns, chances).solve
    sweeps = _Sweeps(size, rows, columns, chances)
    return lambda b, guess=None: np.apply_along_axis(sweeps.solve, 0, b)


class _Sweeps:
    """Put x into the right side again and again, until only rounding changes it.

    That takes many times as long as the game lasts, so a long game is eliminated if it can be.
    """

    def __init__(self, size: int, rows: Array, columns: Array, chances: Array) -> None:
        self._size, self._entries = size, (rows, columns, chances)

    def solve(self, b: Array) -> Array:
        (rows, columns, chances), x = self._entries, b
        for sweep in range(MAX_SWEEPS):
            if sweep == FEW_SWEEPS and self._elimination:
                return self._elimination.solve(b)
            x, before = b + np.bincount(rows, chances * x[columns], len(b)), x
            if abs(x - before).max() <= ROUNDING * abs(x).max():
                return x
        raise BoardkitError(
            "This game lasts too long to work out in a browser. "
            "Install boardkit, or use simulate()."
        )

    @cached_property
    def _elimination(self) -> "_Elimination | None":
        rows, columns, _ = self._entries
        work = self._size * _reach(rows, columns) * _reach(columns, rows)
        return _Elimination(self._size, *self._entries) if work <= MOST_SUBTRACTIONS else None


def _reach(rows: Array, columns: Array) -> int:
    """How far below the diagonal the entries lie. Elimination adds none further out."""
    return int((rows - columns).max(initial=1))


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
        reach = _reach(rows, columns)
        for column in range(size):
            self._clear_below(column, reach)

    def _clear_below(self, column: int, reach: int) -> None:
        top = self._rows[column]
        self._pivots.append(top.pop(column))
        for i, row in enumerate(self._rows[column + 1 : column + 1 + reach], column + 1):
            if column in row:
                factor = row.pop(column) / self._pivots[column]
                self._subtractions.append((i, column, factor))
                for j, value in top.items():
                    row[j] = row.get(j, 0) - factor * value

    def solve(self, b: Array, guess: Array | None = None) -> Array:
        x = b.copy()
        for i, above, factor in self._subtractions:
            x[i] -= factor * x[above]
        for i in reversed(range(len(x))):
            x[i] = (x[i] - sum(v * x[j] for j, v in self._rows[i].items())) / self._pivots[i]
        return x
