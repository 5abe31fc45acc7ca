"""One bot against another, ten games at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.bots import BotChoice, bot_name, find_bot
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.lessons.activity import Activity, Note, Record
from boardkit.lessons.printing import paper
from boardkit.sampling.estimate import Estimate
from boardkit.widgets.desk import desk
from boardkit.widgets.ui import UI

GAMES_IN_A_MATCH = 10
ENOUGH_MATCHES = 10
MOST_MATCHES = 200


class Match(Activity):
    """Matches between bots A and B, who take turns to go first. Their names come at the end."""

    def __init__(
        self, prompt: str, rules: Rules, a: BotChoice, b: BotChoice, *, paper: str | None = None
    ) -> None:
        if len(rules.seats) != 2:
            raise BoardkitError(f"A match needs rules for two players, not {len(rules.seats)}.")
        for bot in (a, b):
            find_bot(rules, bot)
        super().__init__(prompt, paper)
        self._rules, self._bots = rules, (a, b)
        self._scores: list[Estimate] = []

    def _build(self, ui: UI) -> Iterable[Any]:
        self._board = ui.html()
        buttons = (
            ui.button(label, partial(self._start, matches))
            for label, matches in (("Play 1 match", 1), ("Play 10 matches", ENOUGH_MATCHES))
        )
        not_yet = f"One match says little. Play at least {ENOUGH_MATCHES}."
        way_on = self._way_on(lambda: len(self._scores) >= ENOUGH_MATCHES, not_yet)
        return [ui.box("bk-row", *buttons), self._board, *way_on]

    def _start(self, matches: int) -> None:
        self._ui.clock.work("match", self._play(min(matches, MOST_MATCHES - len(self._scores))))

    def _play(self, matches: int) -> Iterator[None]:
        for _ in range(matches):
            wins = decided = 0
            for number in range(GAMES_IN_A_MATCH):
                seats = self._rules.seats[:: -1 if number % 2 else 1]
                winner = (
                    Game(self._rules, bots=dict(zip(seats, self._bots, strict=True)))
                    .finish()
                    .winner
                )
                wins, decided = wins + (winner == seats[0]), decided + bool(winner)
                yield
            desk.touch()
            self._scores.append(Estimate(wins, decided))
            self._show()
        self._ui.browser.announce(self._summary())

    def _summary(self) -> str:
        total = Estimate(
            sum(s.successes for s in self._scores), sum(s.trials for s in self._scores)
        )
        return f"A has won {total.successes} of {total.trials} games. Estimate: {total}."

    def _show(self) -> None:
        scores = "".join(f"<li>{s.successes}-{s.trials - s.successes}</li>" for s in self._scores)
        self._board.value = (
            f'<p>Each match, with A\'s wins first:</p><ul class="bk-scores">{scores}</ul>'
            f"<p><b>{escape(self._summary())}</b></p>"
        )

    def _finish(self) -> None:
        self._say(self._key())
        super()._finish()

    def _notes(self) -> Iterable[Note]:
        return [(f"A's wins in match {n}", s.successes) for n, s in enumerate(self._scores, 1)]

    def _record(self) -> Record:
        return {"scores": [(score.successes, score.trials) for score in self._scores]}

    def _restore(self, record: Record) -> None:
        self._scores = [Estimate(*score) for score in record["scores"]]
        if self._scores:
            self._show()

    def _on_paper(self) -> str:
        return paper.boxes(GAMES_IN_A_MATCH)

    def _key(self) -> str:
        return "A was the {} bot, and B was the {} bot.".format(*map(bot_name, self._bots))
