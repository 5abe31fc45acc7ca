"""A tournament's table, which says when it cannot tell two bots apart."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple

from boardkit.drawing.tables import html_table, text_table
from boardkit.engine.checks import whole_number
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.optional import optional
from boardkit.engine.players import LONGEST_NAME, checked_names
from boardkit.engine.rules import Rules
from boardkit.engine.state import State
from boardkit.engine.streams import game_seed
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
    moves: tuple[str | None, ...]  # None for a roll. Kept, since a bot may not choose alike twice.


class League:
    """What `tournament` found. `win_rates` has each bot's share of wins, best first.

    `forfeits` has the `bot`, `reason` and `state` of each failure in play, and `left_out` says
    why each file that did not play has no bot. `undecided` counts the games with no winner.

    `win_rates` has each bot's share of wins with its 95% Wilson interval, best first. `forfeits`
    has the `bot`, `reason` and `state` of each, `left_out` has {name: reason} for each file that
    gave no bot, and `undecided` counts the games with no winner.

    >>> import boardkit as bk
    >>> league = bk.tournament(bk.Wahoo(players=2), ["random", "greedy"], games=4, seed=1)
    >>> league.head_to_head("greedy", "random").trials
    4
    >>> league.replay(0).state.is_over
    True
    """

    def __init__(
        self,
        rules: Rules,
        names: Sequence[str],
        outcomes: Sequence[Outcome],
        seed: int,
        left_out: dict[str, str],
    ) -> None:
        self._rules, self._outcomes, self.seed, self.left_out = rules, outcomes, seed, left_out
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

    def to_pandas(self) -> Any:
        """A DataFrame with one row a bot, best first. `low` to `high` is a 95% interval."""
        forfeits = Counter(it.bot for it in self.forfeits)
        rows = [
            (bot, it.successes, it.trials, it.value, it.low, it.high, forfeits[bot])
            for bot, it in self.win_rates.items()
        ]
        columns = ["bot", "wins", "games", "win_rate", "low", "high", "forfeits"]
        return optional("pandas", "to_pandas()").DataFrame(rows, columns=columns).set_index("bot")

    def grid(self) -> Any:
        """A DataFrame of the share of their games in which each row's bot beat each column's."""
        bots, frame = list(self.win_rates), optional("pandas", "grid()").DataFrame
        wins = Counter((it.winner, *sorted(it.bots)) for it in self._outcomes)
        each = len(self._outcomes) / math.comb(len(bots), 2)
        rows = [
            [math.nan if a == b else wins[a, *sorted((a, b))] / each for b in bots] for a in bots
        ]
        return frame(rows, bots, bots).rename_axis(index="share won by", columns="against")

    def games(self) -> Any:
        """A DataFrame with one row a game, under the number that `replay` takes.

        Its columns are first, second, winner and forfeit.
        """
        rows = [(*it.bots, it.winner, bool(it.forfeits)) for it in self._outcomes]
        columns = ["first", "second", "winner", "forfeit"]
        return optional("pandas", "games()").DataFrame(rows, columns=columns).rename_axis("game")

    def replay(self, i: int) -> Game:
        """Game `i`, counting from 0, with every step up to its end or its forfeit."""
        i = whole_number(i, "The game's number", 0, len(self._outcomes) - 1)
        outcome = self._outcomes[i]
        game = Game(self._rules, seed=game_seed(self.seed, i), names=self._names(outcome))
        for move in outcome.moves:
            if move is None:
                game.roll()
            else:
                game.play(move)
        return game

    def _names(self, outcome: Outcome) -> Mapping[str, str]:
        """A board calls two players by their bots, unless it could not tell those apart."""
        seats = self._rules.seats
        if len(seats) == len(outcome.bots):
            names = [bot[:LONGEST_NAME] for bot in outcome.bots]
            with suppress(BoardkitError):
                return checked_names(seats, dict(zip(seats, names, strict=True)))
        return {}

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
        notes += [f"{name} did not play because it {why}." for name, why in self.left_out.items()]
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
