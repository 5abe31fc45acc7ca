"""The chance of one event, among equally likely outcomes."""

from fractions import Fraction
from math import gcd, lcm

from boardkit.engine.streams import Stream
from boardkit.engine.words import counted, listed
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import apparatus, boards, diagrams
from boardkit.lessons.practice.apparatus import COLORS, Apparatus, Wanted
from boardkit.lessons.practice.choosing import between, pick, require, some
from boardkit.lessons.practice.figures import added, simplified
from boardkit.lessons.practice.posing import Slips, chance_of, counting_slips, posed
from boardkit.lessons.practice.topic import Topic

UNEQUAL = "That treats the colors as equally likely. Count how many there are of each color."


def _getting(thing: Apparatus, wanted: Wanted, slips: Slips) -> Problem:
    trial = thing.trial(wanted)
    chance = chance_of(trial)
    return posed(
        f"{thing.used()} What is the probability of getting {wanted.words}?",
        chance,
        trial,
        pictures=[thing.device],
        slips=[*counting_slips(chance), *slips],
        hint=f"How many {thing.part}s give {wanted.words}? How many {thing.part}s are there in "
        "total?",
        working=[
            f"Each {thing.part} is equally likely.",
            thing.count_of(wanted),
            f"The probability is {simplified(chance)}.",
        ],
    )


def one_color(rng: Stream) -> Problem:
    kinds = between(rng, 2, 3)
    thing = apparatus.colored(rng, kinds, between(rng, 5, 12))
    return _getting(thing, apparatus.color_from(rng, thing), [(Fraction(1, kinds), UNEQUAL)])


def plain_number(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 5, 10)
    wanted = apparatus.plain_numbers(rng, thing.device.faces)
    return _getting(thing, wanted, thing.misreading(wanted))


def special_number(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 8, 20)
    wanted = apparatus.special_numbers(rng, thing.device.faces)
    return _getting(thing, wanted, thing.misreading(wanted))


def _capture(chase: boards.Pursuit) -> Problem:
    trial = boards.after_the_roll(chase.state, "Can Red capture?", boards.can_capture)
    chance = chance_of(trial)
    return posed(
        f"{chase.intro} What is the probability that Red can capture with this roll?",
        chance,
        trial,
        pictures=[chase.state],
        slips=[
            *counting_slips(chance),
            (Fraction(1, 6), "That counts one roll. Red can capture with more than one number."),
            (
                Fraction(len(chase.gaps), 6),
                "That counts every yellow marble. Can Red reach them all?",
            ),
        ],
        hint="Which faces of the die would land Red on a yellow marble?",
        working=[
            chase.captures,
            f"That is {chance.count} of the 6 equally likely faces.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def capture(rng: Stream) -> Problem:
    return _capture(boards.pursuit(rng, furthest=6))


def capture_in_reach(rng: Stream) -> Problem:
    chase = boards.pursuit(rng, furthest=10)
    require(chase.in_reach != chase.gaps)
    return _capture(chase)


def from_a_table(rng: Stream) -> Problem:
    counts = apparatus.colors(rng, 4, between(rng, 20, 60), least=2)
    things, color = pick(rng, ("beads", "buttons", "marbles", "pens")), pick(rng, list(counts))
    trial = apparatus.bag_of(counts).trial(Wanted(color, (color,)))
    chance = chance_of(trial)
    return posed(
        f"The table shows the colors of the {things} in a box. One is taken at random. What is the "
        f"probability that it is {color}?",
        chance,
        trial,
        pictures=[diagrams.color_table("Number", counts)],
        slips=[*counting_slips(chance), (Fraction(1, 4), UNEQUAL)],
        hint=f"First find how many {things} there are in total.",
        working=[
            f"There are {added(counts.values())} = {chance.total} {things}.",
            f"Of those, {chance.count} are {color}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def bag_changes(rng: Stream) -> Problem:
    before = apparatus.colors(rng, 3, between(rng, 12, 20), least=3)
    lost, gained = some(rng, before, 2)
    taken, put, color = between(rng, 2, before[lost] - 1), between(rng, 2, 9), pick(rng, [*before])
    after = before | {lost: before[lost] - taken, gained: before[gained] + put}
    bag = apparatus.bag_of(before)
    trial = apparatus.bag_of(after).trial(Wanted(color, (color,)))
    chance = chance_of(trial)
    return posed(
        f"{bag.intro} Then {counted(taken, f'{lost} counter')} are taken out, and {put} more "
        f"{gained} counters are put in. One counter is now drawn at random. What is the "
        f"probability of getting {color}?",
        chance,
        trial,
        pictures=[bag.device],
        slips=[
            (Fraction(after[color], bag.size), "The total number of counters has changed too."),
            (bag.share(color), "That was the probability before the bag was changed."),
        ],
        hint="Write down what the bag holds after both changes.",
        working=[
            f"The bag now holds {apparatus.in_words(after)}.",
            f"That is {bag.size} - {taken} + {put} = {chance.total} counters.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def two_ratios(rng: Stream) -> Problem:
    first, shared, last = names = some(rng, COLORS, 3)
    a, b, c, d = (between(rng, 1, 6) for _ in range(4))
    require(gcd(a, b) == gcd(c, d) == 1 and a != b != c != d)
    middle, color = lcm(b, c), pick(rng, names)
    parts = {first: a * middle // b, shared: middle, last: d * middle // c}
    trial = apparatus.bag_of(parts).trial(Wanted(color, (color,)))
    chance = chance_of(trial)
    alone = {first: Fraction(a, a + b), shared: Fraction(b, a + b), last: Fraction(d, c + d)}
    lumped = {first: a, shared: b + c, last: d}
    return posed(
        f"A bag holds only {listed(names)} counters. The ratio of {first} to {shared} is {a}:{b}, "
        f"and the ratio of {shared} to {last} is {c}:{d}. One counter is drawn at random. What is "
        f"the probability of getting {color}?",
        chance,
        trial,
        slips=[
            (alone[color], "That uses just one ratio, and so leaves a color out."),
            (
                Fraction(lumped[color], a + b + c + d),
                "The two ratios' parts are not the same size.",
            ),
        ],
        hint=f"Multiply each ratio, so that {shared} has the same number in both.",
        working=[
            f"Scale both ratios so that {shared} is {middle} in each.",
            f"Then {' : '.join(parts)} = {' : '.join(map(str, parts.values()))}.",
            f"There are {added(parts.values())} = {chance.total} parts in total.",
            f"The probability is {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Single events",
    {
        1: (one_color, plain_number, capture),
        2: (special_number, from_a_table, capture_in_reach),
        3: (bag_changes, two_ratios),
    },
)
