"""The values that each kind of worked-out part starts with, so that most need no change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from boardkit.engine.dice import Dice, Face
from boardkit.engine.errors import BoardkitError
from boardkit.games.registry import LEAFLETS
from boardkit.lessons.activities.scale import MOST_STEPS
from boardkit.lessons.sets import asks
from boardkit.lessons.sets.asks import Ask, Event, Scoring
from boardkit.lessons.sets.clauses import face_groups, tests_for
from boardkit.lessons.sets.counting import count, draws_of, results_of
from boardkit.lessons.sets.diagrams import fewest_trials, steps_for, whole_tree
from boardkit.lessons.sets.events import with_event
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.lessons.sets.scoring import has_a_total

FEW_PATHS, USUAL_TRIALS = 9, 100


def first(kind: type[Ask], it: Situation) -> Ask:
    event = another_event(it, [])
    if kind is asks.MeanAsk or kind is asks.DeviationAsk:
        return kind(it, first_scoring(asks.TOTAL if has_a_total(it) else asks.COUNT, it))
    if kind is asks.TreeAsk:
        return asks.TreeAsk(it, _branches(it))
    if kind is asks.FrequencyTreeAsk:
        return asks.FrequencyTreeAsk(it, first_trials(it, faces := _branches(it)), faces)
    if kind is asks.VennAsk:
        return asks.VennAsk(it, _two_events(it))
    if kind is asks.ScaleAsk:
        return asks.ScaleAsk(it, _events_that_fit(it) or (event,))
    if kind is asks.GridAsk:
        return asks.GridAsk(it, event)
    return asks.FrequencyAsk(it, event, _round_multiple(_chance(event, it).denominator))


def first_scoring(by: str, it: Situation) -> Scoring:
    if by == asks.RESULTS:
        faces = results_of(it).faces
        return Scoring(by, results=tuple((face, 10 * (face == _notable(it))) for face in faces))
    if by == asks.EVENTS:
        return Scoring(by, prizes=((another_event(it, []), 10),))
    return Scoring(by, faces=(_notable(it),) if by == asks.COUNT else ())


def first_trials(it: Situation, faces: Dice) -> int:
    """For a frequency tree. A table's are its total."""
    if it.story.noun:
        return sum(draws_of(it).devices[0].weights)
    with suppress(BoardkitError):  # The form says why there can be no tree.
        return _round_multiple(fewest_trials(it, faces))
    return USUAL_TRIALS


def another_event(it: Situation, taken: Sequence[Event]) -> Event:
    events = list(_events(it))
    fresh = (event for event in events if event not in taken and 0 < _chance(event, it) < 1)
    return next(fresh, events[0])


def _notable(it: Situation) -> Face:
    """At the stage with the most results: a die's highest face, or else the first."""
    faces: tuple[Face, ...] = max(results_of(it).stages, key=len)
    return faces[-1] if faces[0] == 1 else faces[0]


def _events(it: Situation) -> Iterator[Event]:
    of = results_of(it)
    tests = tests_for(of)
    for feat in LEAFLETS[type(it.start.rules)].feats if of.player else ():
        yield Event((Clause("can", feat=feat),))
    if "some" in tests:
        yield Event((Clause("some", (_notable(it),)),))
    if "same" in tests:
        yield Event((Clause("same"),))
    for test in ("first", "second", "some", "none"):
        faces = of.faces_for(test) if test in tests else ()
        groups = [*face_groups(faces)][:3] if faces == of.faces else []
        for group in (*groups, *((face,) for face in faces[:4])):
            yield Event((Clause(test, group),))


def _chance(event: Event, it: Situation) -> Fraction:
    with suppress(BoardkitError):  # The form says why nothing can be counted.
        return count(with_event(it, event)).chance
    return Fraction(1, 2)


def _two_events(it: Situation) -> tuple[Event, ...]:
    of = results_of(it)
    if "second" in tests_for(of) and not (of.player or has_a_total(it)):
        return tuple(Event((Clause(n, of.faces_for(n)[:1]),)) for n in ("first", "second"))
    return (one := another_event(it, []), another_event(it, [one]))


def _events_that_fit(it: Situation) -> tuple[Event, ...]:
    """Up to three, at different places on one scale."""
    found: dict[Fraction, Event] = {}
    for event in _events(it):
        if len(found) < 3 and steps_for([*found, chance := _chance(event, it)]) <= MOST_STEPS:
            found.setdefault(chance, event)
    return tuple(found.values())


def _branches(it: Situation) -> Dice:
    with suppress(BoardkitError):
        if it.story.noun or len([*whole_tree(it, ()).leaves()]) <= FEW_PATHS:
            return ()
    return () if it.story.noun else (_notable(it),)


def _round_multiple(factor: int) -> int:
    rounds = (it for it in (USUAL_TRIALS, 200, 60, 120, 180, 300, 1_000) if it % factor == 0)
    return next(rounds, factor if factor <= asks.MOST_TRIALS else USUAL_TRIALS)
