"""The outcomes that a worked answer lists, and the chance at each stage on the way to one."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, groupby, product
from typing import NamedTuple

from boardkit.engine.dice import Dice
from boardkit.engine.words import a_face
from boardkit.lessons.sets.counting import OutcomeRow, count, draws_of, results_of
from boardkit.lessons.sets.parts import Situation
from boardkit.odds.chance import Chance

MOST_LISTED = 12
Which = Callable[[OutcomeRow], object]


class Route(NamedTuple):
    results: Dice
    branches: tuple[Chance, ...]  # the chance of each result, after those before it
    orders: int = 1  # It stands for so many, which are equally likely.

    @property
    def chance(self) -> Fraction:
        return self.orders * math.prod(self.branches, start=Fraction(1))

    @property
    def spelled_out(self) -> str:
        """If it has two orders, both are named."""
        if self.orders != 2:
            return str(self)
        return " and ".join(str(Route(self.results[::step], ())) for step in (1, -1))

    def __str__(self) -> str:
        if len(self.results) == 1:
            return a_face(self.results[0])
        how = {1: "", 2: " in either order"}.get(self.orders, f" in any of {self.orders:,} orders")
        return f"({', '.join(map(str, self.results))}){how}"


def route_to(it: Situation, results: Dice, orders: int = 1) -> Route:
    devices = (draws_of(it).device_after(results[:place]) for place in range(len(results)))
    pairs = zip(devices, results, strict=True)
    return Route(
        results, tuple(Chance(d.weight_of[face], sum(d.weights)) for d, face in pairs), orders
    )


def ordered_routes(it: Situation, which: Which) -> list[Route]:
    """One for each order, or none if there are too many to read."""
    table, stages = count(it), results_of(it).stages
    hands = [_by_run(results, table.runs) for results, row in table.outcomes.items() if which(row)]
    if sum(math.prod(map(_orders, hand)) for hand in hands) > MOST_LISTED:
        return []
    found = [(*chain(*parts),) for hand in hands for parts in product(*map(_arranged, hand))]
    found.sort(key=lambda results: [*map(tuple.index, stages, results)])
    return [route_to(it, results) for results in found]


def routes(it: Situation, which: Which) -> list[Route]:
    """Orders go together where every stage is alike. There are none if there are too many."""
    table, faces = count(it), results_of(it).faces
    if len(set(table.runs)) > 1:
        return ordered_routes(it, which)
    found = [
        (*sorted(dice, key=faces.index),) for dice, row in table.outcomes.items() if which(row)
    ]
    return [route_to(it, dice, _orders(dice)) for dice in found] if not found[MOST_LISTED:] else []


def _by_run(results: Dice, runs: tuple[int, ...]) -> list[Dice]:
    groups = groupby(zip(runs, results, strict=True), lambda pair: pair[0])
    return [tuple(face for _, face in group) for _, group in groups]


def _orders(results: Dice) -> int:
    return math.factorial(len(results)) // math.prod(map(math.factorial, Counter(results).values()))


def _arranged(results: Dice) -> Iterator[Dice]:
    """Each different order, once."""
    if not results:
        yield ()
    for place, face in enumerate(results):
        if face not in results[:place]:
            yield from ((face, *it) for it in _arranged(results[:place] + results[place + 1 :]))
