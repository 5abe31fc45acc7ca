"""The parts that are worked out from a situation, besides a chance. They are all data.

Each keeps its events apart from its situation, whose own event is left empty. So a changed
situation can take the old one's place.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from boardkit.engine.dice import Face

if TYPE_CHECKING:
    from boardkit.lessons.sets.parts import Clause, Situation

TOTAL, COUNT, RESULTS, EVENTS = SCORINGS = ("total", "count", "results", "events")
MOST_TRIALS, MOST_POINTS, MOST_EVENTS, LONGEST_NAME = 1_000_000, 1_000_000, 6, 40


@dataclass(frozen=True)
class Event:
    clauses: tuple[Clause, ...]
    join: str = "and"
    name: str = ""  # in a diagram, where it otherwise goes by its words


@dataclass(frozen=True)
class Scoring:
    """What one go is worth. `scoring.py` says what each kind of `by` means."""

    by: str = TOTAL
    faces: tuple[Face, ...] = ()  # those that are counted
    results: tuple[tuple[Face, int], ...] = ()  # each with its points
    prizes: tuple[tuple[Event, int], ...] = ()
    cost: int = 0


@dataclass(frozen=True)
class Ask:
    situation: Situation
    _: KW_ONLY
    text: str = ""
    id: str = ""


@dataclass(frozen=True)
class FrequencyAsk(Ask):
    event: Event
    trials: int


@dataclass(frozen=True)
class MeanAsk(Ask):
    scoring: Scoring


@dataclass(frozen=True)
class DeviationAsk(Ask):
    scoring: Scoring


@dataclass(frozen=True)
class TreeAsk(Ask):
    faces: tuple[Face, ...] = ()  # These share a branch, and the rest of their device another.


@dataclass(frozen=True)
class FrequencyTreeAsk(Ask):
    trials: int
    faces: tuple[Face, ...] = ()


@dataclass(frozen=True)
class VennAsk(Ask):
    events: tuple[Event, ...]


@dataclass(frozen=True)
class GridAsk(Ask):
    event: Event


@dataclass(frozen=True)
class ScaleAsk(Ask):
    events: tuple[Event, ...]
