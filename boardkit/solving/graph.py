"""Questions about which states lead to which. Link i goes from `source[i]` to `target[i]`."""

from collections import defaultdict
from typing import Any

import numpy as np

from boardkit.solving.linear import Array, uses_scipy

STAGE = 2_048  # states: enough to keep NumPy busy, and few enough to stay in the processor's cache


def ways_out(is_end: Array, source: Array, target: Array) -> Array:
    """Each state's next state on a shortest way to an end. Negative where there is no way."""
    size, ends = len(is_end), np.flatnonzero(is_end).astype(np.int32)
    if uses_scipy(size):
        from scipy.sparse.csgraph import breadth_first_order

        # Search backward from one extra state, which stands for all the ends.
        links = _links(
            size + 1, np.append(target, np.full_like(ends, size)), np.append(source, ends)
        )
        onward: Array = breadth_first_order(links, size)[1][:size]
        return onward
    leading_to = defaultdict(list)
    for before, after in zip(source.tolist(), target.tolist(), strict=True):
        leading_to[after].append(before)
    following, queue = np.where(is_end, size, -1).tolist(), ends.tolist()
    for after in queue:
        for before in leading_to[after]:
            if following[before] < 0:
                following[before] = after
                queue.append(before)
    return np.array(following)


def loops(size: int, source: Array, target: Array) -> Array:
    """A number for each state, shared by those that can reach each other.

    SciPy gives them in the order in which it finishes, so no link leads to a higher number.
    """
    from scipy.sparse.csgraph import connected_components

    numbers: Array = connected_components(_links(size, source, target), connection="strong")[1]
    return numbers


def stages(loop: Array) -> list[Array]:
    """The states in groups of whole loops, such that no link leads to a later group."""
    # Within a loop, states that were found late tend to be near its way out, so they come first.
    order = len(loop) - 1 - loop[::-1].argsort(kind="stable")
    sizes = np.bincount(loop)
    starts = sizes.cumsum() - sizes
    is_first = (np.diff(starts // STAGE, prepend=0) > 0) | (sizes > STAGE)
    return [stage for stage in np.split(order, starts[is_first]) if len(stage)]


def spans(firsts: Array, chosen: Array) -> tuple[Array, Array]:
    """All that the chosen own, and the place in `chosen` of each one's owner.

    Owner i has the numbers from `firsts[i]` up to `firsts[i + 1]`.
    """
    counts = firsts[chosen + 1] - firsts[chosen]
    owners = np.arange(len(chosen), dtype=np.int32).repeat(counts)
    shifts = firsts[chosen] - (counts.cumsum(dtype=np.int32) - counts)
    return np.arange(len(owners), dtype=np.int32) + shifts[owners], owners


def _links(size: int, source: Array, target: Array) -> Any:
    from scipy.sparse import csr_array

    cells = source.astype(np.int32, copy=False), target.astype(np.int32, copy=False)
    return csr_array((np.ones(len(source), dtype=bool), cells), shape=(size, size))
