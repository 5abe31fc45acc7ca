"""x = b + Qx with SciPy, in time and memory that grow about in line with the states.

Elimination is the best way where loops are small. In a large one it fills the matrix in, so there
an estimate is improved until only rounding error is left.
"""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array, identity, tril
from scipy.sparse.linalg import LinearOperator, bicgstab, splu

from boardkit.solving.effort import require_room
from boardkit.solving.graph import loops, stages
from boardkit.solving.linear import Array, Solver

SMALL_LOOP = 500  # states
ROUNDING = 4e-15  # what may be left of b - (I - Q)x, as a share of the largest x
MAX_REFINEMENTS, STEPS_A_REFINEMENT = 12, 60
BYTES_AN_ENTRY = 80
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
        kind = _Refinement if loop_size[group].max() > SMALL_LOOP else _in_order
        parts.append((part, matrix[part, : part.start], kind(matrix[part, part])))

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


class _Refinement:
    """BiCGSTAB, guided by a Gauss-Seidel sweep, and checked against the equations themselves."""

    def __init__(self, matrix: Any) -> None:
        self._matrix, self._stalled = matrix, False
        sweep = _in_order(tril(matrix, format="csr")).solve
        self._sweep = LinearOperator(matrix.shape, sweep, dtype=float)

    def solve(self, b: Array, guess: Array | None = None) -> Array:
        x = np.zeros_like(b) if guess is None else guess
        if b.ndim > 1:
            return np.column_stack([self.solve(*pair) for pair in zip(b.T, x.T, strict=True)])
        if not b.any():
            return b
        for _ in range(0 if self._stalled else MAX_REFINEMENTS):
            left = b - self._matrix @ x
            error = abs(left).max()
            if error <= ROUNDING * abs(x).max():
                return x
            x = x + error * self._correction(left / error)
        self._stalled = True
        eliminated: Array = self._factors.solve(b)
        return eliminated

    def _correction(self, left: Array) -> Any:
        # A sweep first spreads the error out: BiCGSTAB can break down on one that is mostly zeros.
        first = self._sweep @ left
        with np.errstate(all="ignore"):
            found, _ = bicgstab(
                self._matrix, left, first, M=self._sweep, maxiter=STEPS_A_REFINEMENT, atol=0
            )
        return found if np.isfinite(found).all() else first

    @cached_property
    def _factors(self) -> Any:
        """Refinement stalls where play wanders to and fro. Such loops are thin, and fill little."""
        require_room(12 * WORST_FILL * self._matrix.nnz)
        return splu(self._matrix.tocsc(), panel_size=1)
