"""How often something should happen in many goes."""

from collections.abc import Sequence
from fractions import Fraction

from boardkit.engine.dice import Die
from boardkit.engine.streams import Stream
from boardkit.lessons.activities.problem import Illustration, Problem
from boardkit.lessons.practice import apparatus, boards, diagrams
from boardkit.lessons.practice.apparatus import Apparatus, Wanted
from boardkit.lessons.practice.batches import LONGEST_RUN, run_of
from boardkit.lessons.practice.choosing import between, pick, require
from boardkit.lessons.practice.figures import added, decimal
from boardkit.lessons.practice.posing import HOW_OFTEN_NOT, Slips, chance_of, posed, using
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.chance import Chance
from boardkit.odds.tree import unsimplified


def _goes(rng: Stream, chance: Fraction, most: int = LONGEST_RUN) -> int:
    """A round number of goes where there is one, of which a whole number should succeed."""
    whole = [n for n in range(20, most + 1) if n % chance.denominator == 0]
    require(whole)
    return pick(rng, [n for n in whole if n % 10 == 0] or whole)


def _expecting(
    prompt: str,
    goes: int,
    chance: Chance,
    *,
    finding: Sequence[str],
    pictures: Sequence[Illustration],
    mistaken: Slips,
    written: str = "",
    unit: str = "times",
) -> Problem:
    """`finding` works out the chance for one go, and `mistaken` has wrong chances for it."""
    expected = goes * chance
    require(expected > 1)
    return posed(
        prompt,
        expected,
        run_of(goes, chance, f"How many times does it happen in {goes} trials?"),
        unit=unit,
        pictures=pictures,
        slips=[
            (Fraction(chance), "That is the probability for one trial. How many trials are there?"),
            (goes - expected, HOW_OFTEN_NOT),
            *((goes * wrong, reply) for wrong, reply in mistaken),
        ],
        hint="Find the probability for one trial. Then multiply it by the number of trials.",
        working=[
            *finding,
            f"The expected number is {goes} * {written or unsimplified(chance)} = {expected}.",
        ],
    )


def _repeated(rng: Stream, thing: Apparatus, wanted: Wanted, most: int) -> Problem:
    chance = chance_of(thing.trial(wanted))
    goes = _goes(rng, chance, most)
    return _expecting(
        f"{thing.used(goes)} How many times would you expect to get {wanted.words}?",
        goes,
        chance,
        pictures=[thing.device],
        mistaken=[
            (
                Fraction(1, thing.size),
                f"That is for one {thing.part}. How many give {wanted.words}?",
            ),
            *thing.misreading(wanted),
        ],
        finding=[
            thing.count_of(wanted),
            f"So the probability each time is {unsimplified(chance)}.",
        ],
    )


def a_color(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, between(rng, 2, 3), pick(rng, (4, 5, 6, 8, 10)))
    return _repeated(rng, thing, apparatus.color_from(rng, thing), most=100)


def plain_number(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 4, 6)
    return _repeated(rng, thing, apparatus.plain_numbers(rng, thing.device.faces), most=100)


def special_number(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 6, 20)
    wanted = apparatus.special_numbers(rng, thing.device.faces)
    return _repeated(rng, thing, wanted, LONGEST_RUN)


def biased_coin(rng: Stream) -> Problem:
    heads, side = Chance(5 * between(rng, 2, 18), 100), pick(rng, ("heads", "tails"))
    require(2 * heads != 1)
    chance = heads if side == "heads" else Chance(100 - heads.count, 100)
    goes, working_out = _goes(rng, chance), "" if side == "heads" else f"1 - {decimal(heads)} = "
    return _expecting(
        f"A coin is biased (not fair). The probability of heads is {decimal(heads)}. The coin is "
        f"tossed {goes} times. How many times would you expect to get {side}?",
        goes,
        chance,
        written=decimal(chance),
        pictures=[],
        mistaken=[(Fraction(1, 2), "That is for a fair coin, and this one is biased.")],
        finding=[f"The probability of {side} is {working_out}{decimal(chance)}."],
    )


def captures(rng: Stream) -> Problem:
    chase = boards.pursuit(rng, furthest=9)
    chance = chance_of(boards.after_the_roll(chase.state, "", boards.can_capture))
    goes = _goes(rng, chance)
    return _expecting(
        f"{chase.intro} A class tries this roll {goes} times, always from this position. "
        "How many times would you expect Red to be able to capture?",
        goes,
        chance,
        pictures=[chase.state],
        mistaken=[
            (Fraction(len(chase.gaps), 6), "Can Red reach every yellow marble with one roll?")
        ],
        finding=[chase.captures, f"So the probability each time is {unsimplified(chance)}."],
    )


def two_dice(rng: Stream) -> Problem:
    size = pick(rng, (4, 6, 6))
    least = between(rng, 4, 2 * size - 1)
    chance = chance_of(using([Die([1] * size)] * 2, "", lambda a, b: a + b >= least))
    goes, totals = _goes(rng, chance), range(least, 2 * size + 1)
    ways = [size - abs(total - size - 1) for total in totals]
    return _expecting(
        f"Two fair dice each have faces numbered 1 to {size}. They are rolled together {goes} "
        f"times. How many times would you expect a total of {least} or more?",
        goes,
        chance,
        pictures=[diagrams.totals(Die([1] * size), filled=False)],
        mistaken=[
            (
                Fraction(len(totals), 2 * size - 1),
                "The totals are not equally likely. Count pairs.",
            ),
            (Fraction(sum(ways[1:]), size**2), f"A total of exactly {least} counts too."),
        ],
        finding=[
            f"There are {size} * {size} = {chance.total} equally likely pairs.",
            f"Totals from {least} to {2 * size} fill {added(ways)} = {sum(ways)} squares.",
        ],
    )


def missing_chance(rng: Stream) -> Problem:
    twentieths = apparatus.colors(rng, 4, 20)
    hidden, other = apparatus.color_from(rng, apparatus.spinner_of(twentieths), 2).faces
    shares = {it: Fraction(n, 20) for it, n in twentieths.items()}
    known = {it: decimal(share) for it, share in shares.items() if it != hidden}
    chance = Chance(twentieths[hidden] + twentieths[other], 20)
    goes = _goes(rng, chance)
    return _expecting(
        "A spinner can land on four colors. The table shows the probabilities of three of them. It "
        f"is spun {goes} times. How many times would you expect to get {hidden} or {other}?",
        goes,
        chance,
        written=decimal(chance),
        pictures=[diagrams.color_table("Probability", {it: known.get(it, "?") for it in shares})],
        mistaken=[(shares[it], f"That is for {it} alone.") for it in (hidden, other)],
        finding=[
            f"The probability of {hidden} is 1 - ({added(known.values())}) = "
            f"{decimal(shares[hidden])}.",
            f"The probability of {hidden} or {other} is {decimal(shares[hidden])} + {known[other]} "
            f"= {decimal(chance)}.",
        ],
    )


def stuck_turns(rng: Stream) -> Problem:
    red = boards.lineup(rng, between(rng, 2, 4))
    stuck = boards.after_the_roll(red.state, "", lambda state: not boards.can_move(state))
    chance, useless = chance_of(stuck), 6 - len(red.numbers)
    goes = _goes(rng, chance)
    return _expecting(
        f"{red.intro} Think of {goes} turns like this. In how many of them would you expect that "
        "Red cannot move?",
        goes,
        chance,
        unit="turns",
        pictures=[red.state],
        mistaken=[
            (
                Fraction(useless, 6),
                "That is for one die. Red is stuck only if all three dice show other numbers.",
            )
        ],
        finding=[
            f"The probability that one die does not let Red move is {useless}/6.",
            f"For all three, that is {' * '.join([f'{useless}/6'] * 3)} = {unsimplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "Expected frequency",
    {
        1: (a_color, plain_number),
        2: (special_number, biased_coin, captures),
        3: (two_dice, missing_chance, stuck_turns),
    },
)
