"""An event over several rolls, explained from the chance on one."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from boardkit.games.draws import Draws
from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import count, draws_of, is_multiplied, results_of
from boardkit.lessons.sets.parts import Situation

ONCE_IS_ENOUGH, EVERY_TIME = ("can", "some"), ("cannot", "none", "all")
TIMES, MINUS = " \u00d7 ", " \u2212 "


def _one_go(it: Situation) -> tuple[Situation, int] | None:
    """The same event on a single roll, spin or draw, and how many of those there are."""
    if is_multiplied(it) or it.story.noun:
        return None
    if it.given or it.clauses[1:] or it.clauses[0].test not in (*ONCE_IS_ENOUGH, *EVERY_TIME):
        return None
    if not isinstance(it.start.rules, Draws):
        return (replace(it, rolls=1), it.rolls) if it.rolls > 1 else None
    first, *others = draws_of(it).devices
    if first.runs_out or set(others) != {first}:
        return None
    return replace(it, start=Draws(first).start()), len(others) + 1


def _name(single: Situation) -> str:
    return "roll" if results_of(single).player else results_of(single).one


def _goes_stand_alone(it: Situation, single: Situation) -> bool:
    """Whether, in every outcome, each go succeeds or fails just as it would on its own."""
    size, alone = results_of(single).size, count(single)
    together = any if it.clauses[0].test in ONCE_IS_ENOUGH else all
    return all(
        row.happens
        == together(alone.outcome(dice[n : n + size]).happens for n in range(0, len(dice), size))
        for dice, row in count(it).outcomes.items()
    )


def by_multiplying(it: Situation) -> list[str]:
    """The steps, or none if one go can change what the next one needs."""
    if not (found := _one_go(it)) or not _goes_stand_alone(it, found[0]):
        return []
    single, times = found
    one, whole, go = count(single).chance, count(it).chance, _name(single)
    if one in (0, 1):
        return []
    event, share = in_words(single.clauses[0], results_of(single)), f"{one.count}/{one.total}"
    opening = f"On each {go}, the probability that {event} is {share}."
    if it.clauses[0].test in EVERY_TIME:
        return [opening, f"It must happen every time, so multiply: {TIMES.join([share] * times)}."]
    miss = f"{one.total - one.count}/{one.total}"
    never = f"{whole.total - whole.count:,}/{whole.total:,}"
    return [
        opening,
        f"The probability of missing every time is {TIMES.join([miss] * times)} = {never}.",
        f"Otherwise it happens at least once: 1{MINUS}{never}.",
    ]


def roll_by_roll(it: Situation) -> Iterator[str]:
    """How many outcomes allow a feat at once, and how many more each further roll brings."""
    if not _one_go(it) or it.clauses[0].test != "can":
        return
    total, before = count(it).chance.total, 0
    for rolls in range(1, it.rolls + 1):
        so_far = int(count(replace(it, rolls=rolls)).chance * total)
        if rolls == 1:
            yield f"The first roll is enough in {so_far:,} of them."
        else:
            yield f"It takes {rolls} rolls in {so_far - before:,} more."
        before = so_far


def slips(it: Situation) -> Iterator[tuple[Fraction, str]]:
    if not (found := _one_go(it)):
        return
    single, times = found
    one, go = Fraction(count(single).chance), _name(single)
    if one in (0, 1):
        return
    if it.clauses[0].test in ONCE_IS_ENOUGH:
        twice = f"It can happen on more than one {go}, and adding counts those outcomes again."
        yield times * one, f"That is {times}{TIMES}{one}. {twice} When does it never happen?"
    yield one, f"That is the probability for one {go}, and there are {times}."
