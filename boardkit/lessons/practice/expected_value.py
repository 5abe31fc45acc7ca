"""What a go is worth on average."""

from collections.abc import Mapping
from fractions import Fraction

from boardkit.engine.devices import Spinner
from boardkit.engine.dice import Die
from boardkit.engine.streams import Stream
from boardkit.engine.words import counted, listed
from boardkit.lessons.activities.problem import Problem, Trial
from boardkit.lessons.practice import apparatus, boards, diagrams
from boardkit.lessons.practice.choosing import between, pick, require, some, split
from boardkit.lessons.practice.figures import added, decimal, multiplied, simplified
from boardkit.lessons.practice.paths import paths
from boardkit.lessons.practice.posing import mean_of, posed, using
from boardkit.lessons.practice.topic import Topic
from boardkit.odds.chance import Chance
from boardkit.odds.future import Future
from boardkit.odds.tree import unsimplified

WEIGH = "Multiply each value by its probability, and add up the results."
UNWEIGHTED = "That treats the values as equally likely. Multiply each value by its probability."
LIKELIEST = "That is the most likely value, not the mean."


def _weighed(chances: Mapping[int, Chance]) -> str:
    """The sum for an expected value, from chances that are out of the same total."""
    terms = (f"{value} * {unsimplified(chance)}" for value, chance in chances.items())
    top = sum(value * chance.count for value, chance in chances.items())
    return f"{added(terms)} = {simplified(Chance(top, next(iter(chances.values())).total))}"


def spinner_points(rng: Stream) -> Problem:
    size = pick(rng, (4, 5, 6, 8, 10))
    sectors = dict(zip(sorted(some(rng, range(1, 11), 3)), split(rng, size, 3), strict=True))
    spinner = Spinner(sectors)
    trial = using([spinner], "How many points do you score?", lambda it: it)
    mean, every = mean_of(trial), [it for it, count in sectors.items() for _ in range(count)]
    require(mean.denominator == 1)
    return posed(
        f"A spinner has {size} equal sectors, marked {listed(every)}. You score the number of "
        "points that it lands on. You spin it many times. What mean score do you expect for one "
        "spin?",
        mean,
        trial,
        unit="points",
        pictures=[spinner],
        slips=[
            (Fraction(sum(sectors), 3), "Some numbers are on more sectors. Count every sector."),
            (Fraction(sum(every)), "That is the total of the sectors. What is it for each spin?"),
            (Fraction(max(sectors, key=every.count)), LIKELIEST),
        ],
        hint=f"Imagine {size} spins, with one landing on each sector.",
        working=[
            f"In {size} spins, expect each sector once: {added(every)} = {sum(every)} points.",
            f"The mean for each spin is {sum(every)} / {size} = {mean}.",
        ],
    )


def one_prize(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, 2, pick(rng, (4, 5, 6, 8, 10)))
    color, prize = pick(rng, thing.device.faces), thing.size * between(rng, 1, 5)
    trial = using([thing.device], "How many points do you win?", lambda it: prize * (it == color))
    mean, chance = mean_of(trial), thing.share(color)
    return posed(
        f"{thing.used()} You win {prize} points for {color}, and no points for any other color. "
        "You play many times. How many points do you win in one game, on average?",
        mean,
        trial,
        unit="points",
        pictures=[thing.device],
        slips=[
            (Fraction(prize, 2), "Winning and losing are not equally likely."),
            (Fraction(prize), "That is the prize, but you do not win it every time."),
            (chance, "That is the probability of winning. What is a win worth?"),
        ],
        hint="In what fraction of the games do you win the prize?",
        working=[
            f"The probability of {color} is {unsimplified(chance)}.",
            f"On average you win {prize} * {unsimplified(chance)} = {mean}.",
        ],
    )


def from_a_table(rng: Stream) -> Problem:
    values = sorted(some(rng, (0, 1, 2, 3, 4, 5, 10, 20), 4))
    tenths = dict(zip(values, split(rng, 10, 4), strict=True))
    chances = {value: decimal(Fraction(count, 10)) for value, count in tenths.items()}
    trial = using([Spinner(tenths)], "How many points do you score?", lambda it: it)
    mean = mean_of(trial)
    return posed(
        "The table shows the points that you can score in a game, and the probability of each. "
        "What is the expected score for one game?",
        mean,
        trial,
        unit="points",
        pictures=[diagrams.number_table("Points", "Probability", chances)],
        slips=[
            (Fraction(sum(values), 4), UNWEIGHTED),
            (
                mean / 4,
                "There is no need to divide. Multiplying by the probabilities has already done "
                "that.",
            ),
            (Fraction(max(values, key=tenths.__getitem__)), LIKELIEST),
        ],
        hint=WEIGH,
        working=[
            "Multiply each score by its probability: "
            f"{added(f'{a} * {b}' for a, b in chances.items())}.",
            f"That is {added(decimal(Fraction(a * b, 10)) for a, b in tenths.items())} = "
            f"{decimal(mean)}.",
        ],
    )


def fair_price(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, 3, pick(rng, (5, 8, 10, 20)))
    (best, next_best), small = some(rng, thing.device.faces, 2), between(rng, 2, 5)
    prizes = {best: pick(rng, (8, 10, 12, 20)), next_best: small}
    trial = using([thing.device], "How many tokens do you win?", lambda it: prizes.get(it, 0))
    mean, winning = mean_of(trial), thing.share(*prizes)
    return posed(
        f"{thing.used()} You win {prizes[best]} tokens for {best}, {small} tokens for {next_best}, "
        "and nothing for any other color. How many tokens should one game cost, to make it fair? "
        "It can be a fraction or a decimal.",
        mean,
        trial,
        unit="tokens",
        pictures=[thing.device],
        slips=[
            (Fraction(sum(prizes.values()), 3), UNWEIGHTED),
            (
                mean / winning,
                "That is the mean of the games that you win. In some games you win nothing.",
            ),
            (prizes[best] * thing.share(best), "That leaves out the smaller prize."),
        ],
        hint=f"A fair price equals the expected prize. {WEIGH}",
        working=[
            "The game is fair if the price equals the expected prize.",
            f"That is {_weighed({prize: thing.share(it) for it, prize in prizes.items()})}.",
        ],
    )


def holes_lost(rng: Stream) -> Problem:
    chase = boards.pursuit(rng, furthest=8)
    places = chase.state.pieces["yellow"]
    losses = [place for place, gap in zip(places, chase.gaps, strict=True) if gap <= 6]
    require(losses[1:])
    trial = Trial(
        "How many holes does Yellow lose?",
        Future(chase.state, steps=2),
        lambda state: sum(places) - sum(state.pieces["yellow"]),
    )
    mean = mean_of(trial)
    return posed(
        f"{chase.intro} Red always captures if it can. The yellow marbles have moved "
        f"{listed(places)} holes from their start, with the nearest marble listed first. A "
        "captured marble loses all of those holes. What is the expected number of holes that "
        "Yellow loses on this roll?",
        mean,
        trial,
        unit="holes",
        pictures=[chase.state],
        slips=[
            (Fraction(sum(losses), len(losses)), "That is the mean loss if there is a capture."),
            (
                Fraction(sum(losses)),
                "Multiply each loss by the probability of the roll that causes it.",
            ),
            (Fraction(sum(places), 6), "Can Red reach every yellow marble with one roll?"),
        ],
        hint="Go through the six rolls. How many holes does Yellow lose on each one?",
        working=[
            f"{chase.captures} Any other roll costs Yellow nothing.",
            f"The expected loss is {_weighed(dict.fromkeys(losses, Chance(1, 6)))}.",
        ],
    )


def stall_profit(rng: Stream) -> Problem:
    least, price, prize = between(rng, 8, 11), between(rng, 2, 6), 3 * between(rng, 2, 10)
    title = "How many tokens does the stall gain?"
    trial = using([Die()] * 2, title, lambda a, b: price - prize * (a + b >= least))
    profit, wins = mean_of(trial), Chance(sum(range(14 - least)), 36)
    require(profit > 0 and prize > price)
    return posed(
        f"At a school fair, a stall charges {counted(price, 'token')} to roll two fair six-sided "
        f"dice. It always keeps the charge. It pays out {prize} tokens if the total is {least} or "
        "more. What is the stall's expected profit on each game?",
        profit,
        trial,
        unit="tokens",
        pictures=[diagrams.totals(Die(), filled=False)],
        slips=[
            (prize * wins, "That is what the stall expects to pay out. What does it take in?"),
            (-profit, "That is the player's expected gain. What is the stall's?"),
            (
                price * (1 - wins) - prize * wins,
                "The stall keeps the charge even when it pays out.",
            ),
        ],
        hint="Find what the stall expects to pay out in one game, and subtract that from the "
        "price.",
        working=[
            f"Of the 36 pairs, {wins.count} have a total of {least} or more.",
            f"The expected payout is {_weighed({prize: wins})}.",
            f"The expected profit is {price} - {prize * wins} = {profit}.",
        ],
    )


def two_draws(rng: Stream) -> Problem:
    bag = apparatus.bag_of(apparatus.colors(rng, 2, between(rng, 5, 10), least=2), replace=False)
    color, devices = pick(rng, bag.device.faces), [bag.device] * 2
    prizes = (0, between(rng, 2, 5), pick(rng, (12, 15, 20, 30)))
    trial = using(devices, "How many points do you win?", lambda *it: prizes[it.count(color)])
    mean, share = mean_of(trial), bag.share(color)
    (both,) = paths(devices, lambda *it: it.count(color) == 2).values()
    one_way, _ = paths(devices, lambda *it: it.count(color) == 1).values()
    one = Chance(2 * one_way.overall.count, one_way.overall.total)
    put_back = prizes[2] * share**2 + prizes[1] * 2 * share * (1 - share)
    return posed(
        f"{bag.intro} Two counters are drawn at random, one by one, and not put back. You win "
        f"{prizes[2]} points if both are {color}, {prizes[1]} points if just one is, and nothing "
        "otherwise. What is the expected number of points?",
        mean,
        trial,
        unit="points",
        pictures=[bag.device],
        slips=[
            (put_back, "That would be right if the first counter were put back, but it stays out."),
            (
                mean - prizes[1] * one_way.overall,
                f"There are two ways to get just one {color}: first or second.",
            ),
            (Fraction(sum(prizes), 3), UNWEIGHTED),
        ],
        hint=f"Use a tree to find the probability of each prize. {WEIGH}",
        working=[
            f"Both {color}: {multiplied(both.factors)} = {unsimplified(both.overall)}.",
            f"Just one, in either order: 2 * {multiplied(one_way.factors)} = {unsimplified(one)}.",
            f"The expected number is {_weighed({prizes[2]: both.overall, prizes[1]: one})}.",
        ],
    )


TOPIC = Topic(
    "Expected value",
    {
        1: (spinner_points, one_prize),
        2: (from_a_table, fair_price),
        3: (stall_profit, two_draws, holes_lost),
    },
)
