"""The exact chance of a teacher's event, from a table of every way that the results can fall."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from boardkit.engine.dice import Dice, Die
from boardkit.engine.errors import BoardkitError
from boardkit.games.draws import Draws
from boardkit.lessons.sets.clauses import FEATS, PLACES, Subject, holds, in_words
from boardkit.lessons.sets.feats import TOO_LARGE, FeatSearch
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.stages import devices_in, stages_of, table_in
from boardkit.odds.chance import Chance, Multiplied
from boardkit.odds.outcomes import TooManyOutcomesError, outcomes, sorted_in_runs

# Work is counted and not timed, so that whatever the teacher's page accepts, a pupil's does.
MOST_OUTCOMES, MOST_POSITIONS = 7_000, 15_000


class OutcomeRow(NamedTuple):
    ways: int  # the equally likely cases that it stands for
    truths: tuple[bool, ...]  # of each clause
    happens: bool
    is_kept: bool  # by the condition


def draws_of(it: Situation) -> Draws:
    rules = it.start.rules
    if not isinstance(rules, Draws):
        return Draws(*[rules.die] * (rules.dice_per_roll * it.rolls))
    return rules


@lru_cache(maxsize=64)
def results_of(it: Situation) -> Subject:
    rules, story = it.start.rules, it.story
    stages = [devices_in(stage) for stage in stages_of(draws_of(it))]
    each = tuple(_faces(stage, even_if_none=bool(story.noun)) for stage in stages)
    faces = tuple(dict.fromkeys(chain(*each)))
    nouns = {(device.words.use, device.words.uses) for device in chain(*stages)}
    one, several = nouns.pop() if len(nouns) == 1 and story.is_of_devices else ("result", "results")
    if isinstance(rules, Draws):
        return Subject(len(each), one, several, faces, stages=each, story=story)
    if rules.dice_per_roll > 1 and one == "roll":
        one, several = "die", "dice"
    return Subject(len(each), one, several, faces, it.start.turn, it.rolls, each)


def _faces(devices: list[Die], *, even_if_none: bool) -> Dice:
    return tuple(dict.fromkeys(chain(*(it.labels if even_if_none else it.faces for it in devices))))


def event_in_words(it: Situation) -> str:
    return f" {it.join} ".join(in_words(clause, results_of(it)) for clause in it.clauses)


def is_multiplied(it: Situation) -> bool:
    """Whether it has no equally likely outcomes that a pupil could count."""
    return bool(it.story.names or draws_of(it).branches) and not it.story.noun


@dataclass(frozen=True)
class Count:
    outcomes: dict[Dice, OutcomeRow]
    runs: tuple[int, ...]  # for each place, the first of those among which order does not matter
    is_multiplied: bool

    def has(self, results: Dice) -> bool:
        return sorted_in_runs(results, self.runs) in self.outcomes

    def outcome(self, results: Dice) -> OutcomeRow:
        return self.outcomes[sorted_in_runs(results, self.runs)]

    def ways(self, which: Callable[[OutcomeRow], object] = lambda it: True) -> int:
        return sum(it.ways for it in self.outcomes.values() if which(it))

    def ways_of(self, clause: int) -> int:
        return self.ways(lambda it: it.is_kept and it.truths[clause])

    @property
    def chance(self) -> Chance:
        kept = self.ways(lambda it: it.is_kept)
        kind = Multiplied if self.is_multiplied else Chance
        return kind(self.ways(lambda it: it.is_kept and it.happens), kept)


@lru_cache(maxsize=64)
def count(it: Situation) -> Count:
    """It refuses an event that is too large, or that has nothing to be a share of."""
    if it.start.is_over:
        raise BoardkitError("This game is over. Set up a position in which it is not.")
    if not it.start.needs_roll:
        raise BoardkitError("The position must be one in which a player is about to roll.")
    runs, allows = tuple(_runs(it)), FeatSearch(it.start, MOST_POSITIONS).allows
    rows = {}
    for results, ways in _ways(it, runs):
        truths = tuple(holds(clause, results, allows) for clause in it.clauses)
        is_kept = it.given is None or holds(it.given, results, allows)
        rows[results] = OutcomeRow(ways, truths, (any if it.join == "or" else all)(truths), is_kept)
    if it.given and not any(row.is_kept for row in rows.values()):
        condition = in_words(it.given, results_of(it))
        raise BoardkitError(f"It is impossible that {condition}, so nothing has a chance given it.")
    return Count(rows, runs, is_multiplied(it))


def _runs(it: Situation) -> Iterator[int]:
    """Outcomes that differ only in an order that nobody asks about are counted together."""
    draws, first = draws_of(it), 0
    devices = draws.devices
    tests = {clause.test for clause in (*it.clauses, it.given) if clause}
    singled = {place % len(devices) for test, place in PLACES.items() if test in tests}
    for place in range(len(devices)):
        starts_a_roll = place % it.start.rules.dice_per_roll == 0 and not tests.isdisjoint(FEATS)
        if starts_a_roll or singled & {place, place - 1} or not _is_as_before(draws, place):
            first = place
        yield first


def _is_as_before(draws: Draws, place: int) -> bool:
    if draws.branches:
        return False
    if draws.devices[place].runs_out:
        return draws.sources[place] == draws.sources[place - 1]
    return draws.devices[place] == draws.devices[place - 1]


def _ways(it: Situation, runs: tuple[int, ...]) -> list[tuple[Dice, int]]:
    """In the order of the devices' own labels, as an explanation lists them."""
    draws, stages = draws_of(it), results_of(it).stages
    if it.story.noun:
        return [cell for cell in table_in(draws).cells.items() if cell[1]]
    try:
        table = outcomes(draws, runs=runs, most=MOST_OUTCOMES)
    except TooManyOutcomesError:
        raise BoardkitError(TOO_LARGE) from None

    def order(results: Dice) -> Dice:
        places = (faces.index(face) for faces, face in zip(stages, results, strict=True))
        return sorted_in_runs(tuple(places), runs)

    return sorted(table.items(), key=lambda row: order(row[0]))
