"""The chance that something does not happen, and chances that add up to 1."""

from fractions import Fraction

from boardkit.engine.devices import Spinner
from boardkit.engine.streams import Stream
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import apparatus, boards, diagrams
from boardkit.lessons.practice.apparatus import COLORS, Apparatus, Wanted
from boardkit.lessons.practice.choosing import between, pick, some, split
from boardkit.lessons.practice.figures import added, decimal, multiplied, simplified
from boardkit.lessons.practice.posing import chance_of, posed, using
from boardkit.lessons.practice.stories import HAPPENINGS
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.chance import Chance
from boardkit.odds.tree import unsimplified

HAPPENS = "That is the probability that it does happen."
TAKE_FROM_ONE = "Find the probability that it does happen, and subtract that from 1."


def _not_getting(thing: Apparatus, wanted: Wanted) -> Problem:
    title = f"Do you get something that is not {wanted.words}?"
    trial = using([thing.device], title, lambda it: it not in wanted.faces)
    chance, happens = chance_of(trial), thing.share(*wanted.faces)
    return posed(
        f"{thing.used()} What is the probability of not getting {wanted.words}?",
        chance,
        trial,
        pictures=[thing.device],
        slips=[
            (happens, HAPPENS),
            (Fraction(chance.count, happens.count), f"Divide by all of the {thing.part}s."),
            *((1 - slip, reply) for slip, reply in thing.misreading(wanted)),
        ],
        hint=TAKE_FROM_ONE,
        working=[
            thing.count_of(wanted),
            f"So the probability that it happens is {unsimplified(happens)}.",
            f"The probability that it does not is 1 - {unsimplified(happens)} = "
            f"{simplified(chance)}.",
        ],
    )


def not_a_color(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, 3, between(rng, 5, 12))
    return _not_getting(thing, apparatus.color_from(rng, thing))


def not_a_number(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 8, 20)
    return _not_getting(thing, apparatus.special_numbers(rng, thing.device.faces))


def does_not_happen(rng: Stream) -> Problem:
    story, happens = pick(rng, HAPPENINGS), Fraction(between(rng, 1, 19), 20)
    thing = pick(rng, (story.first, story.second))
    title = f"Is it true that {thing} {story.does_not}?"
    trial = using([story.spinner(happens, 100)], title, lambda it: it == story.no)
    chance = chance_of(trial)
    return posed(
        f"The probability that {thing} {story.does} is {decimal(happens)}. What is the probability "
        f"that it {story.does_not}?",
        chance,
        trial,
        slips=[(happens, HAPPENS), (Fraction(1, 2), "Two outcomes are not always equally likely.")],
        as_decimal=True,
        hint="What must the two probabilities add up to?",
        working=[
            f"Either it {story.does} or it {story.does_not}, so the two probabilities add up to 1.",
            f"The probability is 1 - {decimal(happens)} = {decimal(chance)}.",
        ],
    )


def no_capture(rng: Stream) -> Problem:
    chase = boards.pursuit(rng, furthest=9)
    title = "Is it true that Red cannot capture?"
    trial = boards.after_the_roll(chase.state, title, lambda state: not boards.can_capture(state))
    chance, happens = chance_of(trial), Chance(len(chase.in_reach), 6)
    return posed(
        f"{chase.intro} What is the probability that Red cannot capture with this roll?",
        chance,
        trial,
        pictures=[chase.state],
        slips=[
            (happens, "That is the probability that Red can capture."),
            (1 - Fraction(len(chase.gaps), 6), "Can Red reach every yellow marble with one roll?"),
        ],
        hint=TAKE_FROM_ONE,
        working=[
            chase.captures,
            f"So the probability of a capture is {unsimplified(happens)}.",
            f"The probability of no capture is 1 - {unsimplified(happens)} = {simplified(chance)}.",
        ],
    )


def missing_chance(rng: Stream) -> Problem:
    hundredths = {color: 5 * it for color, it in apparatus.colors(rng, 4, 20).items()}
    color = pick(rng, list(hundredths))
    known = {it: decimal(Fraction(n, 100)) for it, n in hundredths.items() if it != color}
    trial = using([Spinner(hundredths)], f"Do you get {color}?", lambda it: it == color)
    chance = chance_of(trial)
    cells = {it: known.get(it, "?") for it in hundredths}
    return posed(
        "A spinner can land on four colors. The table shows the probabilities of three of them. "
        f"What is the probability of getting {color}?",
        chance,
        trial,
        pictures=[diagrams.color_table("Probability", cells)],
        slips=[
            (1 - chance, "That is the total of the other three. What is left over?"),
            (Fraction(1, 4), "The four colors are not equally likely."),
        ],
        as_decimal=True,
        hint="What must all four probabilities add up to?",
        working=[
            f"The other three add up to {added(known.values())} = {decimal(1 - chance)}.",
            "All four must add up to 1.",
            f"The probability is 1 - {decimal(1 - chance)} = {decimal(chance)}.",
        ],
    )


def shared_remainder(rng: Stream) -> Problem:
    names, times = some(rng, COLORS, 4), between(rng, 2, 4)
    small = between(rng, 4, 80 // (times + 1))
    left = small * (times + 1)
    hundredths = dict(
        zip(names, (*split(rng, 100 - left, 2, 5), times * small, small), strict=True)
    )
    known = {it: decimal(Fraction(hundredths[it], 100)) for it in names[:2]}
    likelier, rarer = names[2:]
    color, rest = pick(rng, names[2:]), Fraction(left, 100)
    trial = using([Spinner(hundredths)], f"Do you get {color}?", lambda it: it == color)
    chance = chance_of(trial)
    working_out = f"{times} * {decimal(rest)} / " if color == likelier else f"{decimal(rest)} / "
    return posed(
        "A spinner can land on four colors. The table shows the probabilities of two of them. "
        f"Getting {likelier} is {'twice' if times == 2 else f'{times} times'} as likely as getting "
        f"{rarer}. What is the probability of getting {color}?",
        chance,
        trial,
        pictures=[diagrams.color_table("Probability", {it: known.get(it, "?") for it in names})],
        slips=[
            (rest / 2, "That shares what is left equally, but one color is more likely."),
            (rest, f"That is the probability of {likelier} and {rarer} together."),
            (rest - chance, "That is the probability of the other missing color."),
        ],
        as_decimal=True,
        hint=f"Call the probability of {rarer} x. What do all four probabilities add up to?",
        working=[
            f"The missing probabilities add up to 1 - {' - '.join(known.values())} = "
            f"{decimal(rest)}.",
            f"If {rarer} has a probability of x, then {likelier} has {times}x, so {times + 1}x = "
            f"{decimal(rest)}.",
            f"The probability of {color} is {working_out}{times + 1} = {decimal(chance)}.",
        ],
    )


def _at_least_one_slips(each: Chance, times: int) -> list[tuple[Fraction, str]]:
    return [
        (times * each, "Adding the probabilities counts some outcomes more than once."),
        (
            (1 - each) ** times,
            "That is the probability that it never happens. There is one more step.",
        ),
        (1 - each**times, "The opposite of “at least once” is “never”, not “every time”."),
    ]


def at_least_once(rng: Stream) -> Problem:
    thing, times = apparatus.colored(rng, 2, between(rng, 4, 10)), between(rng, 3, 4)
    color = apparatus.color_from(rng, thing).words
    title = f"Do you get {color} at least once?"
    trial = using([thing.device] * times, title, lambda *results: color in results)
    chance, each = chance_of(trial), thing.share(color)
    miss, never = Chance(each.total - each.count, each.total), chance.total - chance.count
    return posed(
        f"{thing.used(times)} What is the probability of getting {color} at least once?",
        chance,
        trial,
        pictures=[thing.device],
        slips=_at_least_one_slips(each, times),
        hint=f"First find the probability of never getting {color}.",
        working=[
            f"Each time, the probability of not getting {color} is {unsimplified(miss)}.",
            f"The probability of never getting it is {multiplied([miss] * times)} = "
            f"{never}/{chance.total}.",
            f"The probability of getting it at least once is 1 - {never}/{chance.total} = "
            f"{simplified(chance)}.",
        ],
    )


def can_move(rng: Stream) -> Problem:
    red = boards.lineup(rng, between(rng, 1, 3))
    trial = boards.after_the_roll(red.state, "Can Red move?", boards.can_move)
    chance, miss = chance_of(trial), Chance(6 - len(red.numbers), 6)
    return posed(
        f"{red.intro} What is the probability that Red can move on this turn?",
        chance,
        trial,
        pictures=[red.state],
        slips=_at_least_one_slips(Chance(len(red.numbers), 6), 3),
        hint="First find the probability that none of the three dice lets Red move.",
        working=[
            f"The probability that one die does not let Red move is {unsimplified(miss)}.",
            f"For all three, that is {multiplied([miss] * 3)} = {miss.count**3}/216.",
            f"The probability that Red can move is 1 - {miss.count**3}/216 = {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Complements",
    {
        1: (not_a_color, does_not_happen),
        2: (missing_chance, not_a_number, no_capture),
        3: (at_least_once, shared_remainder, can_move),
    },
)
