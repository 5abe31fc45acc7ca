"""The cards for a mystery die, and for matches between bots."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.lessons.cards.card import Card
from boardkit.lessons.limits import (
    ENOUGH_MATCHES,
    MOST_MATCHES,
    MOST_TEST_ROLLS,
)
from boardkit.lessons.records import DieTestRecord, MatchRecord
from boardkit.sampling.estimate import Estimate
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.rolling import DieTest, Match  # noqa: F401

_rng = random.SystemRandom()  # It has no state, which a page could seed or a snapshot repeat.


class DieTestCard(Card["DieTest", DieTestRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._evidence = ui.html()
        rolls = (ui.button(f"Roll {n}", partial(self._roll, n)) for n in (10, 50, 200))
        verdicts = (
            ui.button(it, partial(self._judge, it), "bk-primary") for it in self.activity.verdicts
        )
        self._verdicts = ui.box("bk-row", ui.html(value="Your verdict:"), *verdicts)
        self._rolls = ui.box("bk-row", *rolls)
        self._update()
        return [self._rolls, self._evidence, self._verdicts, self._reply]

    def _roll(self, count: int) -> None:
        if self.record.verdict:  # It stays with the rolls that it was made on.
            return
        if self.record.rolls.total() + count > MOST_TEST_ROLLS:
            self.say(f"A test can have up to {MOST_TEST_ROLLS:,} rolls.")
        else:
            self.record.rolls.update(self.activity.die.roll(_rng) for _ in range(count))
            self._update()
            self._ui.browser.announce(self.activity.weighed(self.record.rolls))

    def _judge(self, verdict: str) -> None:
        if self.record.rolls and not self.record.verdict:
            self.record.verdict = verdict
            self._update()
            self._assess()

    def _update(self) -> None:
        die, rolls = self.activity.die, self.record.rolls
        if rolls:
            chart = faces_chart_html(rolls, len(die.weights), "The mystery die")
            self._evidence.value = (
                f"<p><b>{self.activity.weighed(self.record.rolls)}</b></p>{chart}"
            )
        if self.record.verdict:
            die.reveal()
        show(self._rolls, not self.record.verdict)
        show(self._verdicts, rolls and not self.record.verdict)


class MatchCard(Card["Match", MatchRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._scores = ui.html()
        self._update()
        buttons = (
            ui.button(label, partial(self._start, matches))
            for label, matches in (("Play 1 match", 1), ("Play 10 matches", ENOUGH_MATCHES))
        )
        not_yet = f"One match says little. Play at least {ENOUGH_MATCHES}."
        return [ui.box("bk-row", *buttons), self._scores, *self._way_on(not_yet)]

    def _start(self, matches: int) -> None:
        room = MOST_MATCHES - len(self.record.scores)
        self._ui.clock.work("match", self._play(min(matches, room)))

    def _play(self, matches: int) -> Iterator[None]:
        for _ in range(matches):
            results = Counter[bool | None]()
            for number in range(self.activity.games):
                results[self.activity.does_a_win(number)] += 1
                yield
            self._ui.autosave.touch()
            self.record.scores.append((results[True], results[True] + results[False]))
            self._update()
        self._ui.browser.announce(self._summary())

    def _summary(self) -> str:
        wins, games = map(sum, zip(*self.record.scores, strict=True))
        return f"A has won {wins} of {games} games. Estimate: {Estimate(wins, games)}."

    def _update(self) -> None:
        scores = "".join(f"<li>{wins}-{games - wins}</li>" for wins, games in self.record.scores)
        if scores:
            self._scores.value = (
                f'<p>Each match, with A\'s wins first:</p><ul class="bk-scores">{scores}</ul>'
                f"<p><b>{escape(self._summary())}</b></p>"
            )
