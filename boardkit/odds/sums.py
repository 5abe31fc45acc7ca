"""Totals of many devices, counted without listing the outcomes.

Everything here is {value: whole-number ways}. Read as a polynomial, with each value a power of x,
the total of two independent devices is their product.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from boardkit.engine.dice import Die, Face
from boardkit.odds.distribution import tally
from boardkit.odds.outcomes import Stages, TooManyOutcomesError

MOST_STEPS = 3_000_000  # about half a second's worth, so that a refusal comes soon
MOST_PLANNED_STEPS = 30_000_000  # where the size is known beforehand, a refusal is instant
BITS_IN_A_STEP = 1_500  # multiplying longer numbers takes more steps

Ways = dict[Any, int]
Groups = list[tuple[Die, int]]
Score = Callable[[Face], int]


class Pool(NamedTuple):
    """So many uses of one device."""

    weights: Ways
    uses: int
    runs_out: bool

    def ways(self, weight: int, uses: int) -> int:
        """In how many ways so many uses can all come from faces of this much weight."""
        return math.perm(weight, uses) if self.runs_out else int(weight**uses)


class Budget:
    """It limits work and not time, so every machine refuses the same questions."""

    def __init__(self, groups: Groups) -> None:
        bits = sum(uses * math.log2(sum(device.weights)) for device, uses in groups)
        self._price, self._spent = 1 + bits / BITS_IN_A_STEP, 0.0

    def spend(self, steps: int) -> None:
        self._spent += steps * self._price
        if self._spent > MOST_STEPS:
            raise TooManyOutcomesError

    def allows(self, planned_steps: int) -> bool:
        return planned_steps * self._price <= MOST_PLANNED_STEPS


def totals(draws: Stages, score: Score, keep: int) -> Ways:
    """The ways of each total of the `keep` highest scores."""
    groups = alike(draws)
    budget, keeps_all = Budget(groups), keep == len(draws.devices)
    if draws.branches:
        if keeps_all:
            return _stage_by_stage(draws, 0, lambda total, face: total + score(face), budget)
        kept = _stage_by_stage(
            draws, (), lambda best, face: tuple(sorted((*best, score(face)))[-keep:]), budget
        )
        return tally((sum(best), ways) for best, ways in kept.items())
    pools = _pools(groups, score)
    if not keeps_all:
        return _face_by_face(pools, keep, budget)
    ways = _all_at_once([it for it in pools if not it.runs_out], budget)
    for bag in (it for it in pools if it.runs_out):
        ways = _product(ways, _face_by_face([bag], bag.uses, budget), budget)
    return ways


def alike(draws: Stages) -> Groups:
    """Each device with its number of uses. Equal bags that run out are still separate bags."""
    places = zip(draws.devices, draws.sources, strict=True)
    uses = Counter((device, device.runs_out and source) for device, source in places)
    return [(device, count) for (device, _), count in uses.items()]


def _pools(groups: Groups, score: Score) -> list[Pool]:
    return [
        Pool(tally((score(it), device.weight_of[it]) for it in device.faces), uses, device.runs_out)
        for device, uses in groups
    ]


def _product(one: Ways, other: Ways, budget: Budget) -> Ways:
    budget.spend(len(one) * len(other))
    product: Ways = defaultdict(int)
    for value, ways in one.items():
        for more, its_ways in other.items():
            product[value + more] += ways * its_ways
    return product


def _all_at_once(pools: Sequence[Pool], budget: Budget) -> Ways:
    """The total of devices that do not run out, each of its counts from the few before it.

    This is J. C. P. Miller's method. If Q is the product of each pool's P ** uses, then Q' / Q is
    the sum of each uses * P' / P. Write that as top / bottom, and compare the powers of x in
    bottom * Q' = top * Q.
    """
    least = sum(min(it.weights) * it.uses for it in pools)
    gap = math.gcd(*(value - min(it.weights) for it in pools for value in it.weights)) or 1
    span = (sum(max(it.weights) * it.uses for it in pools) - least) // gap
    if span > 100 * sum(it.uses * len(it.weights) for it in pools):  # Most totals cannot occur.
        return _one_by_one(pools, budget)
    top: Ways = {}
    bottom: Ways = {0: 1, 1: -2, 2: 1}  # With (1 - x) ** 2 in both, a fair die's terms cancel.
    for weights, uses, _ in pools:
        low = min(weights)
        own = {(value - low) // gap: ways for value, ways in weights.items()}
        slope = {power: uses * power * ways for power, ways in own.items()}  # uses * x * P'
        top = tally([*_product(top, own, budget).items(), *_product(bottom, slope, budget).items()])
        bottom = _product(bottom, own, budget)
    terms = [
        (back, top.get(back, 0), b) for back, b in bottom.items() if back and (b or top.get(back))
    ]
    if not budget.allows(span * (len(terms) + 10)):
        raise TooManyOutcomesError
    counts = [math.prod(it.weights[min(it.weights)] ** it.uses for it in pools)]
    for k in range(1, span + 1):
        earlier = ((t - b * (k - back)) * counts[k - back] for back, t, b in terms if back <= k)
        counts.append(sum(earlier) // (k * bottom[0]))
    return {least + gap * k: ways for k, ways in enumerate(counts)}


def _one_by_one(pools: Sequence[Pool], budget: Budget) -> Ways:
    ways = {0: 1}
    for pool in pools:
        for _ in range(pool.uses):
            ways = _product(ways, pool.weights, budget)
    return ways


def _face_by_face(pools: Sequence[Pool], keep: int, budget: Budget) -> Ways:
    """Going down from the highest face, settle how many uses show each, until enough are kept."""
    dropped = sum(it.uses for it in pools) - keep
    lower = [sum(it.weights.values()) for it in pools]  # the weight of the faces still to come
    waiting = {tuple(it.uses for it in pools): {0: 1}}  # totals so far, by the uses left in each
    finished: Ways = defaultdict(int)
    for face in sorted({face for it in pools for face in it.weights}, reverse=True):
        before = lower
        lower = [weight - it.weights.get(face, 0) for it, weight in zip(pools, before, strict=True)]
        following: dict[tuple[int, ...], Ways] = defaultdict(lambda: defaultdict(int))
        for left, so_far in waiting.items():
            wanted = sum(left) - dropped
            enough = math.prod(map(Pool.ways, pools, before, left))  # less those that fall short
            for rest, ways in _splits(pools, face, left, lower, wanted - 1, budget):
                if onward := math.prod(map(Pool.ways, pools, lower, rest)):
                    enough -= ways * onward
                    _add(following[rest], so_far, face * (sum(left) - sum(rest)), ways, budget)
            if enough:
                _add(finished, so_far, face * wanted, enough, budget)
        waiting = following
    return finished


def _splits(
    pools: Sequence[Pool],
    face: int,
    left: Sequence[int],
    lower: Sequence[int],
    most: int,
    budget: Budget,
) -> Iterator[tuple[tuple[int, ...], int]]:
    """The uses that remain in each pool once up to `most` have shown this face, and their ways."""
    splits: list[tuple[tuple[int, ...], int, int]] = [((), 0, 1)]
    for pool, uses, below in zip(pools, left, lower, strict=True):
        weight = pool.weights.get(face, 0)
        possible = min(uses, most, weight if pool.runs_out else weight * uses)
        counts = range(0 if below else uses, possible + 1)
        budget.spend((20 * len(splits) + uses // 10) * (len(counts) + 1))
        shows = [(count, math.comb(uses, count) * pool.ways(weight, count)) for count in counts]
        splits = [
            ((*rest, uses - count), shown + count, ways * its_ways)
            for rest, shown, ways in splits
            for count, its_ways in shows
            if shown + count <= most
        ]
    return ((rest, ways) for rest, _, ways in splits)


def _add(into: Ways, so_far: Ways, more: int, factor: int, budget: Budget) -> None:
    budget.spend(len(so_far))
    for total, ways in so_far.items():
        into[total + more] += ways * factor


def _stage_by_stage(
    draws: Stages, start: Any, step: Callable[[Any, Face], Any], budget: Budget
) -> Ways:
    """A running summary, kept apart only by the last result and the counters that are out."""
    picks = {(it.place, it.after): (it.device, it.source) for it in draws.branches}
    waiting: dict[tuple[Face, tuple[Any, ...]], Ways] = {(None, ()): {start: 1}}
    for place, usual in enumerate(zip(draws.devices, draws.sources, strict=True)):
        ready = []
        for (last, out), so_far in waiting.items():
            device, source = picks.get((place, last), usual)
            budget.spend(len(device.faces) * (3 * len(so_far) + 30 * device.runs_out + len(out)))
            device = device.after(*(face for bag, face in out if bag == source))
            ready.append((device, source, out, so_far))
        cases = math.lcm(*(sum(device.weights) for device, *_ in ready))
        waiting = defaultdict(lambda: defaultdict(int))
        for device, source, out, so_far in ready:
            scale = cases // sum(device.weights)
            for face in device.faces:
                last = face if (place + 1, face) in picks else None
                now_out = tuple(sorted((*out, (source, face)))) if device.runs_out else out
                into, factor = waiting[last, now_out], device.weight_of[face] * scale
                for summary, ways in so_far.items():
                    into[step(summary, face)] += ways * factor
    return tally(it for so_far in waiting.values() for it in so_far.items())
