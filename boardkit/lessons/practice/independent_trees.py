"""One thing after another, where the first makes no difference to the second."""

import operator
from fractions import Fraction

from boardkit.engine.devices import Coin
from boardkit.engine.streams import Stream
from boardkit.lessons.activities.problem import Problem, Trial
from boardkit.lessons.practice import apparatus, boards, diagrams
from boardkit.lessons.practice.choosing import between, pick, some
from boardkit.lessons.practice.figures import decimal, multiplied, simplified
from boardkit.lessons.practice.paths import (
    ADDED_ALONG,
    ONE_PATH,
    in_decimals,
    in_fractions,
    paths,
)
from boardkit.lessons.practice.posing import OPPOSITE, chance_of, posed, using
from boardkit.lessons.practice.stories import HAPPENINGS
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.chance import Chance
from boardkit.odds.future import Future
from boardkit.odds.tree import unsimplified

FOLLOW = "Follow the path through the tree, and multiply the probabilities along it."
EVERY_PATH = (
    "Find every path where the event happens. Multiply along each path. Then add your answers."
)
UNEQUAL_PATHS = "The paths are not equally likely. Use the probabilities on the branches."


def coin_then_color(rng: Stream) -> Problem:
    thing, side = apparatus.colored(rng, 2, between(rng, 3, 8)), pick(rng, ("heads", "tails"))
    color, devices = pick(rng, thing.device.faces), (Coin(), thing.device)
    found = paths(devices, lambda *it: it == (side, color))
    trial = using(devices, f"Do you get {side} and {color}?", lambda *it: it in found)
    chance = chance_of(trial)
    return posed(
        f"A fair coin is tossed. {thing.used()} What is the probability of getting {side} and "
        f"{color}?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, ("the coin", f"the {thing.device.words.device}"))],
        slips=[
            (Fraction(1, 4), UNEQUAL_PATHS),
            (Fraction(1, 2) + thing.share(color), ADDED_ALONG),
            (thing.share(color), "That is the second branch alone. The coin must be right too."),
        ],
        hint=FOLLOW,
        working=in_fractions(found, chance),
    )


def color_twice(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, 2, between(rng, 3, 7))
    color, devices = pick(rng, thing.device.faces), [thing.device] * 2
    found = paths(devices, lambda a, b: a == b == color)
    trial = using(devices, f"Do you get {color} both times?", lambda *it: it in found)
    chance = chance_of(trial)
    return posed(
        f"{thing.used(2)} What is the probability of getting {color} both times?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, _stages(thing))],
        slips=[
            (Fraction(1, 4), UNEQUAL_PATHS),
            (2 * thing.share(color), ADDED_ALONG),
            (
                thing.share(color),
                "That is the probability that it happens once. It must happen twice.",
            ),
        ],
        hint=FOLLOW,
        working=in_fractions(found, chance),
    )


def _stages(thing: apparatus.Apparatus) -> list[str]:
    return [f"the {it} {thing.device.words.use}" for it in ("first", "second")]


def same_or_different(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, 2, between(rng, 5, 12))
    words, event = pick(
        rng, (("the same color both times", operator.eq), ("two different colors", operator.ne))
    )
    devices = [thing.device] * 2
    found, trial = paths(devices, event), using(devices, f"Do you get {words}?", event)
    chance = chance_of(trial)
    return posed(
        f"{thing.used(2)} What is the probability of getting {words}?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, _stages(thing), known=1)],
        slips=[
            (Fraction(1, 2), UNEQUAL_PATHS),
            *((it.overall, ONE_PATH) for it in found.values()),
            (1 - chance, OPPOSITE),
        ],
        hint=EVERY_PATH,
        working=in_fractions(found, chance),
    )


def _two_events(
    rng: Stream, parts: int, words: str, counts: tuple[int, ...], known: int
) -> Problem:
    story = pick(rng, HAPPENINGS)
    a, b = (Fraction(it, parts) for it in some(rng, range(1, parts), 2))
    devices = [story.spinner(a, parts), story.spinner(b, parts)]
    found = paths(devices, lambda *it: it.count(story.yes) in counts)
    asked = f"{words} of them {story.does}"
    trial = using(devices, f"Is it true that {asked}?", lambda *it: it in found)
    chance = chance_of(trial)
    added_up = (
        [
            ((1 - a) + (1 - b), ADDED_ALONG),
            (1 - a * b, "That is “not both”, which allows one of them."),
        ]
        if counts == (0,)
        else [
            (
                a + b,
                "You added the two probabilities. Use the paths of the tree, because both events "
                "can happen together.",
            )
        ]
    )
    return posed(
        f"The probability that {story.first} {story.does} is {decimal(a)}. The probability that "
        f"{story.second} {story.does} is {decimal(b)}. The two events are independent. What is the "
        f"probability that {asked}?",
        chance,
        trial,
        pictures=[diagrams.tree_of(devices, story[:2], decimals=True, known=known)],
        slips=[
            (a * b, "That is the probability that it happens to both."),
            *added_up,
            *((it.overall, ONE_PATH) for it in found.values()),
        ],
        hint=EVERY_PATH,
        working=in_decimals(found, chance),
        as_decimal=True,
    )


def two_events(rng: Stream) -> Problem:
    words, counts = pick(rng, (("exactly one", (1,)), ("neither", (0,))))
    return _two_events(rng, 10, words, counts, known=2)


def own_tree(rng: Stream) -> Problem:
    words, counts = pick(rng, (("exactly one", (1,)), ("at least one", (1, 2))))
    return _two_events(rng, 20, words, counts, known=0)


def exactly_in_three(rng: Stream) -> Problem:
    thing, times = apparatus.colored(rng, 2, between(rng, 3, 10)), between(rng, 1, 2)
    color, devices = pick(rng, thing.device.faces), [thing.device] * 3
    words = f"{color} exactly {'once' if times == 1 else 'twice'}"
    found = paths(devices, lambda *it: it.count(color) == times)
    trial = using(devices, f"Do you get {words}?", lambda *it: it in found)
    chance = chance_of(trial)
    return posed(
        f"{thing.used(3)} What is the probability of getting {words}?",
        chance,
        trial,
        pictures=[thing.device],
        slips=[
            (Fraction(3, 8), UNEQUAL_PATHS),
            (chance / 3, ONE_PATH),
            (
                thing.share(color) ** times,
                "A path has three branches. Multiply by the branches for the other color too.",
            ),
        ],
        hint=EVERY_PATH,
        working=in_fractions(found, chance),
    )


def coming_in(rng: Stream) -> Problem:
    enter_on, turn = pick(rng, boards.ENTRY_RULES), between(rng, 2, 4)
    ordinal, start = ("second", "third", "fourth")[turn - 2], boards.wahoo(1, enter_on).start()
    # Looking one roll further tells coming in on the last turn from not coming in at all.
    future = Future(start, rolls=turn + 1, until=lambda state: bool(state.pieces["red"]))
    title = f"Does Red first come in on the {ordinal} turn?"
    trial = Trial(title, future, lambda roll_count: roll_count == turn)
    hit, miss = Chance(len(enter_on), 6), Chance(6 - len(enter_on), 6)
    chance = Chance(int(chance_of(trial) * 6**turn), 6**turn)
    return posed(
        "In this game of Wahoo, Red has no marble in play. Red rolls a fair six-sided die once "
        f"each turn, and needs {boards.any_of(enter_on)} to bring a marble in. What is the "
        f"probability that Red first brings one in on the {ordinal} turn?",
        chance,
        trial,
        pictures=[start],
        slips=[
            (
                hit,
                "That is the probability on one turn. Red must also miss on every turn before it.",
            ),
            (hit**turn, "That is the probability of a good roll on every turn."),
            (1 - miss**turn, "That includes coming in on an earlier turn."),
        ],
        hint="What must happen on each of the turns before it?",
        working=[
            f"On each turn, the probability that Red comes in is {unsimplified(hit)}. The "
            f"probability of a miss is {unsimplified(miss)}.",
            f"Red must miss until the {ordinal} turn, and then come in.",
            f"The probability is {multiplied([*[miss] * (turn - 1), hit])} = {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Independent events and trees",
    {
        1: (coin_then_color, color_twice),
        2: (same_or_different, two_events),
        3: (exactly_in_three, own_tree, coming_in),
    },
)
