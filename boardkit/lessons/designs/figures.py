"""The numbers of a pupil's game: its figures, exact where they can be, and its trials."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from random import Random
from statistics import fmean, stdev

from boardkit.engine.errors import BoardkitError
from boardkit.games.race.rules import Race
from boardkit.lessons.designs import stall as stalls
from boardkit.lessons.designs.race_counting import TooMuchWork, count_race, squares_landed
from boardkit.lessons.designs.race_trials import MOST_TURNS, STOPPED, Racing
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall
from boardkit.sampling.estimate import Z_95, wilson_interval

Number = float | Fraction

GAMES_TO_ESTIMATE, STEPS_TO_ESTIMATE = 10_000, 600_000  # whichever comes first
STEPS_IN_A_SLICE, GOES_IN_A_SLICE = 50_000, 2_500
TOO_LONG = (
    "This race is too large to count, and too long to estimate. "
    f"Some games are still going after {MOST_TURNS:,} turns."
)


@dataclass(frozen=True)
class Figures:
    """They are exact, unless they are estimated from so many `games`.

    Where there are none to give, `trouble` says why.
    """

    wins: Mapping[str, Number] = field(default_factory=dict)  # each seat's chance
    mean: Number | None = None  # of a result's number. It is infinite if a race may never end.
    numbers: Mapping[int, Number] = field(default_factory=dict)  # the chance of each
    hazard: float = 0  # after the last of those, the chance that each further turn ends the race
    # The mean number of times in one race that any piece lands on each square, until somebody wins
    landings: Mapping[int, float] = field(default_factory=dict)
    games: int = 0
    margin: float = 0  # of an estimated mean, at 95%
    trouble: str = ""

    @property
    def is_exact(self) -> bool:
        return not self.games and not self.trouble

    @property
    def may_never_end(self) -> bool:
        return self.mean == math.inf

    @property
    def nobody(self) -> Number:
        """The chance of a tie, of a go that gains no points, or of a race that never ends."""
        rest = 1 - sum(self.wins.values()) if self.wins else 0
        return max(0, rest) if self.may_never_end or not isinstance(rest, float) else 0

    def interval(self, seat: str) -> tuple[float, float]:
        """The 95% interval for an estimate of a seat's chance."""
        return wilson_interval(float(self.wins[seat]) * self.games, self.games)

    def at_most(self, number: int) -> float:
        """The chance of a result whose number is this or less."""
        listed = math.fsum(chance for it, chance in self.numbers.items() if it <= number)
        if not self.hazard or (further := number - max(self.numbers)) <= 0:
            return listed
        return listed - (1 - listed) * math.expm1(further * math.log1p(-self.hazard))

    def quantile(self, share: float) -> int:
        """The least number that this share of the finished games do not go beyond."""
        wanted, total = share * float(1 - self.nobody if self.may_never_end else 1), 0.0
        for number, chance in sorted(self.numbers.items()):
            if (total := total + chance) >= wanted - 1e-12:
                return number
        return number + math.ceil(math.log((1 - wanted) / (1 - total)) / math.log1p(-self.hazard))


@lru_cache(maxsize=32)
def figures_of(game: Race | Stall) -> Figures:
    if isinstance(game, Stall):
        return _of_a_stall(game)
    if game.die.mystery:
        return Figures(trouble="The figures would give this mystery die away.")
    try:
        wins, mean, lengths, hazard, landings = count_race(game)
    except TooMuchWork:
        return _estimated(game)
    return Figures(wins, mean, dict(enumerate(lengths)), hazard, landings)


def _of_a_stall(stall: Stall) -> Figures:
    try:
        chances = stalls.chances(stall)
    except BoardkitError as error:
        return Figures(trouble=error.for_players)
    wins, numbers = dict.fromkeys(stall.seats, Fraction(0)), dict[int, Fraction]()
    for (winner, number), chance in chances.items():
        numbers[number] = numbers.get(number, 0) + chance
        if winner:
            wins[winner] += chance
    mean = sum(it * chance for it, chance in numbers.items()) if stall.has_a_mean else None
    return Figures(wins, mean, numbers)


def _estimated(race: Race) -> Figures:
    """The seed is fixed, so that a race has the same figures on every page."""
    racing, results = Racing(race, Random(0)), list[Result]()
    while len(results) < GAMES_TO_ESTIMATE and racing.steps < STEPS_TO_ESTIMATE:
        results.append(racing.play())
        if results[-1] == STOPPED:  # Its length is not known, so neither is the mean.
            return Figures(trouble=TOO_LONG)
    games, lengths = len(results), [it.number for it in results]
    winners = Counter(it.winner for it in results)
    landings = dict.fromkeys(range(1, race.squares + 1), 0.0)
    for trips, taken in zip(racing.trips, racing.taken, strict=True):
        for going, times in zip(trips, taken, strict=True):
            for square in squares_landed(going):
                landings[square] += times / games
    return Figures(
        wins={seat: winners[seat] / games for seat in race.seats},
        mean=fmean(lengths),
        numbers={turns: times / games for turns, times in sorted(Counter(lengths).items())},
        landings=landings,
        games=games,
        margin=Z_95 * stdev(lengths) / math.sqrt(games),
    )


def run(game: Race | Stall, count: int, seed: int | None = None) -> Counter[Result]:
    """So many games. A race that goes on too long is counted as `STOPPED`."""
    return sum(slices(game, count, seed), Counter[Result]())


def slices(game: Race | Stall, count: int, seed: int | None = None) -> Iterator[Counter[Result]]:
    """The games of `run`, a moment's work at a time, so that a page can answer in between."""
    rng = Random(seed)
    if isinstance(game, Stall):
        chances = stalls.chances(game)  # Drawing from these is the same as rolling, and quicker.
        weights = [*map(float, chances.values())]
        for done in range(0, count, GOES_IN_A_SLICE):
            yield Counter(rng.choices([*chances], weights, k=min(GOES_IN_A_SLICE, count - done)))
        return
    racing = Racing(game, rng)
    while count > 0:
        results, limit = Counter[Result](), racing.steps + STEPS_IN_A_SLICE
        while count > 0 and racing.steps < limit:
            results[racing.play()] += 1
            count -= 1
        yield results
