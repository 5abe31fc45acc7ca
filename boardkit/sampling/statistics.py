"""What a simulation found: a few numbers for each game, and what follows from them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardkit.engine.bots import bot_name
from boardkit.sampling.estimate import Z_95, Estimate
from boardkit.sampling.job import CAPTURES, DRAWN, ROLLS, TURNS, UNFINISHED, WINNER, GameRows, Job

Column = NDArray[np.int32]  # a number for each game

PLENTY = 500  # from here on, Student's t is within a quarter percent of the normal curve


@dataclass(frozen=True, repr=False)
class Mean:
    """An average, with a 95% interval from `low` to `high`. Too few games leave these NaN.

    >>> import boardkit as bk
    >>> turns = bk.simulate(bk.Wahoo(players=2), games=10, seed=1).mean_turns
    >>> turns.low < turns.value < turns.high
    True
    """

    value: float
    low: float
    high: float

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)

    def __repr__(self) -> str:
        if math.isnan(self.value):
            return "unknown, as no game finished"
        if math.isnan(self.low):
            return f"{self.value:.1f}, in the one game that finished"
        # Show enough decimals to tell the ends of the interval from its middle.
        form = f".{max(1, -math.floor(math.log10(self.high - self.value or 1)))}f"
        return f"about {self.value:{form}} (95% interval {self.low:{form}} to {self.high:{form}})"


def mean_of(values: Column) -> Mean:
    count = len(values)
    mean = float(values.mean()) if count else math.nan
    if count < 2:
        return Mean(mean, math.nan, math.nan)
    errors = Z_95
    if count < PLENTY:
        from scipy.special import stdtrit

        errors = float(stdtrit(count - 1, 0.975))
    margin = errors * float(values.std(ddof=1)) / math.sqrt(count)
    return Mean(mean, mean - margin, mean + margin)


class Statistics:
    """Entry i of each array belongs to game i."""

    def __init__(self, job: Job, table: GameRows, asked_for: int) -> None:
        table.flags.writeable = False
        self.job, self.table, self.asked_for = job, table, asked_for

    @property
    def seed(self) -> int:
        return self.job.seed

    @property
    def games(self) -> int:
        """How many games were played, which after an interrupt is fewer than were asked for."""
        return len(self.table)

    @property
    def interrupted(self) -> bool:
        return self.games < self.asked_for

    # Who won

    @property
    def wins(self) -> dict[str, int]:
        return self._tally(self.job.rules.seats, rotate=False)

    @property
    def win_rates(self) -> dict[str, Estimate]:
        return {seat: Estimate(wins, self.games) for seat, wins in self.wins.items()}

    @property
    def entrant_names(self) -> tuple[str, ...]:
        """Bots that share a name are told apart by their seats in game 0."""
        names = [bot_name(bot) for bot in self.job.entrants]
        return tuple(
            name if names.count(name) == 1 else f"{name} ({seat})"
            for name, seat in zip(names, self.job.rules.seats, strict=True)
        )

    @property
    def winning_entrants(self) -> Column:
        """For each game, the winner's number among the entrants, or -1."""
        seats = self.table[:, WINNER]
        shifts = np.arange(self.games, dtype=np.int32) if self.job.rotate else 0
        entrants: Column = np.where(seats < 0, -1, (seats - shifts) % len(self.job.entrants))
        return entrants

    @property
    def entrant_wins(self) -> dict[str, int]:
        """The wins of each bot, wherever it sat."""
        return self._tally(self.entrant_names, rotate=self.job.rotate)

    @property
    def entrant_win_rates(self) -> dict[str, Estimate]:
        return {name: Estimate(wins, self.games) for name, wins in self.entrant_wins.items()}

    def _tally(self, names: tuple[str, ...], *, rotate: bool) -> dict[str, int]:
        """The wins of each seat or, as they rotate, of each entrant. Partners share theirs."""
        rules, wins = self.job.rules, dict.fromkeys(names, 0)
        seatings = len(names) if rotate else 1
        for shift in range(seatings):
            winners = self.table[shift::seatings, WINNER]
            for number, winner in enumerate(rules.seats):
                count = int(np.count_nonzero(winners == number))
                for seat in rules.team_of(winner):
                    wins[names[rules.seats.index(seat) - shift]] += count
        return wins

    @property
    def unfinished(self) -> int:
        """How many games a limit stopped."""
        return int(np.count_nonzero(self.table[:, WINNER] == UNFINISHED))

    @property
    def draws(self) -> int:
        """How many games ended with no winner."""
        return int(np.count_nonzero(self.table[:, WINNER] == DRAWN))

    # How the games went

    @property
    def finished(self) -> NDArray[np.bool_]:
        """An unfinished game's length is only the limit's, so averages leave it out."""
        return np.not_equal(self.table[:, WINNER], UNFINISHED)

    @property
    def rolls(self) -> Column:
        return self.table[:, ROLLS]

    @property
    def turns(self) -> Column:
        return self.table[:, TURNS]

    @property
    def captures(self) -> Column:
        return self.table[:, CAPTURES]

    @property
    def mean_rolls(self) -> Mean:
        return mean_of(self.rolls[self.finished])

    @property
    def mean_turns(self) -> Mean:
        return mean_of(self.turns[self.finished])

    @property
    def mean_captures(self) -> Mean:
        return mean_of(self.captures[self.finished])
