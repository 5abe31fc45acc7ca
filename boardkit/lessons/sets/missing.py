"""A chance that the teacher left blank. Pupils find it by taking the others from 1."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from boardkit.lessons.sets.counting import draws_of
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.repeats import MINUS
from boardkit.lessons.sets.routes import Route, ordered_routes
from boardkit.lessons.sets.stages import forks_of
from boardkit.lessons.sets.story import Hidden, in_notation

HINT = "One probability is missing. Those of all the results add up to 1."


class Gap(NamedTuple):
    where: Hidden
    known: tuple[Fraction, ...]  # the chances of the other results there

    @property
    def chance(self) -> Fraction:
        return 1 - sum(self.known, Fraction(0))

    def is_on(self, results: Sequence[object]) -> bool:
        place, after, label = self.where
        path = [*map(str, results)]
        return path[place : place + 1] == [label] and (not after or path[place - 1] == after)

    def slips(self) -> dict[Fraction, str]:
        which = f"To find the probability of “{self.where.label}”,"
        found = {
            1 - it: f"{which} take all of the others from 1, not just one." for it in self.known
        }
        found[1 - self.chance] = f"{which} add up the others, and then take that total from 1."
        return {slip: reply for slip, reply in found.items() if slip != self.chance}


def gaps_in(it: Situation) -> Iterator[Gap]:
    for place, after, device in forks_of(draws_of(it)) if it.story.hidden else ():
        if label := it.story.hidden_at(place, after):
            others = (n for face, n in device.weight_of.items() if str(face) != label)
            known = tuple(Fraction(n, sum(device.weights)) for n in others)
            yield Gap(Hidden.at(place, after, label), known)


def working(it: Situation, notation: str, used: Sequence[Route] = ()) -> list[str]:
    """If the routes that are `used` are given, a chance that is on none of them is passed over."""
    gaps = (gap for gap in gaps_in(it) if not used or any(gap.is_on(r.results) for r in used))
    return [*dict.fromkeys(_subtraction(gap, notation) for gap in gaps)]


def _subtraction(gap: Gap, notation: str) -> str:
    one, total, left = (
        in_notation(it, notation) for it in (Fraction(1), 1 - gap.chance, gap.chance)
    )
    terms = " + ".join(in_notation(it, notation) for it in gap.known)
    adding = f" Add those that you know: {terms} = {total}." * bool(gap.known[1:])
    after = f" after “{gap.where.after}”" * bool(gap.where.after)
    return (
        f"The probabilities{after} add up to {one}.{adding} "
        f"Take away to find that of “{gap.where.label}”: {one}{MINUS}{total} = {left}."
    )


def slips(it: Situation) -> dict[Fraction, str]:
    """The answers that come from a wrong subtraction, when all the rest is right."""
    gaps = [*gaps_in(it)]
    routes = ordered_routes(it, lambda row: row.happens) if gaps and not it.given else []
    found = {}
    for gap in gaps if routes else ():
        alike = [
            each for each in gaps if (each.known, each.where[1:]) == (gap.known, gap.where[1:])
        ]
        for wrong, reply in gap.slips().items():
            found[sum((_along(route, alike, wrong) for route in routes), Fraction(0))] = reply
    return found


def _along(route: Route, gaps: list[Gap], wrong: Fraction) -> Fraction:
    places = {gap.where.place for gap in gaps if gap.is_on(route.results)}
    factors = (
        wrong if place in places else Fraction(it) for place, it in enumerate(route.branches)
    )
    return math.prod(factors, start=Fraction(1))
