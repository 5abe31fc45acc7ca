"""The cards on which a roll's outcomes are painted, uncovered or filtered."""

from __future__ import annotations

import random
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from traitlets import Bool, Dict, List, Unicode

from boardkit.engine.dice import Dice, Face
from boardkit.lessons.cards.card import Card, CheckedCard
from boardkit.lessons.printing import paper
from boardkit.lessons.records import EVERYTHING, OutcomeGridRecord, PeekRecord, TwoWayTableRecord
from boardkit.lessons.stacking import stacked
from boardkit.widgets.browser import static_text
from boardkit.widgets.ui import UI, mark_chosen, show

if TYPE_CHECKING:
    from boardkit.lessons.activities.outcomes import OutcomeGrid, Peek, TwoWayTable  # noqa: F401


class Squares(AnyWidget):
    """Painting happens in the browser, which reports outcomes such as "3 3 5"."""

    _esm = static_text("squares.js", "boardkit.lessons")

    axes: Any = List().tag(sync=True)
    titles = List(Unicode()).tag(sync=True)
    texts: Any = Dict().tag(sync=True)
    locked = Bool(False).tag(sync=True)
    painted = List(Unicode()).tag(sync=True)


def how_to_paint(ui: UI, grid: OutcomeGrid) -> Any:
    how = "Tap or drag to paint, and again to rub out. A heading paints its row or column."
    return ui.html("bk-note", f"{grid.figure(printed=False)}<p>{how}</p>")


class OutcomeGridCard(CheckedCard["OutcomeGrid", OutcomeGridRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        grid = self.activity
        self._squares = ui.make(Squares, axes=grid.axes, titles=grid.titles, texts=grid.texts())
        self._squares.painted = self.record.painted
        self._squares.observe(lambda _: ui.clock.run(self._keep), "painted")
        self._help = ui.button("Finish it for me", self._finish_for_them, "bk-quiet")
        check = ui.button("Check my painting", self._check, "bk-primary bk-once")
        self._buttons = ui.box("bk-row", check, self._help)
        self._update()
        return [how_to_paint(ui, grid), self._squares, self._dock(self._buttons)]

    def _keep(self) -> None:
        if not self.is_done:
            self._ui.autosave.touch()
            self.record.painted = sorted(self.activity.squares.keys() & self._squares.painted)

    def _check(self) -> None:
        self._check_these(list(self.record.painted))

    def _update(self) -> None:
        if self.is_done:  # The record keeps what the pupil painted.
            self._squares.painted = self.activity.wanted
        self._squares.locked = self.is_done
        show(self._buttons, not self.is_done)
        show(self._help, self._may_ask)


class PeekCard(Card["Peek", PeekRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        peek = self.activity
        covers = (
            ui.button(f"Uncover {peek.noun(n)} {n + 1}", partial(self._uncover, n), "bk-cover")
            for n in range(len(peek.devices))
        )
        uses = {it.words.use for it in peek.devices}
        anew = f"{uses.pop().title() if len(uses) == 1 else 'Try'} again"
        self._dice = [(cover, ui.html("bk-uncovered")) for cover in covers]
        self._known = ui.html("bk-recap")
        again = ui.button(anew, self._roll, "bk-primary")
        dice = ui.box("bk-row", *(part for pair in self._dice for part in pair), again)
        if self.record.dice:
            self._update()
        else:
            self._roll()
        not_yet = f"Uncover a few more first. {anew} for new ones."
        return [dice, self._known, *self._way_on(not_yet)]

    def _roll(self) -> None:
        peek = self.activity
        [dice] = random.SystemRandom().choices([*peek.outcomes], [*peek.outcomes.values()])
        places = (it.labels.index(face) + 1 for it, face in zip(peek.devices, dice, strict=True))
        self.record.dice, self.record.seen = list(places), {}
        self._update()

    def _uncover(self, number: int) -> None:
        self.record.peeks += number not in self.record.seen
        self.record.seen[number] = self.record.dice[number]
        self._update()

    def _fits(self, dice: Dice) -> bool:
        return all(dice[number] == self._face(number) for number in self.record.seen)

    def _face(self, number: int) -> Face:
        return self.activity.devices[number].labels[self.record.seen[number] - 1]

    def _update(self) -> None:
        peek, seen = self.activity, self.record.seen
        for number, (cover, face) in enumerate(self._dice):
            faces = [self._face(number)] if number in seen else []
            face.value = paper.dice_pictures(faces, peek.devices[number])
            show(face, number in seen)
            show(cover, number not in seen)
        total, hits = peek.count(self._fits), peek.count(self._fits, peek.event)
        sentence = (
            f"Outcomes that fit what you can see: {total}. With {peek.name}: {hits}. "
            f"The probability is {Fraction(hits, total)} (exact), or {hits / total:.1%}."
        )
        self._known.value = f"<p>{stacked(sentence)}</p>"
        self._ui.browser.announce(sentence)


class TwoWayTableCard(Card["TwoWayTable", TwoWayTableRecord]):
    def _build(self, ui: UI) -> Iterable[Any]:
        self._table = ui.html("bk-scroll")
        names = (EVERYTHING, *self.activity.rows, *self.activity.columns)
        self._filters = ui.toggles(names, self._keep_only)
        self._keep_only(self.record.kept if self.record.kept in self._filters else EVERYTHING)
        filters = ui.box("bk-row", ui.html(value="Keep only:"), *self._filters.values())
        return [filters, self._table, *self._way_on("Try a row and a column.")]

    def _keep_only(self, kept: str) -> None:
        self.record.kept, self.record.tried = kept, sorted({*self.record.tried, kept})
        mark_chosen(self._filters, kept)
        cells = {cell: n for cell, n in self.activity.cells.items() if kept in (*cell, EVERYTHING)}
        sentence = f"{sum(cells.values())} of the {self.activity.count()} outcomes are left."
        self._table.value = f"{self.activity.table(cells)}<p>{sentence}</p>"
        self._ui.browser.announce(sentence)
