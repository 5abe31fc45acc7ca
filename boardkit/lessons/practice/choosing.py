"""Choosing a problem's numbers.

A stored quiz is only a seed, so all of this is built on `Stream.choice`. Python is free to change
how its own `sample`, `shuffle` and `randint` draw.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from boardkit.engine.streams import Stream

T = TypeVar("T")


class Unsuitable(Exception):
    """These numbers make a poor problem, so others are drawn."""


def require(is_suitable: object) -> None:
    if not is_suitable:
        raise Unsuitable


def pick(rng: Stream, options: Sequence[T]) -> T:
    chosen: T = rng.choice(options)
    return chosen


def between(rng: Stream, least: int, most: int) -> int:
    require(least <= most)
    return pick(rng, range(least, most + 1))


def some(rng: Stream, options: Iterable[T], count: int) -> list[T]:
    """So many different ones, in random order."""
    left = list(options)
    require(count <= len(left))
    return [left.pop(pick(rng, range(len(left)))) for _ in range(count)]


def split(rng: Stream, total: int, count: int, least: int = 1) -> list[int]:
    """So many whole numbers that add up to `total`."""
    spare = total - count * (least - 1)
    cuts = sorted(some(rng, range(1, spare), count - 1))
    return [high - low + least - 1 for low, high in pairwise((0, *cuts, spare))]
