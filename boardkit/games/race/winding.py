"""Where a race's squares lie: in rows from the bottom up, turning at the end of each."""

import math
from dataclasses import dataclass
from functools import cached_property

from boardkit.drawing.shapes import Point

CELL = 60
ROW = 70  # more than a square, so that the wood shows between the rows
MARGIN = 22
STRIP = 108  # under the track, for the start, the key and the die
FEWEST_COLUMNS, MOST_COLUMNS = 6, 10


@dataclass(frozen=True)
class Winding:
    squares: int

    @cached_property
    def columns(self) -> int:
        """About as many as there are rows, and one more if that fills the last row."""
        near = max(FEWEST_COLUMNS, math.ceil(math.sqrt(self.squares)))
        return near + (near < MOST_COLUMNS and self.squares % (near + 1) == 0 < self.squares % near)

    @property
    def rows(self) -> int:
        return math.ceil(self.squares / self.columns)

    @property
    def width(self) -> int:
        return self.columns * CELL + 2 * MARGIN

    @property
    def height(self) -> int:
        return self.rows * ROW + STRIP + 2 * MARGIN

    @property
    def strip(self) -> float:
        """The y of the middle of the strip."""
        return self.height - MARGIN - STRIP / 2

    @property
    def tray(self) -> Point:
        return Point(self.width - MARGIN - STRIP / 2, self.strip)

    @property
    def start(self) -> Point:
        return Point(MARGIN + 50, self.strip + 12)

    def middle(self, square: int) -> Point:
        row, along = divmod(square - 1, self.columns)
        column = self.columns - 1 - along if row % 2 else along
        return Point(
            MARGIN + (column + 0.5) * CELL, MARGIN + (self.rows - 1 - row) * ROW + CELL / 2
        )

    def stand(self, square: int) -> Point:
        """Where a marble or a ladder stands, clear of the number. Square 0 is the start."""
        if not square:
            return self.start
        x, y = self.middle(square)
        return Point(x + 5, y + 11)
