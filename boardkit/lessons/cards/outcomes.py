"""The cards on which a roll's outcomes are painted, uncovered or filtered."""

from __future__ import annotations

import random
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from traitlets import Int, List, Unicode

from boardkit.engine.dice import Dice
from boardkit.engine.words import counted, listed
from boardkit.lessons.cards.card import TRIES_BEFORE_HELP, Card
from boardkit.lessons.limits import ENOUGH_PEEKS
from boardkit.lessons.printing import paper
from boardkit.lessons.records import OutcomeGridRecord, PeekRecord, TwoWayTableRecord
from boardkit.widgets.browser import static_text
from boardkit.widgets.ui import UI, mark_chosen, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.outcomes import OutcomeGrid, Peek, TwoWayTable  # noqa: F401

EVERYTHING = "Everything"


class Squares(AnyWidget):
    """Painting happens in the browser, which reports outcomes such as "3 3 5"."""

    _esm = static_text("squares.js", "boardkit.lessons")

    faces = Int(6).tag(sync=True)
    dice = Int(3).tag(sync=True)
    painted = List(Unicode()).tag(sync=True)


class OutcomeGridCard(Card["OutcomeGrid", OutcomeGridRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        rules = self.activity.rules
        faces, dice = len(rules.die.weights), rules.dice_per_roll
        self._squares = ui.make(Squares, painted=self.record.painted, faces=faces, dice=dice)
        self._squares.observe(lambda _: ui.clock.run(self._keep), "painted")
        self._help = ui.button("Finish it for me", self._finish_for_them, "bk-quiet")
        show(self._help, self._may_ask)
        how = "Tap or drag to paint, and tap again to rub out. A number paints its row or column."
        check = ui.button("Check my painting", self._check, "bk-primary")
        buttons = ui.box("bk-row", check, self._help)
        return [ui.html("bk-note", f"<p>{how}</p>"), self._squares, buttons, self._reply]

    @property
    def _may_ask(self) -> bool:
        return self.record.checks >= TRIES_BEFORE_HELP and not self.record.done

    def _keep(self) -> None:
        self._ui.autosave.touch()
        self.record.painted = sorted(self.activity.squares.keys() & self._squares.painted)

    def _check(self) -> None:
        painted, wanted = set(self.record.painted), set(self.activity.wanted)
        if painted != wanted:
            self.record.checks += 1
        if extra := painted - wanted:
            self._say(f"Look again at {listed(min(extra).split())}. Does it belong?", "wrong")
        elif missing := wanted - painted:
            so_far = f"{counted(len(painted), 'square')} so far, and none is wrong."
            self._say(f"{so_far} What about {listed(min(missing).split())}?")
        else:
            self._say(f"That is all of them: {self.activity.key()}", "right")
            self._finish()
        show(self._help, self._may_ask)

    def _finish_for_them(self) -> None:
        if self._may_ask:
            self._squares.painted = self.activity.wanted
            self._check()


class PeekCard(Card["Peek", PeekRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        numbers = range(self.activity.rules.dice_per_roll)
        covers = (
            ui.button(f"Uncover die {n + 1}", partial(self._uncover, n), "bk-cover")
            for n in numbers
        )
        self._dice = [(cover, ui.html("bk-uncovered")) for cover in covers]
        self._known = ui.html("bk-recap")
        again = ui.button("Roll again", self._roll, "bk-primary")
        dice = ui.box("bk-row", *(part for pair in self._dice for part in pair), again)
        if self.record.dice:
            self._update()
        else:
            self._roll()
        not_yet = "Uncover a few more dice first. Roll again for new ones."
        way_on = self._way_on(lambda: self.record.peeks >= ENOUGH_PEEKS, not_yet)
        return [dice, self._known, *way_on]

    def _roll(self) -> None:
        die, rng = self.activity.rules.die, random.Random()
        self.record.dice, self.record.seen = [die.roll(rng) for _ in self._dice], {}
        self._update()

    def _uncover(self, number: int) -> None:
        self.record.peeks += number not in self.record.seen
        self.record.seen[number] = self.record.dice[number]
        self._update()

    def _fits(self, dice: Dice) -> bool:
        return all(dice[number] == face for number, face in self.record.seen.items())

    def _update(self) -> None:
        peek, seen = self.activity, self.record.seen
        for number, (cover, face) in enumerate(self._dice):
            face.value = paper.dice_pictures([seen[number]]) if number in seen else ""
            show(face, number in seen)
            show(cover, number not in seen)
        total, hits = peek.count(self._fits), peek.count(self._fits, peek.event)
        sentence = (
            f"Outcomes that fit what you can see: {total}. With {peek.name}: {hits}. "
            f"The chance is {Fraction(hits, total)}, or {hits / total:.1%} (exact)."
        )
        self._known.value = f"<p>{escape(sentence)}</p>"
        self._ui.browser.announce(sentence)


class TwoWayTableCard(Card["TwoWayTable", TwoWayTableRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._table = ui.html("bk-scroll")
        names = (EVERYTHING, *self.activity.rows, *self.activity.columns)
        self._filters = ui.toggles(names, self._keep_only)
        self._keep_only(self.record.kept if self.record.kept in self._filters else EVERYTHING)
        filters = ui.box("bk-row", ui.html(value="Keep only:"), *self._filters.values())
        way_on = self._way_on(self._has_tried_both, "Try a row and a column.")
        return [filters, self._table, *way_on]

    def _has_tried_both(self) -> bool:
        return self.activity.is_explored(self.record.tried)

    def _keep_only(self, kept: str) -> None:
        self.record.kept, self.record.tried = kept, sorted({*self.record.tried, kept})
        mark_chosen(self._filters, kept)
        cells = {cell: n for cell, n in self.activity.cells.items() if kept in (*cell, EVERYTHING)}
        sentence = f"{sum(cells.values())} of the {self.activity.count()} outcomes are left."
        self._table.value = f"{self.activity.table(cells)}<p>{sentence}</p>"
        self._ui.browser.announce(sentence)
