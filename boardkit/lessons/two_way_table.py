"""Every outcome of a roll sorted by two events, in a table that can be filtered."""

from collections.abc import Iterable, Mapping
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.errors import BoardkitError
from boardkit.engine.rules import Rules
from boardkit.lessons.activity import Activity, Record
from boardkit.lessons.outcomes import RollEvent, outcomes
from boardkit.lessons.printing import paper
from boardkit.widgets.ui import UI, mark

EVERYTHING = "Everything"


class TwoWayTable(Activity):
    """`rows` and `columns` each name the groups that the outcomes fall into."""

    heading = "Filter it"

    def __init__(
        self,
        prompt: str,
        rules: Rules,
        rows: Mapping[str, RollEvent],
        columns: Mapping[str, RollEvent],
        *,
        paper: str | None = None,
    ) -> None:
        weights = outcomes(rules)
        for groups in (rows, columns):
            if any(sum(bool(fits(dice)) for fits in groups.values()) != 1 for dice in weights):
                raise BoardkitError(f"Each roll must fit exactly one of {list(groups)}.")
        super().__init__(prompt, paper)
        self._rows, self._columns = list(rows), list(columns)
        self._counts = {
            (row, column): sum(n for dice, n in weights.items() if in_row(dice) and in_column(dice))
            for row, in_row in rows.items()
            for column, in_column in columns.items()
        }
        self._tried: set[str] = set()

    def _build(self, ui: UI) -> Iterable[Any]:
        self._view = ui.html("bk-scroll")
        self._filters = {
            name: ui.button(name, partial(self._keep, name), "bk-toggle")
            for name in (EVERYTHING, *self._rows, *self._columns)
        }
        self._keep(EVERYTHING)
        filters = ui.box("bk-row", ui.html(value="Keep only:"), *self._filters.values())
        return [
            filters,
            self._view,
            *self._way_on(self._has_tried_both, "Try a row and a column."),
        ]

    def _has_tried_both(self) -> bool:
        return all(self._tried.intersection(names) for names in (self._rows, self._columns))

    def _keep(self, kept: str) -> None:
        self._kept = kept
        self._tried.add(kept)
        for name, button in self._filters.items():
            mark(button, "bk-on", name == kept)
        counts = {cell: n for cell, n in self._counts.items() if kept in (*cell, EVERYTHING)}
        sentence = f"{sum(counts.values())} of the {sum(self._counts.values())} outcomes are left."
        self._view.value = f"{self._html(counts)}<p>{escape(sentence)}</p>"
        self._ui.browser.announce(sentence)

    def _html(self, counts: Mapping[tuple[str, str], int]) -> str:
        def total(rows: list[str], columns: list[str]) -> int | str:
            kept = [counts[r, c] for r in rows for c in columns if (r, c) in counts]
            return sum(kept) if kept else "·"

        across = [*([column] for column in self._columns), self._columns]
        down = [*((row, [row]) for row in self._rows), ("Total", self._rows)]
        lines = [(name, *(total(rows, columns) for columns in across)) for name, rows in down]
        return paper.table(("Outcomes", *self._columns, "Total"), lines, "bk-two-way")

    def _record(self) -> Record:
        return {"tried": sorted(self._tried), "kept": self._kept}

    def _restore(self, record: Record) -> None:
        self._tried.update(record["tried"])
        self._keep(record["kept"] if record["kept"] in self._filters else EVERYTHING)

    def _on_paper(self) -> str:
        return self._html(self._counts)
