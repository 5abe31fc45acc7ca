"""Estimating a chance from results.

Nobody knows the true chance here, so each experiment uses a model that matches the results.
"""

from fractions import Fraction
from typing import NamedTuple

from boardkit.engine.devices import Spinner
from boardkit.engine.dice import Die
from boardkit.engine.streams import Stream
from boardkit.engine.words import listed
from boardkit.lessons.activities.problem import Problem, Trial
from boardkit.lessons.practice import apparatus, diagrams
from boardkit.lessons.practice.batches import run_of
from boardkit.lessons.practice.choosing import between, pick, require, some, split
from boardkit.lessons.practice.figures import added, decimal, simplified
from boardkit.lessons.practice.posing import chance_of, posed, using
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.chance import Chance
from boardkit.odds.tree import unsimplified

MODEL = "If the true probabilities match these results"
OTHERS = "That is the relative frequency of the other results."
ALL_TRIALS = "That compares it with the other results. Divide by the number of trials in total."
AVERAGED = (
    "You found the mean of the relative frequencies. The numbers of trials are different, so add "
    "up the counts first."
)


class Toss(NamedTuple):
    thing: str
    way: str
    other: str

    def model(self, times: int, total: int) -> Trial:
        way, other = self.way.split()[-1], self.other.split()[-1]  # short enough for a sector
        device = Spinner({way: times, other: total - times})
        return using([device], f"{MODEL}, does it land {self.way}?", lambda it: it == way)


TOSSES = (
    Toss("A drawing pin is dropped", "point up", "point down"),
    Toss("A bottle top is flipped", "face up", "face down"),
    Toss("A paper cup is dropped", "on its side", "on one end"),
    Toss("A bent coin is tossed", "on heads", "on tails"),
    Toss("A slice of toast is dropped", "butter side down", "butter side up"),
)


def two_results(rng: Stream) -> Problem:
    toss, total = pick(rng, TOSSES), pick(rng, (10, 20, 25, 40, 50, 100))
    times = between(rng, max(2, total // 5), total * 4 // 5)
    trial = toss.model(times, total)
    share = chance_of(trial)
    return posed(
        f"{toss.thing} again and again. It lands {toss.way} {times} times and {toss.other} "
        f"{total - times} times. What is the relative frequency of landing {toss.way}?",
        share,
        trial,
        is_estimate=True,
        slips=[
            (Fraction(1, 2), "Two outcomes are not always equally likely. Use what happened."),
            (Fraction(times, total - times), ALL_TRIALS),
            (1 - share, f"That is the relative frequency of landing {toss.other}."),
        ],
        hint="Divide the number of times it happened by the number of trials.",
        working=[
            f"There were {times} + {total - times} = {total} trials.",
            f"The relative frequency is {simplified(share)}.",
        ],
    )


def from_a_table(rng: Stream) -> Problem:
    counts = apparatus.colors(rng, 3, pick(rng, (20, 25, 30, 40, 50)), least=2)
    color = pick(rng, list(counts))
    trial = using([Spinner(counts)], f"{MODEL}, do you get {color}?", lambda it: it == color)
    share = chance_of(trial)
    return posed(
        "A spinner is spun many times, and the table shows the results. "
        f"What is the relative frequency of {color}?",
        share,
        trial,
        is_estimate=True,
        pictures=[diagrams.color_table("Frequency", counts)],
        slips=[
            (Fraction(1, 3), "The colors may not be equally likely. Use the results."),
            (Fraction(share.count, share.total - share.count), ALL_TRIALS),
            (1 - share, OTHERS),
        ],
        hint="First add up the frequencies, to find the number of spins.",
        working=[
            f"There were {added(counts.values())} = {share.total} spins.",
            f"Of those, {share.count} gave {color}.",
            f"The relative frequency is {simplified(share)}.",
        ],
    )


def biased_die(rng: Stream) -> Problem:
    total = pick(rng, (50, 60, 80, 100, 120, 200))
    die = Die(weights=split(rng, total, 6, least=total // 15))
    wanted = apparatus.plain_numbers(rng, die.faces)
    require(wanted.faces[1:])
    trial = using([die], f"{MODEL}, do you get {wanted.words}?", lambda it: it in wanted.faces)
    share, counts = chance_of(trial), die.weight_of
    misread = Fraction(sum(counts[it] for it in wanted.misread), total)
    return posed(
        "A die is biased (not fair). It is rolled many times, and the table shows the results. Use "
        f"them to estimate the probability of getting {wanted.words}.",
        share,
        trial,
        is_estimate=True,
        pictures=[diagrams.number_table("Score", "Frequency", counts)],
        slips=[
            (Fraction(len(wanted.faces), 6), "That is for a fair die. Use the results."),
            (1 - share, OTHERS),
            *([(misread, wanted.reply)] if wanted.misread else []),
        ],
        hint="Add the frequencies of the scores that you want. Then divide by the number of rolls.",
        working=[
            f"There were {added(counts.values())} = {total} rolls.",
            f"The scores {listed(wanted.faces)} came up "
            f"{added(counts[it] for it in wanted.faces)} = {share.count} times.",
            f"The estimate is {simplified(share)}.",
        ],
    )


def predict(rng: Stream) -> Problem:
    toss, total = pick(rng, TOSSES), pick(rng, (20, 25, 40, 50, 60, 80))
    share = Chance(between(rng, total // 5, total * 4 // 5), total)
    goes = pick(rng, (100, 120, 150, 160, 180, 200, 240))
    expected = goes * share
    require(expected.denominator == 1)
    return posed(
        f"{toss.thing} {total} times, and lands {toss.way} {share.count} times. "
        f"Estimate how many times it will land {toss.way} in the next {goes} trials.",
        expected,
        run_of(goes, share, f"{MODEL}, how many of {goes} land {toss.way}?"),
        is_estimate=True,
        unit="times",
        slips=[
            (Fraction(goes, 2), "Two outcomes are not always equally likely. Use what happened."),
            (goes - expected, f"That is the estimate for landing {toss.other}."),
            (Fraction(share), "That is the relative frequency. Now use it for the new trials."),
        ],
        hint="Find the relative frequency, and multiply it by the new number of trials.",
        working=[
            f"The relative frequency is {unsimplified(share)}.",
            f"The estimate is {goes} * {unsimplified(share)} = {expected}.",
        ],
    )


def pooled(rng: Stream) -> Problem:
    toss, usual = pick(rng, TOSSES), between(rng, 30, 70)
    trials = some(rng, (10, 20, 30, 40, 50, 80, 100), 3)
    times = [total * (usual + between(rng, -15, 15)) // 100 for total in trials]
    trial = toss.model(sum(times), sum(trials))
    share, shares = chance_of(trial), list(map(Fraction, times, trials))
    average = sum(shares, Fraction(0)) / 3
    require(abs(average - share) > Fraction(1, 100))
    rows = (["Trials", *trials], [f"Lands {toss.way}", *times])
    return posed(
        f"{toss.thing} by three groups in turn, and the table shows their results. What is the "
        f"best estimate of the probability that it lands {toss.way}?",
        share,
        trial,
        is_estimate=True,
        pictures=[diagrams.table(["Group", *"ABC"], *rows)],
        slips=[
            (average, AVERAGED),
            (
                shares[trials.index(max(trials))],
                "That is the largest group alone. Use every trial.",
            ),
        ],
        hint="More trials give a better estimate. How can you use all of them?",
        working=[
            "The best estimate uses all of the trials.",
            f"It landed {toss.way} {added(times)} = {share.count} times.",
            f"There were {added(trials)} = {share.total} trials.",
            f"The estimate is {simplified(share)}.",
        ],
    )


def two_runs(rng: Stream) -> Problem:
    toss, (first, second) = pick(rng, TOSSES), some(rng, (20, 40, 60, 80, 100), 2)
    usual = between(rng, 6, 14)
    early, late = (Fraction(it, 20) for it in some(rng, range(usual - 2, usual + 3), 2))
    trial = toss.model(int(first * early + second * late), first + second)
    share = chance_of(trial)
    return posed(
        f"{toss.thing} {first} times, and the relative frequency of landing {toss.way} is "
        f"{decimal(early)}. In another {second} trials, it is {decimal(late)}. "
        "What is the relative frequency over all of the trials?",
        share,
        trial,
        is_estimate=True,
        slips=[
            ((early + late) / 2, AVERAGED),
            (early + late, "Relative frequencies cannot be added. Go back to the counts."),
        ],
        hint="Work out how many times it happened in each set of trials.",
        working=[
            f"In the first set it happened {first} * {decimal(early)} = {first * early} times.",
            f"In the second it happened {second} * {decimal(late)} = {second * late} times.",
            f"That is {share.count} times in {share.total} trials.",
            f"The relative frequency is {simplified(share)}.",
        ],
    )


def hidden_bag(rng: Stream) -> Problem:
    draws, size = pick(rng, (40, 50, 60, 80, 120)), pick(rng, (20, 30, 60, 90, 150, 200))
    counts = apparatus.colors(rng, 3, draws, least=4)
    color = pick(rng, list(counts))
    share = Chance(counts[color], draws)
    expected = size * share
    require(expected.denominator == 1)
    return posed(
        f"A bag holds {size} counters. One is drawn at random and put back, again and again. The "
        f"table shows the results. Estimate how many of the counters in the bag are {color}.",
        expected,
        run_of(size, share, f"{MODEL}, how many of {size} counters are {color}?"),
        is_estimate=True,
        unit="counters",
        pictures=[diagrams.color_table("Frequency", counts)],
        slips=[
            (Fraction(share.count), "That is how often it was drawn, not how many are in the bag."),
            (
                Fraction(share),
                "That is the relative frequency. Now multiply it by the number of counters in the "
                "bag.",
            ),
            (
                Fraction(size, 3),
                "The bag may hold more of one color than another. Use the results.",
            ),
        ],
        hint=f"What fraction of the draws were {color}? Expect the same fraction of the bag to be "
        f"{color}.",
        working=[
            f"There were {added(counts.values())} = {draws} draws.",
            f"The relative frequency of {color} is {unsimplified(share)}.",
            f"The estimate is {size} * {unsimplified(share)} = {expected}.",
        ],
    )


TOPIC = Topic(
    "Relative frequency",
    {1: (two_results, from_a_table), 2: (biased_die, predict), 3: (pooled, two_runs, hidden_bag)},
)
