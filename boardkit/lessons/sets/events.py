"""Several events in one situation, counted together."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeVar

from boardkit.engine.dice import Dice, Die
from boardkit.lessons.sets.asks import Event
from boardkit.lessons.sets.counting import Count, count, draws_of, event_in_words
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.story import in_notation
from boardkit.odds.chance import Chance
from boardkit.odds.tree import unsimplified

K = TypeVar("K")


def with_event(it: Situation, event: Event) -> Situation:
    return replace(it, clauses=event.clauses, join=event.join, given=None)


def words_for(event: Event, within: Situation) -> str:
    return event_in_words(with_event(within, event))


class Sorting(NamedTuple):
    """The table of outcomes, with which of the events happen in each."""

    table: Count
    events: Sequence[Event]

    def happening(self, results: Dice) -> tuple[int, ...]:
        """The place of each event that happens."""
        truths, found = iter(self.table.outcome(results).truths), []
        for place, event in enumerate(self.events):
            own = list(islice(truths, len(event.clauses)))
            found += [place] * (any if event.join == "or" else all)(own)
        return tuple(found)

    def ways_by(self, kind: Callable[[Dice], K]) -> Counter[K]:
        ways = Counter[K]()
        for results, row in self.table.outcomes.items():
            ways[kind(results)] += row.ways
        return ways


def sorting(it: Situation, events: Sequence[Event]) -> Sorting:
    every = tuple(clause for event in events for clause in event.clauses)
    return Sorting(count(with_event(it, Event(every))), events)


def is_even_handed(it: Situation) -> bool:
    """Whether a pupil can count equally likely outcomes: faces, equal parts and counters."""
    draws = draws_of(it)
    return it.story.is_of_devices and not draws.branches and not any(map(_is_biased, draws.devices))


def _is_biased(device: Die) -> bool:
    has_faces = device.words.device in ("die", "coin") and not device.own_faces
    return has_faces and len(set(device.weights)) > 1


def chance_text(chance: Chance, within: Situation) -> str:
    """As she wrote the chances, or else as it was counted."""
    story = within.story
    if story.names:
        return in_notation(chance, story.notation)
    is_short = chance.total <= 10_000 and (story.noun or is_even_handed(within))
    return unsimplified(chance) if is_short else str(Fraction(chance))
