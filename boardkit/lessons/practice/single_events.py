"""The chance of one event."""

from boardkit.engine.dice import Die
from boardkit.engine.streams import Stream
from boardkit.games.draws import Draws
from boardkit.lessons.activities.problem import Problem, Trial
from boardkit.lessons.practice.topic import LEVELS, Topic
from boardkit.odds.future import Future, Quantity


def high_roll(rng: Stream) -> Problem:
    die = Die([1] * rng.choice((6, 8, 12)))
    least = rng.choice(die.faces[1:])
    roll = Future(Draws(die).start(), rolls=1)
    is_high: Quantity = lambda state: state.results[0] >= least  # noqa: E731
    chance = roll.chance(is_high)
    return Problem(
        f"This die is rolled. What is the chance of {least} or more?",
        chance,
        slips={1 - chance: f"That is the chance of less than {least}."},
        pictures=[die],
        working=[f"There are {chance.total} faces.", f"{chance.count} of them will do."],
        trial=Trial(f"Is it {least} or more?", roll, is_high),
    )


TOPIC = Topic("Single events", dict.fromkeys(LEVELS, (high_roll,)))
