"""Numbers as a teacher writes them in working."""

from collections.abc import Iterable
from fractions import Fraction

from boardkit.odds.chance import Chance
from boardkit.odds.tree import unsimplified


def simplified(chance: Chance) -> str:
    """As it was counted, and then in its lowest terms: "6/36 = 1/6"."""
    lowest = str(Fraction(chance))
    return lowest if chance.total == chance.denominator else f"{unsimplified(chance)} = {lowest}"


def decimal(number: Fraction) -> str:
    """For a number whose digits end."""
    return f"{float(number):.10g}"


def added(terms: Iterable[object]) -> str:
    return " + ".join(unsimplified(it) if isinstance(it, Chance) else str(it) for it in terms)


def multiplied(chances: Iterable[Chance]) -> str:
    return " * ".join(map(unsimplified, chances))


def typeset(text: str) -> str:
    """The generators are written with a keyboard's signs."""
    return text.replace(" * ", " \u00d7 ").replace(" - ", " \u2212 ").replace(" / ", " \u00f7 ")
