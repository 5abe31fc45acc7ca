"""The list of topics, and making problems from it."""

from boardkit.engine.checks import one_of, whole_number
from boardkit.engine.streams import Stream, game_seed, series_seed
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.practice import single_events
from boardkit.lessons.practice.topic import LEVELS

# Sets and saved practice name a topic by its key.
TOPICS = {"single events": single_events.TOPIC}


def problem(topic: str, level: int, seed: int, kind: str = "") -> Problem:
    """The same seed always gives the same problem. `kind` asks for another like an earlier one."""
    rng, generators = Stream(seed), TOPICS[topic].generators[level]
    generator = rng.choice([it for it in generators if it.__name__ == kind] or generators)
    made: Problem = generator(rng)
    made.settle(kind=generator.__name__)
    return made


def problems(topic: str, level: int, seed: int, count: int) -> list[Problem]:
    """A run that takes the kinds in turn."""
    kinds = [it.__name__ for it in TOPICS[topic].generators[level]]
    turns = (kinds[(seed + number) % len(kinds)] for number in range(count))
    return [problem(topic, level, game_seed(seed, n), kind) for n, kind in enumerate(turns)]


def practice_question(topic: str, *, level: int = 1, seed: int | None = None) -> Problem:
    """A `Question` from the Practice page. With no seed, each pupil gets numbers of their own."""
    one_of(topic, "The topic", list(TOPICS))
    return problem(topic, whole_number(level, "level", 1, len(LEVELS)), series_seed(seed))
