"""A tournament's table, which says when it cannot tell two bots apart."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.errors import BoardkitError
from boardkit.engine.state import State
from boardkit.engine.words import counted, listed, shown
from boardkit.sampling.estimate import Estimate

MOST_FAULTS_LISTED = 10


class Forfeit(NamedTuple):
    bot: str
    reason: str
    state: State  # in which it failed


class Outcome(NamedTuple):
    bots: tuple[str, str]
    winner: str | None
    forfeits: tuple[Forfeit, ...]


class League:
    def __init__(self, names: Sequence[str], outcomes: Sequence[Outcome], seed: int) -> None:
        self._outcomes, self.seed = outcomes, seed
        rates = {name: self._rate(name, {name}) for name in names}
        self.win_rates = dict(sorted(rates.items(), key=lambda pair: -pair[1].value))
        self.forfeits = tuple(forfeit for it in outcomes for forfeit in it.forfeits)
        self.undecided = sum(it.winner is None for it in outcomes)

    def _rate(self, name: str, among: set[str]) -> Estimate:
        winners = [it.winner for it in self._outcomes if among.issubset(it.bots)]
        return Estimate(winners.count(name), len(winners))

    def head_to_head(self, bot: str, other: str) -> Estimate:
        """How often `bot` beat `other`."""
        if bot == other or not {bot, other} <= self.win_rates.keys():
            known = listed(map(repr, self.win_rates))
            raise BoardkitError(f"Name two of {known}, not {shown(bot)} and {shown(other)}.")
        return self._rate(bot, {bot, other})

    @property
    def too_close(self) -> list[tuple[str, str]]:
        """The neighbors in the table whose intervals overlap."""
        neighbors = pairwise(self.win_rates.items())
        return [(above, below) for (above, a), (below, b) in neighbors if a.low <= b.high]

    def _rows(self) -> list[tuple[str, str, str, str]]:
        return [("Bot", "Won", "Estimate", "95% interval")] + [
            (
                name,
                f"{it.successes:,} of {it.trials:,}",
                f"{it.value:.1%}",
                f"{it.low:.1%} to {it.high:.1%}",
            )
            for name, it in self.win_rates.items()
        ]

    def _notes(self) -> list[str]:
        notes = [f"Too close to call: {a} and {b}." for a, b in self.too_close]
        notes += ["Four times the games would halve each interval."] * bool(notes)
        faults = Counter((it.bot, it.reason) for it in self.forfeits).most_common()
        # Each bot's commonest fault comes before any bot's second.
        firsts = {bot: (bot, reason) for (bot, reason), _ in reversed(faults)}.values()
        faults.sort(key=lambda fault: fault[0] not in firsts)
        for (bot, reason), times in faults[: max(MOST_FAULTS_LISTED, len(firsts))]:
            notes.append(f"{bot} lost {counted(times, 'game')} because it {reason}.")
        return notes + [f"{counted(self.undecided, 'game')} had no winner."] * bool(self.undecided)

    def __repr__(self) -> str:
        return "\n".join([text_table(self._rows(), "<<"), *self._notes()])

    def _repr_html_(self) -> str:
        return html_table(self._rows()) + "".join(f"<p>{escape(it)}</p>" for it in self._notes())
