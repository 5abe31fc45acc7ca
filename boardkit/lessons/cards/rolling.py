"""The cards for real rolls, a mystery die, and matches between bots."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted, listed, shown
from boardkit.lessons.cards.card import Card
from boardkit.lessons.limits import (
    ENOUGH_MATCHES,
    MOST_COMPUTER_ROLLS,
    MOST_MATCHES,
    MOST_OWN_ROLLS,
    MOST_TEST_ROLLS,
)
from boardkit.lessons.printing import paper
from boardkit.lessons.real_rolls import rolls_in_text
from boardkit.lessons.records import DiceTallyRecord, DieTestRecord, MatchRecord
from boardkit.sampling.estimate import Estimate
from boardkit.session.messages import FetchRolls
from boardkit.widgets.pictures import faces_chart_html
from boardkit.widgets.ui import UI, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.rolling import DiceTally, DieTest, Match  # noqa: F401

_rng = random.SystemRandom()  # It has no state, which a page could seed or a snapshot repeat.


class DiceTallyCard(Card["DiceTally", DiceTallyRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._faces = len(self.activity.die.weights)
        self._so_far, self._charts = ui.html(), ui.html()
        if ui.host.visit.nickname:
            fetch = partial(ui.ask, FetchRolls(), self._fetched)
            classmates = ui.button("Fetch the class's rolls", fetch, "bk-onward")
        else:
            theirs = partial(self._typed, False)
            classmates = ui.entry("Classmates' rolls", "type or paste", "Add theirs", theirs)
        batches = (ui.button(f"Roll {n:,} more", partial(self._roll, n)) for n in (100, 6_000))
        self._more = ui.box("bk-column", classmates, ui.box("bk-row", *batches))
        extras = ui.box(
            "bk-row",
            ui.button("No die? Roll one for me", self._roll_mine, "bk-quiet"),
            ui.button("Take back the last", lambda: self._keep(self.record.mine[:-1]), "bk-quiet"),
        )
        not_yet = f"Enter {self.activity.rolls} rolls, and then let the computer roll some more."
        *feedback, onward = self._way_on(lambda: self.record.computer, not_yet)
        entry = ui.entry("Your rolls", "e.g. 3 6 1 4", "Add", partial(self._typed, True))
        self._update()
        return [entry, extras, self._so_far, self._more, *feedback, self._charts, onward]

    def _typed(self, is_mine: bool, text: str) -> str:
        rolls, bad = rolls_in_text(text, self._faces)
        if is_mine:
            self._keep(self.record.mine + rolls)
        else:
            self.record.others.update(rolls)
            self._update()
        left = f" Not a roll of this die: {listed(map(shown, bad[:8]))}. Can you fix that?"
        self._say(f"Added {counted(len(rolls), 'roll')}.{left * bool(bad)}")
        return " ".join(bad)

    def _fetched(self, faces: dict[int, int]) -> None:
        self._ui.autosave.touch()
        self.record.others = +Counter(faces)
        self._say(f"The others have {counted(self.record.others.total(), 'roll')} so far.")
        self._update()

    def _roll_mine(self) -> None:
        self._keep([*self.record.mine, self.activity.die.roll(_rng)])

    def _keep(self, mine: list[int]) -> None:
        if len(mine) > MOST_OWN_ROLLS:
            raise BoardkitError(f"You can enter up to {MOST_OWN_ROLLS:,} rolls of your own.")
        self.record.mine = mine
        self._update()

    def _roll(self, count: int) -> None:
        computer = self.record.computer
        if len(self.record.mine) >= self.activity.rolls and computer.total() < MOST_COMPUTER_ROLLS:
            computer.update(self.activity.die.roll(_rng) for _ in range(count))
            self._say(f"The computer has rolled {computer.total():,} times.")
            self._update()

    def _update(self) -> None:
        mine, wanted = self.record.mine, self.activity.rolls
        self._so_far.value = f"<p>{len(mine):,} of {wanted} {paper.dice_pictures(mine[-30:])}</p>"
        show(self._more, len(mine) >= wanted)
        tallies = self.record.tallies().items() if len(mine) >= wanted else ()
        charts = "".join(faces_chart_html(tally, self._faces, name) for name, tally in tallies)
        self._charts.value = charts and f'<div class="bk-charts">{charts}</div>'


class DieTestCard(Card["DieTest", DieTestRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._evidence = ui.html()
        rolls = (ui.button(f"Roll {n}", partial(self._roll, n)) for n in (10, 50, 200))
        verdicts = (
            ui.button(it, partial(self._judge, it), "bk-primary") for it in self.activity.verdicts
        )
        self._verdicts = ui.box("bk-row", ui.html(value="Your verdict:"), *verdicts)
        self._update()
        return [ui.box("bk-row", *rolls), self._evidence, self._verdicts, self._reply]

    def _roll(self, count: int) -> None:
        if self.record.rolls.total() + count > MOST_TEST_ROLLS:
            self._say(f"A test can have up to {MOST_TEST_ROLLS:,} rolls.")
        else:
            self.record.rolls.update(self.activity.die.roll(_rng) for _ in range(count))
            self._update()
            self._ui.browser.announce(self._weighed())

    def _judge(self, verdict: str) -> None:
        if self.record.rolls and not self.record.verdict:
            self.record.verdict = verdict
            self._update()
            self._say(*self.activity.reply_to(verdict, self.record.rolls))
            self._finish()

    def _weighed(self) -> str:
        face, rolls = self.activity.face, self.record.rolls
        chance = self.activity.p_value(rolls)
        figure = "less than 0.1%" if chance < 0.001 else f"{float(chance):.1%}"
        return (
            f"The {face} came {rolls[face]} times in {rolls.total()} rolls. The chance that a fair "
            f"die gives that many or more is {figure} (exact). That is the p-value."
        )

    def _update(self) -> None:
        die, rolls = self.activity.die, self.record.rolls
        if rolls:
            chart = faces_chart_html(rolls, len(die.weights), "The mystery die")
            self._evidence.value = f"<p><b>{self._weighed()}</b></p>{chart}"
        if self.record.verdict:
            die.reveal()
        show(self._verdicts, rolls and not self.record.verdict)


class MatchCard(Card["Match", MatchRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._scores, scores = ui.html(), self.record.scores
        self._update()
        buttons = (
            ui.button(label, partial(self._start, matches))
            for label, matches in (("Play 1 match", 1), ("Play 10 matches", ENOUGH_MATCHES))
        )
        not_yet = f"One match says little. Play at least {ENOUGH_MATCHES}."
        way_on = self._way_on(lambda: len(scores) >= ENOUGH_MATCHES, not_yet, self.activity.key())
        return [ui.box("bk-row", *buttons), self._scores, *way_on]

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
