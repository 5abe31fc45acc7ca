"""Listing every outcome of two or three devices, and counting those that will do."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import permutations, product
from typing import NamedTuple

from boardkit.engine.devices import Coin, Spinner
from boardkit.engine.dice import Die
from boardkit.engine.streams import Stream
from boardkit.engine.words import counted, listed
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import apparatus, boards, diagrams
from boardkit.lessons.practice.apparatus import Wanted
from boardkit.lessons.practice.choosing import between, pick, require, some
from boardkit.lessons.practice.figures import added, simplified
from boardkit.lessons.practice.posing import chance_of, counting_slips, posed, using
from boardkit.lessons.practice.topic import Topic

COUNT_SQUARES = (
    "Each square of the grid is equally likely. In how many squares does the event happen?"
)


class Combining(NamedTuple):
    words: str
    of: Callable[[int, int], int]
    sign: str = ""


TOTAL = Combining("the total of the two numbers", operator.add, "+")
DIFFERENCE = Combining("the difference between the two numbers", lambda a, b: abs(a - b))
PRODUCT = Combining("the product of the two numbers", operator.mul, "\u00d7")


def _pairs(first: Die, second: Die) -> str:
    rows, columns = sum(first.weights), sum(second.weights)
    return f"There are {rows} * {columns} = {rows * columns} equally likely outcomes."


def coin_and_number(rng: Stream) -> Problem:
    thing, side = apparatus.numbered(rng, 4, 6), pick(rng, ("heads", "tails"))
    wanted = apparatus.plain_numbers(rng, thing.device.faces)
    words, devices = f"{side} together with {wanted.words}", (Coin(), thing.device)
    trial = using(devices, f"Do you get {words}?", lambda a, b: a == side and b in wanted.faces)
    chance = chance_of(trial)
    return posed(
        f"{thing.used()} A fair coin is tossed too, and the grid shows every outcome. What is the "
        f"probability of getting {words}?",
        chance,
        trial,
        pictures=[diagrams.grid(*devices, lambda a, b: f"{a[0].upper()}{b}", filled=True)],
        slips=[
            (thing.share(*wanted.faces), "That leaves out the coin. Count the whole grid."),
            (Fraction(chance.count, thing.size + 2), "Multiply to count the outcomes. Do not add."),
            *counting_slips(chance),
        ],
        hint=COUNT_SQUARES,
        working=[
            _pairs(*devices),
            f"Count {listed(f'{side[0].upper()}{it}' for it in wanted.faces)}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def _scores(first: Die, second: Die, scoring: Combining) -> Counter[int]:
    return Counter(scoring.of(*it) for it in product(first.faces, second.faces))


def _scored(
    intro: str, first: Die, second: Die, scoring: Combining, wanted: Wanted, *, filled: bool = False
) -> Problem:
    title = f"Is {scoring.words} {wanted.words}?"
    trial = using([first, second], title, lambda a, b: scoring.of(a, b) in wanted.faces)
    chance, ways = chance_of(trial), _scores(first, second, scoring)
    misread = Fraction(sum(ways[it] for it in wanted.misread), chance.total)
    each = listed(f"{it} is in {counted(ways[it], 'square')}" for it in wanted.faces)
    in_all = f"Scores of {listed(wanted.faces)} fill {chance.count} squares."
    return posed(
        f"{intro} The score is {scoring.words}. What is the probability that it is {wanted.words}?",
        chance,
        trial,
        pictures=[diagrams.grid(first, second, scoring.of, filled=filled, sign=scoring.sign)],
        slips=[
            (
                Fraction(len(wanted.faces), len(ways)),
                "The scores are not equally likely. Count squares.",
            ),
            *counting_slips(chance),
            *([(misread, wanted.reply)] if wanted.misread else []),
        ],
        hint=COUNT_SQUARES,
        working=[
            _pairs(first, second),
            f"In the full grid, {each}." if len(wanted.faces) <= 3 else in_all,
            f"The probability is {simplified(chance)}.",
        ],
    )


def _two_spinners(rng: Stream, least: int, most: int, highest: int) -> tuple[str, Die, Die]:
    a, b = (sorted(some(rng, range(1, highest + 1), between(rng, least, most))) for _ in "ab")
    intro = (
        f"One fair spinner is numbered {listed(a)}. Another is numbered {listed(b)}. "
        "Each is spun once."
    )
    return intro, Spinner(dict.fromkeys(a, 1)), Spinner(dict.fromkeys(b, 1))


def spinner_totals(rng: Stream) -> Problem:
    intro, first, second = _two_spinners(rng, 3, 4, highest=6)
    total = pick(rng, sorted(_scores(first, second, TOTAL).elements()))
    return _scored(intro, first, second, TOTAL, Wanted(str(total), (total,)), filled=True)


def two_dice(rng: Stream) -> Problem:
    size, scoring = pick(rng, (4, 6, 6)), pick(rng, (TOTAL, DIFFERENCE))
    die = Die([1] * size)
    scores = tuple(sorted(_scores(die, die, scoring)))
    score = pick(rng, scores)
    wanted = pick(rng, (Wanted(str(score), (score,)), apparatus.plain_numbers(rng, scores)))
    intro = f"Two fair dice each have faces numbered 1 to {size}. They are rolled together."
    return _scored(intro, die, die, scoring, wanted)


def matching_colors(rng: Stream) -> Problem:
    one = apparatus.colors(rng, between(rng, 2, 3), between(rng, 3, 5))
    other = {color: between(rng, 1, 2) for color in one}
    require(sum(other.values()) in (3, 4))
    first, second = apparatus.spinner_of(one, "Spinner A"), apparatus.spinner_of(other, "Spinner B")
    devices = first.device, second.device
    trial = using(devices, "Are the colors the same?", operator.eq)
    chance, ways = chance_of(trial), [one[color] * other[color] for color in one]
    return posed(
        f"{first.intro} {second.intro} Each is spun once. What is the probability that they land "
        "on the same color?",
        chance,
        trial,
        pictures=[diagrams.grid(*devices, lambda a, b: (a[0] + b[0]).upper(), filled=False)],
        slips=[
            (Fraction(1, len(one)), "The pairs of colors are not equally likely. Count squares."),
            (Fraction(ways[0], chance.total), "That counts a match in just one of the colors."),
            *counting_slips(chance),
        ],
        hint=COUNT_SQUARES,
        working=[
            _pairs(*devices),
            f"The matches for {listed(one)} fill {added(ways)} = {chance.count} squares.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def spinner_products(rng: Stream) -> Problem:
    intro, first, second = _two_spinners(rng, 4, 5, highest=9)
    scores = tuple(sorted(_scores(first, second, PRODUCT)))
    wanted = apparatus.any_numbers(rng, scores)
    require(len(wanted.faces) > 2)
    return _scored(intro, first, second, PRODUCT, Wanted(wanted.words, wanted.faces))


def three_dice(rng: Stream) -> Problem:
    state, total = boards.lineup(rng, 3).state, between(rng, 4, 17)
    trial = boards.after_the_roll(state, f"Is the total {total}?", lambda it: sum(it.dice) == total)
    chance = chance_of(trial)
    rolls = [it for it in product(range(1, 7), repeat=3) if sum(it) == total]
    sets = [it for it in rolls if list(it) == sorted(it)]
    orders = [len(set(permutations(it))) for it in sets]
    each = (
        f"{'+'.join(map(str, it))} in {counted(n, 'order')}"
        for it, n in zip(sets, orders, strict=True)
    )
    return posed(
        "In Forward Advance, a player rolls three fair six-sided dice. What is the probability "
        f"that they add up to {total}?",
        chance,
        trial,
        slips=[
            (Fraction(len(sets), 216), "That counts each set of numbers once. Count every order."),
            (Fraction(1, 16), "The totals from 3 to 18 are not equally likely."),
            (
                Fraction(6 * len(sets), 216),
                "A set with a repeated number has fewer than six orders.",
            ),
        ],
        hint=f"List the sets of three numbers that add up to {total}. In how many orders can you "
        "roll each set?",
        working=[
            "There are 6 * 6 * 6 = 216 equally likely outcomes.",
            f"The total can come as {listed(each)}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Sample spaces",
    {
        1: (coin_and_number, spinner_totals),
        2: (two_dice, matching_colors),
        3: (spinner_products, three_dice),
    },
)
