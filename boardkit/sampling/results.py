"""What a simulation found: a few numbers for each game, and what follows from them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from boardkit.engine.bots import bot_name
from boardkit.engine.checks import one_of, whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import write_atomically
from boardkit.engine.game import Game
from boardkit.engine.optional import optional
from boardkit.sampling import reports
from boardkit.sampling.estimate import Z_95, Estimate
from boardkit.sampling.job import CAPTURES, DRAWN, ROLLS, TURNS, UNFINISHED, WINNER, Job, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLENTY = 500  # from here on, Student's t is within a quarter percent of the normal curve


@dataclass(frozen=True, repr=False)
class Mean:
    """An average, with a 95% interval from `low` to `high`. Too few games leave these NaN."""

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


def mean_of(values: Table) -> Mean:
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


class Results:
    """The games that `simulate` played. Entry i of each array belongs to game i."""

    def __init__(self, job: Job, table: Table, asked_for: int) -> None:
        table.flags.writeable = False
        self._job, self._table, self._asked_for = job, table, asked_for

    @property
    def seed(self) -> int:
        return self._job.seed

    @property
    def games(self) -> int:
        """How many games were played, which after an interrupt is fewer than were asked for."""
        return len(self._table)

    @property
    def interrupted(self) -> bool:
        return self.games < self._asked_for

    # Who won

    @property
    def wins(self) -> dict[str, int]:
        return _tally(self._job.rules.seats, self._table[:, WINNER])

    @property
    def win_rates(self) -> dict[str, Estimate]:
        return {seat: Estimate(wins, self.games) for seat, wins in self.wins.items()}

    @property
    def entrant_wins(self) -> dict[str, int]:
        """The wins of each bot, wherever it sat."""
        return _tally(self._entrant_names(), self._winning_entrants())

    @property
    def entrant_win_rates(self) -> dict[str, Estimate]:
        return {name: Estimate(wins, self.games) for name, wins in self.entrant_wins.items()}

    @property
    def unfinished(self) -> int:
        """How many games a limit stopped."""
        return int(np.count_nonzero(self._table[:, WINNER] == UNFINISHED))

    @property
    def draws(self) -> int:
        """How many games ended with no winner."""
        return int(np.count_nonzero(self._table[:, WINNER] == DRAWN))

    # How the games went

    @property
    def rolls(self) -> Table:
        return self._table[:, ROLLS]

    @property
    def turns(self) -> Table:
        return self._table[:, TURNS]

    @property
    def captures(self) -> Table:
        return self._table[:, CAPTURES]

    @property
    def mean_rolls(self) -> Mean:
        return mean_of(self._finished("rolls"))

    @property
    def mean_turns(self) -> Mean:
        return mean_of(self._finished("turns"))

    @property
    def mean_captures(self) -> Mean:
        return mean_of(self._finished("captures"))

    def replay(self, number: int) -> Game:
        """One of the games, played again so that its history has every step."""
        self._require_games()
        return self._job.replay(whole_number(number, "The game's number", 0, self.games - 1))

    # Showing and keeping

    def plot(self, what: str = "wins", *, ax: Axes | None = None) -> Axes:
        """Chart the "wins", or the finished games' "turns", "rolls" or "captures"."""
        from boardkit.drawing import plots

        self._require_games()
        if one_of(what, "What to plot", ("wins", *reports.COUNTS)) != "wins":
            return plots.histogram(self._finished(what), what, self.unfinished, ax)
        rates = self.entrant_win_rates if self._job.rotate else self.win_rates
        return plots.win_rates({name: (r.value, r.low, r.high) for name, r in rates.items()}, ax)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write one row a game to a file, or without one return the text."""
        text = "".join(reports.csv_pieces(self))
        if path is None:
            return text
        write_atomically(path, text)
        return None

    def to_pandas(self) -> Any:
        """A DataFrame with one row a game."""
        pandas = optional("pandas", "to_pandas()")
        named = pandas.Categorical.from_codes
        columns = {
            "finished": self._table[:, WINNER] != UNFINISHED,
            "winner": named(self._table[:, WINNER].clip(min=-1), self._job.rules.seats),
            "winning_bot": named(self._winning_entrants(), self._entrant_names()),
            **{name: getattr(self, name) for name in reports.COUNTS},
        }
        return pandas.DataFrame(columns).rename_axis("game")

    def __repr__(self) -> str:
        return reports.as_text(self)

    def _repr_html_(self) -> str:
        return reports.as_html(self)

    # The workings

    def _finished(self, what: str) -> Table:
        """An unfinished game's length is only the limit's, so averages leave it out."""
        values: Table = getattr(self, what)[self._table[:, WINNER] != UNFINISHED]
        return values

    def _entrant_names(self) -> tuple[str, ...]:
        """Bots that share a name are told apart by their seats in game 0."""
        names = [bot_name(bot) for bot in self._job.entrants]
        return tuple(
            name if names.count(name) == 1 else f"{name} ({seat})"
            for name, seat in zip(names, self._job.rules.seats, strict=True)
        )

    def _winning_entrants(self) -> Table:
        """For each game, the winner's number among the entrants, or -1."""
        seats = self._table[:, WINNER]
        shifts = np.arange(self.games, dtype=np.int32) if self._job.rotate else 0
        entrants: Table = np.where(seats < 0, -1, (seats - shifts) % len(self._job.entrants))
        return entrants

    def _require_games(self) -> None:
        if not self.games:
            raise BoardkitError("The interrupt came before any game had finished. Simulate again.")


def _tally(names: tuple[str, ...], winners: Table) -> dict[str, int]:
    return {name: int(np.count_nonzero(winners == n)) for n, name in enumerate(names)}
