"""A sheet is its cells, and all that has been decided about them so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from boardkit.engine.words import listed, shown, titled
from boardkit.lessons.sheets.cells import Row, letter
from boardkit.lessons.sheets.targets import Target

NO_HEADINGS = Row(0, ())


class Use(Enum):
    """What a column holds, in the words that a teacher chooses from."""

    RESULTS = "{Units}, for the name in each row"
    PERSON = "{Units}, for the name at the top"
    COUNT = "Counts of how often it came up"
    FACE = "The {unit} that each row counts"
    NAME = "Names"
    IGNORE = "Something else: leave it out"

    def label(self, target: Target) -> str:
        return self.value.format(Units=titled(target.units), unit=target.unit)


@dataclass
class Sheet:
    rows: Sequence[Row]
    target: Target
    heads: Row = NO_HEADINGS
    uses: dict[int, Use] = field(default_factory=dict)
    left_out: set[int] = field(default_factory=set)  # row numbers

    @property
    def body(self) -> list[Row]:
        below = (row for row in self.rows if row.number > self.heads.number)
        return [row for row in below if row.number not in self.left_out]

    def head(self, column: int) -> str:
        return self.heads.cell(column) or f"Column {letter(column)}"

    def cells(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body if row.cell(column)]

    def columns(self, *uses: Use) -> list[int]:
        return sorted(column for column, use in self.uses.items() if use in uses)

    def name_in(self, row: Row) -> str:
        return " ".join(filter(None, map(row.cell, self.columns(Use.NAME))))

    def called(self, *columns: int) -> str:
        """Name columns in a sentence: "column B ('Age')", "columns B to G"."""
        first, last = columns[0], columns[-1]
        if first == last:
            head = self.heads.cell(first)
            return f"column {letter(first)}" + (f" ({shown(head)})" if head else "")
        if last - first + 1 == len(columns) > 2:
            return f"columns {letter(first)} to {letter(last)}"
        return f"columns {listed(map(letter, columns))}"
