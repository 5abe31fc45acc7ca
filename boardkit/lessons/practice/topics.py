"""The list of topics, and making problems from it."""

import itertools
from contextlib import suppress

from boardkit.engine.checks import one_of, whole_number
from boardkit.engine.streams import Stream, game_seed, series_seed
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import (
    complements,
    conditional_chance,
    expected_frequency,
    expected_value,
    independent_trees,
    or_and_venn,
    relative_frequency,
    sample_spaces,
    single_events,
    without_replacement,
)
from boardkit.lessons.practice.choosing import Unsuitable
from boardkit.lessons.practice.topic import LEVELS

# Sets and saved practice hold only a topic's key, a level and a seed. So the problems that a seed
# gives are a stored format: mend a generator's words, but never what it draws or in what order.
TOPICS = {
    "single events": single_events.TOPIC,
    "complements": complements.TOPIC,
    "expected frequency": expected_frequency.TOPIC,
    "relative frequency": relative_frequency.TOPIC,
    "sample spaces": sample_spaces.TOPIC,
    "or and venn": or_and_venn.TOPIC,
    "independent trees": independent_trees.TOPIC,
    "without replacement": without_replacement.TOPIC,
    "conditional chance": conditional_chance.TOPIC,
    "expected value": expected_value.TOPIC,
}

TRIES = 10  # for a problem that a run has not had yet


def problem(topic: str, level: int, seed: int, kind: str = "") -> Problem:
    """The same seed always gives the same problem. `kind` asks for another like an earlier one."""
    rng, generators = Stream(seed), TOPICS[topic].generators[level]
    generator = rng.choice([it for it in generators if it.__name__ == kind] or generators)
    while True:
        with suppress(Unsuitable):
            made: Problem = generator(rng)
            made.settle(kind=generator.__name__, topic=topic)
            return made


def problems(topic: str, level: int, seed: int, count: int) -> list[Problem]:
    """A run that takes the kinds in turn, and avoids repeats. A longer run begins the same way."""
    kinds = [it.__name__ for it in TOPICS[topic].generators[level]]
    seeds = (game_seed(seed, number) for number in itertools.count())
    run: list[Problem] = []
    asked = set()
    for number in range(count):
        # A kind with few problems may run out, and then any kind will do.
        for kind in [kinds[(seed + number) % len(kinds)]] * TRIES + [""] * TRIES:
            made = problem(topic, level, next(seeds), kind)
            if as_read(made) not in asked:
                break
        asked.add(as_read(made))
        run.append(made)
    return run


def as_read(made: Problem) -> tuple[str, ...]:
    """What tells it from another. The same chase on another part of the board is no new problem."""
    return made.prompt, *(it for it in made.pictures if isinstance(it, str))


def practice_questions(
    topic: str, *, level: int = 1, count: int = 1, seed: int | None = None
) -> list[Problem]:
    """Questions from the Practice page. With no seed, each pupil gets numbers of their own.

    It gives `count` of them, at `level` 1, 2 or 3. `topic` is one of "single events",
    "complements", "expected frequency", "relative frequency", "sample spaces", "or and venn",
    "independent trees", "without replacement", "conditional chance" and "expected value".

    >>> from boardkit.lessons import practice_questions
    >>> len(practice_questions("complements", level=2, count=3))
    3
    """
    one_of(topic, "The topic", list(TOPICS))
    whole_number(level, "level", 1, len(LEVELS))
    return problems(topic, level, series_seed(seed), whole_number(count, "count", 1, 100))
