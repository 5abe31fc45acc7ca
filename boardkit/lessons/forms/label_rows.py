"""Rows of a label and a number, with a blank one always ready at the end.

Python never changes a box that she may be typing in: any update would wipe what is not yet sent.
"""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from boardkit.engine.dice import MAX_FACES, Face
from boardkit.engine.errors import BoardkitError
from boardkit.engine.words import counted
from boardkit.lessons.forms.contents import Pair, faces_of, is_a_list, rows_in, tidy
from boardkit.widgets.ui import UI, show

LONGEST_LIST = 600
ANY_LABEL, A_NUMBER = "A label, or 1-8", "A number, or 1-8"


class ListOfferedError(BoardkitError):
    """She has done nothing wrong, but the rows wait for her answer."""


class LabelRow:
    def __init__(
        self,
        ui: UI,
        pair: Pair,
        hint: str,
        typed: Callable[[], None],
        remove: Callable[["LabelRow"], None],
    ) -> None:
        self.label = ui.field("", pair[0], lambda _: typed(), placeholder=hint)
        self.number = ui.field("", pair[1], lambda _: typed())
        self.remover = ui.button("Remove", partial(remove, self), "bk-quiet bk-cross")
        self.widget = ui.box("bk-label-row", self.label, self.number, self.remover)
        self.meant = pair[0]  # a label that is known to be one thing, however it looks

    @property
    def pair(self) -> Pair:
        return tidy(self.label.value), self.number.value.strip()

    @property
    def is_in_doubt(self) -> bool:
        label = self.label.value
        return bool(label != self.meant and is_a_list(label[:LONGEST_LIST], self.number.value))


class LabelRows:
    def __init__(self, ui: UI, name: str, pairs: Sequence[Pair], changed: Callable[[], None]):
        self._ui, self._name, self._changed = ui, name, changed
        self._rows: list[LabelRow] = []
        self._hint = ANY_LABEL
        self._faces: dict[LabelRow, Face] = {}
        self._settled = self._faces
        self._heads, self._note = ui.html("bk-row-heads"), ui.html("bk-note bk-hidden")
        self._list = ui.box("bk-label-rows bk-series")
        self._spreader = ui.button("", self._spread, "bk-primary")
        keeper = ui.button("It is one label", self._keep, "bk-quiet")
        self._question = ui.box("bk-row bk-hidden", self._spreader, keeper)
        self.widget = ui.box("bk-label-rows", self._heads, self._list, self._note, self._question)
        self.fill(pairs)
        ui.keep(self)

    def close(self) -> None:
        self._drop(self._rows)

    def head(self, label: str, number: str) -> None:
        self._heads.value = f"<span>{label}</span><span>{number}</span>"
        self._hint = A_NUMBER if label.startswith("Number") else ANY_LABEL
        for row in self._rows:
            if not row.label.value:
                row.label.placeholder = self._hint

    def say(self, note: str, classes: str = "") -> None:
        self._note.value = f"<p class='{classes}'>{escape(note)}</p>"
        show(self._note, note)

    def fill(self, pairs: Sequence[Pair]) -> None:
        self._drop(self._rows)
        self._lay_out([self._row(it) for it in pairs])

    def rename(self, name: str) -> None:
        self._name = name
        self._lay_out(self._rows)

    @property
    def pairs(self) -> list[Pair]:
        return [it.pair for it in self._rows if any(it.pair)]

    def faces(self, spellings: dict[str, Face]) -> list[Face]:
        """One for each of the `pairs`."""
        if (row := self._in_doubt()) and (pairs := _spread_out(row)):
            raise ListOfferedError(
                f"“{row.pair[0][:60]}” can make {counted(len(pairs), 'row')}. "
                f"If you want that, press “{self._spreader.description}”."
            )
        if row:
            raise BoardkitError(
                f"“{row.pair[0][:60]}” looks like more than a label. "
                "Put one thing on each row, with its number in the box beside it."
            )
        for label, number in self.pairs:
            if not label:
                raise BoardkitError(f"The row with {number[:20]} needs a label.")
        if not self.pairs:
            raise BoardkitError("Type a label on the first row.")
        faces = faces_of([label for label, _ in self.pairs])
        faces = [
            spellings.setdefault(it.casefold(), it) if isinstance(it, str) else it for it in faces
        ]
        self._faces = dict(zip((it for it in self._rows if any(it.pair)), faces, strict=True))
        return faces

    def settle(self) -> dict[Face, Face]:
        """Call it when all makes sense. It gives each label that has changed since last time."""
        before, self._settled = self._settled, self._faces
        return {
            was: now for row, was in before.items() if (now := self._faces.get(row, was)) != was
        }

    def _row(self, pair: Pair) -> LabelRow:
        return LabelRow(self._ui, pair, self._hint, self._typed, self._remove)

    def _drop(self, rows: Sequence[LabelRow]) -> None:
        self._rows = [it for it in self._rows if it not in rows]
        self._list.children = [it.widget for it in self._rows]
        self._ui.discard([part for it in rows for part in (it.widget, *it.widget.children)])

    def _lay_out(self, rows: list[LabelRow]) -> None:
        if not rows or (any(rows[-1].pair) and len(rows) < MAX_FACES):
            rows = [*rows, self._row(("", ""))]
        for place, row in enumerate(rows, 1):
            row.label.description = f"{self._name}: label {place}"
            row.number.description = f"{self._name}: number {place}"
            row.remover.description = f"{self._name}: remove row {place}"
        self._rows, self._list.children = rows, [it.widget for it in rows]
        doubted = self._in_doubt()
        is_first = doubted is rows[0]
        self._spreader.description = "Use this list instead" if is_first else "Spread it over rows"
        show(self._spreader, doubted and _spread_out(doubted))
        show(self._question, doubted)

    def _in_doubt(self) -> LabelRow | None:
        return next((it for it in self._rows if it.is_in_doubt), None)

    def _typed(self) -> None:
        self._lay_out(self._rows)
        self._changed()

    def _remove(self, row: LabelRow) -> None:
        self._drop([row])
        self._typed()

    def _keep(self) -> None:
        if row := self._in_doubt():
            row.meant = row.label.value
        self._typed()

    def _spread(self) -> None:
        if (row := self._in_doubt()) and (pairs := _spread_out(row)):
            # An event followed this row while the list's first word looked like a new label.
            self._ui.set(row.label, value=row.meant)
            self._changed()
            place = self._rows.index(row)
            self._drop([row] if place else self._rows)
            self._rows[place:place] = map(self._row, pairs)
        self._typed()


def _spread_out(row: LabelRow) -> list[Pair]:
    return rows_in(row.label.value) if len(row.label.value) <= LONGEST_LIST else []
