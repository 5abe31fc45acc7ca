"""x = b + Qx with SciPy, in time and memory that grow about in line with the states.

Elimination is the best way where loops are small or thin. In any other it fills the matrix in, so
there an estimate is improved until only rounding error is left.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, identity, tril
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import splu

from boardkit.solving.effort import require_room
from boardkit.solving.graph import loops, stages
from boardkit.solving.linear import Array, Solver

SMALL_LOOP = 500  # states
ROUNDING = 4e-15  # what may be left of b - (I - Q)x, as a share of the largest x
MAX_REFINEMENTS, STEPS_A_REFINEMENT = 10, 100
BYTES_AN_ENTRY = 100
WORST_FILL = 30  # how many times its entries a matrix is expected to grow by elimination


def sparse_solver(size: int, rows: Array, columns: Array, chances: Array) -> Solver:
    require_room(BYTES_AN_ENTRY * len(rows))
    loop = loops(size, rows, columns)
    groups = stages(loop)
    order = np.concatenate(groups)
    place = np.empty(size, dtype=np.int32)  # what SciPy's solvers work in
    place[order] = np.arange(size)
    steps = csr_array((chances, (place[rows], place[columns])), shape=(size, size))
    matrix = csr_array(identity(size, format="csr") - steps)
    loop_size = np.bincount(loop)[loop]
    parts = []
    for group in groups:
        part = slice(place[group[0]], place[group[-1]] + 1)
        own = matrix[part, part]
        is_large = loop_size[group].max() > SMALL_LOOP
        kind = (_eliminated if _is_thin(own) else _Refinement) if is_large else _in_order
        parts.append((part, matrix[part, : part.start], kind(own)))

    def solve(b: Array, guess: Array | None = None) -> Array:
        x = b[order]
        for part, earlier, equations in parts:
            known = x[part] - earlier @ x[: part.start] if part.start else x[part]
            if isinstance(equations, _Refinement) and guess is not None:
                x[part] = equations.solve(known, guess[order[part]])
            else:
                x[part] = equations.solve(known)
        solved: Array = x[place]
        return solved

    return solve


def _in_order(matrix: Any) -> Any:
    """Eliminate a matrix that is all but triangular, far faster than splu's own order would."""
    # Its transpose is already in the layout that splu wants.
    factors = splu(matrix.T, permc_spec="NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)
    return _Transposed(factors)


class _Transposed:
    def __init__(self, factors: Any) -> None:
        self._factors = factors

    def solve(self, b: Array) -> Any:
        return self._factors.solve(b, "T")


def _eliminated(matrix: Any) -> Any:
    require_room(12 * WORST_FILL * matrix.nnz)
    return splu(matrix.tocsc(), panel_size=4)


def _is_thin(matrix: Any) -> bool:
    """Whether the states lie along a line or over a sheet, with links only between neighbors."""
    place = reverse_cuthill_mckee(matrix).argsort().astype(np.int32)
    reach = place.repeat(np.diff(matrix.indptr)) - place[matrix.indices]
    return bool(abs(reach).max() <= 2 * len(place) ** 0.5)


class _Refinement:
    """BiCGSTAB, guided by a Gauss-Seidel sweep, and checked against the equations themselves."""

    def __init__(self, matrix: Any) -> None:
        self._matrix, self._sweep = matrix, _in_order(tril(matrix, format="csr")).solve
        self._factors: Any = None

    def solve(self, b: Array, guess: Array | None = None) -> Array:
        x = np.zeros_like(b) if guess is None else guess
        if b.ndim > 1:
            return np.column_stack([self.solve(*pair) for pair in zip(b.T, x.T, strict=True)])
        if not b.any():
            return b
        for _ in range(MAX_REFINEMENTS if self._factors is None else 0):
            left = b - self._matrix @ x
            error, allowed = abs(left).max(), ROUNDING * abs(x).max()
            if error <= allowed:
                return x
            x = x + error * self._correction(left / error, max(allowed / error / 4, 1e-9))
        if self._factors is None:  # it has stalled
            self._factors = _eliminated(self._matrix)
        eliminated: Array = self._factors.solve(b)
        return eliminated

    def _correction(self, b: Array, enough: float) -> Array:
        """Not SciPy's BiCGSTAB, whose threads slow it many times over on a busy machine."""
        matrix, sweep = self._matrix, self._sweep
        x: Array = sweep(b)
        left = b - matrix @ x
        shadow = np.random.default_rng(0).random(len(b))  # one with many zeros breaks down
        direction, rho = left, _dot(shadow, left)
        with np.errstate(all="ignore"):
            for _ in range(STEPS_A_REFINEMENT):
                if abs(left).max() <= enough:
                    break
                step = sweep(direction)
                effect = matrix @ step
                alpha = rho / _dot(shadow, effect)
                left = left - alpha * effect
                polish = sweep(left)
                polished = matrix @ polish
                omega = _dot(polished, left) / _dot(polished, polished)
                if not np.isfinite(alpha * omega):
                    return x + alpha * step if np.isfinite(alpha) else x
                x, left = x + alpha * step + omega * polish, left - omega * polished
                rho, before = _dot(shadow, left), rho
                direction = left + rho / before * alpha / omega * (direction - omega * effect)
        return x


def _dot(a: Array, b: Array) -> Any:
    return np.einsum("i,i", a, b)
