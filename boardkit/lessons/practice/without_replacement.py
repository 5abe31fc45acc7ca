"""Draws from a bag, where what comes out stays out."""

import operator
from fractions import Fraction

from boardkit.engine.devices import Bag
from boardkit.engine.streams import Stream
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import apparatus, diagrams
from boardkit.lessons.practice.apparatus import Apparatus
from boardkit.lessons.practice.choosing import between, pick, some
from boardkit.lessons.practice.figures import multiplied, simplified
from boardkit.lessons.practice.paths import ADDED_ALONG, ONE_PATH, in_fractions, paths
from boardkit.lessons.practice.posing import OPPOSITE, OfResults, chance_of, posed, using
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.tree import unsimplified

PUT_BACK = "That would be right if each counter were put back, but it stays out."
WHAT_IS_LEFT = (
    "After each draw, what is left in the bag? Find every path where the event happens, and "
    "multiply along it."
)
STAGES = ("the first counter", "the second counter")


def _bag(rng: Stream, kinds: int, least: int, most: int, each: int = 2) -> Apparatus:
    counts = apparatus.colors(rng, kinds, between(rng, least, most), least=each)
    return apparatus.bag_of(counts, replace=False)


def _drawn(bag: Apparatus, draws: int) -> str:
    how_many = {2: "Two", 3: "Three"}[draws]
    return f"{bag.intro} {how_many} counters are drawn at random, one by one, and not put back."


def _if_put_back(bag: Apparatus, draws: int, event: OfResults) -> Fraction:
    devices = [Bag(bag.device.weight_of, replace=True)] * draws
    return sum((it.overall for it in paths(devices, event).values()), Fraction(0))


def second_draw(rng: Stream) -> Problem:
    bag = _bag(rng, between(rng, 2, 3), 6, 12)
    first, color = pick(rng, bag.device.faces), pick(rng, bag.device.faces)
    left = bag.device.after(first)
    trial = using([left], f"Is the second counter {color}?", lambda it: it == color)
    chance, before = chance_of(trial), bag.share(color)
    return posed(
        f"{bag.intro} One {first} counter is taken out and not put back. A second counter is then "
        f"drawn at random. What is the probability that it is {color}?",
        chance,
        trial,
        pictures=[bag.device],
        slips=[
            (before, "That was the probability before a counter was taken out."),
            (Fraction(before.count, bag.size - 1), f"There is one {color} counter fewer now."),
            (Fraction(before.count - 1, bag.size - 1), f"No {color} counter has been taken out."),
            (Fraction(before.count - 1, bag.size), "How many counters are left in total?"),
        ],
        hint="Write down what is left in the bag.",
        working=[
            f"The bag now holds {apparatus.in_words(left.weight_of)}: that is {chance.total} in "
            "total.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def one_path(rng: Stream) -> Problem:
    bag = _bag(rng, 2, 5, 9)
    path, devices = (pick(rng, bag.device.faces), pick(rng, bag.device.faces)), [bag.device] * 2
    words = f"two {path[0]} counters" if path[0] == path[1] else " and then ".join(path)
    found = paths(devices, lambda *it: it == path)
    trial = using(devices, f"Do you get {words}?", lambda *it: it in found)
    chance, (first, second) = chance_of(trial), found[path].factors
    return posed(
        f"{_drawn(bag, 2)} What is the probability of getting {words}?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, STAGES)],
        slips=[
            (_if_put_back(bag, 2, lambda *it: it == path), PUT_BACK),
            (first + second, ADDED_ALONG),
            (second, "That is the second branch alone. Multiply all along the path."),
        ],
        hint="Follow the path through the tree, and multiply the probabilities along it.",
        working=in_fractions(found, chance),
    )


def _several_paths(bag: Apparatus, draws: int, words: str, event: OfResults) -> Problem:
    devices = [bag.device] * draws
    found, trial = paths(devices, event), using(devices, f"Do you get {words}?", event)
    chance, has_tree = chance_of(trial), draws == len(bag.device.faces) == 2
    return posed(
        f"{_drawn(bag, draws)} What is the probability of getting {words}?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, STAGES, known=1) if has_tree else bag.device],
        slips=[
            (_if_put_back(bag, draws, event), PUT_BACK),
            *((it.overall, ONE_PATH) for it in found.values()),
            (1 - chance, OPPOSITE),
        ],
        hint=WHAT_IS_LEFT,
        working=in_fractions(found, chance),
    )


def one_of_each(rng: Stream) -> Problem:
    return _several_paths(_bag(rng, 2, 6, 12), 2, "one of each color", operator.ne)


def same_color(rng: Stream) -> Problem:
    return _several_paths(_bag(rng, 2, 6, 12), 2, "two of the same color", operator.eq)


def three_colors(rng: Stream) -> Problem:
    return _several_paths(_bag(rng, 3, 9, 16), 2, "two of the same color", operator.eq)


def three_draws(rng: Stream) -> Problem:
    bag, count = _bag(rng, 2, 7, 12, each=3), between(rng, 1, 2)
    color = pick(rng, bag.device.faces)
    words = f"exactly one {color} counter" if count == 1 else f"exactly two {color} counters"
    return _several_paths(bag, 3, words, lambda *it: it.count(color) == count)


def at_least_one(rng: Stream) -> Problem:
    bag = _bag(rng, 2, 8, 14, each=3)
    (color, other), devices = some(rng, bag.device.faces, 2), [bag.device] * 3
    words = f"at least one {color} counter"
    trial = using(devices, f"Do you get {words}?", lambda *it: color in it)
    chance, (none,) = chance_of(trial), paths(devices, lambda *it: color not in it).values()
    missed = unsimplified(none.overall)
    return posed(
        f"{_drawn(bag, 3)} What is the probability of getting {words}?",
        chance,
        trial,
        pictures=[bag.device],
        slips=[
            (_if_put_back(bag, 3, lambda *it: color in it), PUT_BACK),
            (
                none.overall,
                f"That is the probability of no {color} counter. There is one more step.",
            ),
        ],
        hint=f"First find the probability that all three are {other}.",
        working=[
            f"You get no {color} counter only if all three are {other}.",
            f"The probability of that is {multiplied(none.factors)} = {missed}.",
            f"The probability of at least one is 1 - {missed} = {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Drawing without replacement",
    {
        1: (second_draw, one_path),
        2: (one_of_each, same_color),
        3: (three_colors, three_draws, at_least_one),
    },
)
