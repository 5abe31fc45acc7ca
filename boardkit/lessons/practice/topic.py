"""What a topic is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from boardkit.engine.streams import Stream
from boardkit.lessons.activities.problem import Problem

LEVELS = {1: "Easier", 2: "Standard", 3: "Harder"}

Generator = Callable[[Stream], Problem]  # Its name is the kind of problem that it makes.


@dataclass(frozen=True)
class Topic:
    title: str
    generators: Mapping[int, Sequence[Generator]]  # by level
