"""Slips in a user's function that would pass for an exact answer. A few calls show them."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any, TypeVar

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import shown

T = TypeVar("T")

PROBES = 12
PROBING_SECONDS = 0.2


class Results(tuple[Any, ...]):
    """A tuple that objects to being compared with what it could never equal."""

    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list | str | Real):
            raise BoardkitError(
                f"The results are a tuple, such as {shown(tuple(self))}, so they never equal "
                f"{shown(other)}. Compare them with a tuple, or take one, as in results[0]."
            )
        return tuple(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other


def happened(value: object) -> bool:
    """What an event's value means. A list of answers would be true even if each were false."""
    if type(value) is bool:  # the usual case, made quick
        return value
    if isinstance(value, Iterator) or (
        isinstance(value, list | tuple) and set(map(type, value)) == {bool}
    ):
        raise BoardkitError(
            "An event must give one answer, and this gives several. Put any() or all() "
            "around them, as in any(it == 6 for it in results)."
        )
    return bool(value)


def spread(items: Sequence[T]) -> Sequence[T]:
    """A few of them, from all along."""
    return items[:: len(items) // PROBES + 1]


def require_repeatable(function: Callable[[T], object], cases: Sequence[T]) -> None:
    """Each outcome is asked about once, so a function's own luck would be counted as certain."""
    deadline, draws = time.monotonic() + PROBING_SECONDS, 0
    for case in (list(cases) * PROBES)[:PROBES]:
        before = random.getstate()
        first, second = function(case), function(case)
        draws += random.getstate() != before  # Just once, it could be another thread's doing.
        if isinstance(first, Iterator):
            raise BoardkitError("The quantity gave a generator. Put sum() or tuple() around it.")
        if draws > 2 or (repr(first) != repr(second) and first != second):
            raise BoardkitError(
                "This function is itself random, so its answers cannot be counted. Make each "
                "roll one of the results, as in Draws(die, die).chance(lambda d: d[0] > d[1])."
            )
        if time.monotonic() > deadline:
            return


def is_slower(function: Callable[[T], object], cases: Sequence[T], seconds: float) -> bool:
    """Whether a call takes longer than this, even at its best: a busy moment does not count."""
    deadline = time.perf_counter() + PROBING_SECONDS
    while (start := time.perf_counter()) < deadline:
        for case in cases:
            function(case)
            if time.perf_counter() > deadline + seconds * len(cases):
                return True
        if time.perf_counter() - start <= seconds * len(cases):
            return False
    return True
