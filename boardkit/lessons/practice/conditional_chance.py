"""The chance of one thing, once another is known."""

from fractions import Fraction
from itertools import product

from boardkit.engine.devices import Spinner
from boardkit.engine.dice import Die
from boardkit.engine.streams import Stream
from boardkit.engine.words import listed, titled
from boardkit.games.draws import Draws
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import apparatus, boards, diagrams, stories
from boardkit.lessons.practice.choosing import between, pick, require, some
from boardkit.lessons.practice.figures import added, decimal, multiplied, simplified
from boardkit.lessons.practice.or_and_venn import shown_in_venn
from boardkit.lessons.practice.paths import paths
from boardkit.lessons.practice.posing import chance_of, posed, using
from boardkit.lessons.practice.stories import Survey
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.outcomes import outcomes
from boardkit.odds.tree import unsimplified

IGNORED = "That is the probability before you were told anything. Use what you know."
BOTH = (
    "That is the probability that both events happen. Divide by only the outcomes that are still "
    "possible."
)
REVERSED = "You swapped the two events. Which one do you already know has happened?"
NARROW = (
    "Keep only the outcomes that fit what you are told. In what fraction of them does the event "
    "happen?"
)

# What may happen, and what may follow: each as a clause, its opposite, and the tree's two labels.
CAUSES = (
    (("it rains", "it is dry", "rain", "dry"), ("the bus is late", "late", "on time")),
    (("it is windy", "it is calm", "windy", "calm"), ("the ferry is late", "late", "on time")),
    (("a team plays at home", "it plays away", "home", "away"), ("the team wins", "win", "no win")),
    (("a seed is old", "it is fresh", "old", "fresh"), ("the seed fails", "fails", "grows")),
)


def told_about_a_number(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 6, 12)
    told, wanted = (apparatus.plain_numbers(rng, thing.device.faces) for _ in range(2))
    both = [it for it in told.faces if it in wanted.faces]
    require(len(told.faces) > 2)
    title = f"When it is {told.words}, is it {wanted.words}?"
    trial = using([thing.device], title, lambda it: it in wanted.faces, lambda it: it in told.faces)
    chance = chance_of(trial)
    return posed(
        f"{thing.used()} You are told that the result is {told.words}. What is the probability "
        f"that it is {wanted.words}?",
        chance,
        trial,
        pictures=[thing.device],
        slips=[(thing.share(*wanted.faces), IGNORED), (thing.share(*both), BOTH)],
        hint=f"List the numbers that are still possible. Which of them give {wanted.words}?",
        working=[
            f"Only {listed(told.faces)} are still possible.",
            f"Of those, you get {wanted.words} with {listed(both)}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def _told_about_a_pupil(rng: Stream, survey: Survey, intro: str, picture: str) -> Problem:
    known, asked = some(rng, (0, 1), 2)
    told, wanted = survey.traits[known], survey.traits[asked]
    title = f"Does a pupil who {told.does} also {wanted.do}?"
    trial = survey.trial(title, lambda *has: has[asked], lambda *has: has[known])
    chance = chance_of(trial)
    return posed(
        f"{intro} One of the pupils who {told.do} is picked at random. What is the probability "
        f"that this pupil {wanted.does}?",
        chance,
        trial,
        pictures=[picture],
        slips=[
            (Fraction(chance.count, survey.having(asked)), REVERSED),
            (Fraction(chance.count, survey.total), BOTH),
            (Fraction(survey.having(asked), survey.total), IGNORED),
        ],
        hint=f"Look only at the pupils who {told.do}.",
        working=[
            f"There are {chance.count} + {survey.counts[known,]} = {chance.total} who {told.do}.",
            f"Of those, {chance.count} also {wanted.do}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def two_way_table(rng: Stream) -> Problem:
    survey = stories.survey(rng, between(rng, 15, 30))
    (a, b), counts = survey.traits, survey.counts
    picture = diagrams.table(
        ["", titled(b.does), "Does not"],
        [titled(a.does), counts[0, 1], counts[0,]],
        ["Does not", counts[1,], counts[()]],
    )
    intro = f"For a group of pupils, the table shows how many {a.do} and how many {b.do}."
    return _told_about_a_pupil(rng, survey, intro, picture)


def within_a_circle(rng: Stream) -> Problem:
    survey = stories.survey(rng, between(rng, 25, 60))
    return _told_about_a_pupil(rng, survey, shown_in_venn(survey), diagrams.venn(survey))


def no_way_in(rng: Stream) -> Problem:
    enter_on = pick(rng, boards.ENTRY_RULES)
    chase = boards.pursuit(rng, furthest=7, enter_on=enter_on)
    title = "When Red cannot bring a marble in, can Red capture?"
    trial = boards.after_the_roll(chase.state, title, boards.can_capture)
    trial = trial._replace(given=lambda state: not boards.can_come_in(state))
    chance, left = chance_of(trial), [it for it in range(1, 7) if it not in enter_on]
    return posed(
        f"{chase.intro} {chase.entry} You are told that this roll cannot bring a marble in. What "
        "is the probability that it lets Red capture?",
        chance,
        trial,
        pictures=[chase.state],
        slips=[(Fraction(chance.count, 6), BOTH), (Fraction(len(chase.in_reach), 6), IGNORED)],
        hint=NARROW,
        working=[
            f"The roll must be {boards.any_of(left)}.",
            f"Of those, Red captures with {boards.any_of([n for n in left if n in chase.gaps])}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def told_the_total(rng: Stream) -> Problem:
    size = pick(rng, (4, 6, 6))
    least, face, die = between(rng, size + 1, 2 * size - 2), between(rng, 2, size), Die([1] * size)
    title = f"When the total is {least} or more, does a die show {face}?"
    trial = using([die] * 2, title, lambda *it: face in it, lambda *it: sum(it) >= least)
    chance = chance_of(trial)
    both = [it for it in product(die.faces, repeat=2) if face in it and sum(it) >= least]
    return posed(
        f"Two fair dice each have faces numbered 1 to {size}. They are rolled together. You are "
        f"told that the total is {least} or more. What is the probability that at least one die "
        f"shows {boards.any_of([face])}?",
        chance,
        trial,
        pictures=[diagrams.totals(die, filled=True)],
        slips=[
            (Fraction(chance.count, size**2), BOTH),
            (Fraction(2 * size - 1, size**2), IGNORED),
            (Fraction(chance.count, 2 * size - 1), REVERSED),
        ],
        hint=NARROW,
        working=[
            f"In the grid of totals, {chance.total} squares show {least} or more.",
            f"The event happens in {chance.count} of them: "
            f"{listed(f'({a}, {b})' for a, b in both)}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def back_along_a_tree(rng: Stream) -> Problem:
    (cause, otherwise, yes, no), (effect, seen, unseen) = pick(rng, CAUSES)
    tenths, (low, high) = between(rng, 1, 8), sorted(some(rng, range(1, 9), 2))
    first = Spinner({yes: tenths, no: 10 - tenths})
    second = {it: Spinner({seen: n, unseen: 10 - n}) for it, n in ((yes, high), (no, low))}
    names = ("both", f"{yes} only", f"{seen} only", "neither")
    ends = outcomes(Draws(first, second)).values()
    trial = using(
        [Spinner(dict(zip(names, ends, strict=True)))],
        f"When {effect}, is it true that {cause}?",
        lambda it: it in ("both", f"{yes} only"),
        lambda it: it in ("both", f"{seen} only"),
    )
    chance = chance_of(trial)
    p, if_so, if_not = (Fraction(it, 10) for it in (tenths, high, low))
    both, other = p * if_so, (1 - p) * if_not
    stages = (f"{yes} or {no}", f"{seen} or {unseen}")
    again = cause.replace("a ", "the ", 1) if cause.startswith("a ") else cause
    return posed(
        f"The probability that {cause} is {decimal(p)}. If {again}, the probability that {effect} "
        f"is {decimal(if_so)}. If {otherwise}, that probability is {decimal(if_not)}. Given that "
        f"{effect}, what is the probability that {again}?",
        chance,
        trial,
        pictures=[diagrams.tree_of((first, second), stages, decimals=True)],
        slips=[
            (if_so, REVERSED),
            (both, BOTH),
            (p, IGNORED),
            (
                both + other,
                f"That is the probability that {effect}. Now divide the probability of your path "
                "by it.",
            ),
        ],
        hint=f"Find both paths on which {effect}. Divide the path that you want by the total of "
        "both paths.",
        working=[
            f"{titled(yes)}, then {seen}: {decimal(p)} * {decimal(if_so)} = {decimal(both)}.",
            f"{titled(no)}, then {seen}: {decimal(1 - p)} * {decimal(if_not)} = {decimal(other)}.",
            f"So the probability that {effect} is {decimal(both + other)}.",
            f"The probability is {decimal(both)} / {decimal(both + other)} = {simplified(chance)}.",
        ],
    )


def both_given_one(rng: Stream) -> Problem:
    bag = apparatus.bag_of(apparatus.colors(rng, 2, between(rng, 5, 12), least=2), replace=False)
    color, devices = pick(rng, bag.device.faces), [bag.device] * 2
    title = f"When at least one is {color}, are both?"
    trial = using(devices, title, lambda a, b: a == b == color, lambda *it: color in it)
    chance, found = chance_of(trial), paths(devices, lambda *it: color in it)
    both = found[color, color]
    told = f"{chance.total}/{both.overall.total}"
    return posed(
        f"{bag.intro} Two counters are drawn at random, one by one, and not put back. Given that "
        f"at least one of them is {color}, what is the probability that both are?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, ("the first counter", "the second counter"), known=1)],
        slips=[
            (both.chance, f"That is for when the first is {color}. It might be only the second."),
            (both.overall, BOTH),
            (Fraction(1, 3), "The three paths that are left are not equally likely."),
        ],
        hint=NARROW,
        working=[
            f"Both {color}: {multiplied(both.factors)} = {unsimplified(both.overall)}.",
            f"At least one {color}: {added(it.overall for it in found.values())} = {told}.",
            f"The probability is ({unsimplified(both.overall)}) / ({told}) = {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Conditional probability",
    {
        1: (told_about_a_number, two_way_table),
        2: (within_a_circle, no_way_in, told_the_total),
        3: (back_along_a_tree, both_given_one),
    },
)
