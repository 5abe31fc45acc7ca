"""Choosing the way to solve x = b + Qx."""

from boardkit.solving.linear import Array, Solver, plain_solver, uses_scipy


def solver(size: int, rows: Array, columns: Array, chances: Array) -> Solver:
    """A function from b to x. Entries of Q that are given twice add up."""
    if not uses_scipy(size):
        return plain_solver(size, rows, columns, chances)
    from boardkit.solving.sparse import sparse_solver  # here, because it loads SciPy

    return sparse_solver(size, rows, columns, chances)
