"""A teacher's event in words: the question, its worked steps, and the slips to expect."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from boardkit.engine.devices import Bag
from boardkit.engine.dice import Dice, Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.engine.words import a_face, counted, listed, titled
from boardkit.games.draws import Draws
from boardkit.games.leaflet import die_note
from boardkit.lessons.answers.marking import slip_replies
from boardkit.lessons.answers.number_words import spelled
from boardkit.lessons.printing.house_rules import differences
from boardkit.lessons.sets import repeats
from boardkit.lessons.sets.clauses import in_words
from boardkit.lessons.sets.counting import Count, count, draws_of, results_of
from boardkit.lessons.sets.parts import Situation

MOST_LISTED = 12
HINT = "Count the equally likely outcomes, and then those in which it happens."
NEAR_MISSES = {
    "exactly": ("at least", "That counts those with more too. It must be exactly that many."),
    "at least": ("exactly", "That counts exactly that many. A larger number counts too."),
    "at most": ("exactly", "That counts exactly that many. A smaller number counts too."),
    "total at least": ("total", "That counts just that total. Higher totals count too."),
    "total at most": ("total", "That counts just that total. Lower totals count too."),
    "some": ("exactly", "That counts exactly one. Two or more count too."),
}


def event_in_words(it: Situation) -> str:
    return f" {it.join} ".join(in_words(clause, results_of(it)) for clause in it.clauses)


def suggested_text(it: Situation, use: str) -> str:
    event, given = event_in_words(it), it.given and in_words(it.given, results_of(it))
    if use == "experiment":
        keeping = f" Only trials in which {given} are kept." * bool(given)
        return f"{_opening(it)} How often does it happen that {event}?{keeping}"
    asking = f"Given that {given}, what" if given else "What"
    return f"{_opening(it)} {asking} is the probability that {event}?"


def _opening(it: Situation) -> str:
    rules, player = it.start.rules, titled(it.start.turn)
    if isinstance(rules, Draws):
        return " ".join(_used(device, times) for device, times in uses_in(rules))
    rolling = _several_rolls(it) if it.rolls > 1 else f"{player} is about to roll."
    return " ".join([rolling, *_changed_rules(rules)])


def _several_rolls(it: Situation) -> str:
    player = titled(it.start.turn)
    return f"{player} makes {it.rolls} rolls, then plays them in order. Nobody else moves."


def _changed_rules(rules: Rules, said: str = "") -> Iterator[str]:
    changed = differences(replace(rules, die=Die()), type(rules)())
    # A heading counts only as a whole, since "Come in on a 6" also begins "Come in on a 6 or a 1".
    if new := [it for it in changed if not re.search(rf"(?i){re.escape(it)}(?! or|\w)", said)]:
        yield f"House rules: {'. '.join(new)}."
    if (note := die_note(rules.die).strip()) not in said:
        yield note


def left_unsaid(it: Situation, text: str) -> str:
    """What the answer rests on, which neither a picture nor a teacher's own words tell a pupil."""
    rules, said = it.start.rules, " ".join(text.split())
    if isinstance(rules, Draws):
        bags = (device for device, times in uses_in(rules) if isinstance(device, Bag) and times > 1)
        notes = (f"Each counter is {'not ' * bag.runs_out}put back." for bag in bags)
        return "" if re.search(r"(?i)\bback\b|replac", said) else " ".join(dict.fromkeys(notes))
    is_clear = it.rolls == 1 or "nobody else moves" in said.lower()
    return " ".join([*([] if is_clear else [_several_rolls(it)]), *_changed_rules(rules, said)])


def uses_in(draws: Draws) -> list[tuple[Die, int]]:
    """Each device, with how many times in a row it is used."""
    marked = zip(draws.devices, draws.sources, strict=True)
    runs = groupby(marked, lambda pair: (pair[0], pair[0].runs_out and pair[1]))
    return [(device, len(list(run))) for (device, _), run in runs]


def _used(device: Die, times: int) -> str:
    name, total = device.words.device, sum(device.weights)
    how_often = {1: "once", 2: "twice"}.get(times, f"{times} times")
    shares = listed(f"{n} {face}" for face, n in device.weight_of.items() if n)
    if not isinstance(device.labels[0], str):
        shares = listed(f"{n} marked {face}" for face, n in device.weight_of.items() if n)
    if name == "bag":
        back = "and not put back" if device.runs_out else "and each is put back"
        drawn = (
            f"{titled(spelled(times))} are drawn one by one, {back}"
            if times > 1
            else "One is drawn"
        )
        return f"A bag holds {counted(total, 'counter')}: {shares}. {drawn}."
    if name == "spinner":
        return f"A spinner has {counted(total, 'equal part')}: {shares}. It is spun {how_often}."
    if device.own_faces:
        return f"A fair die with the faces {listed(device.own_faces)} is rolled {how_often}."
    is_fair, sides = len(set(device.weights)) == 1, len(device.weights)
    kind = name if name == "coin" or sides == 6 else f"{sides}-sided die"
    bias = "" if is_fair else f" In {total} {device.words.uses}, expect {shares}."
    return f"A {'fair' if is_fair else 'biased'} {kind} is {device.words.used} {how_often}.{bias}"


def working(it: Situation) -> Iterator[str]:
    chance = count(it).chance
    yield from repeats.by_multiplying(it) or _by_counting(it)
    yield f"So the probability is {chance.count:,}/{chance.total:,}."


def _by_counting(it: Situation) -> Iterator[str]:
    table, of = count(it), results_of(it)
    yield f"There are {_all_ways(draws_of(it))} equally likely outcomes."
    chance = table.chance
    if it.given:
        yield f"Keep only those in which {in_words(it.given, of)}. That leaves {chance.total:,}."
    if len(it.clauses) > 1:
        for number, clause in enumerate(it.clauses):
            yield f"{titled(in_words(clause, of))} in {_ways_of(table, number):,} of them."
    both = table.ways(lambda row: row.is_kept and all(row.truths))
    if len(it.clauses) > 1 and it.join == "or":
        added = " + ".join(f"{_ways_of(table, number):,}" for number in (0, 1))
        yield f"Both are true in {both:,}, which must not count twice: {added} \u2212 {both:,}."
    yield from repeats.roll_by_roll(it)
    found = f"There {'is' if chance.count == 1 else 'are'} {chance.count:,}{_examples(table)}"
    yield f"Count the outcomes in which {event_in_words(it)}. {found}."


def _all_ways(draws: Draws) -> str:
    earlier = (draws.sources[:place].count(source) for place, source in enumerate(draws.sources))
    sizes = [sum(it.weights) - gone for it, gone in zip(draws.devices, earlier, strict=True)]
    product = " \u00d7 ".join(map(str, sizes))
    return f"{product} = {math.prod(sizes):,}" if sizes[1:] else product


def _ways_of(table: Count, clause: int) -> int:
    return table.ways(lambda row: row.is_kept and row.truths[clause])


def _examples(table: Count) -> str:
    found = {dice: it.ways for dice, it in table.outcomes.items() if it.happens and it.is_kept}
    if not 0 < len(found) <= MOST_LISTED:
        return ""
    each = (_outcome(dice) + f" in {ways:,} ways" * (ways > 1) for dice, ways in found.items())
    return f": {listed(each)}"


def _outcome(dice: Dice) -> str:
    return f"({', '.join(map(str, dice))})" if dice[1:] else a_face(dice[0])


def slips(it: Situation) -> dict[Fraction, str]:
    table = count(it)
    opposite = (1 - table.chance, "That is the probability that it does not happen.")
    mistakes = (*repeats.slips(it), *_miscounts(it, table), *_misreadings(it), opposite)
    found = slip_replies(mistakes, HINT)
    return {slip: reply for slip, reply in found.items() if slip != table.chance}


def _miscounts(it: Situation, table: Count) -> Iterator[tuple[Fraction, str]]:
    chance, happening = table.chance, table.ways(lambda row: row.happens)
    if it.given:
        yield Fraction(chance.count, table.ways()), "Divide by just the outcomes that are given."
        yield Fraction(happening, table.ways()), "That leaves out what you were told."
    if it.given and happening:
        yield (
            Fraction(chance.count, happening),
            "You swapped the two events. Which one do you already know has happened?",
        )
    if len(it.clauses) > 1:
        first, second = (Fraction(_ways_of(table, number), chance.total) for number in (0, 1))
        if it.join == "or":
            yield first + second, "Adding counts twice the outcomes where both events happen."
        else:
            yield (
                first * second,
                "Multiplying works only if the two events are independent. Count the outcomes "
                "instead.",
            )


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
    if any(device.runs_out for device in draws.devices):
        refilled = (Bag(d.weight_of, replace=True) if d.runs_out else d for d in draws.devices)
        reply = "That puts each counter back. Once one is drawn, what is left in the bag?"
        yield replace(it, start=Draws(*refilled).start()), reply
