"""A simulation's results as a user gets them: as text, HTML, charts, CSV and JSON.

While a die is a mystery, none of them holds its weights, or the seed that would betray them.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from os import PathLike
from typing import TYPE_CHECKING, Any

from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.bots import bot_name
from boardkit.engine.checks import one_of, whole_number
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.files import write_atomically
from boardkit.engine.game import Game
from boardkit.engine.optional import optional
from boardkit.engine.rules import teams_of
from boardkit.engine.saving import device_record
from boardkit.engine.spreadsheet import csv_lines, kept_as_text
from boardkit.engine.tidy import Tidy
from boardkit.engine.words import counted, listed
from boardkit.sampling.estimate import Estimate
from boardkit.sampling.job import UNFINISHED, WINNER
from boardkit.sampling.statistics import Mean, Statistics

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT = "boardkit-simulation"
VERSION = 1
COUNTS = ("rolls", "turns", "captures")
ROWS_AT_ONCE = 10_000


class Results(Tidy, Statistics):
    """The games that `simulate` played.

    `wins` and `win_rates` go by seat. `turns`, `rolls` and `captures` have an entry for each game.

    Those are read-only NumPy arrays of 32-bit integers, counted from the start that was given. A
    rate is a share of all the games, and both partners get a team's wins. `entrant_wins` and
    `entrant_win_rates` go by bot, and namesakes get their first seat, as in "random (blue)". If it
    was `interrupted`, it holds only the first `games` games.

    >>> import boardkit as bk
    >>> results = bk.simulate(bk.Wahoo(players=2), games=10, seed=1)
    >>> results.replay(0).state.is_over, sum(results.wins.values())
    (True, 10)
    """

    _workings = ("asked_for", "entrant_names", "finished", "job", "winning_entrants")

    def replay(self, number: int) -> Game:
        """One of the games, played again so that its history has every step."""
        self._require_games()
        return self.job.replay(whole_number(number, "The game's number", 0, self.games - 1))

    def plot(self, what: str = "wins", *, ax: Axes | None = None, **options: Any) -> Axes:
        """Chart the "wins", or the finished games' "turns", "rolls" or "captures".

        It takes pandas' options, such as `title`, `label` and `figsize`, and Matplotlib's.

        A histogram shows shares on a true axis, so exact chances fit over it.
        """
        from boardkit.drawing import plots

        self._require_games()
        if one_of(what, "What to plot", ("wins", *COUNTS)) != "wins":
            counts = getattr(self, what)[self.finished]
            return plots.histogram(counts, _in_words(self, what), self.unfinished, ax, **options)
        rates = self.entrant_win_rates if self.job.rotate else self.win_rates
        bars = {name: (it.value, it.low, it.high) for name, it in rates.items()}
        return plots.win_rates(bars, ax, **options)

    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Write one row a game to a file, or without one return the text.

        The columns are game (from 0), finished, winner, winning_bot, rolls, turns and captures.
        With partners, the winner made the winning move. An apostrophe goes before a name that a
        spreadsheet could take for a formula, a number or a date.
        """
        text = "".join(csv_pieces(self))
        if path is None:
            return text
        write_atomically(path, text)
        return None

    def to_pandas(self) -> Any:
        """A DataFrame with one row a game.

        Its columns are those of `to_csv`, with the game's number as the index.
        """
        pandas = optional("pandas", "to_pandas()")
        named = pandas.Categorical.from_codes
        columns = {
            "finished": self.finished,
            "winner": named(self.table[:, WINNER].clip(min=-1), self.job.rules.seats),
            "winning_bot": named(self.winning_entrants, self.entrant_names),
            **{name: getattr(self, name) for name in COUNTS},
        }
        return pandas.DataFrame(columns).rename_axis("game")

    def __repr__(self) -> str:
        tables = map(text_table, _tables(self))
        return "\n\n".join(["\n".join(_heading(self)), *tables, "\n".join(_notes(self))])

    def _repr_html_(self) -> str:
        tables = "".join(map(html_table, _tables(self)))
        return _paragraph(_heading(self)) + tables + _paragraph(_notes(self))

    def _require_games(self) -> None:
        if not self.games:
            raise BoardkitError("The interrupt came before any game had finished. Simulate again.")


def _paragraph(lines: Iterable[str]) -> str:
    return f"<p>{'<br>'.join(map(escape, lines))}</p>"


def _heading(results: Results) -> Iterator[str]:
    job = results.job
    seed = "" if job.rules.die.mystery else f", seed {job.seed}"
    rotated = ", seats rotated" if job.rotate else ""
    yield f"{counted(results.games, 'game')} of {job.rules!r}{seed}{rotated}"
    if job.start != job.rules.start():
        yield f"From {job.start!r}"
    if results.interrupted:
        yield f"Interrupted: {results.asked_for:,} were asked for."


def _tables(results: Results) -> Iterator[list[tuple[str, ...]]]:
    if results.job.rotate:
        yield _win_table("bot", results.entrant_win_rates)
        yield _win_table("seat", results.win_rates)
    else:
        seats = zip(results.win_rates.items(), results.job.entrants, strict=True)
        rates = {f"{seat} ({bot_name(bot)})": rate for (seat, rate), bot in seats}
        yield _win_table("seat", rates)


def _win_table(title: str, rates: Mapping[str, Estimate]) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [(title, "wins", "rate", "95% interval")]
    for name, rate in rates.items():
        # A million games tell apart rates that one decimal would not.
        form = ".2%" if rate.trials >= 100_000 else ".1%"
        value = format(rate.value, form) if rate.trials else "-"
        rows.append(
            (name, f"{rate.successes:,}", value, f"{rate.low:{form}} to {rate.high:{form}}")
        )
    return rows


def _notes(results: Results) -> Iterator[str]:
    if partners := [listed(team) for team in teams_of(results.job.rules) if len(team) > 1]:
        yield f"Partners share their wins: {'; '.join(partners)}"
    for name, mean in _means(results).items():
        if name != "captures" or results.captures.any():  # Some games have none.
            yield f"Mean {_in_words(results, name)}: {mean}"
    if results.draws:
        yield f"Ended with no winner: {results.draws:,}"
    why = ", stopped by a limit and left out of the means" if results.unfinished else ""
    yield f"Unfinished: {results.unfinished:,}{why}"


def _in_words(results: Results, count: str) -> str:
    return results.job.rules._uses() if count == "rolls" else count


def _means(results: Results) -> dict[str, Mean]:
    return {name: getattr(results, f"mean_{name}") for name in COUNTS}


def csv_pieces(results: Results) -> Iterator[str]:
    """A heading and one row a game, in pieces, so that a long run need not be one string."""
    seats = [*map(kept_as_text, results.job.rules.seats), "", ""]  # no winner is -1 or -2
    bots, entrants = [*map(kept_as_text, results.entrant_names), ""], results.winning_entrants
    yield csv_lines([("game", "finished", "winner", "winning_bot", *COUNTS)])
    for first in range(0, results.games, ROWS_AT_ONCE):
        rows = results.table[first : first + ROWS_AT_ONCE].tolist()
        yield csv_lines(
            (game, int(winner != UNFINISHED), seats[winner], bots[entrants[game]], *counts)
            for game, (winner, *counts) in enumerate(rows, first)
        )


def as_json(results: Results) -> str:
    job = results.job
    record = {
        "format": FORMAT,
        "version": VERSION,
        "game": type(job.rules).__name__,
        "rules": {name: _rule_record(value) for name, value in job.rules.keywords().items()},
        "start": job.start.position_keywords(),
        "bots": {seat: bot_name(bot) for seat, bot in job.bots(0).items()},
        "rotate": job.rotate,
        "max_turns": job.max_turns,
        "seed": None if job.rules.die.mystery else job.seed,
        "games": results.games,
        "interrupted": results.interrupted,
        "unfinished": results.unfinished,
        "draws": results.draws,
        "wins": results.wins,
        "win_rates": _intervals(results.win_rates),
        "entrant_wins": results.entrant_wins,
        "entrant_win_rates": _intervals(results.entrant_win_rates),
        "means": _intervals(_means(results)),
    }
    return json.dumps(record, indent=2)


def _rule_record(value: object) -> object:
    if isinstance(value, Die):
        return {"mystery": True} if value.mystery else device_record(value)
    return [*map(_rule_record, value)] if isinstance(value, tuple) else value


def _intervals(estimates: Mapping[str, Estimate | Mean]) -> dict[str, Any]:
    def known(number: float) -> float | None:
        return None if math.isnan(number) else number  # JSON has no NaN

    return {
        name: {part: known(getattr(estimate, part)) for part in ("value", "low", "high")}
        for name, estimate in estimates.items()
    }
