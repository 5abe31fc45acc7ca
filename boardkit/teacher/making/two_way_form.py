"""A two-way table of counts, from which one is picked at random."""

from itertools import product
from typing import Any

from boardkit.engine.dice import Face
from boardkit.engine.errors import BoardkitError
from boardkit.games.draws import Draws
from boardkit.lessons.forms.contents import Heard, count_for, tidy
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.stages import MOST_LINES, table_in, table_of
from boardkit.lessons.sets.story import LONGEST_NAME, Story
from boardkit.widgets.ui import UI, show


class TwoWayForm:
    """A box is known by its row and column. Row 0 and column 0 hold the labels."""

    def __init__(self, ui: UI, it: Situation, changed: Heard) -> None:
        assert isinstance(it.start.rules, Draws)
        self._ui, self._changed, self._table = ui, changed, table_in(it.start.rules)
        lines = self._table.with_totals()[:-1]
        self._texts = {
            (row, column): str(cell)
            for row, line in enumerate(lines)
            for column, cell in enumerate(line[:-1])
        }
        self._noun = ui.field("Each is a", it.story.noun, lambda _: self._chosen())
        self._pictured = ui.checkbox("Show pupils the table", it.story.pictured, self._chosen)
        sizes = [(str(n), n) for n in range(2, MOST_LINES + 1)]
        self._height = ui.dropdown("Rows", sizes, len(self._table.rows), self._resized)
        self._width = ui.dropdown("Columns", sizes, len(self._table.columns), self._resized)
        self._grid = ui.box("bk-two-way-boxes bk-series")
        self._total = ui.html("bk-note")
        size = ui.box("bk-row bk-table-size", self._height, self._width)
        self.widget = ui.box("bk-column", size, self._grid, self._total, self._noun, self._pictured)
        self._lay_out()
        self._show_total()

    def _lay_out(self) -> None:
        """Boxes are hidden and never replaced, since she may be typing in one by now."""
        height, width = self._height.value + 1, self._width.value + 1
        lines = [*self._grid.children]
        lines += [self._ui.box("bk-two-way-line") for _ in range(len(lines), height)]
        for row, line in enumerate(lines):
            line.children += tuple(self._box(row, it) for it in range(len(line.children), width))
            show(line, row < height)
            for column, box in enumerate(line.children):
                show(box, column < width)
        self._grid.children = lines

    def _box(self, row: int, column: int) -> Any:
        def typed(text: str) -> None:
            self._texts[row, column] = text
            self._chosen()

        text = self._texts.get((row, column), "")
        if row and column:
            return self._ui.field(f"Row {row}, column {column}", text, typed)
        name = f"Row {row}" if row else f"Column {column}"
        if row or column:
            return self._ui.field(f"{name}: label", text, typed, placeholder="Label")
        return self._ui.html()

    def _resized(self) -> None:
        self._lay_out()
        self._chosen()

    def _chosen(self) -> None:
        try:
            draws, story = self._draws(), self._story()
        except BoardkitError as error:
            self._total.value = ""
            self._changed(error, {})
            return
        old, new = self._table, table_in(draws)
        renames: dict[Face, Face] = {}
        for before, after in ((old.rows, new.rows), (old.columns, new.columns)):
            renames |= {was: now for was, now in zip(before, after, strict=False) if was != now}
        self._table = new
        self._show_total()
        self._changed(Situation(draws.start(), (), story=story), renames)

    def _draws(self) -> Draws:
        def text(row: int, column: int) -> str:
            return tidy(self._texts.get((row, column), ""))

        rows, columns = (range(1, it.value + 1) for it in (self._height, self._width))
        down, across = [text(it, 0) for it in rows], [text(0, it) for it in columns]
        if not all([*down, *across]):
            raise BoardkitError("Each row and each column of the table needs a label.")
        names = {(r, c): f"{text(r, 0)}, {text(0, c)}" for r, c in product(rows, columns)}
        counts = [[count_for(names[r, c], text(r, c)) for c in columns] for r in rows]
        return table_of(down, across, counts)

    def _story(self) -> Story:
        noun = tidy(self._noun.value)
        if not (0 < len(noun) <= LONGEST_NAME and noun.isprintable()):
            raise BoardkitError("Say in a word or two what each one is, such as “pupil”.")
        return Story(noun=noun, pictured=self._pictured.value)

    def _show_total(self) -> None:
        total = sum(self._table.cells.values())
        self._total.value = f"<p>That is {total:,} in all. The totals are added for you.</p>"
