"""The working and the slips for a two-way table, which are all about its counts."""

from collections.abc import Iterator
from fractions import Fraction

from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import count, event_in_words, results_of
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.routes import Which


def hint(it: Situation) -> str:
    if it.given:
        return "Look only at those that fit what you were told. For how many of them is it true?"
    return "Find how many it is true for. Then divide by the total of them all."


def working(it: Situation) -> Iterator[str]:
    chance = count(it).chance
    if it.given:
        told = in_words(it.given, results_of(it))
        yield f"You are told that {told}. Count only those: {_sum(it, lambda row: row.is_kept)}."
    else:
        yield f"There are {chance.total:,} in all, and each is equally likely to be picked."
    found = _sum(it, lambda row: row.is_kept and row.happens)
    yield f"Of those, count how often {event_in_words(it)}: {found}."
    both = count(it).ways(lambda row: row.is_kept and all(row.truths))
    if it.clauses[1:] and it.join == "or" and both:
        yield f"Both are true for {both:,} of them. Count those only once."
    yield f"So the probability is {chance.count:,}/{chance.total:,}."


def _sum(it: Situation, which: Which) -> str:
    counts = [row.ways for row in count(it).outcomes.values() if which(row)]
    added = " + ".join(f"{n:,}" for n in counts)
    return f"{added} = {sum(counts):,}" if counts[1:] else added or "0"


def slips(it: Situation) -> dict[Fraction, str]:
    """Those of dividing by the wrong total."""
    table = count(it)
    if it.given or not it.clauses[1:] or it.join == "or":
        return {}
    totals = (table.ways(lambda row: row.truths[0]), table.ways(lambda row: row.truths[1]))
    reply = f"That is the wrong total. The {it.story.noun} is picked from all of them."
    return {Fraction(table.chance.count, total): reply for total in totals if total}
