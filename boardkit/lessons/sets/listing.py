"""The working where outcomes are equally likely: list them, and count."""

import math
from collections.abc import Iterator
from fractions import Fraction

from boardkit.engine.devices import Bag, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.words import listed
from boardkit.games.draws import Draws
from boardkit.lessons.sets import repeats
from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import count, draws_of, event_in_words, results_of
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.repeats import MINUS, TIMES
from boardkit.lessons.sets.routes import Route, routes


def hint(it: Situation) -> str:
    if it.given:
        return "Count only the outcomes that fit what you were told. In how many does it happen?"
    return "Count the equally likely outcomes, and then those in which it happens."


def working(it: Situation) -> Iterator[str]:
    chance = count(it).chance
    yield from repeats.by_multiplying(it) or _by_counting(it)
    yield f"So the probability is {chance.count:,}/{chance.total:,}."


def _by_counting(it: Situation) -> Iterator[str]:
    table, of, draws = count(it), results_of(it), draws_of(it)
    yield from dict.fromkeys(filter(None, map(_what_is_counted, draws.devices)))
    yield _all_ways(draws)
    if it.given:
        told = in_words(it.given, of)
        yield f"Keep only those in which {told}. That leaves {table.chance.total:,}."
    if it.clauses[1:] and it.join == "or":
        ways, both = (
            [*map(table.ways_of, (0, 1))],
            table.ways(lambda r: r.is_kept and all(r.truths)),
        )
        for clause, number in zip(it.clauses, ways, strict=True):
            yield f"In {number:,} of them, {in_words(clause, of)}."
        added = f"{ways[0]:,} + {ways[1]:,}"
        if both:
            yield f"Both are true in {both:,}, which must not count twice: {added}{MINUS}{both:,}."
        else:
            yield f"They are never both true, so add: {added}."
    yield from repeats.roll_by_roll(it)
    yield from _found(it)


def _what_is_counted(device: Die) -> str:
    """Where a label stands for more than one outcome, a pupil would count too few."""
    if max(device.weights) == 1:
        return ""
    if isinstance(device, Bag):
        return "Count each counter separately, even those that look the same."
    if isinstance(device, Spinner):
        return "Count each equal part of a spinner separately, even those that look the same."
    if device.own_faces:
        return "Count each side of a die separately, even those that look the same."
    sides = listed(f"{n:,} marked {face}" for face, n in device.weight_of.items() if n)
    whole = f"{sum(device.weights):,} equally likely sides"
    return f"Think of the biased {device.words.device} as having {whole}: {sides}."


def _all_ways(draws: Draws) -> str:
    earlier = (draws.sources[:place].count(source) for place, source in enumerate(draws.sources))
    sizes = [sum(it.weights) - gone for it, gone in zip(draws.devices, earlier, strict=True)]
    if math.prod(sizes) == 1:
        return "There is only 1 outcome."
    return f"There are {_product(sizes)} equally likely outcomes."


def _product(numbers: list[int]) -> str:
    factors = TIMES.join(f"{it:,}" for it in numbers)
    return f"{factors} = {math.prod(numbers):,}" if numbers[1:] else factors


def _found(it: Situation) -> Iterator[str]:
    """The outcomes in which it happens, so that a pupil can count them too."""
    chance, asking = count(it).chance, f"Count the outcomes in which {event_in_words(it)}."
    found = routes(it, lambda row: row.is_kept and row.happens)
    others = routes(it, lambda row: row.is_kept and not row.happens)
    if chance.count and others and not found:
        missed = chance.total - chance.count
        yield from _each(
            "It is quicker to count the outcomes in which it does not happen.", others, missed
        )
        yield f"It happens in all the rest: {chance.total:,}{MINUS}{missed:,} = {chance.count:,}."
    elif found:
        yield from _each(asking, found, chance.count)
    else:
        yield f"{asking} There are {f'{chance.count:,}' if chance.count else 'none'}."


def _each(asking: str, found: list[Route], total: int) -> Iterator[str]:
    if total == sum(route.orders for route in found):
        yield f"{asking} There {'is' if total == 1 else 'are'} {total:,}: {listed(found)}."
        return
    yield asking
    sums = []
    for route in found:
        counts = [it.count for it in route.branches]
        sums.append(route.orders * math.prod(counts))
        ways = f"{_product(counts)} {'way' if math.prod(counts) == 1 else 'ways'}"
        one_order = route._replace(orders=1)
        step = f"You can get {one_order} in {ways}."
        if route.orders > 1:
            every = _product([route.orders, math.prod(counts)])
            step += f" For {route.spelled_out}, that makes {every}."
        yield step
    if found[1:]:
        yield f"Add them: {' + '.join(f'{it:,}' for it in sums)} = {total:,}."


def slips(it: Situation) -> dict[Fraction, str]:
    """That of counting a pair of results in only one order."""
    found = routes(it, lambda row: row.happens)
    if it.given or it.clauses[1:] or not any(route.orders > 1 for route in found):
        return {}
    once = sum((route.chance / route.orders for route in found), Fraction(0))
    return {once: "That counts only one order. The same results in another order count too."}
