"""A sheet is its cells, and all that has been decided about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from boardkit.engine.words import listed, shown
from boardkit.lessons.sheets.cells import Row, letter
from boardkit.lessons.sheets.targets import Target

NO_HEADINGS = 0


class Use(Enum):
    NAME = auto()
    ROLLS = auto()  # which belong to the row's name
    PERSON = auto()  # rolls, which belong to the column's heading
    FACE = auto()
    COUNT = auto()  # of the row's face
    IGNORE = auto()


@dataclass(frozen=True)
class CountOf:
    value: str


@dataclass(frozen=True)
class Undecided:
    """Its words may hold {device}, {uses}, {Use} and {counts}, for the target's own."""

    why: str
    fix: str = "Head {uses} '{Use} 1', '{Use} 2' and so on, and delete what is not wanted."


Role = Use | CountOf | Undecided


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Row]
    target: Target
    heading: int | None  # a row's number, or NO_HEADINGS, or None while it is in doubt
    roles: Mapping[int, Role] = field(default_factory=dict)  # for each filled column
    kept: Mapping[int, bool] = field(default_factory=dict)  # rows put back, or left out
    meanings: Mapping[str, bool | None] = field(default_factory=dict)  # Yes, No or no result

    @cached_property
    def heads(self) -> Row:
        return next((row for row in self.rows if row.number == self.heading), Row(0, []))

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.rows if row.number > self.heads.number]

    @cached_property
    def counts_of(self) -> dict[int, str]:
        """The value that each column of counts is for."""
        return {n: role.value for n, role in self.roles.items() if isinstance(role, CountOf)}

    def columns(self, *uses: Use) -> list[int]:
        return [column for column, role in self.roles.items() if role in uses]

    def called(self, columns: Sequence[int]) -> str:
        """Name columns in a sentence: "Column B ('Age')", "Columns B to G"."""
        first, last = columns[0], columns[-1]
        if first == last:
            head = self.heads.cell(first)
            return f"Column {letter(first)}" + (f" ({shown(head)})" if head else "")
        if last - first + 1 == len(columns) > 2:
            return f"Columns {letter(first)} to {letter(last)}"
        return f"Columns {listed(map(letter, columns))}"
