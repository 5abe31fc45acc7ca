"""A simulation's results written out: as text, HTML, CSV and JSON.

While a die is a mystery, none of them holds its weights, or the seed that would betray them.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.bots import bot_name
from boardkit.engine.dice import Die
from boardkit.engine.spreadsheet import csv_lines, kept_as_text
from boardkit.engine.words import counted
from boardkit.sampling.estimate import Estimate
from boardkit.sampling.job import UNFINISHED

if TYPE_CHECKING:
    from boardkit.sampling.results import Mean, Results

FORMAT = "boardkit-simulation"
VERSION = 1
COUNTS = ("rolls", "turns", "captures")
ROWS_AT_ONCE = 10_000


def as_text(results: Results) -> str:
    tables = map(text_table, _tables(results))
    return "\n\n".join(["\n".join(_heading(results)), *tables, "\n".join(_notes(results))])


def as_html(results: Results) -> str:
    def paragraph(lines: Iterable[str]) -> str:
        return f"<p>{'<br>'.join(map(escape, lines))}</p>"

    tables = "".join(map(html_table, _tables(results)))
    return paragraph(_heading(results)) + tables + paragraph(_notes(results))


def _heading(results: Results) -> Iterator[str]:
    job = results._job
    seed = "" if job.rules.die.mystery else f", seed {job.seed}"
    rotated = ", seats rotated" if job.rotate else ""
    yield f"{counted(results.games, 'game')} of {job.rules!r}{seed}{rotated}"
    if job.start != job.rules.start():
        yield f"From {job.start!r}"
    if results.interrupted:
        yield f"Interrupted: {results._asked_for:,} were asked for."


def _tables(results: Results) -> Iterator[list[tuple[str, ...]]]:
    if results._job.rotate:
        yield _win_table("bot", results.entrant_win_rates)
        yield _win_table("seat", results.win_rates)
    else:
        seats = zip(results.win_rates.items(), results._job.entrants, strict=True)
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
    for name, mean in _means(results).items():
        if name != "captures" or results.captures.any():  # Some games have none.
            yield f"Mean {name}: {mean}"
    if results.draws:
        yield f"Ended with no winner: {results.draws:,}"
    why = ", stopped by a limit and left out of the means" if results.unfinished else ""
    yield f"Unfinished: {results.unfinished:,}{why}"


def _means(results: Results) -> dict[str, Mean]:
    return {name: getattr(results, f"mean_{name}") for name in COUNTS}


def csv_pieces(results: Results) -> Iterator[str]:
    """A heading and one row a game, in pieces, so that a long run need not be one string."""
    seats = [*map(kept_as_text, results._job.rules.seats), "", ""]  # no winner is -1 or -2
    bots, entrants = (
        [*map(kept_as_text, results._entrant_names()), ""],
        results._winning_entrants(),
    )
    yield csv_lines([("game", "finished", "winner", "winning_bot", *COUNTS)])
    for first in range(0, results.games, ROWS_AT_ONCE):
        rows = results._table[first : first + ROWS_AT_ONCE].tolist()
        yield csv_lines(
            (game, int(winner != UNFINISHED), seats[winner], bots[entrants[game]], *counts)
            for game, (winner, *counts) in enumerate(rows, first)
        )


def as_json(results: Results) -> str:
    job = results._job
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
        return {"mystery": True} if value.mystery else {"weights": value.weights}
    return value


def _intervals(estimates: Mapping[str, Estimate | Mean]) -> dict[str, Any]:
    def known(number: float) -> float | None:
        return None if math.isnan(number) else number  # JSON has no NaN

    return {
        name: {part: known(getattr(estimate, part)) for part in ("value", "low", "high")}
        for name, estimate in estimates.items()
    }
