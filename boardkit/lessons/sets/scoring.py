"""What one go is worth, and how likely each value is.

A `Scoring` goes `by` the total of the results, the count of some faces, points for each of the
results, or points for events. Every prize whose event happens is won. The cost is then taken off.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction

from boardkit.engine.dice import Dice, Face
from boardkit.engine.errors import BoardkitError
from boardkit.lessons.sets.asks import COUNT, EVENTS, TOTAL, Scoring
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.events import sorting
from boardkit.lessons.sets.parts import Situation
from boardkit.odds.chance import Chance

Chances = Mapping[int, Chance]  # of each value


def has_a_total(it: Situation) -> bool:
    return not any(isinstance(face, str) for face in results_of(it).faces)


def points_by_face(scoring: Scoring, within: Situation) -> dict[Face, int]:
    faces = results_of(within).faces
    if scoring.by == TOTAL and not has_a_total(within):
        raise BoardkitError("These results are not all numbers, so they have no total.")
    if scoring.by in (TOTAL, COUNT):
        return {it: int(it if scoring.by == TOTAL else it in scoring.faces) for it in faces}
    return dict.fromkeys(faces, 0) | dict(scoring.results)


def scorer(scoring: Scoring, within: Situation) -> Callable[[Dice], int]:
    """From the results of one go to its value."""
    if scoring.by == EVENTS:
        won = sorting(within, [event for event, _ in scoring.prizes]).happening
        return lambda results: sum(scoring.prizes[it][1] for it in won(results)) - scoring.cost
    points = points_by_face(scoring, within)
    return lambda results: sum(points[it] for it in results) - scoring.cost


def chances_of(scoring: Scoring, within: Situation) -> Chances:
    """From the lowest value up, all out of the same total."""
    ways = sorting(within, [event for event, _ in scoring.prizes]).ways_by(scorer(scoring, within))
    return {value: Chance(ways[value], ways.total()) for value in sorted(ways)}


def mean_of(chances: Chances, power: int = 1) -> Fraction:
    return sum((value**power * Fraction(it) for value, it in chances.items()), Fraction(0))


def variance_of(chances: Chances) -> Fraction:
    return mean_of(chances, 2) - mean_of(chances) ** 2
