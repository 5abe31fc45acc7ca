"""A teacher's event in words: the question, its hint and worked steps, and the slips to expect."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from boardkit.engine.devices import Bag
from boardkit.engine.errors import BoardkitError
from boardkit.games.draws import Draws
from boardkit.lessons.answers.marking import slip_replies
from boardkit.lessons.sets import listing, missing, multiplying, repeats, two_way
from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import (
    count,
    draws_of,
    event_in_words,
    is_multiplied,
    results_of,
)
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.telling import opening

NEAR_MISSES = {
    "exactly": ("at least", "That counts those with more too. It must be exactly that many."),
    "at least": ("exactly", "That counts exactly that many. A larger number counts too."),
    "at most": ("exactly", "That counts exactly that many. A smaller number counts too."),
    "total at least": ("total", "That counts just that total. Higher totals count too."),
    "total at most": ("total", "That counts just that total. Lower totals count too."),
    "product at least": ("product", "That counts just that product. Higher ones count too."),
    "product at most": ("product", "That counts just that product. Lower ones count too."),
    "some": ("exactly", "That counts exactly one. Two or more count too."),
}


def suggested_text(it: Situation, use: str) -> str:
    event, given = event_in_words(it), it.given and in_words(it.given, results_of(it))
    if use == "experiment":
        keeping = f" Only trials in which {given} are kept." * bool(given)
        return f"{opening(it)} How often does it happen that {event}?{keeping}"
    asking = f"Given that {given}, what" if given else "What"
    return f"{opening(it)} {asking} is the probability that {event}?"


def hint(it: Situation) -> str:
    if it.story.noun:
        return two_way.hint(it)
    return multiplying.hint(it) if is_multiplied(it) else listing.hint(it)


def working(it: Situation) -> Iterator[str]:
    if it.story.noun:
        return two_way.working(it)
    return multiplying.working(it) if is_multiplied(it) else listing.working(it)


def slips(it: Situation) -> dict[Fraction, str]:
    chance = count(it).chance
    opposite = (1 - chance, "That is the probability that it does not happen.")
    mistakes = (*repeats.slips(it), *_wrong_totals(it), *_wrong_joins(it), *_misreadings(it))
    found = slip_replies((*mistakes, opposite), hint(it))
    if it.story.noun:
        found = two_way.slips(it) | found
    else:
        found = multiplying.slips(it) | found if is_multiplied(it) else listing.slips(it) | found
    found = _part_to_part(it) | found | missing.slips(it)
    return {slip: reply for slip, reply in found.items() if slip != chance}


def _part_to_part(it: Situation) -> dict[Fraction, str]:
    """As in 4/8, for 4 yellow counters among 12."""
    chance = count(it).chance
    is_one_pick = it.story.noun or (results_of(it).size == 1 and not is_multiplied(it))
    if not is_one_pick or not 0 < chance <= Fraction(1, 2):
        return {}
    reply = "That compares those that fit with those that do not. Divide by both together."
    return {Fraction(chance) / (1 - Fraction(chance)): reply}


def _wrong_totals(it: Situation) -> Iterator[tuple[Fraction, str]]:
    if not it.given:
        return
    table = count(it)
    both, happening = table.chance.count, table.ways(lambda row: row.happens)
    reply = "Divide by just the outcomes that are given."
    if it.story.noun:
        reply = "That is the wrong total. Divide by just those that fit what you were told."
    elif is_multiplied(it):
        reply = "That is the probability that both happen. Divide it by that of what you were told."
    yield Fraction(both, table.ways()), reply
    yield Fraction(happening, table.ways()), "That leaves out what you were told."
    if happening:
        reply = "You swapped the two events. Which one do you already know has happened?"
        yield Fraction(both, happening), reply


def _wrong_joins(it: Situation) -> Iterator[tuple[Fraction, str]]:
    if not it.clauses[1:]:
        return
    table = count(it)
    first, second = (Fraction(table.ways_of(number), table.chance.total) for number in (0, 1))
    if it.join == "or":
        where = (
            "those for which both are true"
            if it.story.noun
            else "the outcomes where both events happen"
        )
        yield first + second, f"Adding counts twice {where}."
        return
    instead = "Count the outcomes instead."
    if it.story.noun:
        instead = "Find the count for which both are true."
    elif is_multiplied(it):
        instead = "Follow the branches on which both happen."
    yield first * second, f"Multiplying works only if the two events are independent. {instead}"


def _misreadings(it: Situation) -> Iterator[tuple[Fraction, str]]:
    for other, reply in _look_alikes(it):
        with suppress(BoardkitError):
            yield count(other).chance, reply


def _look_alikes(it: Situation) -> Iterator[tuple[Situation, str]]:
    [clause, *others], draws = it.clauses, draws_of(it)
    if others:
        join, needed = ("and", "Either is enough") if it.join == "or" else ("or", "It takes both")
        yield replace(it, join=join), f"That is the probability for “{join}”. {needed}."
    elif clause.test in NEAR_MISSES and draws.devices[1:]:
        test, reply = NEAR_MISSES[clause.test]
        near = replace(clause, test=test, number=1 if clause.test == "some" else clause.number)
        yield replace(it, clauses=(near,)), reply
    if any(device.runs_out for device in draws.devices) and not draws.branches:
        refilled = (Bag(d.weight_of, replace=True) if d.runs_out else d for d in draws.devices)
        reply = "That puts each counter back. Once one is drawn, what is left in the bag?"
        yield replace(it, start=Draws(*refilled).start()), reply
